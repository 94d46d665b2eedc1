//! Making many puzzles, on every core.
//!
//! Each puzzle has random numbers of its own, so *batches* of them can be made on any thread. The
//! [`Pool`] hands them back in order, and only then are repeats dropped. So the series does not depend on
//! the number of threads.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use super::batch::{LARGEST_BATCH, draw_side_by_side};
use super::generator::Generator;
use super::random::random_source;
use super::redraw::{Persistence, Redraw};
use super::sample::Sample;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::base::wording::thousands;
use crate::puzzle::Grid;
use crate::solve::canonical::{canonical, check_has_classes};
use crate::solve::pool::{Pool, Worker};
use crate::solve::threads::{IdleThreads, thread_count};

/// Letting the threads run ahead evens out slow batches.
const BATCHES_AHEAD_PER_THREAD: usize = 8;

/// After so many repeats in a row, the classes are taken to have run out.
const MOST_REPEATS: u64 = 20_000;

/// Whether a series works out each puzzle's grade and effort, which can take longer than making it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// Each sample gets its grade and effort, unless those would take long to work out.
    Wanted,
    /// A sample has only what was learned in making it, such as a grade that was asked for.
    Unwanted,
}

/// A sample, and the representative of its class if repeats are to be dropped.
type Classified = (Sample, Option<Grid>);

impl Generator {
    /// Hands the first `count` puzzles of the series to `take`, in order, until that breaks off.
    ///
    /// The budget's time is for the whole call, and its steps are for each puzzle. If the call gives up,
    /// `take` has had all the puzzles before the one that was not made.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudolab::generate::{Generator, Labels};
    /// use sudolab::{Budget, Rules, Shape};
    ///
    /// let full_grids = Generator::new(Rules::new(Shape::new(4)?)).fill(100.0).distinct(true);
    /// let mut made = Vec::new();
    /// let ended = full_grids.for_each(3, Labels::Unwanted, &Budget::default(), |sample| {
    ///     made.push(sample.puzzle);
    ///     ControlFlow::Continue(())
    /// });
    /// // There are only two classes of full 4×4 grids.
    /// assert!(ended.is_err() && made.len() == 2);
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn for_each(
        &self,
        count: u64,
        labels: Labels,
        budget: &Budget,
        take: impl FnMut(Sample) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let meter = Meter::start(budget);
        self.check_series(&mut Meter::under(meter.alarm()))?;
        if count == 0 {
            return Ok(());
        }
        let most_steps = meter.steps_left();
        let threads = thread_count(self.threads);
        // A batch that gives up is lost whole, so under a limit each is one puzzle.
        let is_limited = meter.time_left().is_some() || most_steps.is_some();
        let batch_size = if is_limited {
            1
        } else {
            self.batch_size(count, threads)
        };
        let end_of_series = if self.is_distinct { u64::MAX } else { count };

        let idle = &IdleThreads::beside_the_caller(threads);
        let redraw = &Redraw {
            order: &self.order,
            persistence: Persistence::under(&meter),
            idle,
        };
        // A task is the position of a batch's first puzzle. Each begins by spawning the next.
        let make = |first: u64, worker: &Worker<u64>| {
            // The first batches have 1, 2, 4, … puzzles, so that even an early Ctrl-C leaves the caller some.
            let size = batch_size.min(first + 1);
            let end = end_of_series.min(first.saturating_add(size));
            if end < end_of_series {
                worker.spawn(end);
            }
            Meter::under(worker.alarm).with_allowance(most_steps.unwrap_or(u64::MAX), |meter| {
                self.batch(first..end, labels, redraw, meter)
            })
        };
        let pool = Pool {
            idle,
            ahead_per_thread: BATCHES_AHEAD_PER_THREAD,
            run: &make,
        };
        let mut receiver = Receiver {
            take,
            left: count,
            classes: HashSet::new(),
            repeats: 0,
        };
        pool.try_work_through(vec![0], meter.alarm(), &mut |batch| {
            receiver.receive(batch?)
        })
    }

    fn check_series(&self, meter: &mut Meter) -> Result<(), Error> {
        self.order.check(meter)?;
        if self.is_distinct && !self.order.kinds.is_empty() {
            return Err(
                ErrorKind::Unsupported.because("puzzles with clues are not sorted into classes")
            );
        }
        if self.is_distinct {
            check_has_classes(&self.order.rules)?;
        }
        Ok(())
    }

    /// Gives the threads equal shares of `count`. Slow puzzles go singly, so that each is seen as soon as
    /// it is made.
    fn batch_size(&self, count: u64, threads: usize) -> u64 {
        if !self.order.is_quick() {
            return 1;
        }
        let puzzles_per_thread = count.div_ceil(threads as u64);
        let batches_per_thread = puzzles_per_thread.div_ceil(LARGEST_BATCH);
        puzzles_per_thread.div_ceil(batches_per_thread)
    }

    fn batch(
        &self,
        indices: Range<u64>,
        labels: Labels,
        redraw: &Redraw,
        meter: &mut Meter,
    ) -> Result<Vec<Classified>, Error> {
        // Only classic puzzles come in batches of several. If they need thinning out, they share that work.
        let is_single = indices.end - indices.start == 1;
        let sources = indices.map(|index| random_source(self.seed, index));
        let samples = if self.order.fill.is_none() && !is_single {
            draw_side_by_side(self.order.symmetry, sources, meter)?
        } else {
            let draw_one = |mut random| redraw.until_met(&mut random, meter);
            sources.map(draw_one).collect::<Result<_, _>>()?
        };

        let mut classified = Vec::new();
        for mut sample in samples {
            if labels == Labels::Wanted {
                sample.label(meter)?;
            }
            let class = if self.is_distinct {
                Some(canonical(&sample.puzzle)?.givens().clone())
            } else {
                None
            };
            classified.push((sample, class));
        }
        Ok(classified)
    }
}

/// Passes samples on to the caller. If they must be distinct, it drops each one whose class has come before.
struct Receiver<Take> {
    take: Take,
    /// How many more are wanted.
    left: u64,
    classes: HashSet<Grid>,
    /// How many samples in a row have been of a class that had come before.
    repeats: u64,
}

impl<Take: FnMut(Sample) -> ControlFlow<()>> Receiver<Take> {
    fn receive(&mut self, batch: Vec<Classified>) -> Result<ControlFlow<()>, Error> {
        for (sample, class) in batch {
            let is_new = class.is_none_or(|class| self.classes.insert(class));
            if !is_new {
                self.count_repeat()?;
                continue;
            }
            self.repeats = 0;
            self.left -= 1;
            if (self.take)(sample).is_break() || self.left == 0 {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn count_repeat(&mut self) -> Result<(), Error> {
        self.repeats += 1;
        if self.repeats < MOST_REPEATS {
            return Ok(());
        }
        let repeats = thousands(MOST_REPEATS as f64);
        let fault = format!(
            "the classes seem to have run out, as the last {repeats} puzzles were all repeats"
        );
        Err(ErrorKind::GaveUp(GaveUp::Steps).because(fault))
    }
}
