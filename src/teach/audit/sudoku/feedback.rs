//! An audit as one line for the formula's author: each fault, and what to do next.

use super::findings::{Audit, why_unfinished};
use super::quoting;
use crate::base::search::GaveUp;
use crate::base::wording::{Message, Setting, Wording, message, plural};
use crate::encode::numbering::say_layout;
use crate::teach::audit::formula::fault::{self, Fault};
use crate::teach::audit::formula::quoting::lines;
use crate::teach::audit::formula::verdict::Verdict;

impl Audit {
    /// One line for the formula's author: each fault, and what to do about it.
    pub fn feedback(&self, wording: &Wording) -> String {
        if self.verdict == Verdict::Equivalent {
            return self.praise().text(wording);
        }
        fault::in_one_line(self.faults()).text(wording)
    }

    fn praise(&self) -> Message {
        if self.circumstances.is_models_only {
            "Its models are right.".into()
        } else if !self.unexplained.is_empty() {
            message![
                "The rules are right, and its unit clauses leave a model. With ",
                Setting::Puzzle,
                " they are marked as givens."
            ]
        } else if self.target_has_givens() {
            "The rules and the givens are right.".into()
        } else {
            "The rules are right.".into()
        }
    }

    /// Lists the faults, without any that are merely the effect of another.
    pub(super) fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(self.malformation());
        if let Some(misreading) = self.misreading() {
            faults.push(misreading);
        } else if self.is_hidden_by_givens() {
            faults.extend(self.simplified_by_givens());
        } else {
            faults.extend(self.unsoundness());
            faults.extend(self.incompleteness());
            faults.extend(self.faults_of_the_givens());
            faults.extend(self.unfinished());
        }
        faults
    }

    pub(super) fn malformation(&self) -> Option<Fault> {
        Fault::of_flaws(&self.flaws, self.is_zero_based)
    }

    /// Says why the variables do not mean what they were read as, or may not.
    pub(super) fn misreading(&self) -> Option<Fault> {
        if let Some(doubt) = &self.doubt {
            return Some(Fault {
                what: format!("It cannot be told what its variables mean: {doubt}.").into(),
                next_step: say_layout(),
            });
        }
        if self.verdict == Verdict::Equivalent {
            return None;
        }
        if let Some(misfit) = self.circumstances.misfit {
            let side = self.target.rules().side();
            let next_step = format!(
                "state the rules of a {side}×{side}, with a variable for each cell and digit"
            );
            return Some(Fault {
                what: format!("It cannot be right, as {misfit}.").into(),
                next_step: next_step.into(),
            });
        }
        let forbidden = self.circumstances.forbidden_numbering?;
        let allowed = self.numbering;
        let next_step =
            format!("use the {allowed} numbering, and see that rows and columns are not exchanged");
        Some(Fault {
            what: message![
                format!("It seems to have the {forbidden} numbering, which "),
                Setting::Strict,
                " does not allow."
            ],
            next_step: next_step.into(),
        })
    }

    fn simplified_by_givens(&self) -> Option<Fault> {
        let too_weak = self.unsoundness()?;
        Some(Fault {
            what: message![too_weak.what, " ", models_are_right()],
            next_step: "state every rule for every cell, whatever the givens are".into(),
        })
    }

    /// Names the part of the file on which the mark rests.
    fn marked_part(&self) -> &'static str {
        if self.circumstances.is_models_only {
            "Its clauses"
        } else {
            "Its rules"
        }
    }

    fn unsoundness(&self) -> Option<Fault> {
        let broken_rule = &self.marked_soundness().fault()?.broken_rule;
        let subject = self.marked_part();
        Some(Fault {
            what: format!("{subject} accept a broken grid: {broken_rule}.").into(),
            next_step: "add the clauses that forbid that".into(),
        })
    }

    fn incompleteness(&self) -> Option<Fault> {
        let blamed = &self.marked_completeness().fault()?.blamed;
        let side = self.target.rules().side();
        Some(Fault::of_rejection(
            &format!("{} reject a valid grid", self.marked_part()),
            blamed,
            &|lit| self.numbering.meaning(side, lit.var()).is_some(),
            &|lit| quoting::word(self, lit),
        ))
    }

    /// If the first wrong given is not written as a unit clause, says which clauses make it one.
    pub(super) fn how_the_wrong_given_arises(&self) -> Option<String> {
        let behind = &self.circumstances.behind_wrong_given;
        if behind.is_empty() {
            return None;
        }
        Some(format!(
            "Line {} is a unit clause only by {}, where the fault may lie.",
            self.wrong_givens().first()?.line,
            lines(behind)
        ))
    }

    fn faults_of_the_givens(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let unstated = self.unstated_givens();
        if !unstated.is_empty() {
            let count = plural(unstated.len(), "given");
            faults.push(Fault {
                what: format!("It lacks {count}: {}.", quoting::givens(&unstated)).into(),
                next_step: "write a unit clause for every given".into(),
            });
        }
        let forbidden = &self.circumstances.forbidden_givens;
        if !forbidden.is_empty() {
            let count = plural(forbidden.len(), "given");
            let listed = quoting::givens(forbidden);
            faults.push(Fault {
                what: format!("It has no positive unit clause for {count}: {listed}.").into(),
                next_step: message![
                    "write each given as a positive unit clause, as ",
                    Setting::Strict,
                    " demands"
                ],
            });
        }
        let wrong = self.wrong_givens();
        if !wrong.is_empty() {
            let count = plural(wrong.len(), "unit clause");
            let first = quoting::clause(self, &wrong[0]);
            let mut what =
                format!("It has {count} that the puzzle does not give, first at {first}.");
            if let Some(how) = self.how_the_wrong_given_arises() {
                what += &format!(" {how}");
            }
            faults.push(Fault {
                what: what.into(),
                next_step: "write a unit clause for each given, and none for a blank".into(),
            });
        }
        if self.own_givens_conflict() {
            let count = plural(self.unexplained.len(), "unit clause");
            faults.push(Fault {
                what: format!("No valid grid keeps its {count}.").into(),
                next_step: message![
                    "name the puzzle with ",
                    Setting::Puzzle,
                    ", to see which are wrong"
                ],
            });
        }
        faults
    }

    fn unfinished(&self) -> Option<Fault> {
        if self.verdict != Verdict::Undecided {
            return None;
        }
        Some(match self.circumstances.limit? {
            GaveUp::Stuck => Fault::of_unfinished_proof(
                &why_unfinished(GaveUp::Stuck),
                "try a puzzle with smaller sums".into(),
            ),
            other => Fault::of_limit(other),
        })
    }
}

pub(super) fn models_are_right() -> Message {
    message![
        "Its models are right, but so are a stored answer's. To mark just those, use ",
        Setting::ModelsOnly,
        "."
    ]
}
