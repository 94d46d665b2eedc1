//! Forgetting learned clauses.
//!
//! Each one slows propagation, and most are never of use again. So now and then the worse half goes: those
//! with the most glue (Audemard and Simon, "Predicting Learnt Clauses Quality", 2009).
//! There is a little more room each time, which keeps the search complete.

use super::Step;
use super::clauses::Clauses;
use super::trail::{Reason, Span, Trail};
use crate::base::search::Observer;

/// A clause with no more glue than this is kept for good.
const LEAST_GLUE: u32 = 2;
const MORE_ROOM: usize = 150;

pub fn forget(clauses: &mut Clauses, trail: &mut Trail, observer: &mut impl Observer<Step>) {
    let is_a_reason = |clause: Span| {
        let first = clauses.get(clause)[0];
        trail.is_true(first) && trail.reason(first.var()) == Reason::Long(clause)
    };
    let mut ranked = Vec::from_iter(
        clauses
            .learned
            .iter()
            .filter(|learned| learned.glue > LEAST_GLUE && !is_a_reason(learned.clause)),
    );
    // Of equals, the newer stays.
    ranked.sort_by_key(|learned| (learned.glue, std::cmp::Reverse(learned.clause)));
    let mut doomed = Vec::from_iter(
        ranked[ranked.len() / 2..]
            .iter()
            .map(|learned| learned.clause),
    );
    doomed.sort_unstable();
    doomed
        .iter()
        .for_each(|&clause| observer.see(|| Step::Forget(clauses.get(clause).to_vec())));
    remove(&doomed, clauses, trail);
    clauses.room = (clauses.room + MORE_ROOM).max(clauses.learned.len() * 5 / 4);
}

/// Closes the gaps that some clauses leave, and mends all that points to the others.
fn remove(doomed: &[Span], clauses: &mut Clauses, trail: &mut Trail) {
    // How far a clause moves, by how many doomed ones are before it.
    let mut shifts = vec![0];
    for (position, clause) in doomed.iter().enumerate() {
        shifts.push(shifts[position] + clause.length);
        let end = doomed
            .get(position + 1)
            .map_or(clauses.lits.len(), |next| next.start as usize);
        clauses.lits.copy_within(
            (clause.start + clause.length) as usize..end,
            (clause.start - shifts[position]) as usize,
        );
    }
    clauses
        .lits
        .truncate(clauses.lits.len() - shifts[doomed.len()] as usize);

    let first = doomed.first().map_or(u32::MAX, |clause| clause.start);
    let survives = |clause: &mut Span| {
        clause.start < first
            || doomed
                .binary_search_by_key(&clause.start, |gone| gone.start)
                .inspect_err(|&before| clause.start -= shifts[before])
                .is_err()
    };
    clauses
        .learned
        .retain_mut(|learned| survives(&mut learned.clause));
    clauses
        .watches
        .iter_mut()
        .for_each(|watches| watches.retain_mut(|watch| survives(&mut watch.clause)));
    for position in 0..trail.lits().len() {
        let var = trail.lits()[position].var();
        if let Reason::Long(mut clause) = trail.reason(var)
            && survives(&mut clause)
        {
            trail.change_reason(var, Reason::Long(clause));
        }
    }
}
