//! Exercises that ask what a solver will do. The real one is run to find out.

use super::{Judgement, built_in, formula, items, lits, solver, spaced, verdict};
use crate::base::search::{Alarm, Budget, DynObserver, GaveUp, Meter, Observer};
use crate::base::wording::{Message, quote};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle, Rules, Shape};
use crate::sat::cdcl::{Cdcl, CdclOptions, Step};
use crate::sat::cnf::{Formula, Lit, Propagator};
use crate::sat::{Branching, Oracle};
use crate::solve::{Goal, Solver};

/// Reads an answer such as `1,-2`. No exercise has a variable above 99.
fn literals(answer: &str) -> Result<Vec<Lit>, Message> {
    let mut numbers = Vec::new();
    for item in items(answer) {
        match item.parse() {
            Ok(number @ -99..=99) => numbers.push(number),
            _ => return Err("the answer is literals, as in 1,-2".into()),
        }
    }
    Ok(lits(&numbers))
}

pub fn names_each_guess(answer: &str) -> Judgement {
    let formula = formula(&[
        &[1, 2],
        &[-1, 3],
        &[1, -4],
        &[2, 5],
        &[3, 5, -6],
        &[4, 5, -6],
        &[-2, -3, 5],
        &[1, -2, -4, -6],
        &[2, 3, 4, -6],
        &[-1, -3, 4, -6],
    ]);
    let (state, _) =
        Propagator::start(&formula, &Alarm::default()).map_err(|reason| reason.to_string())?;
    let guesses: [Lit; 3] = literals(answer)?
        .try_into()
        .map_err(|_| "the answer is three literals, as in 1,-2,3")?;
    let rules = [Branching::Mom, Branching::Dlis, Branching::JeroslowWang];
    for (rule, guess) in rules.into_iter().zip(guesses) {
        if let Some(best) = rule.choose(&formula, &[], &state)
            && best != guess
        {
            let scores = rule.scores(&formula, &state);
            let score = |lit: Lit| scores.get(lit.code()).copied().unwrap_or(0.0);
            let fault = format!(
                "under {rule}, {guess} scores {}, and another literal scores {}",
                score(guess),
                score(best)
            );
            return Err(fault.into());
        }
    }
    Ok("those are the three rules' guesses".into())
}

/// A learned clause, and the level that the solver jumps back to with it.
struct Learned {
    clause: Vec<Lit>,
    level: usize,
}

/// An observer that keeps the first clause that is learned.
struct FirstLearned(Option<Learned>);

impl Observer<Step> for FirstLearned {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if let Step::Learn(clause, level) = step() {
            self.0.get_or_insert(Learned { clause, level });
        }
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// What `cdcl` learns from some decisions, which must lead to a conflict.
fn learn_from(decisions: &[Lit], formula: &Formula, meter: &mut Meter) -> Result<Learned, GaveUp> {
    // Shortening would go beyond the textbook's clause.
    let options = CdclOptions::default().shorten(false);
    let mut solver = Cdcl::new(formula.clone().into(), options, None, meter.alarm())?;
    let mut first = FirstLearned(None);
    solver.solve(decisions, meter, &mut DynObserver::new(&mut first))?;
    Ok(first.0.expect("those decisions conflict"))
}

pub fn is_the_learned_clause(answer: &str) -> Judgement {
    let formula = formula(&[
        &[-1, 4],
        &[-2, 5],
        &[-3, 6],
        &[-3, -5, -6, 7],
        &[-7, 8],
        &[-4, -7, 9],
        &[-8, -9, 10],
        &[-8, -9, -10],
    ]);
    let meter = &mut Meter::start(&Budget::default());
    let learned = learn_from(&lits(&[1, 2, 3]), &formula, meter);
    let Learned { mut clause, level } = learned.map_err(|reason| reason.to_string())?;

    let mut theirs = literals(answer)?;
    let negation = Vec::from_iter(theirs.iter().map(|&lit| !lit));
    if let Ok(Some(model)) = Oracle::new(formula).ask(&negation, meter) {
        let fault = format!(
            "it does not follow: the model {} keeps the formula, and breaks your clause",
            spaced(model.lits())
        );
        return Err(fault.into());
    }
    clause.sort_unstable();
    theirs.sort_unstable();
    if theirs != clause {
        let fault = "it follows, but is not the cut at the first UIP: \
                     stop as soon as just one literal is of level 3";
        return Err(fault.into());
    }
    Ok(format!("cdcl learns the same, and jumps back to level {level}").into())
}

/// Each cell's candidates.
const ROW: [&[u8]; 6] = [
    &[1, 2],
    &[1, 2],
    &[1, 2, 3],
    &[2, 3, 4, 5],
    &[1, 4, 5, 6],
    &[4, 5],
];

/// A digit that a cell of [`ROW`] may hold.
#[derive(Clone, Copy)]
struct Candidate {
    cell: Cell,
    digit: Digit,
}

impl Candidate {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for column in 0..ROW.len() {
            let cell = Cell::new(0, column);
            all.extend(digits_in(column).map(|digit| Self { cell, digit }));
        }
        all
    }

    fn name(self) -> String {
        format!("{}={}", self.cell, self.digit)
    }

    /// A solution that uses this candidate, if there is one.
    fn support(self, puzzle: &Puzzle) -> Result<Option<Grid>, Message> {
        let mut givens = puzzle.givens().clone();
        givens.set(self.cell, Some(self.digit));
        match Solver::default().solutions(&puzzle.with_givens(givens), 1) {
            Ok(mut solutions) => Ok(solutions.pop()),
            Err(error) => Err(error.message().clone()),
        }
    }
}

fn digits_in(column: usize) -> impl Iterator<Item = Digit> {
    ROW[column].iter().copied().filter_map(Digit::new)
}

/// A Latin square whose first row is held to [`ROW`]. Any filling of that row can be completed.
fn puzzle_of_the_row() -> Puzzle {
    let mut rules = Rules::builder(Shape::latin(ROW.len()).expect("a usual side"));
    for column in 0..ROW.len() {
        let digits = digits_in(column).collect();
        rules = rules.constraint(
            ConstraintKind::PencilMarks { digits },
            [Cell::new(0, column)],
        );
    }
    Puzzle::empty(rules.build().expect("a built-in puzzle"))
}

/// Matching strikes out just the candidates that no filling of the row uses.
pub fn lists_what_matching_strikes(answer: &str) -> Judgement {
    let candidates = Candidate::all();
    for item in items(answer) {
        if !candidates.iter().any(|candidate| candidate.name() == item) {
            let fault = format!(
                "{} is no candidate; the answer is like r1c1=1,r1c6=5",
                quote(item)
            );
            return Err(fault.into());
        }
    }
    let puzzle = puzzle_of_the_row();
    let mut missed = 0;
    for candidate in candidates {
        let name = candidate.name();
        let is_listed = items(answer).any(|item| item == name);
        match candidate.support(&puzzle)? {
            Some(grid) if is_listed => {
                let row = spaced(&grid.values()[..ROW.len()]);
                return Err(format!("{name} must stay, as the row can be {row}").into());
            }
            None if !is_listed => missed += 1,
            _ => {}
        }
    }
    if missed > 0 {
        let fault = format!(
            "those all go, but you have missed {missed}; \
             look for cells that use up some digits between them"
        );
        return Err(fault.into());
    }
    Ok("those are the candidates that no filling of the row can use".into())
}

const MOST_GUESSES: u64 = 10_000;

/// A *cut-off* is the number of guesses after which a search restarts with a new seed.
pub fn is_the_best_cut_off(answer: &str) -> Judgement {
    let Ok(cut_off @ ..MOST_GUESSES) = answer.replace(',', "").parse::<u64>() else {
        return Err("the answer is a number of guesses, below 10000".into());
    };
    let runs = Vec::from_iter((1..=20).filter_map(guesses_with_seed));
    let theirs = expected_cost(cut_off, &runs);
    if !theirs.is_finite() {
        return Err("no run ends so soon, so that would restart for ever".into());
    }
    // The best cut-off is the length of some run: one between two lengths only wastes guesses.
    let mut best = f64::INFINITY;
    for &run in &runs {
        if run < MOST_GUESSES {
            best = best.min(expected_cost(run, &runs));
        }
    }
    let costs =
        format!("that cut-off costs {theirs:.1} guesses on average, and the best costs {best:.1}");
    verdict(theirs <= best, costs)
}

fn guesses_with_seed(seed: u64) -> Option<u64> {
    let solver = solver(&format!("mrv:seed={seed}"), MOST_GUESSES).stats(true);
    let answer = solver.answer(&built_in("norvig-hard1"), Goal::First).ok()?;
    answer.stats()?.counters.guesses
}

/// The guesses that all the runs spend under a cut-off, for each run that succeeds.
fn expected_cost(cut_off: u64, runs: &[u64]) -> f64 {
    let spent: u64 = runs.iter().map(|&run| run.min(cut_off)).sum();
    let successes = runs.iter().filter(|&&run| run <= cut_off).count();
    spent as f64 / successes as f64
}
