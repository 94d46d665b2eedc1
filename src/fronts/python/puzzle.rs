//! Reading, making and writing puzzles.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use pyo3::prelude::*;

use super::call::{
    self, Limits, Rows, UNLIMITED, Watched, exception, exception_in, keyword, keywords,
};
use crate::formats::draw::Board;
use crate::fronts::keywords::GridSettings;
use crate::generate::{Generator, Labels};
use crate::{Entry, Error, ErrorKind, Grid, ReadOptions, Reader, Wording, Writer, sets};

#[pyclass(frozen, module = "sudolab._native")]
pub struct Puzzle(pub Entry);

/// Makes a grid from a square number of cells in reading order, with 0 for a blank.
pub fn grid(cells: &[u8]) -> Result<Grid, Error> {
    let side = cells.len().isqrt().max(1);
    let rows: Vec<&[u8]> = cells.chunks(side).collect();
    Ok(Grid::from_rows(&rows)?)
}

fn entry_of_cells(cells: &[u8], settings: &GridSettings) -> Result<Entry, Error> {
    let givens = grid(cells)?;
    let options = settings.options()?;
    let rules = options.rules(givens.side(), None)?;
    Ok(options.entry(crate::Puzzle::new(rules, givens)?))
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(cells: &[u8], settings: GridSettings) -> PyResult<Self> {
        Ok(Self(entry_of_cells(cells, &settings).map_err(exception)?))
    }

    fn with_givens(&self, cells: &[u8]) -> PyResult<Self> {
        let old = &self.0.puzzle;
        let givens = grid(cells).map_err(exception)?;
        let puzzle = crate::Puzzle::new(old.rules().clone(), givens).map_err(exception)?;
        Ok(Self(Entry {
            puzzle: puzzle.with_leftovers_of(old),
            ..self.0.clone()
        }))
    }

    fn rows(&self) -> Rows {
        call::rows(self.0.puzzle.givens())
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn unread(&self) -> Vec<String> {
        self.0.puzzle.unread().to_vec()
    }

    fn text(&self) -> String {
        self.0.puzzle.to_string()
    }

    fn convert(&self, form: &str) -> PyResult<String> {
        let mut out = Vec::new();
        Writer::new(form.parse().map_err(exception)?)
            .convert(&mut out, &self.0)
            .map_err(exception)?;
        Ok(String::from_utf8(out)?)
    }

    fn draw(&self, cells: &[u8]) -> PyResult<String> {
        let filled = self.with_givens(cells)?;
        let board = Board::new(&self.0.puzzle);
        Ok(board.svg(filled.0.puzzle.givens()).0)
    }

    /// Reads a grid as an answer to this puzzle: in its alphabet, and from beside a puzzle if there is one.
    fn read_solution(&self, text: &[u8]) -> PyResult<Rows> {
        let mut reader = Reader::new(text, ReadOptions::default().for_solutions());
        reader.expect_like(&self.0);
        let solution = reader.only().map_err(exception)?;
        Ok(call::rows(solution.puzzle.givens()))
    }
}

/// A wording that shows a setting inside the call that takes it, as in `read(..., size=9)`.
fn keywords_of(reading: Reading) -> Wording {
    match reading {
        Reading::One => keywords()
            .settings(|setting, value| format!("Puzzle(..., {})", keyword(setting, value))),
        Reading::All => {
            keywords().settings(|setting, value| format!("read(..., {})", keyword(setting, value)))
        }
    }
}

/// How many puzzles a call takes from its text.
#[derive(Clone, Copy)]
enum Reading {
    /// The text must hold exactly one.
    One,
    All,
}

/// Reads a text, or the built-in puzzles that it names.
fn read_text(
    py: Python,
    text: &[u8],
    settings: &GridSettings,
    reading: Reading,
) -> PyResult<Vec<Puzzle>> {
    // A fault of the text is worded for this call, so it is kept apart from the other errors.
    let puzzles = call::run(py, UNLIMITED, |budget| {
        let text = match str::from_utf8(text).ok().and_then(sets::named_by) {
            Some(name) => sets::text(name)?.as_bytes(),
            None => text,
        };
        let reader = Reader::new(Watched::new(text, budget), settings.options()?);
        Ok(take_puzzles(reader, reading))
    })?;
    puzzles.map_err(|error| exception_in(&keywords_of(reading), &error))
}

fn take_puzzles(reader: Reader, reading: Reading) -> Result<Vec<Puzzle>, Error> {
    match reading {
        Reading::One => Ok(vec![Puzzle(reader.only()?)]),
        Reading::All => reader.entries().map(|entry| Ok(Puzzle(entry?))).collect(),
    }
}

#[pyfunction]
pub fn read_one(py: Python, text: &[u8], settings: GridSettings) -> PyResult<Puzzle> {
    Ok(read_text(py, text, &settings, Reading::One)?.remove(0))
}

#[pyfunction]
pub fn read(py: Python, text: &[u8], settings: GridSettings) -> PyResult<Vec<Puzzle>> {
    read_text(py, text, &settings, Reading::All)
}

#[pyfunction]
pub fn set_names() -> Vec<&'static str> {
    sets::SETS
        .iter()
        .map(|set| set.name)
        .chain(sets::puzzle_names())
        .collect()
}

/// The keywords of `generate` that say what kind of puzzle to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    seed: u64,
    symmetry: String,
    fill: Option<f64>,
    even: bool,
    grade: Option<String>,
    clues: Vec<String>,
    givens: Option<usize>,
    distinct: bool,
    threads: Option<NonZeroUsize>,
}

impl Recipe {
    fn generator(&self, options: &ReadOptions) -> Result<Generator, Error> {
        let mut generator = Generator::new(options.to_rules()?)
            .seed(self.seed)
            .symmetry(self.symmetry.parse()?)
            .even(self.even)
            .distinct(self.distinct);
        if let Some(fill) = self.fill {
            generator = generator.fill(fill);
        }
        if let Some(grade) = &self.grade {
            generator = generator.grade(grade.parse()?);
        }
        if let Some(givens) = self.givens {
            generator = generator.givens(givens);
        }
        if let Some(threads) = self.threads {
            generator = generator.threads(threads);
        }
        for kind in &self.clues {
            generator = generator.with(kind.parse()?);
        }
        Ok(generator)
    }
}

/// The first puzzles of a series. An exception's `partial` has those that were made.
#[pyfunction]
pub fn generate(
    py: Python,
    count: u64,
    recipe: Recipe,
    settings: GridSettings,
    limits: Limits,
) -> PyResult<Vec<Puzzle>> {
    let mut made = Vec::new();
    let ended = call::run_beside(py, limits, |budget| {
        if recipe.even && recipe.fill.is_none() {
            return Err(Error::new(ErrorKind::Invalid, "even=True needs fill="));
        }
        let options = settings.options()?;
        let generator = recipe.generator(&options)?;
        generator.for_each(count, Labels::Unwanted, &budget, |sample| {
            made.push(Puzzle(options.entry(sample.puzzle)));
            ControlFlow::Continue(())
        })
    });
    match ended {
        Ok(()) => Ok(made),
        Err(exception) => Err(call::with_partial(py, exception, made)),
    }
}

#[pyfunction]
pub fn effort(py: Python, puzzle: &Puzzle, limits: Limits) -> PyResult<f64> {
    call::run(py, limits, |budget| {
        crate::generate::effort(&puzzle.0.puzzle, &budget)
    })
}
