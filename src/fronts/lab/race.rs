//! Engines against each other: on the board's puzzle, on a set, and step by step.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{MOST_CLAUSES, past_the_limit, wording};
use super::sheet::Text;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::base::wording::{duration, ratio, thousands};
use crate::compare::report::{CLEAR_LEAD, Report};
use crate::compare::{Approach, Cases, Comparison, Record, Status};
use crate::solve::Engine;
use crate::solve::sets;
use crate::teach::player::Recording;
use crate::teach::trace::Tracer;

const MOST_RACED: usize = 12;
const MOST_WATCHED: usize = 3;
const MOST_STEPS: usize = 20_000;
const MOST_SECONDS: f64 = 30.0;

/// Names with spaces between them.
fn engines(names: &str, most: usize) -> Result<Vec<Engine>, Error> {
    match names.split_whitespace().count() {
        0 => Err(ErrorKind::Invalid.because("name at least one engine")),
        count if count > most => Err(past_the_limit(&format!("up to {most} engines here"))),
        _ => names
            .split_whitespace()
            .map(|name| Ok(Engine::self_contained(name)?))
            .collect(),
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
            return Err(past_the_limit(&format!(
                "a time limit from 0.001 to {MOST_SECONDS} s"
            )));
        }
        Ok(Comparison::new(engines(&self.engines, MOST_RACED)?)
            .mode(self.mode.parse()?)
            .budget(
                budget
                    .clone()
                    .timeout(Duration::from_secs_f64(self.seconds))
                    .max_clauses(MOST_CLAUSES),
            )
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
        let runs: Vec<Run> = (names.zip(results.records()).enumerate())
            .map(|(engine, (name, record))| Run {
                name,
                approach: results.header().approach(engine),
                record,
            })
            .collect();
        Ok(json!({ "outcome": outcome(&runs), "lanes": Vec::from_iter(runs.iter().map(lane)) }))
    }
}

/// How one engine did.
struct Run<'a> {
    /// As it was typed.
    name: &'a str,
    approach: Approach,
    record: Record,
}

fn outcome(runs: &[Run]) -> String {
    let Some(Run { record, .. }) = runs.first() else {
        return "The race was stopped.".into();
    };
    if let Some(reason) = record.no_search() {
        return format!("There is nothing to compare, as {reason}.");
    }
    let doubt = if record.disturbed {
        " The machine was busy, so these times may mislead: race again."
    } else {
        ""
    };
    format!("{}{doubt}", who_won(runs))
}

fn who_won(runs: &[Run]) -> String {
    let took_part = |side| {
        runs.iter()
            .any(|run| run.approach == side && run.record.status != Status::Unsupported)
    };
    if let Some(absent) = Approach::SIDES.into_iter().find(|&side| !took_part(side)) {
        return format!("No {absent} engine took part.");
    }
    let mut finishers: Vec<(f64, &Run)> =
        (runs.iter().filter(|run| run.record.status.is_finished()))
            .filter_map(|run| Some((run.record.seconds?, run)))
            .collect();
    finishers.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut on_a_side = finishers
        .iter()
        .filter(|(_, run)| Approach::SIDES.contains(&run.approach));
    let winner = on_a_side.next();
    let loser =
        winner.and_then(|(_, winner)| on_a_side.find(|(_, run)| run.approach != winner.approach));
    let sides = match (winner, loser) {
        (None, _) => "Neither side finishes.".into(),
        (Some((_, Run { name, approach, .. })), None) => {
            format!("On this puzzle {approach} wins: {name} finishes, and the other side does not.")
        }
        (Some((time, winner)), Some((slower, loser))) if *slower < CLEAR_LEAD * time => {
            format!(
                "On this puzzle the two sides are about level: {} and {}.",
                winner.name, loser.name
            )
        }
        (Some((time, Run { name, approach, .. })), Some((slower, loser))) => {
            format!(
                "On this puzzle {approach} wins: {name} is {}× as fast as {}.",
                ratio(slower / time),
                loser.name
            )
        }
    };
    let to_beat = winner.map_or(f64::INFINITY, |(time, _)| time / CLEAR_LEAD);
    match finishers.first().filter(|(time, _)| *time < to_beat) {
        Some((_, run)) => format!("{sides} But {}, on neither side, beats both.", run.name),
        None => sides,
    }
}

fn lane(
    Run {
        name,
        approach,
        record,
    }: &Run,
) -> Value {
    let verdict = match (record.status, record.solutions) {
        (Status::Solved, Some(1)) => "one solution".into(),
        (Status::Solved, Some(_)) => "several solutions".into(),
        (Status::Unsolvable, _) => "no solution".into(),
        (status, _) => status.to_string().replace('-', " "),
    };
    let phases = [
        ("encode", record.encode_seconds),
        ("load", record.load_seconds),
        ("search", record.solve_seconds),
    ];
    let phase = |(name, seconds): (&str, Option<f64>)| {
        seconds
            .map(|seconds| json!({ "name": name, "seconds": seconds, "time": duration(seconds) }))
    };
    let counters = record
        .counters
        .named()
        .into_iter()
        .chain([("clauses", record.clauses)]);
    let counter =
        |(name, count): (&str, Option<u64>)| Some(format!("{name} {}", thousands(count? as f64)));
    json!({
        "engine": name,
        "approach": approach.to_string(),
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
        Ok(Report::new(&self.terms.comparison(budget)?.run(&cases)?)
            .html()
            .into())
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
            Tracer::new(&puzzle, engine)?
                .limit(self.steps)
                .budget(budget.clone().max_clauses(MOST_CLAUSES))
                .wording(wording())
                .run()
        };
        let traces = engines(&self.engines, MOST_WATCHED)?
            .into_iter()
            .map(trace)
            .collect::<Result<Vec<_>, _>>()?;
        Ok(json!(Recording::new(&puzzle, &traces)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_on_clashing_givens_has_no_winner() {
        let engines = engines("mrv sat", MOST_RACED).unwrap();
        let results = Comparison::new(engines).run(&Cases::of_set(
            "board",
            ["11..............".parse().unwrap()],
        ));
        let records = Vec::from_iter(results.unwrap().records());
        let runs = records
            .into_iter()
            .zip(Approach::SIDES)
            .map(|(record, approach)| Run {
                name: "",
                approach,
                record,
            });
        assert_eq!(
            outcome(&Vec::from_iter(runs)),
            "There is nothing to compare, as the givens clash."
        );
    }

    #[test]
    fn a_race_sets_the_best_of_each_side_against_each_other() {
        let run = |name, approach, seconds| {
            let mut record = Record::default();
            record.status = Status::Solved;
            record.seconds = Some(seconds);
            record.disturbed = true;
            Run {
                name,
                approach,
                record,
            }
        };
        let runs = [
            run("mrv", Approach::Backtracking, 3.0),
            run("cp", Approach::Backtracking, 2.0),
            run("sat", Approach::Sat, 8.0),
            run("local", Approach::Neither, 1.0),
        ];
        assert_eq!(
            outcome(&runs),
            "On this puzzle backtracking wins: cp is 4.00× as fast as sat. But local, on neither side, beats both. \
             The machine was busy, so these times may mislead: race again."
        );
    }
}
