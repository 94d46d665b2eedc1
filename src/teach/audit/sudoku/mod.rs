//! The audit of a Sudoku formula: the audit [of any formula](super::formula), and what only a Sudoku
//! needs. That is to find the numbering, to make the reference from the puzzle, to mark the givens
//! apart from the rules, to give the proof hints, and to show the evidence as grids.

// An audit asks these questions of a formula, in this order. `audit`, below, asks the first two,
// and `marking` asks the rest.
//
// 1. What should it state?                          `options`, `reference`, `target`
// 2. What do its variables mean?                    `audit`; `submission` then renumbers them
// 3. Which clauses are givens, and which rules?     `split`, with `backbone` and `case_splits`
// 4. Are its rules equivalent to the target's?      `equivalence`, in three steps:
//    a. Does each sum and automaton match?          `local`, by decision diagrams
//    b. Do they accept only valid grids?            `soundness`, with `rules` and `demands`
//    c. Do they accept every valid grid?            as for any formula
// 5. Does it state the givens, and nothing more?    `givens`, with `backbone`
// 6. Are the whole file's models right?             `marking`: from 4 and 5, or else as in 4
// 7. What does unit propagation deduce from it?     `strength`
//
// `literals` names the variables of cells and digits. `findings` holds the answers, and makes one
// verdict of them. `feedback` words it as a line for the student and `evidence` at length, both with
// the help of `quoting`.

mod backbone;
mod case_splits;
mod demands;
mod equivalence;
mod evidence;
mod feedback;
pub(super) mod findings;
mod givens;
mod literals;
mod local;
mod marking;
pub(super) mod options;
mod quoting;
mod reference;
mod rules;
mod soundness;
mod split;
mod strength;
mod submission;
mod target;
#[cfg(test)]
mod tests;

use self::findings::Audit;
use self::options::AuditOptions;
use self::submission::Submission;
use super::formula::verdict::Verdict;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::encode::numbering::{Doubt, Guess, Numbering};
use crate::formats::text::Cnf;
use crate::solve::Solver;

/// Marks a formula, which may have auxiliary variables. Each half of the proof has the budget to
/// itself, and one that runs out is left [open](crate::audit::Finding::Open). A formula that hides a
/// given in a case split is searched for those and marked again, each with a new budget.
pub fn audit(file: &Cnf, options: &AuditOptions, budget: &Budget) -> Result<Audit, Error> {
    // If the puzzle's file had text that may state a rule, first make sure that it does not matter.
    if let Some(puzzle) = options.target()
        && !puzzle.unread().is_empty()
    {
        let solver = Solver::default().budget(budget.clone());
        let confirmed = solver.confirm_reading(puzzle)?;
        return audit(file, &options.clone().puzzle(confirmed), budget);
    }

    // A file that counts its variables from 0 is malformed, but we still mark what it means.
    let raised_by_one = file.counted_from_zero();
    let cnf = raised_by_one.as_ref().unwrap_or(file);
    let task = options.task_for(cnf)?;
    let side = task.puzzle.rules().side();
    let mut marked = Audit::before_proofs(cnf, &task.puzzle);
    marked.is_zero_based = raised_by_one.is_some();
    marked.circumstances.is_models_only = options.is_models_only;

    // An export that was reduced by its givens lacks variables. It is written out again with all
    // of them, in the dense numbering, whichever was stated.
    let unreduced = cnf.unreduced(side);
    let cnf = unreduced.as_ref().unwrap_or(cnf);
    let mut stated_numbering = options.grid.numbering;
    if unreduced.is_some() {
        stated_numbering = Some(Numbering::Dense);
        if options.is_strict {
            // The file itself has its givens only in its comments.
            marked.circumstances.forbidden_givens = task.puzzle.givens().filled().collect();
        }
    }

    cnf.check_has_a_variable_for_each_digit()?;
    let guess = cnf.numbering(stated_numbering, &task.puzzle)?;
    if let Some(doubt @ Doubt::NoSudoku { .. }) = guess.doubt
        && !options.names_a_grid()
    {
        return Err(ErrorKind::Invalid.because(format!("cannot mark {}: {doubt}", cnf.name)));
    }
    let allowed = if options.is_strict && stated_numbering.is_none() {
        AllowedNumberings::Usual
    } else {
        AllowedNumberings::Any
    };
    settle_numbering(&mut marked, &guess, allowed);

    let without_proofs = marked.clone();
    let reference = options.reference_for(&task.puzzle)?;
    let mut submission = Submission::new(cnf, side, marked.numbering);
    let reference = reference.as_ref();
    marking::mark(&submission, &task, reference, options, budget, &mut marked)?;

    // A given that only a case split shows has been taken for a rule, and blamed. To find all such
    // givens is too slow to do for every formula, so it is done only now.
    if marked.blames_a_hidden_unit_clause()
        && let Ok(clauses) = case_splits::resolve(&submission.clauses, &mut Meter::start(budget))
    {
        submission.clauses = clauses;
        marked = without_proofs.clone();
        marking::mark(&submission, &task, reference, options, budget, &mut marked)?;
    }

    // Where the numbering is in doubt, a proof shows that it was read rightly. A fault shows
    // nothing, as it may come from a misreading.
    if marked.rules.verdict == Verdict::Equivalent || marked.models() == Verdict::Equivalent {
        marked.doubt = None;
    } else if marked.doubt.is_some() {
        marked = without_proofs;
    }
    marked.verdict = marked.conclude();
    Ok(marked)
}

/// The numberings from which the formula's author was free to choose.
#[derive(Clone, Copy, PartialEq)]
enum AllowedNumberings {
    Any,
    /// Only `dense` and `rcd` are allowed.
    Usual,
}

/// Settles how the variables are read. That is left in doubt only if the formula may be right in
/// some other numbering that is allowed.
fn settle_numbering(marked: &mut Audit, guess: &Guess, allowed: AllowedNumberings) {
    let side = marked.target.rules().side();
    marked.numbering = match allowed {
        AllowedNumberings::Any => guess.numbering,
        AllowedNumberings::Usual => guess.numbering.nearest_usual(side),
    };
    match guess.doubt {
        // No numbering could make it right, so it fails.
        Some(misfit @ (Doubt::OtherSide { .. } | Doubt::NoSudoku { .. })) => {
            marked.circumstances.misfit = Some(misfit);
        }
        // Some other numbering might, and the author was free to choose.
        Some(doubt) if allowed == AllowedNumberings::Any => marked.doubt = Some(doubt.to_string()),
        // It seems to be in a numbering that the assignment does not allow.
        _ if marked.numbering != guess.numbering => {
            marked.circumstances.forbidden_numbering = Some(guess.numbering);
        }
        _ => {}
    }
}
