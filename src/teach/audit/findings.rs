//! What an audit found, and that in words.

use serde::Serialize;

use crate::cnf::Lit;
use crate::encode::literal_in_words;
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::text::picture;
use crate::wording::{Setting, Wording, display_as_text, message};

/// A formula's mark. It displays as the verdict on a line of its own, and then the evidence.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The two halves in a word.
    pub verdict: Verdict,
    /// What the formula was marked against: the valid grids are this puzzle's solutions.
    pub target: Puzzle,
    /// How its variables were read.
    pub numbering: Numbering,
    /// Whether it accepts only valid grids.
    pub soundness: Finding<TooWeak>,
    /// Whether it accepts every valid grid.
    pub completeness: Finding<TooStrict>,
}

/// An audit in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Both halves are proved.
    Equivalent,
    /// The formula accepts a broken grid, and may reject a valid one too.
    TooWeak,
    /// It rejects a valid grid.
    TooStrict,
    /// No fault was found, and no proof.
    Undecided,
}

/// The result of one half of an audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding<Fault> {
    /// This half holds.
    Proved,
    /// It does not, as this shows.
    Refuted(Fault),
    /// Neither is known. The text says what was tried.
    Open(String),
}

/// A model of the formula that is no valid grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TooWeak {
    /// The model, with the first digit of a cell that has several.
    pub grid: Grid,
    /// What is wrong with it, in words.
    pub broken_rule: String,
    /// The cells at fault.
    pub cells: Vec<Cell>,
}

/// A valid grid that the formula rejects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TooStrict {
    /// The grid.
    pub grid: Grid,
    /// Clauses that together reject it.
    pub blamed: Vec<Blamed>,
}

/// A clause, as the file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blamed {
    /// The line on which it ends.
    pub line: u64,
    /// Its literals.
    pub literals: Vec<Lit>,
}

impl<Fault> Finding<Fault> {
    pub(super) fn map<T>(self, convert: impl FnOnce(Fault) -> T) -> Finding<T> {
        match self {
            Self::Proved => Finding::Proved,
            Self::Refuted(fault) => Finding::Refuted(convert(fault)),
            Self::Open(tried) => Finding::Open(tried),
        }
    }
}

impl Audit {
    pub(super) fn new(
        target: Puzzle,
        numbering: Numbering,
        soundness: Finding<TooWeak>,
        completeness: Finding<TooStrict>,
    ) -> Self {
        let verdict = match (&soundness, &completeness) {
            (Finding::Proved, Finding::Proved) => Verdict::Equivalent,
            (Finding::Refuted(_), _) => Verdict::TooWeak,
            (_, Finding::Refuted(_)) => Verdict::TooStrict,
            _ => Verdict::Undecided,
        };
        Self { verdict, target, numbering, soundness, completeness }
    }

    /// The mark, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let Self { verdict, target, numbering, .. } = self;
        let side = target.rules().side();
        let givens =
            if target.givens().filled().next().is_some() { ", with the puzzle's givens" } else { "" };
        let doubt = match verdict {
            Verdict::Equivalent => String::new(),
            _ => wording.spell(message![
                "; if that is wrong, say ",
                Setting::Size,
                " and ",
                Setting::Numbering
            ]),
        };
        let soundness = match &self.soundness {
            Finding::Proved => "Proved: the formula accepts only valid grids.".into(),
            Finding::Open(tried) => format!(
                "Not settled whether it accepts only valid grids: {tried}. A longer {} may help.",
                wording.spell(Setting::Timeout)
            ),
            Finding::Refuted(TooWeak { grid, broken_rule, cells }) => format!(
                "The formula accepts this grid, which breaks a rule: {broken_rule}.\n{}",
                picture(target, grid, cells, wording)
            ),
        };
        let completeness = match &self.completeness {
            Finding::Proved => "Proved: the formula accepts every valid grid.".into(),
            Finding::Open(tried) => format!("Not settled whether it accepts every valid grid: {tried}."),
            Finding::Refuted(fault) => self.rejection(fault, wording),
        };
        format!(
            "{verdict}\nRead as {side}×{side} in the {numbering} numbering{givens}{doubt}.\n{soundness}\n{completeness}"
        )
    }

    /// The grid, and the clauses as the file has them and in words.
    fn rejection(&self, TooStrict { grid, blamed }: &TooStrict, wording: &Wording) -> String {
        const MOST_LISTED: usize = 10;
        let meaning = |lit: &Lit| self.numbering.meaning(grid.side(), lit.var());
        let listed = &blamed[..blamed.len().min(MOST_LISTED)];
        let cells =
            listed.iter().flat_map(|clause| &clause.literals).filter_map(meaning).map(|(cell, _)| cell);
        let drawing = picture(&self.target, grid, &Vec::from_iter(cells), wording);
        let mut text = format!("The formula rejects this valid grid.\n{drawing}\nThe clauses to blame:");
        for Blamed { line, literals } in listed {
            let numbers: String = literals.iter().map(|lit| format!("{lit} ")).collect();
            let words: Vec<String> =
                literals.iter().map(|lit| literal_in_words(*lit, meaning(lit), "auxiliary")).collect();
            let words = if words.is_empty() { "never true".into() } else { words.join(", or ") };
            text += &format!("\n  line {line}: {numbers}0    ({words})");
        }
        if blamed.len() > MOST_LISTED {
            text += &format!("\n  and {} more", blamed.len() - MOST_LISTED);
        }
        text
    }
}

display_as_text!(Audit);
