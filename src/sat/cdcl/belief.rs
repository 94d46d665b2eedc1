//! A first guess at how likely each literal of an exactly-one set is, by *belief propagation*.
//!
//! Each set tells each of its members how little its rivals want the place, given what their other sets
//! have told them. On a graph without loops, that would settle on the true odds (Judea Pearl, 1982).
//! These graphs are all loops, so the messages are damped, and the result only leans on the search.

use super::sets::Sets;
use crate::search::{Alarm, GaveUp};

const ROUNDS: usize = 20;
/// So many members are dealt with together. The roots, which are most of the work, then go several at a time.
const BATCH: usize = 64;

/// By variable: the root of its chance, as the chance itself would be too sure. One that is in no
/// exactly-one set is an even bet.
pub fn priors(sets: &Sets, var_count: usize, is_wanted: bool, alarm: &Alarm) -> Result<Vec<f32>, GaveUp> {
    // The members of the sets, end to end, in batches of whole sets.
    let (mut vars, mut batches) = (Vec::new(), vec![Vec::new()]);
    let mut batched = 0;
    for (lits, _) in sets
        .iter()
        .filter(|&(lits, is_exact)| is_wanted && is_exact && lits.iter().all(|lit| lit.is_positive()))
    {
        if vars.len() >= batched + BATCH {
            batched = vars.len();
            batches.push(Vec::new());
        }
        vars.extend(lits.iter().map(|lit| lit.var()));
        batches.last_mut().into_iter().for_each(|lengths| lengths.push(lits.len()));
    }
    // What its set tells each member; and for each variable, the product of all that it is told.
    let (mut told, mut odds, mut work) = (vec![1_f32; vars.len()], vec![1_f32; var_count], Vec::new());
    for _ in 0..ROUNDS {
        alarm.check()?;
        let mut start = 0;
        for lengths in &batches {
            let members = start..start + lengths.iter().sum::<usize>();
            start = members.end;
            let (vars, told) = (&vars[members.clone()], &mut told[members]);
            work.clear();
            work.extend(vars.iter().map(|var| odds[var.index()]));
            tell(lengths, told, &mut work);
            vars.iter().zip(&work).for_each(|(var, change)| odds[var.index()] *= change);
        }
    }
    Ok(odds.into_iter().map(|odds| (odds / (1.0 + odds)).sqrt()).collect())
}

/// Renews what some sets tell their members. `work` comes with each member's odds, and leaves with the
/// factor by which they change. Only roots are used, which every machine rounds alike.
fn tell(lengths: &[usize], told: &mut [f32], work: &mut [f32]) {
    // How much each wants the place, by its other sets: to the power 7/8, as the loops count everything twice.
    for (work, told) in work.iter_mut().zip(&*told) {
        let want = *work / told;
        *work = want / want.sqrt().sqrt().sqrt();
    }
    // How much its rivals do.
    let mut rest = &mut *work;
    for set in lengths.iter().filter_map(|&length| rest.split_off_mut(..length)) {
        let total: f32 = set.iter().sum();
        set.iter_mut().for_each(|want| *want = (total - *want).max(total * 1e-3));
    }
    // Half way from the old message to the new, which is one over that.
    for (work, told) in work.iter_mut().zip(told) {
        let now = (*told / *work).sqrt().clamp(1e-4, 1e4);
        (*work, *told) = (now / *told, now);
    }
}
