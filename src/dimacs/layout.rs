//! Working out what the variables of somebody else's formula mean.

use std::collections::{BTreeSet, HashSet};

use crate::cnf::{Formula, Lit, Var};
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Digit};

/// The side and numbering under which most of the formula's clauses of positive literals say "this
/// cell has a digit" or "this digit is somewhere". Failing that, those whose variables it uses best.
pub fn guess_layout(
    formula: &Formula,
    side: Option<usize>,
    numbering: Option<Numbering>,
) -> (usize, Numbering) {
    let used: HashSet<Var> = formula.clauses().flatten().map(|lit| lit.var()).collect();
    let choices: Vec<&[Lit]> =
        formula.clauses().filter(|clause| clause.iter().all(|lit| lit.is_positive())).collect();
    // One long clause does not make a large grid.
    let is_plausible = |&side: &usize| {
        (2..=25).contains(&side) || (26..=255).contains(&side) && side.pow(3) <= 4 * used.len()
    };
    let lengths: BTreeSet<usize> = choices.iter().map(|clause| clause.len()).filter(is_plausible).collect();
    let sides = side.map_or_else(|| [9, 4, 16].into_iter().chain(lengths).collect(), |side| vec![side]);
    let numberings = numbering.map_or(vec![Numbering::Dense, Numbering::Rcd], |numbering| vec![numbering]);
    let fit = |&(side, numbering): &(usize, Numbering)| {
        let is_rule = |clause: &&&[Lit]| {
            let meanings: Option<Vec<(Cell, Digit)>> =
                clause.iter().map(|lit| numbering.meaning(side, lit.var())).collect();
            meanings.is_some_and(|all| {
                all.iter().all(|one| one.0 == all[0].0) || all.iter().all(|one| one.1 == all[0].1)
            })
        };
        let rules = choices.iter().filter(|clause| clause.len() == side).filter(is_rule).count();
        let cell_vars = used.iter().filter(|&&var| numbering.meaning(side, var).is_some()).count();
        (rules, cell_vars == used.len(), cell_vars * 100 / side.pow(3))
    };
    let layouts = sides.iter().flat_map(|&side| numberings.iter().map(move |&numbering| (side, numbering)));
    layouts.rev().max_by_key(fit).expect("there is always a layout to try")
}
