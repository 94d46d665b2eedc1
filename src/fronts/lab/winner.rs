//! The sentence that says who won a race.
//!
//! There are two sides, backtracking and SAT, and each is judged by its fastest engine. A lead
//! counts only if it is a clear one. An engine on neither side is mentioned if it beats both.

use crate::base::wording::ratio;
use crate::compare::report::CLEAR_LEAD;
use crate::compare::{Approach, Record, Status};

/// How one engine did.
pub struct Run<'a> {
    /// The engine's name as it was typed.
    pub name: &'a str,
    pub approach: Approach,
    pub record: Record,
}

/// A run that reached an answer.
struct Finisher<'a> {
    name: &'a str,
    approach: Approach,
    seconds: f64,
}

pub fn outcome(runs: &[Run]) -> String {
    let Some(Run { record, .. }) = runs.first() else {
        return "The race was stopped.".into();
    };
    if let Some(reason) = record.no_search() {
        return format!("There is nothing to compare, as {reason}.");
    }
    let mut text = who_won(runs);
    if record.disturbed {
        text += " The machine was busy, so these times may mislead: race again.";
    }
    text
}

fn who_won(runs: &[Run]) -> String {
    for side in Approach::SIDES {
        let took_part =
            |run: &Run| run.approach == side && run.record.status != Status::Unsupported;
        if !runs.iter().any(took_part) {
            return format!("No {side} engine took part.");
        }
    }
    let finishers = fastest_first(runs);
    let mut on_a_side = finishers
        .iter()
        .filter(|run| Approach::SIDES.contains(&run.approach));
    let (mut text, time_to_beat) = match on_a_side.next() {
        None => ("Neither side finishes.".into(), f64::INFINITY),
        Some(winner) => {
            let loser = on_a_side.find(|run| run.approach != winner.approach);
            (margin(winner, loser), winner.seconds / CLEAR_LEAD)
        }
    };
    if let Some(fastest) = finishers.first()
        && fastest.seconds < time_to_beat
    {
        text += &format!(" But {}, on neither side, beats both.", fastest.name);
    }
    text
}

fn fastest_first<'a>(runs: &[Run<'a>]) -> Vec<Finisher<'a>> {
    let mut finishers = Vec::new();
    for run in runs {
        if run.record.status.is_finished()
            && let Some(seconds) = run.record.seconds
        {
            finishers.push(Finisher {
                name: run.name,
                approach: run.approach,
                seconds,
            });
        }
    }
    finishers.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    finishers
}

/// Sets the fastest engine against the other side's fastest, if any of those finished.
fn margin(winner: &Finisher, loser: Option<&Finisher>) -> String {
    let Finisher { name, approach, .. } = winner;
    let Some(loser) = loser else {
        return format!(
            "On this puzzle {approach} wins: {name} finishes, and the other side does not."
        );
    };
    if loser.seconds < CLEAR_LEAD * winner.seconds {
        return format!(
            "On this puzzle the two sides are about level: {name} and {}.",
            loser.name
        );
    }
    let lead = ratio(loser.seconds / winner.seconds);
    format!(
        "On this puzzle {approach} wins: {name} is {lead}× as fast as {}.",
        loser.name
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::{Cases, Comparison};
    use crate::solve::Engine;

    #[test]
    fn a_race_on_clashing_givens_has_no_winner() {
        let engines: [Engine; 2] = ["mrv", "sat"].map(|name| name.parse().unwrap());
        let cases = Cases::of_set("board", ["11..............".parse().unwrap()]);
        let results = Comparison::new(engines).run(&cases).unwrap();
        let mut runs = Vec::new();
        for (record, approach) in results.records().zip(Approach::SIDES) {
            runs.push(Run {
                name: "",
                approach,
                record,
            });
        }
        assert_eq!(
            outcome(&runs),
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
