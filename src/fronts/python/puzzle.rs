//! Reading, making and writing puzzles.

use pyo3::prelude::*;

use super::call::{self, Limits, Rows, Watched, exception, exception_in, keyword, keywords};
use crate::fronts::keywords::GridSettings;
use crate::generate::Generator;
use crate::{Entry, Error, ErrorKind, Grid, ReadOptions, Reader, Wording, Writer, sets};

#[pyclass(frozen, module = "sudolab._native")]
pub struct Puzzle(pub Entry);

/// A square number of cells, in reading order.
pub fn grid(cells: &[u8]) -> Result<Grid, Error> {
    Ok(Grid::from_rows(&Vec::from_iter(
        cells.chunks(cells.len().isqrt().max(1)),
    ))?)
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(cells: &[u8], settings: GridSettings) -> PyResult<Self> {
        let puzzle = || -> Result<_, Error> {
            let (givens, options) = (grid(cells)?, settings.options()?);
            Ok(options.entry(crate::Puzzle::new(
                options.rules(givens.side(), None)?,
                givens,
            )?))
        };
        puzzle().map(Self).map_err(exception)
    }

    fn with_givens(&self, cells: &[u8]) -> PyResult<Self> {
        let puzzle = crate::Puzzle::new(
            self.0.puzzle.rules().clone(),
            grid(cells).map_err(exception)?,
        );
        let puzzle = puzzle.map_err(exception)?.with_leftovers_of(&self.0.puzzle);
        Ok(Self(Entry {
            puzzle,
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
        Ok(crate::formats::draw::Board::new(&self.0.puzzle)
            .svg(filled.0.puzzle.givens())
            .0)
    }

    /// Reads a grid as an answer to this puzzle: in its alphabet, and from beside a puzzle if there is one.
    fn read_solution(&self, text: &[u8]) -> PyResult<Rows> {
        let mut reader = Reader::new(text, ReadOptions::default().for_solutions());
        reader.expect_like(&self.0);
        Ok(call::rows(
            reader.only().map_err(exception)?.puzzle.givens(),
        ))
    }
}

/// The calls that take a puzzle have no keywords for reading it.
fn reading() -> Wording {
    keywords().settings(|setting, value| format!("Puzzle(..., {})", keyword(setting, value)))
}

/// What `take` makes of a text, or of a built-in name.
fn with_reader<T: Send>(
    py: Python,
    text: &[u8],
    settings: &GridSettings,
    wording: &Wording,
    take: fn(Reader) -> Result<T, Error>,
) -> PyResult<T> {
    let read = call::run(py, (None, None), |budget| {
        let text = match str::from_utf8(text).ok().and_then(sets::named_by) {
            Some(name) => sets::text(name)?.as_bytes(),
            None => text,
        };
        Ok(take(Reader::new(
            Watched(text, budget),
            settings.options()?,
        )))
    })?;
    read.map_err(|error| exception_in(wording, &error))
}

#[pyfunction]
pub fn read_one(py: Python, text: &[u8], settings: GridSettings) -> PyResult<Puzzle> {
    with_reader(py, text, &settings, &reading(), |reader| {
        Ok(Puzzle(reader.only()?))
    })
}

#[pyfunction]
pub fn read(py: Python, text: &[u8], settings: GridSettings) -> PyResult<Vec<Puzzle>> {
    let wording =
        keywords().settings(|setting, value| format!("read(..., {})", keyword(setting, value)));
    with_reader(py, text, &settings, &wording, |reader| {
        reader.entries().map(|entry| Ok(Puzzle(entry?))).collect()
    })
}

#[pyfunction]
pub fn set_names() -> Vec<&'static str> {
    sets::SETS
        .iter()
        .map(|set| set.name)
        .chain(sets::puzzle_names())
        .collect()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    seed: u64,
    symmetry: String,
    fill: Option<f64>,
    even: bool,
    grade: Option<String>,
}

/// The puzzle at one position of a series.
#[pyfunction]
pub fn generate(
    py: Python,
    index: u64,
    recipe: Recipe,
    settings: GridSettings,
    limits: Limits,
) -> PyResult<Puzzle> {
    call::run(py, limits, |budget| {
        let Recipe {
            seed,
            symmetry,
            fill,
            even,
            grade,
        } = recipe;
        if even && fill.is_none() {
            return Err(Error::new(ErrorKind::Invalid, "even=True needs fill="));
        }
        let options = settings.options()?;
        let generator = Generator::new(options.to_rules()?)
            .seed(seed)
            .symmetry(symmetry.parse()?)
            .even(even);
        let mut generator = fill.into_iter().fold(generator, Generator::fill);
        if let Some(grade) = grade {
            generator = generator.grade(grade.parse()?);
        }
        Ok(Puzzle(options.entry(generator.puzzle(index, &budget)?)))
    })
}
