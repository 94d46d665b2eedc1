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
use crate::solve::lcg::narrate::{Explanation, Obstacle, Rule, Statement, Step};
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
            Step::Guess(guess) => self.guess("guess that", &guess),
            Step::Flip(guess) => self.guess("that guess failed, so", &guess),
            Step::Obstacle(Obstacle::NoCandidate(cell)) => {
                let text = format!("dead end: no digit is left for {cell}");
                Frame::new(Move::DeadEnd, text, 0, vec![cell])
            }
            Step::Obstacle(Obstacle::FalseRule(source)) => {
                let rule = self.name_of(Rule::Stated(source));
                self.frame(
                    Move::DeadEnd,
                    format!("dead end: {rule} cannot be kept"),
                    [],
                )
            }
            Step::Removal { left, explanation } => {
                self.narrow_to(&left);
                return self.removal(&left, &explanation);
            }
            Step::Conflict(explanation) => {
                let text = format!("dead end: {}", self.contradiction(&explanation));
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

    fn guess(&mut self, opening: &str, guess: &Statement) -> Frame {
        let frame = self.frame(Move::Guess, format!("{opening} {}", holds(guess)), [guess]);
        self.before_guesses.push(self.candidates.clone());
        self.narrow_to(guess);
        frame
    }

    fn contradiction(&self, explanation: &Explanation) -> String {
        let rule = self.name_of(explanation.rule);
        let causes = causes(explanation);
        match explanation.rule {
            Rule::Unit(unit, digit) => {
                let unit = &self.puzzle.rules().groups()[unit.index()].name;
                format!("{digit} has no place in {unit}")
            }
            _ if explanation.conclusion.is_impossible() => format!("{rule} cannot be kept{causes}"),
            _ => {
                let needed = holds(&explanation.conclusion);
                format!("it follows that {needed}, by {rule}{causes}; but that is false")
            }
        }
    }

    fn removal(&self, left: &Statement, explanation: &Explanation) -> Option<Frame> {
        let is_filled = matches!(left, Statement::Cell { among, .. } if among.len() == 1);
        let conclusion = match (explanation.rule, &explanation.conclusion) {
            // Each digit that is placed would otherwise take twenty steps.
            (Rule::Peer, _) if !is_filled => return None,
            (Rule::Peer, Statement::Cell { cell, others, .. }) => {
                format!("{cell} is not {}", others.smallest()?)
            }
            (_, conclusion) => holds(conclusion),
        };
        let rule = self.name_of(explanation.rule);
        let mut text = format!("{conclusion}, by {rule}{}", causes(explanation));
        if is_filled && conclusion != holds(left) {
            text += &format!("; so {}", holds(left));
        }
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

    fn name_of(&self, rule: Rule) -> String {
        let rules = self.puzzle.rules();
        let name_of = |unit: GroupId| &rules.groups()[unit.index()].name;
        match rule {
            Rule::Peer => "a peer".into(),
            Rule::Unit(unit, _) => format!("the last place in {}", name_of(unit)),
            Rule::Locked(unit, other) => format!(
                "the places of {} that lie in {}",
                name_of(unit),
                name_of(other)
            ),
            Rule::Learned => "a learned clause".into(),
            Rule::Stated(Some(source)) => rules.name_of(source),
            Rule::Stated(None) => "an implied sum".into(),
        }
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

/// The false literals of an explanation, as the end of a sentence. It is empty if there are none.
fn causes(explanation: &Explanation) -> String {
    if explanation.alternatives.is_empty() {
        return String::new();
    }
    let negations = explanation
        .alternatives
        .iter()
        .map(|statement| holds(&statement.negated()));
    format!(", as {}", listed(negations, " and "))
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
    if others.is_empty() || among.len() <= others.len() {
        return format!("{subject} {verb} {}", one_of(&among));
    }
    match &others[..] {
        [only] => format!("{subject} {verb} not {only}"),
        [first, second] => format!("{subject} {verb} neither {first} nor {second}"),
        _ => format!("{subject} {verb} none of {}", others.join(", ")),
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
