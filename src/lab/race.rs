//! Engines against each other: on the board's puzzle, on a set, and step by step.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{MOST_CLAUSES, past_the_limit, wording};
use super::sheet::Text;
use crate::compare::{Cases, Comparison, Record, Status};
use crate::error::{Error, ErrorKind};
use crate::report::{Approach, Recording, Report};
use crate::search::Budget;
use crate::sets;
use crate::solve::Engine;
use crate::teach::trace::Tracer;
use crate::wording::{duration, ratio, thousands};

const MOST_RACED: usize = 12;
const MOST_WATCHED: usize = 3;
const MOST_STEPS: usize = 20_000;
const MOST_SECONDS: f64 = 30.0;
/// One puzzle's times move by this much from race to race.
const CLEAR_LEAD: f64 = 1.25;

/// Names with spaces between them.
fn engines(names: &str, most: usize) -> Result<Vec<Engine>, Error> {
    match names.split_whitespace().count() {
        0 => Err(ErrorKind::Invalid.because("name at least one engine")),
        count if count > most => Err(past_the_limit(&format!("up to {most} engines here"))),
        _ => names.split_whitespace().map(|name| Ok(Engine::self_contained(name, MOST_CLAUSES)?)).collect(),
    }
}

#[derive(Deserialize)]
struct Terms {
    engines: String,
    mode: String,
    /// For each run.
    seconds: f64,
}

impl Terms {
    fn comparison(&self, budget: &Budget) -> Result<Comparison, Error> {
        if !(0.001..=MOST_SECONDS).contains(&self.seconds) {
            return Err(past_the_limit(&format!("a time limit from 0.001 to {MOST_SECONDS} s")));
        }
        Ok(Comparison::new(engines(&self.engines, MOST_RACED)?)
            .mode(self.mode.parse()?)
            .budget(budget.clone().timeout(Duration::from_secs_f64(self.seconds)))
            .max_clauses(MOST_CLAUSES)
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
        let runs = Vec::from_iter(self.terms.engines.split_whitespace().zip(results.records()));
        Ok(json!({ "outcome": outcome(&runs), "lanes": Vec::from_iter(runs.iter().map(lane)) }))
    }
}

/// An engine's name as it was typed, and how it did.
type Run<'a> = (&'a str, Record);

fn outcome(runs: &[Run]) -> String {
    let of = |approach| {
        let took_part = runs.iter().filter(|(_, record)| record.status != Status::Unsupported);
        took_part.filter(move |(_, record)| Approach::of(&record.engine) == approach)
    };
    let best = |approach| {
        let finished = of(approach).filter(|(_, record)| record.status.is_finished());
        let times = finished.filter_map(|(name, record)| Some((record.seconds?, *name, approach)));
        times.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let sides = [Approach::Backtracking, Approach::Sat];
    if let Some(absent) = sides.into_iter().find(|&side| of(side).next().is_none()) {
        return format!("No {absent} engine took part.");
    }
    let mut finishers = Vec::from_iter(sides.into_iter().filter_map(best));
    finishers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let sides = match finishers[..] {
        [(time, name, _), (slower, other, _)] if slower < CLEAR_LEAD * time => {
            format!("On this puzzle the two sides are about level: {name} and {other}.")
        }
        [(time, name, side), (slower, other, _)] => {
            format!("On this puzzle {side} wins: {name} is {}× as fast as {other}.", ratio(slower / time))
        }
        [(_, name, side)] => {
            format!("On this puzzle {side} wins: {name} finishes, and the other side does not.")
        }
        _ => "Neither side finishes.".into(),
    };
    let to_beat = finishers.first().map_or(f64::INFINITY, |best| best.0 / CLEAR_LEAD);
    let beats_both = |(_, record): &&Run| {
        record.status.is_finished() && record.seconds.is_some_and(|seconds| seconds < to_beat)
    };
    match runs.iter().find(beats_both) {
        Some((name, _)) => format!("{sides} But {name}, on neither side, beats both."),
        None => sides,
    }
}

fn lane((name, record): &Run) -> Value {
    let verdict = match (record.status, record.solutions) {
        (Status::Solved, Some(1)) => "one solution".into(),
        (Status::Solved, Some(_)) => "several solutions".into(),
        (Status::Unsolvable, _) => "no solution".into(),
        (status, _) => status.to_string().replace('-', " "),
    };
    let phases =
        [("encode", record.encode_seconds), ("load", record.load_seconds), ("search", record.solve_seconds)];
    let phase = |(name, seconds): (&str, Option<f64>)| {
        seconds.map(|seconds| json!({ "name": name, "seconds": seconds, "time": duration(seconds) }))
    };
    let counters = record.counters.named().into_iter().chain([("clauses", record.clauses)]);
    let counter = |(name, count): (&str, Option<u64>)| Some(format!("{name} {}", thousands(count? as f64)));
    json!({
        "engine": name,
        "approach": Approach::of(&record.engine).to_string(),
        "verdict": verdict,
        "is_finished": record.status.is_finished(),
        "note": record.note,
        "seconds": record.seconds,
        "time": record.seconds.map(duration),
        "phases": Vec::from_iter(phases.into_iter().filter_map(phase)),
        "counters": Vec::from_iter(counters.filter_map(counter)),
    })
}

#[derive(Deserialize)]
pub struct Compare {
    set: String,
    terms: Terms,
}

impl Compare {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let cases = Cases::of_set(&format!("@{}", self.set), sets::puzzles(&self.set)?);
        Ok(Report::new(&self.terms.comparison(budget)?.run(&cases)?).html().into())
    }
}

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
        let trace = |engine| {
            Tracer::new(&puzzle, engine)?.limit(self.steps).budget(budget.clone()).wording(wording()).run()
        };
        let traces =
            engines(&self.engines, MOST_WATCHED)?.into_iter().map(trace).collect::<Result<Vec<_>, _>>()?;
        Ok(json!(Recording::new(&puzzle, &traces)))
    }
}
