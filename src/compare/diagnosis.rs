//! The judge: the simplest puzzle on which a contender fails, and what is special about it.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::cases::Cases;
use super::own_program::NOT_RUN;
use super::profile::Profile;
use super::record::{Record, Status};
use super::results::Results;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Meter};

/// How one contender fared. It displays as advice for its author.
///
/// ```
/// use sudolab::{Budget, Engine};
/// use sudolab::compare::{Cases, Comparison, Diagnosis};
///
/// let cases = Cases::of_set("judge", sudolab::sets::puzzles("judge")?);
/// let results = Comparison::new(["singles".parse::<Engine>()?]).run(&cases)?;
/// let simplest = Diagnosis::of("singles", &results, &cases, &Budget::default())?.unwrap().simplest.unwrap();
/// assert!(simplest.remarks[0].starts_with("It needs a guess, or hidden singles"));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The contender's name.
    pub engine: String,
    /// On how many puzzles it took part.
    pub puzzles: usize,
    /// On how many of those it was wrong, crashed or gave up.
    pub failures: usize,
    /// The simplest of those.
    pub simplest: Option<Failure>,
}

/// A run that failed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// How it failed.
    pub record: Record,
    /// The puzzle as the contender got it.
    pub puzzle: Puzzle,
    /// What the puzzle asks of a solver, in sentences.
    pub remarks: Vec<String>,
}

impl Diagnosis {
    /// Profiling a puzzle takes several searches, so only this many get one: those with the fewest blanks.
    const MOST_PROFILED: usize = 50;

    /// Judges the contender of this name, if it took part on any puzzle. The cases must be those that
    /// gave the results. The budget's time limit is for the whole call.
    pub fn of(
        engine: &str,
        results: &Results,
        cases: &Cases,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let meter = &mut Meter::start(&budget.with_limits(budget.timeout, None));
        let (mut puzzles, mut failures, mut fullest) = (0, 0, Vec::<(usize, Record, Puzzle)>::new());
        let mut not_run = HashMap::<usize, usize>::new();
        for record in
            results.records().filter(|record| record.engine == engine && record.status != Status::Unsupported)
        {
            puzzles += 1;
            failures += usize::from(!record.status.is_finished());
            let was_run = record.note.as_deref() != Some(NOT_RUN);
            *not_run.entry(record.side).or_default() += usize::from(!was_run);
            if !record.status.is_finished()
                && was_run
                && let Some(case) = cases.get(record.index as usize)
            {
                let puzzle = record.instance().puzzle(&case, results.header().options.seed);
                let blanks = puzzle.givens().blanks().count();
                fullest.insert(fullest.partition_point(|other| other.0 <= blanks), (blanks, record, puzzle));
                fullest.truncate(Self::MOST_PROFILED);
            }
        }
        let profile = |(_, record, puzzle)| Ok((Profile::of(&puzzle, meter)?, record, puzzle));
        let simplest = (fullest.into_iter().map(profile).collect::<Result<Vec<_>, Error>>()?.into_iter())
            .min_by_key(|&(profile, ..)| profile)
            .map(|(profile, record, puzzle)| {
                let remarks = match (record.side, not_run[&record.side]) {
                    (_, 0) => profile.remarks(),
                    (side, not_run) => vec![format!(
                        "It hangs even on a {side}×{side} with one blank, so it was not run on the other {not_run} of that size. Does it wait for more input than that?"
                    )],
                };
                Failure { record, puzzle, remarks }
            });
        Ok((puzzles > 0).then(|| Self { engine: engine.into(), puzzles, failures, simplest }))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, puzzles, failures, simplest } = self;
        let Some(Failure { record, puzzle, remarks }) = simplest else {
            return write!(f, "{engine} is right and in time on all {puzzles} puzzles.");
        };
        let how = match record.status {
            Status::GaveUp => "hangs, or is too slow",
            Status::Crashed => "crashes",
            _ => "is wrong",
        };
        let (name, note) = (&record.puzzle, record.note.as_deref().unwrap_or_default());
        writeln!(
            f,
            "{engine} fails on {failures} of {puzzles} puzzles. The simplest is {name}, where it {how}: {note}."
        )?;
        write!(f, "{}\n\n{}", remarks.join("\n"), puzzle.givens().to_string().trim_end())
    }
}
