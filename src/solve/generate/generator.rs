//! The generator's settings, and the calls that make one puzzle.

use std::num::NonZeroUsize;

use rand::rngs::ChaCha8Rng;

use super::clues::ClueKind;
use super::order::Order;
use super::random::random_source;
use super::redraw::{Persistence, Redraw};
use super::sample::Sample;
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::grade::Grade;
use crate::solve::threads::IdleThreads;

/// An endless series of puzzles under some rules.
///
/// By default each is *minimal*: it has one solution, and would have several without any one of its
/// givens. Such puzzles go up to side 16.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) order: Order,
    pub(super) seed: u64,
    pub(super) is_distinct: bool,
    pub(super) threads: Option<NonZeroUsize>,
}

impl Generator {
    /// Starts the series with seed 0. Its rules may have a shape and variants, but no regions,
    /// cages or constraints; [`Self::with`] asks for those.
    pub fn new(rules: Rules) -> Self {
        Self {
            order: Order::minimal(rules),
            seed: 0,
            is_distinct: false,
            threads: None,
        }
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps or takes away givens only together with their mirror images.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.order.symmetry = symmetry;
        self
    }

    /// Gives this percentage of the cells instead, at any side. Such a puzzle is solvable, but may have
    /// several solutions.
    pub fn fill(mut self, percent: f64) -> Self {
        self.order.fill = Some(percent);
        self
    }

    /// With [`Self::fill`], gives every row, column and box the same number of cells, to within one. That
    /// is harder than at random (Ansótegui and others, "Generating Highly Balanced Sudoku Problems", 2011).
    pub fn even(mut self, is_even: bool) -> Self {
        self.order.is_even = is_even;
        self
    }

    /// Gives exactly so many cells. The puzzle has one solution, but may not need every given.
    pub fn givens(mut self, givens: usize) -> Self {
        self.order.givens = Some(givens);
        self
    }

    /// Adds clues of a kind, in place of as many givens as they can stand for. Call it again for a mix.
    ///
    /// ```
    /// use sudolab::generate::Generator;
    /// use sudolab::{Budget, Rules, Shape};
    ///
    /// let generator = Generator::new(Rules::new(Shape::new(6)?)).with("cage".parse()?);
    /// let killer = generator.puzzle(0, &Budget::default())?;
    /// assert!(killer.rules().cages().len() > killer.givens().filled().count());
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn with(mut self, kind: ClueKind) -> Self {
        if !self.order.kinds.contains(&kind) {
            self.order.kinds.push(kind);
        }
        self
    }

    /// Makes only puzzles of this grade. It draws again and again, or for [`Grade::Search`] it climbs.
    /// With no time limit, it gives up after a fixed number of draws for one puzzle.
    pub fn grade(mut self, grade: Grade) -> Self {
        self.order.grade = Some(grade);
        self
    }

    /// Has [`Self::for_each`] skip a puzzle that is an earlier one in disguise.
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self {
            is_distinct,
            ..self
        }
    }

    /// Sets the threads for [`Self::for_each`]. The puzzles are the same on any number. The default is one for
    /// each core.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Makes the puzzle at a position in the series, on this thread. It does not depend on the others, nor on the
    /// budget, which can only make the call give up.
    pub fn puzzle(&self, index: u64, budget: &Budget) -> Result<Puzzle, Error> {
        let meter = &mut Meter::start(budget);
        let sample = self.draw(&mut random_source(self.seed, index), meter)?;
        Ok(sample.puzzle)
    }

    /// Makes the same puzzle as [`Self::puzzle`], and adds its solution and labels.
    pub fn sample(&self, index: u64, budget: &Budget) -> Result<Sample, Error> {
        let meter = &mut Meter::start(budget);
        let mut sample = self.draw(&mut random_source(self.seed, index), meter)?;
        sample.label(meter)?;
        Ok(sample)
    }

    pub(crate) fn draw(&self, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Sample, Error> {
        self.order.check(meter)?;
        let redraw = Redraw {
            order: &self.order,
            persistence: Persistence::under(meter),
            idle: &IdleThreads::default(),
        };
        redraw.until_met(random, meter)
    }
}
