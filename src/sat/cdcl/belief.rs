//! A guess at how likely each literal of an exactly-one set is, by *belief propagation*.
//!
//! Each set tells each of its members how little its rivals want the place, given what their other sets
//! have told them. On a graph without loops, that would settle on the true odds (Judea Pearl, 1982).
//! These graphs are all loops, so the messages are damped, and the result only leans on the search.
//!
//! Even so it grows too sure of itself, and is more a bet on one near-solution than an estimate. A long
//! search therefore bets again and again, from random starts. Truer odds, counted during a local search, lost.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::sets::Sets;
use crate::base::search::{Alarm, GaveUp};

const ROUNDS: usize = 20;
/// So many members are dealt with together. The roots, which are most of the work, then go several at a time.
const BATCH: usize = 64;
/// The conflicts that the first belief is given, and each later one.
const PATIENCE: [usize; 2] = [4000, 500];

/// By variable: the root of its chance, as the chance itself would be too sure. One that is in no
/// exactly-one set is an even bet. Only roots are used here, which every machine rounds alike.
pub fn first(sets: &Sets, var_count: usize, alarm: &Alarm) -> Result<Vec<f32>, GaveUp> {
    // To the power 7/8, as the loops count everything twice.
    let chances = chances(
        sets,
        var_count,
        || 1.0,
        |want| want / want.sqrt().sqrt().sqrt(),
        alarm,
    )?;
    Ok(chances.map(f32::sqrt).collect())
}

/// The later beliefs.
pub struct Rethinking {
    conflicts: usize,
    patience: usize,
    random: ChaCha8Rng,
}

impl Rethinking {
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            conflicts: 0,
            patience: PATIENCE[0],
            random: ChaCha8Rng::seed_from_u64(seed.unwrap_or(0)),
        }
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// As [`first`], but damped more (13/16) and then trusted more (3/4).
    pub fn if_due(
        &mut self,
        sets: &Sets,
        var_count: usize,
        alarm: &Alarm,
    ) -> Result<Option<Vec<f32>>, GaveUp> {
        // On a large formula, a belief costs as much as many conflicts.
        if self.conflicts < self.patience.max(var_count / 4) {
            return Ok(None);
        }
        (self.conflicts, self.patience) = (0, PATIENCE[1]);
        let damp = |want: f32| {
            let eighth = want.sqrt().sqrt().sqrt();
            want / (eighth * eighth.sqrt())
        };
        let chances = chances(
            sets,
            var_count,
            || self.random.random_range(1.0..3.0),
            damp,
            alarm,
        )?;
        Ok(Some(
            chances
                .map(|chance| chance.sqrt() * chance.sqrt().sqrt())
                .collect(),
        ))
    }
}

/// `start` gives each first message. No chance is 0, so that it can be divided by.
fn chances(
    sets: &Sets,
    var_count: usize,
    start: impl FnMut() -> f32,
    damp: impl Fn(f32) -> f32,
    alarm: &Alarm,
) -> Result<impl Iterator<Item = f32>, GaveUp> {
    // The members of the sets, end to end, in batches of whole sets.
    let (mut vars, mut batches) = (Vec::new(), vec![Vec::new()]);
    let mut batched = 0;
    for (lits, _) in sets
        .iter()
        .filter(|&(lits, is_exact)| is_exact && lits.iter().all(|lit| lit.is_positive()))
    {
        if vars.len() >= batched + BATCH {
            batched = vars.len();
            batches.push(Vec::new());
        }
        vars.extend(lits.iter().map(|lit| lit.var()));
        batches
            .last_mut()
            .into_iter()
            .for_each(|lengths| lengths.push(lits.len()));
    }
    // What its set tells each member; and for each variable, the product of all that it is told.
    let mut told = Vec::from_iter(std::iter::repeat_with(start).take(vars.len()));
    let (mut odds, mut work) = (vec![1_f32; var_count], Vec::new());
    vars.iter()
        .zip(&told)
        .for_each(|(var, told)| odds[var.index()] *= told);
    for _ in 0..ROUNDS {
        alarm.check()?;
        let mut start = 0;
        for lengths in &batches {
            let members = start..start + lengths.iter().sum::<usize>();
            start = members.end;
            let (vars, told) = (&vars[members.clone()], &mut told[members]);
            work.clear();
            work.extend(vars.iter().map(|var| odds[var.index()]));
            tell(lengths, told, &mut work, &damp);
            vars.iter()
                .zip(&work)
                .for_each(|(var, change)| odds[var.index()] *= change);
        }
    }
    Ok(odds
        .into_iter()
        .map(|odds| (odds / (1.0 + odds)).max(1e-16)))
}

/// Renews what some sets tell their members. `work` comes with each member's odds, and leaves with the
/// factor by which they change.
fn tell(lengths: &[usize], told: &mut [f32], work: &mut [f32], damp: impl Fn(f32) -> f32) {
    // How much each wants the place, by its other sets.
    work.iter_mut()
        .zip(&*told)
        .for_each(|(work, told)| *work = damp(*work / told));
    // How much its rivals do.
    let mut rest = &mut *work;
    for set in lengths
        .iter()
        .filter_map(|&length| rest.split_off_mut(..length))
    {
        let total: f32 = set.iter().sum();
        set.iter_mut()
            .for_each(|want| *want = (total - *want).max(total * 1e-3));
    }
    // Half way from the old message to the new, which is one over that.
    for (work, told) in work.iter_mut().zip(told) {
        let now = (*told / *work).sqrt().clamp(1e-4, 1e4);
        (*work, *told) = (now / *told, now);
    }
}
