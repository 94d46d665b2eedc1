//! The lessons, and the marking of their exercises. The text is that of the pages under `docs/`.

use strum::VariantArray;

use super::audit::{Finding, Submission, audit, guess_layout};
use super::propagate::Experiment;
use crate::cnf::{Amo, Formula};
use crate::encode::{EncodeOptions, Encoder, Encoding, Reduce};
use crate::names::{NameError, unknown};
use crate::puzzle::{Cell, Digit, Puzzle, Rules, Shape};
use crate::search::{Budget, Counters};
use crate::sets;
use crate::solve::{Count, Goal, Solver};

pub struct Lesson {
    /// Its number and a word, as in the name of its page.
    file: &'static str,
    pub text: &'static str,
    pub exercise: Exercise,
}

/// Why an answer is right, or why it is not.
pub type Marking = Result<String, String>;

/// An exercise, by the kind of answer that it takes. None knows its answer: each works it out.
pub enum Exercise {
    Word(fn(&str) -> Marking),
    Puzzle(fn(&Puzzle) -> Marking),
    Formula(fn(&Formula) -> Marking),
}

macro_rules! lesson {
    ($file:literal, $exercise:expr) => {
        Lesson {
            file: $file,
            text: include_str!(concat!("../../docs/course/", $file, ".md")),
            exercise: $exercise,
        }
    };
}

pub const LESSONS: [Lesson; 10] = [
    lesson!("01-elimination", Exercise::Puzzle(needs_hidden_singles)),
    lesson!("02-backtracking", Exercise::Puzzle(defeats_naive)),
    lesson!(
        "03-clauses",
        Exercise::Formula(|formula| states_the_rules(formula, &Puzzle::empty(plain_rules(4))))
    ),
    lesson!("04-redundancy", Exercise::Word(counts_extended_clauses)),
    lesson!("05-at-most-one", Exercise::Word(names_the_smallest_scheme)),
    lesson!("06-variables", Exercise::Puzzle(needs_triads)),
    lesson!("07-learning", Exercise::Puzzle(defeats_dpll)),
    lesson!("08-givens", Exercise::Word(counts_open_variables)),
    lesson!("09-proofs", Exercise::Word(makes_it_unique)),
    lesson!(
        "10-new-rules",
        Exercise::Formula(|formula| states_the_rules(formula, &built_in("small-killer")))
    ),
];

impl Lesson {
    pub fn number(&self) -> &'static str {
        self.file[..2].trim_start_matches('0')
    }

    pub fn name(&self) -> &'static str {
        &self.file[3..]
    }

    pub fn title(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .and_then(|line| line.split_once(". "))
            .map_or(self.name(), |(_, title)| title)
    }

    /// By its number or its name.
    pub fn find(name: &str) -> Result<&'static Self, NameError> {
        let lessons: &'static [Self] = &LESSONS;
        let found = lessons
            .iter()
            .find(|lesson| [lesson.number(), lesson.name(), lesson.file, &lesson.file[..2]].contains(&name));
        found.ok_or_else(|| {
            unknown(
                "lesson",
                name,
                &Vec::from_iter(lessons.iter().map(Self::name).chain(lessons.iter().map(Self::number))),
            )
        })
    }
}

fn plain_rules(side: usize) -> Rules {
    Rules::new(Shape::new(side).expect("a usual side"))
}

fn built_in(name: &str) -> Puzzle {
    sets::text(name).ok().and_then(|text| text.parse().ok()).expect("a built-in puzzle")
}

fn solver(engine: &str, max_steps: u64) -> Solver {
    Solver::new(engine.parse().expect("a built-in engine")).budget(Budget::default().max_steps(max_steps))
}

fn verdict(is_right: bool, reason: String) -> Marking {
    if is_right { Ok(reason) } else { Err(reason) }
}

fn needs_hidden_singles(puzzle: &Puzzle) -> Marking {
    let solves = |engine| solver(engine, u64::MAX).count(puzzle, 2) == Ok(Count::Exactly(1));
    match (solves("singles"), solves("singles:hidden=true")) {
        (false, true) => Ok("naked singles stall on it, and hidden singles finish it".into()),
        (true, _) => Err("naked singles alone finish it; take a given away".into()),
        (false, false) => Err("even hidden singles do not finish it; add a given".into()),
    }
}

/// An engine's work on a classic puzzle, up to a limit.
fn work(
    puzzle: &Puzzle,
    engine: &str,
    max_steps: u64,
    counter: fn(Counters) -> Option<u64>,
) -> Result<u64, String> {
    puzzle.as_classic().ok_or("it is not a classic 9×9")?;
    let mut solver = solver(engine, max_steps);
    solver.wants_details = true;
    let answer = solver.answer(puzzle, Goal::First).map_err(|error| error.to_string())?;
    Ok(answer.details.and_then(|details| counter(details.counters)).unwrap_or(0))
}

fn defeats_naive(puzzle: &Puzzle) -> Marking {
    let [naive, mrv] = [("naive", 5_000_000), ("mrv", 100_000)]
        .map(|(engine, limit)| work(puzzle, engine, limit, |counters| counters.nodes));
    let (naive, mrv) = (naive?, mrv?);
    verdict(
        naive >= 1000 * mrv.max(1),
        format!("counting to a limit, naive places {naive} digits and mrv {mrv}"),
    )
}

fn defeats_dpll(puzzle: &Puzzle) -> Marking {
    let [dpll, varisat] = ["sat:encoding=minimal,backend=dpll", "sat:encoding=minimal"]
        .map(|engine| work(puzzle, engine, 100_000, |counters| counters.conflicts));
    let (dpll, varisat) = (dpll?, varisat?);
    verdict(
        dpll >= 10 * varisat.max(1),
        format!("counting to a limit, DPLL meets {dpll} conflicts and varisat {varisat}"),
    )
}

fn needs_triads(puzzle: &Puzzle) -> Marking {
    let blanks_left = |encoding| {
        let deduced = Experiment::new(EncodeOptions::default().encoding(encoding), false)
            .run(puzzle)
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(deduced.grid.blanks().count())
    };
    let (extended, triad) = (blanks_left(Encoding::Extended)?, blanks_left(Encoding::Triad)?);
    verdict(
        extended > 0 && triad == 0,
        format!("unit propagation leaves {extended} blanks under extended, and {triad} under triad"),
    )
}

fn states_the_rules(formula: &Formula, target: &Puzzle) -> Marking {
    let (side, numbering) = guess_layout(formula, Some(target.rules().side()), None);
    let budget = Budget::default().timeout(std::time::Duration::from_secs(20));
    let found = audit(&Submission::new(formula, side, numbering), target, &budget)
        .map_err(|error| error.to_string())?;
    match (found.soundness, found.completeness) {
        (Finding::Proved, Finding::Proved) => Ok("the formula accepts exactly the valid grids".into()),
        (Finding::Refuted(fault), _) => Err(format!(
            "the formula accepts a broken grid, which sudolab audit draws: {}",
            fault.broken_rule
        )),
        (_, Finding::Refuted(_)) => {
            Err("the formula rejects a valid grid; sudolab audit names the clauses".into())
        }
        _ => Err("the formula could not be decided; try fewer auxiliary variables".into()),
    }
}

fn encoder(puzzle: &Puzzle, options: EncodeOptions) -> Encoder {
    Encoder::new(puzzle, options).expect("a small formula")
}

fn is_the_number(answer: &str, expected: u64, hint: &str) -> Marking {
    match answer.replace([',', '_'], "").parse::<u64>().map(|number| number.cmp(&expected)) {
        Ok(std::cmp::Ordering::Equal) => Ok("the encoder counts the same".into()),
        Ok(order) => Err(format!("that is too {}; {hint}", if order.is_lt() { "few" } else { "many" })),
        Err(_) => Err("the answer is a whole number".into()),
    }
}

fn counts_extended_clauses(answer: &str) -> Marking {
    let clauses = encoder(&Puzzle::empty(plain_rules(16)), EncodeOptions::default()).clause_count();
    is_the_number(answer, clauses, "count the exactly-one rules, then the clauses in one of them")
}

fn counts_open_variables(answer: &str) -> Marking {
    let variables =
        encoder(&built_in("small-several"), EncodeOptions::default().reduce(Reduce::Givens)).var_count();
    is_the_number(answer, variables as u64, "there is one for each candidate of each blank")
}

fn names_the_smallest_scheme(answer: &str) -> Marking {
    let clauses =
        |amo| encoder(&Puzzle::empty(plain_rules(16)), EncodeOptions::default().amo(amo)).clause_count();
    let own = clauses(answer.parse().map_err(|error: NameError| error.to_string())?);
    let smaller = Amo::VARIANTS.iter().filter(|&&amo| clauses(amo) < own).count();
    verdict(smaller == 0, format!("it takes {own} clauses, and {smaller} of the others take fewer"))
}

fn makes_it_unique(answer: &str) -> Marking {
    let puzzle = built_in("small-open");
    let mut givens = puzzle.givens().clone();
    for given in answer.split([',', ' ']).filter(|given| !given.is_empty()) {
        let parsed = given
            .split_once('=')
            .and_then(|(cell, digit)| cell.parse::<Cell>().ok().zip(Digit::new(digit.parse().ok()?)));
        let is_addable = |&(cell, digit): &(Cell, Digit)| {
            cell.is_within(4) && digit.get() <= 4 && givens.get(cell).is_none()
        };
        let (cell, digit) = parsed
            .filter(is_addable)
            .ok_or("the answer is blank cells with their digits, as in r1c2=3,r4c4=2")?;
        givens.set(cell, Some(digit));
    }
    let count =
        Solver::default().count(&puzzle.with_givens(givens), 1000).map_err(|error| error.to_string())?;
    verdict(count == Count::Exactly(1), format!("with those givens, the count of solutions is {count}"))
}
