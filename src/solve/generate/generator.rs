//! What kind of puzzle to make, and the loop that draws one.
//!
//! A *draw* makes a random full grid and blanks some of its cells. The grid is a solution of what
//! is left, so every puzzle is solvable. If a grade is wanted, draws are repeated until one has it.

use rand::rngs::ChaCha8Rng;

use super::fill::{keep_at_random, keep_evenly};
use super::full_grid::full_grid;
use super::random::random_source;
use super::symmetry::Symmetry;
use super::thin_out::thin_out;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::base::wording::{Setting, message, thousands};
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::grade::{Grade, Uniqueness, has_grade, label_knowing};

/// Past this side, proving a sparse puzzle unique takes hours.
const MAX_MINIMAL_SIDE: usize = 16;

/// Some rules have no puzzle of some grades, so drawing must end even without a time limit.
const MOST_DRAWS: u64 = 20_000;

/// An endless series of puzzles under some rules.
///
/// By default each is *minimal*: it has one solution, and would have several without any one of its
/// givens. Such puzzles go up to side 16.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    /// The percentage of cells to give. Without one, a puzzle is thinned out until it is minimal.
    pub(super) fill: Option<f64>,
    is_even: bool,
    pub(super) grade: Option<Grade>,
}

/// A new puzzle, with what a data set needs to know of it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The full grid that it was cut from.
    pub solution: Grid,
    /// Its grade, unless the grid is so large that this would take long to tell. [`Grade::Several`] says that
    /// there are other solutions.
    pub grade: Option<Grade>,
}

impl Generator {
    /// Starts the series with seed 0. Its rules may have a shape and variants, but no regions,
    /// cages or constraints.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            seed: 0,
            symmetry: Symmetry::None,
            fill: None,
            is_even: false,
            grade: None,
        }
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps or takes away givens only together with their mirror images.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Gives this percentage of the cells instead, at any side. Such a puzzle is solvable, but may have
    /// several solutions.
    pub fn fill(self, percent: f64) -> Self {
        Self {
            fill: Some(percent),
            ..self
        }
    }

    /// With [`Self::fill`], gives every row, column and box the same number of cells, to within one. That
    /// is harder than at random (Ansótegui and others, "Generating Highly Balanced Sudoku Problems", 2011).
    pub fn even(self, is_even: bool) -> Self {
        Self { is_even, ..self }
    }

    /// Draws again and again until a puzzle has this grade. With no time limit, it gives up after 20,000
    /// draws for one puzzle.
    pub fn grade(self, grade: Grade) -> Self {
        Self {
            grade: Some(grade),
            ..self
        }
    }

    /// Makes the puzzle at a position in the series. It does not depend on the others, nor on the
    /// budget, which can only make the call give up.
    pub fn puzzle(&self, index: u64, budget: &Budget) -> Result<Puzzle, Error> {
        let meter = &mut Meter::start(budget);
        let sample = self.draw(&mut random_source(self.seed, index), meter)?;
        Ok(sample.puzzle)
    }

    /// Makes the same puzzle as [`Self::puzzle`], and adds its solution and grade.
    pub fn sample(&self, index: u64, budget: &Budget) -> Result<Sample, Error> {
        let meter = &mut Meter::start(budget);
        let mut sample = self.draw(&mut random_source(self.seed, index), meter)?;
        self.add_grade(&mut sample, meter)?;
        Ok(sample)
    }

    /// Draws until a puzzle is of the wanted kind. The sample has a grade only if one was asked for.
    pub(crate) fn draw(&self, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Sample, Error> {
        self.check_settings()?;
        let most_draws = match meter.time_left() {
            Some(_) => u64::MAX,
            None => MOST_DRAWS,
        };
        for _ in 0..most_draws {
            let full = self.full_puzzle(random, meter)?;
            let solution = full.givens().clone();
            let puzzle = match self.fill {
                Some(percent) if self.is_even => keep_evenly(&full, percent, random, meter)?,
                Some(percent) => keep_at_random(&full, percent, self.symmetry, random),
                None => thin_out(full, self.symmetry, random, meter)?,
            };
            let is_wanted = match self.grade {
                Some(grade) => has_grade(&puzzle, grade, self.uniqueness(), meter)?,
                None => true,
            };
            if is_wanted {
                return Ok(Sample {
                    puzzle,
                    solution,
                    grade: self.grade,
                });
            }
        }
        let draws = thousands(MOST_DRAWS as f64);
        Err(ErrorKind::GaveUp(GaveUp::Steps).because(message![
            format!("none of {draws} puzzles had that grade; a "),
            Setting::Timeout,
            " goes on for longer, and another ",
            Setting::Fill,
            " gives other grades"
        ]))
    }

    /// Makes a random puzzle in which every cell is given.
    pub(super) fn full_puzzle(
        &self,
        random: &mut ChaCha8Rng,
        meter: &mut Meter,
    ) -> Result<Puzzle, Error> {
        meter.alarm().check()?;
        let grid = full_grid(&self.rules, random, meter)?;
        Ok(Puzzle::new(self.rules.clone(), grid).expect("the grid was made for these rules"))
    }

    /// Grades a sample that has no grade yet, unless that would take long.
    pub(super) fn add_grade(&self, sample: &mut Sample, meter: &mut Meter) -> Result<(), Error> {
        if sample.grade.is_none() {
            sample.grade = label_knowing(&sample.puzzle, self.uniqueness(), meter)?;
        }
        Ok(())
    }

    /// Thinning out proves that a puzzle has one solution, and a fill does not.
    fn uniqueness(&self) -> Uniqueness {
        match self.fill {
            None => Uniqueness::Proved,
            Some(_) => Uniqueness::Unknown,
        }
    }

    /// Refuses settings that contradict each other, or that ask for more than can be made.
    pub(super) fn check_settings(&self) -> Result<(), Error> {
        let has_drawn_rules = !self.rules.regions().is_empty()
            || !self.rules.cages().is_empty()
            || !self.rules.constraints().is_empty();
        if has_drawn_rules {
            return Err(ErrorKind::Unsupported
                .because("puzzles with regions, cages or constraints cannot be generated"));
        }
        if self.is_even && (self.fill.is_none() || self.symmetry != Symmetry::None) {
            return Err(ErrorKind::Invalid.because(message![
                "even givens need a ",
                Setting::Fill,
                ", and take no symmetry"
            ]));
        }
        match self.fill {
            Some(percent) => check_percentage(percent),
            None => self.check_can_be_minimal(),
        }
    }

    fn check_can_be_minimal(&self) -> Result<(), Error> {
        if self.grade == Some(Grade::Several) {
            return Err(ErrorKind::Invalid.because(message![
                "puzzles with several solutions need a ",
                Setting::Fill
            ]));
        }
        if self.rules.side() > MAX_MINIMAL_SIDE {
            return Err(ErrorKind::Unsupported.because(message![
                format!("minimal puzzles go up to side {MAX_MINIMAL_SIDE}, the limit; use "),
                Setting::Fill,
                " for larger grids"
            ]));
        }
        Ok(())
    }
}

fn check_percentage(percent: f64) -> Result<(), Error> {
    if (0.0..=100.0).contains(&percent) {
        return Ok(());
    }
    let fault = format!("found {percent}, expected a percentage from 0 to 100");
    Err(ErrorKind::Invalid.because(fault))
}
