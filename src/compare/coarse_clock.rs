//! Timing a run that is shorter than a tick of the clock.
//!
//! A browser rounds its clock to 0.1 ms or even 1 ms, in which `fast` solves many puzzles. Most such runs read as
//! zero and a few as a whole tick, so the mean of enough of them is right.

use std::time::Duration;

use crate::base::error::Error;
use crate::base::search::Phases;
use crate::solve::Answer;

pub const SHORTEST_MEASURABLE: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 4 } else { 0 });
/// In case the clock never moves.
const MOST_RUNS: u32 = 20_000;

/// Runs until the times add up to `shortest`, and gives the first answer with the mean times.
pub fn measure(
    shortest: Duration,
    mut run: impl FnMut() -> Result<Answer, Error>,
) -> Result<Answer, Error> {
    let mut answer = run()?;
    let Some(mut stats) = answer.stats() else {
        return Ok(answer);
    };
    let (mut totals, mut count) = (times(&answer), 1);
    while totals[0] < shortest && count < MOST_RUNS {
        totals
            .iter_mut()
            .zip(times(&run()?))
            .for_each(|(total, time)| *total += time);
        count += 1;
    }
    let [time, encode, load, solve] = totals.map(|total| total / count);
    stats.time = time;
    stats.sat.iter_mut().for_each(|sat| {
        sat.phases = Phases {
            encode,
            load,
            solve,
        }
    });
    answer.details().stats = Some(stats);
    Ok(answer)
}

/// The whole, and then each phase.
fn times(answer: &Answer) -> [Duration; 4] {
    let Phases {
        encode,
        load,
        solve,
    } = answer
        .stats()
        .and_then(|stats| stats.sat)
        .map(|sat| sat.phases)
        .unwrap_or_default();
    [
        answer.stats().map(|stats| stats.time).unwrap_or_default(),
        encode,
        load,
        solve,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Stats;

    #[test]
    fn a_run_of_a_tenth_of_a_tick_reads_as_that() {
        let mut runs = 0;
        let run = || {
            runs += 1;
            let (mut answer, time) = (
                Answer::NOTHING_FOUND,
                Duration::from_millis((runs % 10 == 0).into()),
            );
            answer.details().stats = Some(Stats {
                time,
                ..Stats::default()
            });
            Ok(answer)
        };
        let measured = measure(Duration::from_millis(4), run).unwrap();
        assert_eq!(
            (measured.stats().unwrap().time, runs),
            (Duration::from_micros(100), 40)
        );
    }
}
