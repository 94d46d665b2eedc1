//! Tracing `lcg`. Each removal is shown with its explanation, and each conflict with the clause that
//! is learned from it.
//!
//! An explanation is a clause such as "r1c1 is 1, or r1c2 is 3 or 4". All its literals but one are
//! false, so it reads better as an implication: "r1c2 is 3 or 4, as r1c1 is not 1".

use super::frame::{CellState, Frame, Move, Recorder};
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::Error;
use crate::base::search::{DynObserver, Halt, Meter, Observer};
use crate::base::wording::plural;
use crate::puzzle::{Cell, DigitSet, Grid, GroupId, PerCell, Puzzle};
use crate::solve::lcg::narrate::{Explanation, Rule, Statement, Step};
use crate::solve::lcg::{self, LcgOptions};
use crate::solve::{Outcome, verify};

/// A sentence has room for this many statements.
const MOST_STATEMENTS: usize = 12;

/// Runs the search to its first solution, and records its steps. That solution is checked.
pub fn record(
    puzzle: &Puzzle,
    options: LcgOptions,
    meter: &mut Meter,
    recorder: &mut Recorder,
) -> Result<Outcome, Error> {
    let mut replay = Replay {
        puzzle,
        recorder,
        candidates: left_by_givens(puzzle),
        before_guesses: Vec::new(),
    };
    let mut solution = None;
    let found = &mut |grid: &Grid| {
        solution = Some(grid.clone());
        Err(Halt::Enough)
    };
    let end = lcg::search(
        puzzle,
        options,
        meter,
        Some(DynObserver::new(&mut replay)),
        found,
    );
    match (solution, end) {
        (Some(solution), _) => {
            verify(puzzle, &solution)?;
            Ok(Outcome::Solved(solution))
        }
        (None, Err(Halt::GaveUp(reason))) => Ok(Outcome::GaveUp(reason)),
        (None, _) => Ok(Outcome::Unsolvable),
    }
}

/// Follows the search on candidates of its own.
struct Replay<'a, 'r> {
    puzzle: &'a Puzzle,
    recorder: &'a mut Recorder<'r>,
    candidates: PerCell<DigitSet>,
    /// The candidates as they were before each guess in force.
    before_guesses: Vec<PerCell<DigitSet>>,
}

impl Replay<'_, '_> {
    /// Makes the step on the candidates, and returns its frame, if it gets one.
    fn apply(&mut self, step: Step) -> Option<Frame> {
        Some(match step {
            Step::Guess(guess) => {
                let frame = self.frame(
                    Move::Guess,
                    format!("guess that {}", holds(&guess)),
                    [&guess],
                );
                self.before_guesses.push(self.candidates.clone());
                self.narrow_to(&guess);
                frame
            }
            Step::Removal { left, explanation } => {
                self.narrow_to(&left);
                return self.removal(&left, &explanation);
            }
            Step::Conflict(explanation) => {
                let needed = holds(&explanation.conclusion);
                let why = self.why(&explanation);
                let text = format!("dead end: it follows that {needed}, {why}; but that is false");
                self.frame(Move::DeadEnd, text, statements_of(&explanation))
            }
            Step::Learned(clause) => {
                let text = format!("learn: {}", listed(clause.iter().map(holds), ", or "));
                self.frame(Move::Learned, text, &clause)
            }
            Step::WentBack(level) => {
                let undone = self.before_guesses.len() - level;
                self.before_guesses.truncate(level + 1);
                self.candidates = self.before_guesses.pop()?;
                let text = match undone {
                    1 => "undo the last guess".into(),
                    _ => format!("undo {undone} guesses"),
                };
                self.frame(Move::Undo, text, [])
            }
        })
    }

    fn removal(&self, left: &Statement, explanation: &Explanation) -> Option<Frame> {
        let is_filled = matches!(left, Statement::Cell { among, .. } if among.len() == 1);
        let conclusion = holds(&explanation.conclusion);
        let why = self.why(explanation);
        let text = match explanation.rule {
            // Each digit that is placed would otherwise take twenty steps.
            Rule::Peer if !is_filled => return None,
            _ if is_filled && conclusion != holds(left) => {
                format!("{conclusion}, {why}; so {}", holds(left))
            }
            _ => format!("{conclusion}, {why}"),
        };
        let kind = if is_filled {
            Move::Forced
        } else {
            Move::Struck
        };
        Some(self.frame(kind, text, statements_of(explanation)))
    }

    fn narrow_to(&mut self, statement: &Statement) {
        if let &Statement::Cell { cell, among, .. } = statement {
            self.candidates[cell] = among;
        }
    }

    /// The rule, and the false literals of its explanation.
    fn why(&self, explanation: &Explanation) -> String {
        let rules = self.puzzle.rules();
        let name_of = |unit: GroupId| &rules.groups()[unit.index()].name;
        let rule = match explanation.rule {
            Rule::Peer => "by a peer".into(),
            Rule::Unit(unit) => format!("by the last place in {}", name_of(unit)),
            Rule::Locked(unit, other) => format!(
                "by the places of {} that lie in {}",
                name_of(unit),
                name_of(other)
            ),
            Rule::Learned => "by a learned clause".into(),
            Rule::Stated(Some(source)) => format!("by {}", rules.name_of(source)),
            Rule::Stated(None) => "by an implied sum".into(),
        };
        if explanation.alternatives.is_empty() {
            return rule;
        }
        let causes = explanation
            .alternatives
            .iter()
            .map(|statement| holds(&statement.negated()));
        format!("{rule}, as {}", listed(causes, " and "))
    }

    fn frame<'s>(
        &self,
        kind: Move,
        text: String,
        about: impl IntoIterator<Item = &'s Statement>,
    ) -> Frame {
        let mut subjects = Vec::new();
        for statement in about {
            match statement {
                Statement::Cell { cell, .. } => subjects.push(*cell),
                Statement::Set { cells, .. } => subjects.extend(cells),
            }
        }
        Frame::new(kind, text, self.before_guesses.len(), subjects)
    }
}

impl Observer<Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if self.has_seen_enough() {
            return;
        }
        let Some(frame) = self.apply(step()) else {
            return;
        };
        let candidates = &self.candidates;
        self.recorder.record(frame, &|cell| {
            let left = candidates[cell];
            CellState::new(cell, left.smallest().filter(|_| left.len() == 1), left)
        });
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}

fn statements_of(explanation: &Explanation) -> impl Iterator<Item = &Statement> {
    [&explanation.conclusion]
        .into_iter()
        .chain(&explanation.alternatives)
}

/// A statement in words. It names the values that it allows, or those that it does not if they are fewer.
fn holds(statement: &Statement) -> String {
    let (subject, verb, among, others): (String, &str, Vec<String>, Vec<String>) = match statement {
        Statement::Cell {
            cell,
            among,
            others,
        } => {
            let digits = |digits: &DigitSet| digits.iter().map(|digit| digit.to_string()).collect();
            (cell.to_string(), "is", digits(among), digits(others))
        }
        Statement::Set {
            cells,
            among,
            others,
        } => {
            let sets = |sets: &[DigitSet]| sets.iter().map(in_braces).collect();
            (Cell::list(cells), "are", sets(among), sets(others))
        }
    };
    if among.is_empty() {
        format!("no value is left for {subject}")
    } else if others.is_empty() || among.len() <= others.len() {
        format!("{subject} {verb} {}", one_of(&among))
    } else {
        format!("{subject} {verb} not {}", one_of(&others))
    }
}

fn in_braces(digits: &DigitSet) -> String {
    let digits: Vec<String> = digits.iter().map(|digit| digit.to_string()).collect();
    format!("{{{}}}", digits.join(","))
}

/// Such as "1, 2 or 5".
fn one_of(values: &[String]) -> String {
    match values {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => values.concat(),
    }
}

fn listed(statements: impl Iterator<Item = String>, separator: &str) -> String {
    let mut statements: Vec<String> = statements.collect();
    if statements.len() > MOST_STATEMENTS {
        let more = statements.split_off(MOST_STATEMENTS - 1).len();
        statements.push(plural(more, "more statement"));
    }
    statements.join(separator)
}
