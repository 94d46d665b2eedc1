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

use super::counterexample::Counterexample;
use super::findings::Audit;
use super::inclusion::{self, Witness};
use super::shown::Shown;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::formats::text::Cnf;
use crate::sat::cnf::{Formula, Lit, Var, Variables};

/// A submission that differs from the reference in no more clauses than this is a copy with a slip.
const MOST_DIFFERENCES_IN_A_COPY: usize = 4;

/// In any formula, the first few variables may happen to be the highest of no clause.
const FEWEST_INPUTS: usize = 4;

/// Returns the reference's variables without the likely auxiliaries, or `None` if there are none.
pub fn leave_out(reference: &Cnf, submission: &Cnf, budget: &Budget) -> Option<Variables> {
    let used = reference.formula().vars();
    let auxiliaries = likely_among(&used, reference);
    let is_an_auxiliary = |var: &Var| auxiliaries.binary_search(var).is_ok();
    let kept = Variables::from_iter(used.iter().copied().filter(|var| !is_an_auxiliary(var)));

    let gaps = reference.variables().without(&used);
    let with_both_signs = variables_with_both_signs(submission.formula());
    let has_auxiliaries_in_gaps = with_both_signs.into_iter().any(|var| gaps.contains(var));
    if auxiliaries.is_empty() && !has_auxiliaries_in_gaps {
        return None;
    }
    // If the submission has those variables too, it may well mean the same by them.
    let has_them_too = submission.formula().vars().iter().any(is_an_auxiliary);
    if has_them_too && (kept.len() < FEWEST_INPUTS || is_a_copy(submission, reference)) {
        return None;
    }
    if_constrained(kept, reference.formula(), budget)
}

/// Returns the likely auxiliaries among the variables that the reference uses, in rising order.
fn likely_among(used: &[Var], reference: &Cnf) -> Vec<Var> {
    let mut auxiliaries = used.to_vec();
    auxiliaries.retain(|&var| reference.name_of(var).is_none());
    if auxiliaries.len() == used.len() {
        let first = first_implied_variable(reference.formula());
        auxiliaries.retain(|&var| first.is_some_and(|first| var >= first));
    }
    let with_both_signs = variables_with_both_signs(reference.formula());
    if !auxiliaries.iter().any(|var| with_both_signs.contains(var)) {
        auxiliaries.clear();
    }
    auxiliaries
}

/// Returns fewer variables than the formula was just failed on, if those may still have auxiliaries.
///
/// In a cardinality constraint every clause has an auxiliary, and the first auxiliaries may be its
/// outputs, which look just like its inputs. All that can be told is that the inputs come before any
/// variable that is the highest of a clause. So we leave out the rest, and the counterexample's last.
pub fn leave_out_more(marked: &Audit, budget: &Budget) -> Option<Variables> {
    let formula = marked.reference.file().formula();
    let last_of_cause = |found: &Counterexample| highest_variable(&found.cause);
    let last_of_a_cause = marked.counterexamples().filter_map(last_of_cause).min()?;
    let past_the_inputs = formula.clauses().filter_map(highest_variable).min()?;
    let end = last_of_a_cause.min(past_the_inputs);
    let kept = Variables::from_iter(marked.shown.iter().take_while(|&var| var < end));
    if kept.len() < FEWEST_INPUTS {
        return None;
    }
    if_constrained(kept, formula, budget)
}

/// A reference that says nothing about some variables cannot be meant for them alone.
fn if_constrained(shown: Variables, reference: &Formula, budget: &Budget) -> Option<Variables> {
    let is_free = shown.is_empty() || accepts_everything(reference, &shown, budget) == Ok(true);
    (!is_free).then_some(shown)
}

fn highest_variable(lits: &[Lit]) -> Option<Var> {
    lits.iter().map(|lit| lit.var()).max()
}

fn first_implied_variable(formula: &Formula) -> Option<Var> {
    let is_an_implication = |clause: &&[Lit]| {
        clause.iter().any(|lit| lit.is_positive()) && clause.iter().any(|lit| !lit.is_positive())
    };
    formula
        .clauses()
        .filter(is_an_implication)
        .filter_map(highest_variable)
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
