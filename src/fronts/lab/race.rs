//! Engines against each other: on the board's puzzle, on a set, and step by step.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{MOST_CLAUSES, past_the_limit, wording};
use super::text::Text;
use super::winner::{Run, outcome};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::base::wording::{duration, thousands};
use crate::compare::report::Report;
use crate::compare::{Cases, Comparison, Record, Status};
use crate::solve::Engine;
use crate::solve::sets;
use crate::teach::player::Recording;
use crate::teach::trace::Tracer;

const MOST_RACED: usize = 12;
const MOST_WATCHED: usize = 3;
const MOST_STEPS: usize = 20_000;
const MOST_SECONDS: f64 = 30.0;

/// Parses a list of engines with spaces between them.
fn engines(names: &str, most: usize) -> Result<Vec<Engine>, Error> {
    let count = names.split_whitespace().count();
    if count == 0 {
        return Err(ErrorKind::Invalid.because("name at least one engine"));
    }
    if count > most {
        return Err(past_the_limit(&format!("up to {most} engines here")));
    }
    let mut engines = Vec::new();
    for name in names.split_whitespace() {
        engines.push(Engine::self_contained(name)?);
    }
    Ok(engines)
}

/// Who takes part in a race, and under what conditions.
#[derive(Deserialize)]
struct Terms {
    engines: String,
    mode: String,
    /// The time limit of each run.
    seconds: f64,
}

impl Terms {
    fn comparison(&self, budget: &Budget) -> Result<Comparison, Error> {
        if !(0.001..=MOST_SECONDS).contains(&self.seconds) {
            return Err(past_the_limit(&format!(
                "a time limit from 0.001 to {MOST_SECONDS} s"
            )));
        }
        let budget = budget
            .clone()
            .timeout(Duration::from_secs_f64(self.seconds))
            .max_clauses(MOST_CLAUSES);
        Ok(Comparison::new(engines(&self.engines, MOST_RACED)?)
            .mode(self.mode.parse()?)
            .budget(budget)
            .command("the lab, in a browser")
            .wording(wording()))
    }
}

#[derive(Deserialize)]
pub struct Race {
    puzzle: Text,
    terms: Terms,
}

impl Race {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let cases = Cases::of_set("board", [self.puzzle.entry()?.puzzle]);
        let results = self.terms.comparison(budget)?.run(&cases)?;
        let names = self.terms.engines.split_whitespace();
        let mut runs = Vec::new();
        for (engine, (name, record)) in names.zip(results.records()).enumerate() {
            let approach = results.header().approach(engine);
            runs.push(Run {
                name,
                approach,
                record,
            });
        }
        let lanes = Vec::from_iter(runs.iter().map(lane));
        Ok(json!({ "outcome": outcome(&runs), "lanes": lanes }))
    }
}

/// One engine's row on the page.
fn lane(run: &Run) -> Value {
    let record = &run.record;
    let verdict = match (record.status, record.solutions) {
        (Status::Solved, Some(1)) => "one solution".into(),
        (Status::Solved, Some(_)) => "several solutions".into(),
        (Status::Unsolvable, _) => "no solution".into(),
        (status, _) => status.to_string().replace('-', " "),
    };
    json!({
        "engine": run.name,
        "approach": run.approach.to_string(),
        "verdict": verdict,
        "is_finished": record.status.is_finished(),
        "note": record.note,
        "seconds": record.seconds,
        "time": record.seconds.map(duration),
        "phases": phases(record),
        "counters": counters(record),
    })
}

/// The time of each phase that the engine has.
fn phases(record: &Record) -> Vec<Value> {
    let times = [
        ("encode", record.encode_seconds),
        ("load", record.load_seconds),
        ("search", record.solve_seconds),
    ];
    let mut phases = Vec::new();
    for (name, seconds) in times {
        if let Some(seconds) = seconds {
            phases.push(json!({ "name": name, "seconds": seconds, "time": duration(seconds) }));
        }
    }
    phases
}

/// Each counter that the engine keeps, in words.
fn counters(record: &Record) -> Vec<String> {
    let mut counts = Vec::from_iter(record.counters.named());
    counts.push(("clauses", record.clauses));
    let mut counters = Vec::new();
    for (name, count) in counts {
        if let Some(count) = count {
            counters.push(format!("{name} {}", thousands(count as f64)));
        }
    }
    counters
}

/// Asks for the report of a comparison on a built-in set.
#[derive(Deserialize)]
pub struct Compare {
    set: String,
    terms: Terms,
}

impl Compare {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let cases = Cases::of_set(&format!("@{}", self.set), sets::puzzles(&self.set)?);
        let results = self.terms.comparison(budget)?.run(&cases)?;
        Ok(Report::new(&results).html().into())
    }
}

/// Asks for the steps of some searches, for the page to play side by side.
#[derive(Deserialize)]
pub struct Watch {
    puzzle: Text,
    engines: String,
    steps: usize,
}

impl Watch {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        if self.steps > MOST_STEPS {
            return Err(past_the_limit(&format!("up to {MOST_STEPS} steps")));
        }
        let puzzle = self.puzzle.entry()?.puzzle;
        let mut traces = Vec::new();
        for engine in engines(&self.engines, MOST_WATCHED)? {
            let tracer = Tracer::new(&puzzle, engine)?
                .limit(self.steps)
                .budget(budget.clone().max_clauses(MOST_CLAUSES))
                .wording(wording());
            traces.push(tracer.run()?);
        }
        Ok(json!(Recording::new(&puzzle, &traces)))
    }
}
