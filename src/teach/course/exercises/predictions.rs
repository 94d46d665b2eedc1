//! Exercises that ask what a solver will do. The real one is run to find out.

use super::{Judgement, built_in, formula, items, lits, solver, spaced, verdict};
use crate::base::search::{Alarm, Budget, Meter, Observer};
use crate::base::wording::{Message, quote};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle, Rules, Shape};
use crate::sat::cdcl::{Cdcl, CdclOptions, Step};
use crate::sat::cnf::{Lit, Propagator};
use crate::sat::{Branching, Oracle};
use crate::solve::{Goal, Solver};

fn literals(answer: &str) -> Result<Vec<Lit>, Message> {
    let numbers: Result<Vec<i32>, _> = items(answer).map(str::parse).collect();
    numbers
        .ok()
        .filter(|numbers| numbers.iter().all(|number| (-99..=99).contains(number)))
        .map(|numbers| lits(&numbers))
        .ok_or("the answer is literals, as in 1,-2".into())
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
    for (rule, guess) in [Branching::Mom, Branching::Dlis, Branching::JeroslowWang]
        .into_iter()
        .zip(guesses)
    {
        let scores = rule.scores(&formula, &state);
        let score = |lit: Lit| scores.get(lit.code()).copied().unwrap_or(0.0);
        if let Some(best) = rule
            .choose(&formula, &[], &state)
            .filter(|&best| best != guess)
        {
            return Err(format!(
                "under {rule}, {guess} scores {}, and another literal scores {}",
                score(guess),
                score(best)
            )
            .into());
        }
    }
    Ok("those are the three rules' guesses".into())
}

struct FirstLearned(Option<(Vec<Lit>, usize)>);

impl Observer<Step> for FirstLearned {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if let (None, Step::Learn(clause, level)) = (&self.0, step()) {
            self.0 = Some((clause, level));
        }
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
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
    let (meter, mut first) = (&mut Meter::start(&Budget::default()), FirstLearned(None));
    Cdcl::new(
        formula.clone().into(),
        CdclOptions::default().shorten(false),
        None,
        meter.alarm(),
    )
    .and_then(|mut solver| solver.solve(&lits(&[1, 2, 3]), meter, &mut first))
    .map_err(|reason| reason.to_string())?;
    let ((mut learned, level), mut theirs) = (
        first.0.expect("those decisions conflict"),
        literals(answer)?,
    );
    let broken = Vec::from_iter(theirs.iter().map(|&lit| !lit));
    if let Ok(Some(model)) = Oracle::new(formula).ask(&broken, meter) {
        return Err(format!(
            "it does not follow: the model {} keeps the formula, and breaks your clause",
            spaced(model.lits())
        )
        .into());
    }
    [&mut learned, &mut theirs]
        .into_iter()
        .for_each(|clause| clause.sort_unstable());
    match learned == theirs {
        true => Ok(format!("cdcl learns the same, and jumps back to level {level}").into()),
        false => Err(
            "it follows, but is not the cut at the first UIP: stop as soon as just one literal is of level 3"
                .into(),
        ),
    }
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

pub fn lists_what_matching_strikes(answer: &str) -> Judgement {
    let (shape, cell) = (Shape::latin(ROW.len()).expect("a usual side"), |column| {
        Cell::new(0, column)
    });
    let marks = |digits: &[u8]| ConstraintKind::PencilMarks {
        digits: digits.iter().copied().filter_map(Digit::new).collect(),
    };
    let rules = ROW
        .iter()
        .enumerate()
        .fold(Rules::builder(shape), |rules, (column, digits)| {
            rules.constraint(marks(digits), [cell(column)])
        });
    let row = Puzzle::empty(rules.build().expect("a built-in puzzle"));
    let candidates = Vec::from_iter(
        ROW.iter()
            .enumerate()
            .flat_map(|(column, digits)| digits.iter().map(move |&digit| (cell(column), digit))),
    );
    let name = |(cell, digit): (Cell, u8)| format!("{cell}={digit}");
    if let Some(stray) =
        items(answer).find(|item| !candidates.iter().any(|&candidate| name(candidate) == *item))
    {
        return Err(format!(
            "{} is no candidate; the answer is like r1c1=1,r1c6=5",
            quote(stray)
        )
        .into());
    }
    let mut overlooked = 0;
    for (cell, digit) in candidates {
        let mut givens = Grid::blank(shape);
        givens.set(cell, Digit::new(digit));
        let support = Solver::default()
            .solutions(&row.with_givens(givens), 1)
            .map_err(|error| error.message().clone())?
            .pop();
        match (
            items(answer).any(|item| item == name((cell, digit))),
            support,
        ) {
            (true, Some(grid)) => {
                return Err(format!(
                    "{} must stay, as the row can be {}",
                    name((cell, digit)),
                    spaced(&grid.values()[..ROW.len()])
                )
                .into());
            }
            (is_listed, support) => overlooked += usize::from(!is_listed && support.is_none()),
        }
    }
    match overlooked {
        0 => Ok("those are the candidates that no filling of the row can use".into()),
        _ => Err(format!("those all go, but you have missed {overlooked}; look for cells that use up some digits between them").into()),
    }
}

const MOST_GUESSES: u64 = 10_000;

/// The expected cost of a cut-off is what all the runs spend under it, for each one that succeeds.
pub fn is_the_best_cut_off(answer: &str) -> Judgement {
    let cut_off: u64 = answer
        .replace(',', "")
        .parse()
        .ok()
        .filter(|&cut_off| cut_off < MOST_GUESSES)
        .ok_or("the answer is a number of guesses, below 10000")?;
    let guesses = |seed| {
        let answer = solver(&format!("mrv:seed={seed}"), MOST_GUESSES)
            .stats(true)
            .answer(&built_in("norvig-hard1"), Goal::First);
        answer.ok()?.stats()?.counters.guesses
    };
    let runs = Vec::from_iter((1..=20).filter_map(guesses));
    let cost = |cut_off: u64| {
        runs.iter().map(|&run| run.min(cut_off)).sum::<u64>() as f64
            / runs.iter().filter(|&&run| run <= cut_off).count() as f64
    };
    let best = runs
        .iter()
        .filter(|&&run| run < MOST_GUESSES)
        .map(|&run| cost(run))
        .fold(f64::INFINITY, f64::min);
    match cost(cut_off) {
        theirs if !theirs.is_finite() => {
            Err("no run ends so soon, so that would restart for ever".into())
        }
        theirs => verdict(
            theirs <= best,
            format!(
                "that cut-off costs {theirs:.1} guesses on average, and the best costs {best:.1}"
            ),
        ),
    }
}
