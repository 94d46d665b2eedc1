//! Drawing again and again, until a puzzle meets its order.
//!
//! An *order* says what kind of puzzle is wanted, and a *draw* is one try at making it (see `draw.rs`). A draw
//! that succeeds gives a *draft*. That may still have *flaws*, such as lacking one of the kinds of clue.
//!
//! Each draw has random numbers of its own, and they are judged in order. So idle threads can make the next
//! draws ahead of time, and the puzzle is still the same.

use std::ops::ControlFlow;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::draw::{Draft, Flaws, draw};
use super::order::Order;
use super::random::random_source;
use super::sample::Sample;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{GaveUp, Meter};
use crate::base::wording::{Setting, message, thousands};
use crate::solve::grade::Grade;
use crate::solve::pool::{Pool, Worker};
use crate::solve::threads::IdleThreads;

/// Some orders cannot be met, so drawing must end even without a time limit. These are the most draws
/// of each sort, which take some seconds or minutes in all.
const MOST_PLAIN_DRAWS: u64 = 20_000;
const MOST_DRAWS_WITH_CLUES: u64 = 500;
const MOST_CLIMBS: u64 = 100;

/// If so many drafts all have flaws, the best of them is taken.
const MOST_FLAWED_DRAFTS: usize = 30;

const DRAWS_AHEAD_PER_THREAD: usize = 4;

/// How long to go on drawing.
#[derive(Clone, Copy, PartialEq)]
pub enum Persistence {
    ForSomeDraws,
    UntilTimeRunsOut,
}

impl Persistence {
    pub fn under(meter: &Meter) -> Self {
        match meter.time_left() {
            Some(_) => Self::UntilTimeRunsOut,
            None => Self::ForSomeDraws,
        }
    }
}

pub struct Redraw<'a> {
    pub order: &'a Order,
    pub persistence: Persistence,
    pub idle: &'a IdleThreads,
}

impl Redraw<'_> {
    /// The sample has a grade only if one was asked for.
    pub fn until_met(&self, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Sample, Error> {
        if !self.order.is_choosy() {
            let draft = draw(self.order, random, meter)?;
            return Ok(draft.expect("any draw meets this order").sample);
        }
        let drafts = self.drafts(random.random(), meter)?;
        match drafts.into_iter().min_by_key(|draft| draft.flaws) {
            Some(best) => Ok(best.sample),
            None => Err(ErrorKind::GaveUp(GaveUp::Steps).because(message![
                format!(
                    "{} draws gave no such puzzle; a ",
                    thousands(self.most_draws() as f64)
                ),
                Setting::Timeout,
                " goes on for longer"
            ])),
        }
    }

    /// Draws until a draft has no flaw, or there have been too many draws or drafts.
    fn drafts(&self, seed: u64, meter: &mut Meter) -> Result<Vec<Draft>, Error> {
        let most_steps = meter.steps_left().unwrap_or(u64::MAX);
        // A task is the number of a draw. Each begins by spawning the next.
        let run = |number: u64, worker: &Worker<u64>| {
            if number + 1 < self.most_draws() {
                worker.spawn(number + 1);
            }
            let random = &mut random_source(seed, number);
            let mut meter = Meter::under(worker.alarm);
            let draft = meter.with_allowance(most_steps, |meter| draw(self.order, random, meter));
            (draft, meter.steps())
        };
        let pool = Pool {
            idle: self.idle,
            ahead_per_thread: DRAWS_AHEAD_PER_THREAD,
            run: &run,
        };

        let mut drafts: Vec<Draft> = Vec::new();
        pool.try_work_through(vec![0], &meter.alarm().clone(), &mut |(draft, steps)| {
            meter.charge(steps)?;
            let Some(draft) = draft? else {
                return Ok(ControlFlow::Continue(()));
            };
            let has_no_flaw = draft.flaws == Flaws::default();
            drafts.push(draft);
            if has_no_flaw || drafts.len() == MOST_FLAWED_DRAFTS {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(drafts)
    }

    fn most_draws(&self) -> u64 {
        let order = self.order;
        let is_search = order.fill.is_none() && order.grade == Some(Grade::Search);
        if self.persistence == Persistence::UntilTimeRunsOut {
            u64::MAX
        } else if !order.kinds.is_empty() {
            MOST_DRAWS_WITH_CLUES
        } else if is_search || (order.givens.is_some() && order.grade.is_none()) {
            MOST_CLIMBS
        } else {
            MOST_PLAIN_DRAWS
        }
    }
}
