//! An audit at length: the verdict, how the file was read, the evidence, and what to do next.

use super::feedback::models_are_right;
use super::findings::{Audit, GivensVerdict, Strength, TooStrict};
use super::quoting;
use crate::base::wording::{Message, Wording, display_as_text, message, plural};
use crate::encode::numbering::say_layout;
use crate::formats::text::picture;
use crate::puzzle::{Cell, Grid};
use crate::teach::audit::formula::quoting::MOST_LISTED;
use crate::teach::audit::formula::verdict::{Finding, Verdict};

impl Audit {
    /// The mark, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let mut lines = vec![self.verdict.to_string()];
        // The evidence is of no use if the variables are misread.
        if self.misreading().is_some() {
            lines.push(self.feedback(wording));
            return lines.join("\n");
        }
        if let Some(malformation) = self.malformation() {
            lines.push(wording.spell(malformation.what));
        }
        lines.push(wording.spell(self.how_it_was_read()));
        lines.extend(self.verdicts_on_parts());
        lines.push(self.soundness_evidence(wording));
        if self.is_hidden_by_givens() {
            lines.push(wording.spell(models_are_right()));
        } else {
            lines.push(self.completeness_evidence(wording));
            lines.extend(self.givens_evidence());
        }
        if self.verdict == Verdict::Equivalent {
            lines.extend(self.size_and_strength());
        }
        for fault in self.faults() {
            lines.push(wording.spell(fault.advice()));
        }
        lines.join("\n")
    }

    fn how_it_was_read(&self) -> Message {
        let side = self.target.rules().side();
        let mut reading = format!("Read as {side}×{side} in the {} numbering", self.numbering);
        if self.target_has_givens() {
            reading += ", with the puzzle's givens";
        }
        // A proof shows that the reading was right.
        if self.marked_soundness().is_proved() && self.marked_completeness().is_proved() {
            message![reading, "."]
        } else {
            message![reading, "; if that is wrong, ", say_layout(), "."]
        }
    }

    /// Returns `None` if there is no more to the mark than the verdict on the rules.
    fn verdicts_on_parts(&self) -> Option<String> {
        if self.circumstances.is_models_only {
            return Some("Only its models are marked.".into());
        }
        let rules = self.rules.verdict;
        if let Some(givens) = &self.givens
            && (self.target_has_givens() || givens.verdict != GivensVerdict::Exact)
        {
            let givens = givens.verdict;
            return Some(format!(
                "The rules alone are {rules}, and the givens are {givens}."
            ));
        }
        if self.unexplained.is_empty() && self.flaws.is_empty() {
            return None;
        }
        Some(format!("The rules alone are {rules}."))
    }

    fn soundness_evidence(&self, wording: &Wording) -> String {
        match self.marked_soundness() {
            Finding::Proved => "Proved: the formula accepts only valid grids.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts only valid grids: {why}.")
            }
            Finding::Refuted(fault) => {
                let rule = &fault.broken_rule;
                let drawing = self.draw(&fault.grid, &fault.cells, wording);
                format!("The formula accepts this grid, which breaks a rule: {rule}.\n{drawing}")
            }
        }
    }

    fn completeness_evidence(&self, wording: &Wording) -> String {
        match self.marked_completeness() {
            Finding::Proved => "Proved: the formula accepts every valid grid.".into(),
            Finding::Open(why) => {
                format!("Not settled whether it accepts every valid grid: {why}.")
            }
            Finding::Refuted(fault) => {
                let drawing = self.draw(&fault.grid, &self.blamed_cells(fault), wording);
                let clauses = quoting::clauses(self, &fault.blamed);
                format!(
                    "The formula rejects this valid grid.\n{drawing}\n\
                     The clauses to blame:{clauses}"
                )
            }
        }
    }

    /// Returns the cells that the listed clauses name.
    fn blamed_cells(&self, fault: &TooStrict) -> Vec<Cell> {
        let listed = fault.blamed.iter().take(MOST_LISTED);
        let lits = listed.flat_map(|clause| &clause.literals);
        let meanings = lits.filter_map(|lit| self.numbering.meaning(fault.grid.side(), lit.var()));
        meanings.map(|(cell, _)| cell).collect()
    }

    fn draw(&self, grid: &Grid, marked: &[Cell], wording: &Wording) -> String {
        picture(&self.target.without_givens(), grid, marked, wording)
    }

    fn givens_evidence(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let unstated = self.unstated_givens();
        if !unstated.is_empty() {
            let listed = quoting::givens(&unstated);
            lines.push(format!("These givens have no unit clause: {listed}."));
        }
        if !self.circumstances.forbidden_givens.is_empty() {
            let listed = quoting::givens(&self.circumstances.forbidden_givens);
            lines.push(format!(
                "These givens are stated, but by no positive unit clause: {listed}."
            ));
        }
        if !self.wrong_givens().is_empty() {
            let listed = quoting::clauses(self, self.wrong_givens());
            lines.push(format!(
                "These unit clauses are not the puzzle's givens:{listed}"
            ));
            lines.extend(self.how_the_wrong_given_arises());
        }
        if self.own_givens_conflict() {
            let listed = quoting::clauses(self, &self.unexplained);
            lines.push(format!(
                "No valid grid keeps all of these unit clauses:{listed}"
            ));
        } else if !self.unexplained.is_empty() && self.completeness.is_proved() {
            let count = plural(self.unexplained.len(), "unit clause");
            lines.push(format!("It has {count}, like givens, which leave a model."));
        }
        lines
    }

    fn size_and_strength(&self) -> Option<String> {
        if self.circumstances.is_strength_unmeasured {
            return Some("Its propagation was not measured, as the time ran out.".into());
        }
        let finds = match self.propagation? {
            Strength::None => "does not find even naked singles",
            Strength::NakedSingles => "finds naked singles",
            Strength::HiddenSingles => "finds naked and hidden singles",
            Strength::Locked => "finds singles and locked candidates",
        };
        Some(format!(
            "It has {} variables and {} clauses, and unit propagation {finds}.",
            self.variables, self.clauses
        ))
    }
}

display_as_text!(Audit);
