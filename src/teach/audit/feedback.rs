//! An audit in words: at length, and as one line for a class's table.

use super::findings::{Audit, Blamed, Finding, Givens, GivensVerdict, TooStrict, TooWeak, Verdict};
use crate::cnf::Lit;
use crate::encode::literal_in_words;
use crate::numbering::say_layout;
use crate::text::picture;
use crate::wording::{Message, Setting, Wording, display_as_text, message, plural};

const MOST_LISTED: usize = 10;
const ZERO: &str =
    "Its variables start at 0, which DIMACS reads as the end of a clause, so no solver can use the file.";

impl Audit {
    /// The mark, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let mut lines = vec![self.verdict.to_string()];
        if self.doubt.is_some() {
            return [lines, vec![self.feedback(wording)]].concat().join("\n");
        }
        lines.extend(self.is_zero_based.then(|| {
            format!("{ZERO} What follows takes each line for a clause, and adds 1 to every variable.")
        }));
        lines.push(wording.spell(self.reading()));
        let has_givens =
            self.givens.as_ref().is_some_and(|givens| self.has_any(givens)) || !self.unexplained.is_empty();
        if has_givens || self.is_zero_based {
            let givens =
                self.givens.as_ref().map(|givens| format!(", and the givens are {}", givens.verdict));
            lines.push(format!("The rules alone are {}{}.", self.rules.verdict, givens.unwrap_or_default()));
        }
        lines.extend([self.of_soundness(wording), self.of_completeness(wording)]);
        if let Some(Givens { missing, wrong, .. }) = &self.givens {
            lines.extend(
                (!missing.is_empty())
                    .then(|| format!("These givens have no unit clause: {}.", self.missing())),
            );
            lines.extend(
                (!wrong.is_empty()).then(|| {
                    format!("These unit clauses are not the puzzle's givens:{}", self.listed(wrong))
                }),
            );
        }
        lines.extend(
            (!self.unexplained.is_empty())
                .then(|| format!("These unit clauses look like givens:{}", self.listed(&self.unexplained))),
        );
        let steps = self.faults().into_iter().map(|(_, step)| step);
        lines.extend(steps.map(|step| wording.spell(message!["Next: ", step, "."])));
        lines.join("\n")
    }

    /// One line for the formula's author: each fault, and what to do about it.
    pub fn feedback(&self, wording: &Wording) -> String {
        let faults = self.faults().into_iter().map(|(fault, step)| message![fault, " Next: ", step, "."]);
        match Message::join(faults, " ").text(wording) {
            text if !text.is_empty() => text,
            _ if self.givens.as_ref().is_some_and(|givens| self.has_any(givens)) => {
                "The rules and the givens are right.".into()
            }
            _ => "The rules are right.".into(),
        }
    }

    fn has_any(&self, givens: &Givens) -> bool {
        givens.verdict != GivensVerdict::Exact || self.target.givens().filled().next().is_some()
    }

    /// Each is a sentence, and the next step.
    fn faults(&self) -> Vec<(String, Message)> {
        if let Some(doubt) = &self.doubt {
            return vec![(format!("It cannot be told what its variables mean: {doubt}."), say_layout())];
        }
        let mut faults =
            Vec::from_iter(self.is_zero_based.then(|| (ZERO.into(), "add 1 to every variable".into())));
        if let Finding::Refuted(TooWeak { broken_rule, .. }) = &self.rules.soundness {
            faults.push((
                format!("Its rules accept a broken grid: {broken_rule}."),
                "add the clauses that forbid that".into(),
            ));
        }
        if let Finding::Refuted(TooStrict { blamed, .. }) = &self.rules.completeness {
            let first = blamed
                .first()
                .map(|clause| format!(", first at {}", self.quoted(clause, " ")))
                .unwrap_or_default();
            faults.push((
                format!("Its rules reject a valid grid{first}."),
                "find the loop that writes that clause, as it states no rule".into(),
            ));
        }
        if self.rules.verdict == Verdict::Undecided {
            faults.push((
                "Its rules were neither proved nor refuted.".into(),
                message!["try a longer ", Setting::Timeout],
            ));
        }
        if let Some(Givens { missing, wrong, .. }) = &self.givens {
            if !missing.is_empty() {
                faults.push((
                    format!("It lacks {}: {}.", plural(missing.len(), "given"), self.missing()),
                    "write a unit clause for every given".into(),
                ));
            }
            faults.extend(wrong.first().map(|first| {
                let fault = format!(
                    "It has {} that the puzzle does not give, first at {}.",
                    plural(wrong.len(), "unit clause"),
                    self.quoted(first, " ")
                );
                (fault, "write a unit clause for each given, and none for a blank".into())
            }));
        }
        faults.extend((!self.unexplained.is_empty()).then(|| {
            let fault =
                format!("It has {}, like a puzzle's givens.", plural(self.unexplained.len(), "unit clause"));
            (fault, message!["name the puzzle with ", Setting::Puzzle, ", to have its givens marked"])
        }));
        faults
    }

    fn reading(&self) -> Message {
        let (side, numbering) = (self.target.rules().side(), self.numbering);
        let givens =
            if self.target.givens().filled().next().is_some() { ", with the puzzle's givens" } else { "" };
        let doubt = match self.rules.verdict {
            Verdict::Equivalent => Message::default(),
            _ => message!["; if that is wrong, ", say_layout()],
        };
        message![format!("Read as {side}×{side} in the {numbering} numbering{givens}"), doubt, "."]
    }

    fn of_soundness(&self, wording: &Wording) -> String {
        match &self.rules.soundness {
            Finding::Proved => "Proved: the formula accepts only valid grids.".into(),
            Finding::Open(tried) => format!("Not settled whether it accepts only valid grids: {tried}."),
            Finding::Refuted(TooWeak { grid, broken_rule, cells }) => format!(
                "The formula accepts this grid, which breaks a rule: {broken_rule}.\n{}",
                picture(&self.target.without_givens(), grid, cells, wording)
            ),
        }
    }

    fn of_completeness(&self, wording: &Wording) -> String {
        match &self.rules.completeness {
            Finding::Proved => "Proved: the formula accepts every valid grid.".into(),
            Finding::Open(tried) => format!("Not settled whether it accepts every valid grid: {tried}."),
            Finding::Refuted(TooStrict { grid, blamed }) => {
                let lits = blamed.iter().take(MOST_LISTED).flat_map(|clause| &clause.literals);
                let cells = Vec::from_iter(
                    lits.filter_map(|lit| Some(self.numbering.meaning(grid.side(), lit.var())?.0)),
                );
                let drawing = picture(&self.target.without_givens(), grid, &cells, wording);
                format!(
                    "The formula rejects this valid grid.\n{drawing}\nThe clauses to blame:{}",
                    self.listed(blamed)
                )
            }
        }
    }

    fn missing(&self) -> String {
        let missing = self.givens.as_ref().map_or(&[][..], |givens| &givens.missing);
        let named =
            Vec::from_iter(missing.iter().take(MOST_LISTED).map(|(cell, digit)| format!("{cell}={digit}")));
        named.join(" ") + &more(missing.len(), " ")
    }

    fn listed(&self, clauses: &[Blamed]) -> String {
        let lines =
            clauses.iter().take(MOST_LISTED).map(|clause| format!("\n  {}", self.quoted(clause, "    ")));
        String::from_iter(lines) + &more(clauses.len(), "\n  ")
    }

    /// As the file has it, and in words.
    fn quoted(&self, Blamed { line, literals }: &Blamed, gap: &str) -> String {
        let in_words = |lit: &Lit| {
            literal_in_words(*lit, self.numbering.meaning(self.target.rules().side(), lit.var()), "auxiliary")
        };
        let numbers: String = literals.iter().map(|lit| format!("{lit} ")).collect();
        let words = if literals.is_empty() {
            "never true".into()
        } else {
            Vec::from_iter(literals.iter().map(in_words)).join(", or ")
        };
        format!("line {line}: {numbers}0{gap}({words})")
    }
}

fn more(count: usize, before: &str) -> String {
    if count > MOST_LISTED { format!("{before}and {} more", count - MOST_LISTED) } else { String::new() }
}

display_as_text!(Audit);
