//! An audit against a reference in words: one line for the formula's author, or all the evidence.

use super::counterexample::Counterexample;
use super::fault::{self, Fault};
use super::findings::Audit;
use super::propagation::{Gap, Propagation};
use super::quoting::{self, MOST_LISTED};
use super::unsatisfiable::Unsatisfiable;
use super::verdict::{Finding, Verdict};
use crate::base::wording::{
    Message, Setting, Wording, display_as_text, message, plural, printable,
};
use crate::sat::cnf::Lit;

/// The evidence lists this many of an assignment's true variables.
const MOST_TRUE_LISTED: usize = 200;

/// A list of shown variables is cut after this many characters.
const LONGEST_RANGES: usize = 60;

impl Audit {
    /// One line for the formula's author: each fault, and what to do about it. For a right formula,
    /// it says where that propagates less than the reference.
    pub fn feedback(&self, wording: &Wording) -> String {
        if self.verdict != Verdict::Equivalent {
            return fault::in_one_line(self.faults()).text(wording);
        }
        let mut line = wording.spell(self.praise());
        if let Some(Propagation::Weaker(_)) | None = self.propagation {
            line += &format!(" {}", self.propagation_evidence());
        }
        line
    }

    /// The mark with its evidence, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let mut lines = vec![self.verdict.to_string()];
        if let Some(malformation) = Fault::of_flaws(&self.flaws, self.is_zero_based) {
            lines.push(wording.spell(malformation.what));
            lines.push(format!("The clauses alone are {}.", self.rules));
        }
        lines.push(self.how_it_was_compared());
        lines.push(self.soundness_evidence());
        lines.push(self.completeness_evidence());
        lines.extend(self.doubt().map(|doubt| wording.spell(doubt.what)));
        if self.rules == Verdict::Equivalent {
            if self.unsatisfiable.is_some() {
                lines.push(wording.spell(self.praise()));
            }
            let variables = plural(self.variables, "variable");
            lines.push(format!(
                "It has {variables} and {}.",
                plural(self.clauses, "clause")
            ));
            lines.push(self.propagation_evidence());
        }
        lines.extend(
            self.faults()
                .iter()
                .map(|fault| wording.spell(fault.advice())),
        );
        lines.join("\n")
    }

    fn praise(&self) -> Message {
        if let Some(difference) = self.difference_in_rules() {
            return message![
                difference,
                " To withhold such a mark, use ",
                Setting::Strict,
                "."
            ];
        }
        Message::from(match self.unsatisfiable {
            None => "It has the reference's models.",
            Some(Unsatisfiable::SameRules) => {
                "Like the reference it has no model, and it states the same rules."
            }
            Some(_) => {
                "Like the reference it has no model. That is all that was checked, so any \
                 unsatisfiable formula would pass."
            }
        })
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(Fault::of_flaws(&self.flaws, self.is_zero_based));
        if let Some(extra) = self.soundness.fault() {
            let cause = self.describe_cause(extra);
            let line = extra.blamed[0].line;
            faults.push(Fault {
                what: format!(
                    "It accepts {cause}, which the reference rejects from its line {line}."
                )
                .into(),
                next_step: "add the clauses that forbid that".into(),
            });
        }
        if let Some(lost) = self.completeness.fault() {
            faults.push(Fault::of_rejection(
                "It rejects a model of the reference",
                &lost.blamed,
                &|lit| self.shown.contains(lit.var()),
                &|lit| self.own_word(lit),
            ));
        }
        // The fault may be only that the reference has auxiliaries, and that nothing says so.
        if let Some(last) = faults.last_mut()
            && self.rules.passes() == Some(false)
            && !self.reference.says_what_is_shown()
        {
            last.next_step = message![
                last.next_step.clone(),
                "; or, if the reference has auxiliaries, leave them out with ",
                Setting::Show
            ];
        }
        faults.extend(self.doubt());
        if self.rules == Verdict::Undecided {
            faults.extend(self.limit.map(Fault::of_limit));
        }
        faults
    }

    /// Says why two proofs have not made a pass, if they have not.
    fn doubt(&self) -> Option<Fault> {
        if !self.reference.is_strict {
            return None;
        }
        Some(Fault {
            what: self.difference_in_rules()?.into(),
            next_step: "mark its program on a case that has models".into(),
        })
    }

    /// If neither formula has a model, says how their rules differ.
    fn difference_in_rules(&self) -> Option<String> {
        let difference = match self.unsatisfiable.as_ref()? {
            Unsatisfiable::LacksRule(clause) => {
                let clause = quoting::clause(clause, &|lit| self.reference_word(lit));
                format!("it seems not to state the rule of the reference's {clause}")
            }
            Unsatisfiable::FurtherRule(clause) => {
                let clause = quoting::clause(clause, &|lit| self.own_word(lit));
                format!("the reference seems not to state the rule of its {clause}")
            }
            Unsatisfiable::SameRules | Unsatisfiable::NotCompared => return None,
        };
        Some(format!(
            "Like the reference it has no model, but that holds for any contradiction, and {difference}."
        ))
    }

    fn how_it_was_compared(&self) -> String {
        let name = printable(&self.reference.file().name);
        format!(
            "Compared with {name} on the variables {}.",
            self.shown_ranges()
        )
    }

    fn shown_ranges(&self) -> String {
        let ranges = self.shown.to_string();
        if ranges.len() <= LONGEST_RANGES {
            return ranges;
        }
        let cut = ranges[..LONGEST_RANGES]
            .rfind(',')
            .unwrap_or(LONGEST_RANGES);
        format!("{},…", &ranges[..cut])
    }

    fn soundness_evidence(&self) -> String {
        match &self.soundness {
            Finding::Proved => "Proved: the formula accepts only the reference's models.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts only the reference's models: {why}.")
            }
            Finding::Refuted(extra) => format!(
                "The formula accepts this assignment, which the reference rejects.\n  {}\n\
                 The reference's clauses that it breaks:{}",
                self.describe_values(extra),
                quoting::clauses(&extra.blamed, &|lit| self.reference_word(lit))
            ),
        }
    }

    fn completeness_evidence(&self) -> String {
        match &self.completeness {
            Finding::Proved => "Proved: the formula accepts all of the reference's models.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts all of the reference's models: {why}.")
            }
            Finding::Refuted(lost) => format!(
                "The formula rejects this model of the reference.\n  {}\nThe clauses to blame:{}",
                self.describe_values(lost),
                quoting::clauses(&lost.blamed, &|lit| self.own_word(lit))
            ),
        }
    }

    fn propagation_evidence(&self) -> String {
        let Some(propagation) = &self.propagation else {
            return "Its propagation was not compared, as the time ran out.".into();
        };
        match propagation {
            Propagation::Weaker(gap) => self.describe_gap(gap),
            Propagation::AsStrong => {
                "Proved: unit propagation derives as much from it as from the reference.".into()
            }
            Propagation::NoGapFound => {
                "A search found no place where it propagates less than the reference.".into()
            }
        }
    }

    fn describe_gap(&self, gap: &Gap) -> String {
        let premises = if gap.assumed.is_empty() {
            "with nothing assumed".into()
        } else {
            format!("from {}", self.list(&gap.assumed, MOST_TRUE_LISTED))
        };
        let conclusion = match gap.missed {
            Some(lit) => format!("derives {}", self.reference_word(lit)),
            None => "reaches a conflict".into(),
        };
        format!(
            "It propagates less: {premises}, unit propagation {conclusion} in the reference, but \
             not in this formula."
        )
    }

    fn describe_values(&self, counterexample: &Counterexample) -> String {
        let mut true_vars = counterexample.values.clone();
        true_vars.retain(|lit| lit.is_positive());
        if true_vars.is_empty() {
            return "Every shown variable is false.".into();
        }
        let listed = self.list(&true_vars, MOST_TRUE_LISTED);
        format!("True: {listed}. Any other shown variable is false.")
    }

    fn describe_cause(&self, counterexample: &Counterexample) -> String {
        if counterexample.cause.is_empty() {
            return "some assignment".into();
        }
        format!(
            "an assignment with {}",
            self.list(&counterexample.cause, MOST_LISTED)
        )
    }

    fn list(&self, lits: &[Lit], most: usize) -> String {
        quoting::list(lits.iter().map(|&lit| self.reference_word(lit)), most)
    }

    fn reference_word(&self, lit: Lit) -> String {
        self.reference.file().word(lit)
    }

    /// Words a literal of the submission. The reference's names do not apply to its auxiliaries.
    fn own_word(&self, lit: Lit) -> String {
        if self.shown.contains(lit.var()) {
            return self.reference_word(lit);
        }
        let sign = if lit.is_positive() { "" } else { "¬" };
        format!("{sign}aux{}", lit.var())
    }
}

display_as_text!(Audit);
