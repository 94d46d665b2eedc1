//! Which of a reference's variables look like auxiliaries, if it does not say what it shows?
//!
//! All its variables are then compared, so a right formula with other auxiliaries would fail. Before
//! a formula is failed, it is therefore marked again without the variables that this file picks. If
//! it is right on the rest, the mark is undecided. So these rules of thumb can withhold a mark, but
//! can never give one.
//!
//! - If the reference names some of its variables, the others look like auxiliaries.
//! - If not, we go by the numbers. Programs number their auxiliaries last, and tie each to earlier
//!   variables by an *implication*: a clause with both signs, such as ¬x₁ ∨ s₆₅. So the auxiliaries
//!   start at the lowest variable that is the highest of some implication.
//! - A variable in a gap of the reference's numbering may be one of the submission's auxiliaries.
//!
//! An auxiliary is of use only if it occurs with both signs, so at least one of them must.

use std::collections::{BTreeSet, HashSet};

use super::inclusion::{self, Witness};
use super::shown::Shown;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::formats::text::Cnf;
use crate::sat::cnf::{Formula, Lit, Var, Variables};

/// A submission that differs from the reference in no more clauses than this is a copy with a slip.
/// Its variables all mean what the reference's do.
const MOST_DIFFERENCES_IN_A_COPY: usize = 2;

/// Returns the reference's variables without the likely auxiliaries, or `None` if there are none.
pub fn leave_out(reference: &Cnf, submission: &Cnf, budget: &Budget) -> Option<Variables> {
    let all = reference.variables();
    let used = reference.formula().vars();
    let mut auxiliaries = unnamed(reference, &used);
    if auxiliaries.len() == used.len() {
        let first = first_implied_variable(reference.formula());
        auxiliaries.retain(|&var| first.is_some_and(|first| var >= first));
    }
    let with_both_signs = variables_with_both_signs(reference.formula());
    if !auxiliaries.iter().any(|var| with_both_signs.contains(var)) {
        auxiliaries.clear();
    }

    let gaps = all.without(&used);
    let has_gaps_in_use = variables_with_both_signs(submission.formula())
        .into_iter()
        .any(|var| gaps.contains(var));
    if (auxiliaries.is_empty() && !has_gaps_in_use) || is_a_copy(submission, reference) {
        return None;
    }

    let is_kept = |var: &Var| auxiliaries.binary_search(var).is_err();
    let kept = Variables::from_iter(used.into_iter().filter(is_kept));
    // A reference that says nothing about the other variables cannot be meant for them alone.
    let accepts_everything = accepts_everything(reference.formula(), &kept, budget);
    (accepts_everything != Ok(true) && !kept.is_empty()).then_some(kept)
}

fn unnamed(reference: &Cnf, used: &[Var]) -> Vec<Var> {
    let vars = used.iter().copied();
    vars.filter(|&var| reference.name_of(var).is_none())
        .collect()
}

fn first_implied_variable(formula: &Formula) -> Option<Var> {
    let is_an_implication = |clause: &&[Lit]| {
        clause.iter().any(|lit| lit.is_positive()) && clause.iter().any(|lit| !lit.is_positive())
    };
    let highest = |clause: &[Lit]| clause.iter().map(|lit| lit.var()).max();
    formula
        .clauses()
        .filter(is_an_implication)
        .filter_map(highest)
        .min()
}

fn variables_with_both_signs(formula: &Formula) -> HashSet<Var> {
    let lits = HashSet::<Lit>::from_iter(formula.clauses().flatten().copied());
    let negated_too = lits.iter().filter(|&&lit| lits.contains(&!lit));
    negated_too.map(|lit| lit.var()).collect()
}

fn is_a_copy(submission: &Cnf, reference: &Cnf) -> bool {
    let clauses_of = |file: &Cnf| -> HashSet<BTreeSet<Lit>> {
        let clauses = file.formula().clauses();
        clauses
            .map(|clause| clause.iter().copied().collect())
            .collect()
    };
    let own = clauses_of(submission);
    own.symmetric_difference(&clauses_of(reference)).count() <= MOST_DIFFERENCES_IN_A_COPY
}

fn accepts_everything(
    formula: &Formula,
    shown: &Variables,
    budget: &Budget,
) -> Result<bool, GaveUp> {
    let meter = &mut Meter::start(budget);
    let shown = Shown::new(shown, &[formula]);
    let renumbered = shown.renumber(formula);
    let mut witness = Witness::new(&renumbered, shown.count(), meter.alarm())?;
    let anything = Formula::default();
    let rejected = inclusion::find_counterexample(&anything, &mut witness, &HashSet::new(), meter)?;
    Ok(rejected.is_none())
}
