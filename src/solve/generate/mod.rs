//! New puzzles. The same seed gives the same ones, on any machine.
//!
//! ```
//! use sudolab::generate::{Generator, Symmetry};
//! use sudolab::{Budget, Count, Rules, Solver};
//!
//! let generator = Generator::new(Rules::classic()).seed(1).symmetry(Symmetry::Rotate180);
//! let puzzle = generator.puzzle(0, &Budget::default())?;
//! assert!(puzzle.to_string().starts_with("..597.1.....31.9.5"));
//! assert_eq!(Solver::default().count(&puzzle, 2)?, Count::Exactly(1));
//! # Ok::<(), sudolab::Error>(())
//! ```

#[cfg(feature = "cli")]
mod batch;
mod classic_grid;
mod fill;
mod full_grid;
mod shuffle;
mod symmetry;
mod thin_out;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use self::fill::{keep_evenly, keep_share};
pub(crate) use self::full_grid::full_grid;
pub(crate) use self::shuffle::shuffle;
pub use self::symmetry::Symmetry;
pub(crate) use self::thin_out::thin_out;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::base::wording::{Setting, message, thousands};
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::Solver;
use crate::solve::grade::{Grade, Uniqueness, has_grade, label_knowing};

/// Past this side, proving a sparse puzzle unique takes hours.
const MAX_MINIMAL_SIDE: usize = 16;
/// Some rules have no puzzle of some grades.
const MOST_DRAWS: u64 = 20_000;

/// An endless series of puzzles under some rules.
///
/// By default each has one solution, and no given can be taken away without losing that. Such puzzles
/// go up to side 16.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rules: Rules,
    seed: u64,
    symmetry: Symmetry,
    fill: Option<f64>,
    is_even: bool,
    grade: Option<Grade>,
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
    /// The series with seed 0. Its rules may have a shape and variants, but no regions, cages or constraints.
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

    /// The puzzle at a position in the series. It does not depend on the others, nor on the budget,
    /// which can only make the call give up.
    pub fn puzzle(&self, index: u64, budget: &Budget) -> Result<Puzzle, Error> {
        Ok(self
            .draw(
                &mut random_source(self.seed, index),
                &mut Meter::start(budget),
            )?
            .puzzle)
    }

    /// As [`Self::puzzle`], with its solution and grade.
    pub fn sample(&self, index: u64, budget: &Budget) -> Result<Sample, Error> {
        let meter = &mut Meter::start(budget);
        let sample = self.draw(&mut random_source(self.seed, index), meter)?;
        self.labelled(sample, meter)
    }

    fn labelled(&self, mut sample: Sample, meter: &mut Meter) -> Result<Sample, Error> {
        if sample.grade.is_none() {
            sample.grade = label_knowing(&sample.puzzle, self.uniqueness(), meter)?;
        }
        Ok(sample)
    }

    /// Thinning out proves that a puzzle has one solution, and a fill does not.
    fn uniqueness(&self) -> Uniqueness {
        if self.fill.is_none() {
            Uniqueness::Proved
        } else {
            Uniqueness::Unknown
        }
    }

    /// It has a grade only if one was asked for.
    pub(crate) fn draw(&self, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Sample, Error> {
        self.check()?;
        for _ in 0..if meter.time_left().is_some() {
            u64::MAX
        } else {
            MOST_DRAWS
        } {
            meter.alarm().check()?;
            let solution = full_grid(&self.rules, random, meter)?;
            let full = with_rules(&self.rules, solution.clone());
            let puzzle = match self.fill {
                Some(percent) if self.is_even => keep_evenly(&full, percent, random, meter)?,
                Some(percent) => keep_share(&full, percent, self.symmetry, random),
                None => thin_out(full, self.symmetry, random, &Solver::default(), meter)?,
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
        Err(ErrorKind::GaveUp(GaveUp::Steps).because(message![
            format!(
                "none of {} puzzles had that grade; a ",
                thousands(MOST_DRAWS as f64)
            ),
            Setting::Timeout,
            " goes on for longer, and another ",
            Setting::Fill,
            " gives other grades"
        ]))
    }

    fn check(&self) -> Result<(), Error> {
        let rules = &self.rules;
        match self.fill {
            _ if !(rules.regions().is_empty()
                && rules.cages().is_empty()
                && rules.constraints().is_empty()) =>
            {
                Err(ErrorKind::Unsupported
                    .because("puzzles with regions, cages or constraints cannot be generated"))
            }
            fill if self.is_even && (fill.is_none() || self.symmetry != Symmetry::None) => {
                Err(ErrorKind::Invalid.because(message![
                    "even givens need a ",
                    Setting::Fill,
                    ", and take no symmetry"
                ]))
            }
            Some(percent) if !(0.0..=100.0).contains(&percent) => Err(ErrorKind::Invalid.because(
                format!("found {percent}, expected a percentage from 0 to 100"),
            )),
            None if self.grade == Some(Grade::Several) => {
                Err(ErrorKind::Invalid.because(message![
                    "puzzles with several solutions need a ",
                    Setting::Fill
                ]))
            }
            None if self.rules.side() > MAX_MINIMAL_SIDE => {
                Err(ErrorKind::Unsupported.because(message![
                    format!("minimal puzzles go up to side {MAX_MINIMAL_SIDE}, the limit; use "),
                    Setting::Fill,
                    " for larger grids"
                ]))
            }
            _ => Ok(()),
        }
    }
}

/// A puzzle in disguise: its digits relabelled and its cells moved, only in ways that keep its logic.
pub fn shuffled(puzzle: &Puzzle, seed: u64) -> Puzzle {
    shuffle(puzzle, &mut random_source(seed, 0))
}

/// The random numbers for the item at `index` of a series. Items do not depend on one another.
pub(crate) fn random_source(seed: u64, index: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    random
}

fn with_rules(rules: &Rules, givens: Grid) -> Puzzle {
    Puzzle::new(rules.clone(), givens).expect("the grid was made for these rules")
}
