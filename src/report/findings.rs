//! What the records show, in a few computed sentences.

use super::analysis::{Analysis, Approach, Row, Selection};
use super::runs::Measure;
use super::statistics::median;
use super::tables::speed_up_text;
use crate::compare::Status;
use crate::wording::duration;

/// With more sets than this, they are reported only together.
pub const MOST_SETS: usize = 12;

pub fn findings(analysis: &Analysis) -> Vec<String> {
    let (all, sets, sweeps) = (analysis.all(), analysis.sets(), analysis.sweeps());
    let mut found = warnings(analysis);
    found.extend(
        if sets.len() <= MOST_SETS { sets } else { vec![all.clone()] }.iter().filter_map(head_to_head),
    );
    found.extend(cost_of_loading(&all));
    found.extend(sweeps.iter().filter_map(peak));
    found.extend(overtaking(&sweeps));
    found
}

fn warnings(analysis: &Analysis) -> Vec<String> {
    let (header, mut warnings) = (analysis.header, Vec::new());
    let records = analysis.results.len() as u64;
    if records < header.expected_records() {
        warnings.push(format!(
            "The run is unfinished: it has {records} of {} records.",
            header.expected_records()
        ));
    }
    if header.shard.of > 1 {
        warnings.push(format!("This is only shard {} of the run.", header.shard));
    }
    if !header.other_machines.is_empty() {
        let count = header.other_machines.len() + 1;
        warnings.push(format!(
            "The shards ran on {count} different machines, so times on different puzzles are not comparable."
        ));
    }
    for (engine, name) in analysis.engines().iter().enumerate() {
        let first = |status| {
            let row = analysis
                .rows()
                .find(|&row| analysis.run(row, engine).is_some_and(|run| run.status == status));
            analysis.record(row?, engine)
        };
        for (status, verb) in [
            (Status::Wrong, "is wrong on"),
            (Status::Crashed, "crashed on"),
            (Status::Unsupported, "could not take"),
        ] {
            warnings.extend(first(status).map(|record| {
                format!(
                    "{name} {verb} {}: {}.",
                    record.puzzle,
                    record.note.as_deref().unwrap_or("no reason is given")
                )
            }));
        }
    }
    warnings
}

/// The best SAT engine against the best direct one; failing that, the best against the runner-up.
fn rivals(set: &Selection) -> Option<(usize, usize)> {
    let analysis = set.analysis;
    set.best_of(&analysis.engines_of(Approach::Sat))
        .zip(set.best_of(&analysis.engines_of(Approach::Direct)))
        .or_else(|| {
            let engines: Vec<usize> = (0..analysis.engines().len()).collect();
            let best = set.best_of(&engines)?;
            Some((best, set.best_of(&Vec::from_iter(engines.into_iter().filter(|&engine| engine != best)))?))
        })
}

fn head_to_head(set: &Selection) -> Option<String> {
    let (analysis, (a, b)) = (set.analysis, rivals(set)?);
    let speed_up = set.speed_up(a, b)?;
    let (winner, loser, speed_up) =
        if speed_up.factor >= 1.0 { (a, b, speed_up) } else { (b, a, speed_up.inverse()) };
    let (name, other, runs) = (&analysis.engines()[winner], &analysis.engines()[loser], set.rows.len());
    let finished = |engine| set.times(engine).filter(|time| time.is_finite()).count();
    if finished(winner) + finished(loser) == 0 {
        return Some(format!("On {}, neither {name} nor {other} finishes a puzzle.", set.name));
    }
    let wins = set.rows.iter().filter(|&&row| analysis.cost(row, winner) < analysis.cost(row, loser)).count();
    let doubt =
        if speed_up.interval.is_none_or(|(low, _)| low <= 1.0) { ", which could be chance" } else { "" };
    let unfinished = match (finished(winner), finished(loser)) {
        counts if counts == (runs, runs) => String::new(),
        (ours, theirs) => format!(" They finish {ours} and {theirs}."),
    };
    Some(format!(
        "On {}, {name} is {} as fast as {other}{doubt}, and faster on {wins} of {runs}.{unfinished}",
        set.name,
        speed_up_text(speed_up)
    ))
}

/// Where the clock starts often decides who wins, so this says by how much.
fn cost_of_loading(all: &Selection) -> Option<String> {
    let analysis = all.analysis;
    let (sat, direct) = (
        all.best_of(&analysis.engines_of(Approach::Sat))?,
        all.best_of(&analysis.engines_of(Approach::Direct))?,
    );
    let share = median(
        all.runs(sat).filter_map(|run| Some(1.0 - run.value(Measure::Solve)? / run.value(Measure::Seconds)?)),
    )?;
    let wins = |time: &dyn Fn(Row) -> Option<f64>| {
        all.rows.iter().filter(|&&row| time(row).is_some() && time(row) < analysis.cost(row, direct)).count()
    };
    Some(format!(
        "{} typically spends {:.0}% of its time encoding and loading. It beats {} on {} of {}, and would on {} by solving time alone.",
        analysis.engines()[sat],
        100.0 * share,
        analysis.engines()[direct],
        wins(&|row| analysis.cost(row, sat)),
        all.rows.len(),
        wins(&|row| analysis.run(row, sat)?.value(Measure::Solve))
    ))
}

fn peak(sweep: &Selection) -> Option<String> {
    let kinds = [sweep.analysis.engines_of(Approach::Sat), sweep.analysis.engines_of(Approach::Direct)];
    kinds.iter().find_map(|engines| peak_for(sweep, sweep.best_of(engines)?))
}

fn peak_for(sweep: &Selection, engine: usize) -> Option<String> {
    let costs: Vec<(f64, f64)> =
        sweep.by_fill().iter().filter_map(|(fill, rows)| Some((*fill, rows.par2(engine)?))).collect();
    let (first, last, &(fill, cost)) =
        (costs.first()?, costs.last()?, costs.iter().max_by(|a, b| a.1.total_cmp(&b.1))?);
    (cost > 2.0 * first.1.max(last.1)).then(|| {
        format!(
            "The {} is hardest for {} at {fill}% filled: PAR-2 {}, against {} at {}% and {} at {}%.",
            sweep.name,
            sweep.analysis.engines()[engine],
            duration(cost),
            duration(first.1),
            first.0,
            duration(last.1),
            last.0
        )
    })
}

fn overtaking(sweeps: &[Selection]) -> Option<String> {
    let is_ahead = |sweep: &Selection| {
        let best = |engines: Vec<usize>| sweep.par2(sweep.best_of(&engines)?);
        Some((
            sweep.side(),
            best(sweep.analysis.engines_of(Approach::Sat))?
                < best(sweep.analysis.engines_of(Approach::Direct))?,
        ))
    };
    let sides: Vec<(usize, bool)> = sweeps.iter().filter_map(is_ahead).collect();
    let (&(largest, _), 2..) = (sides.last()?, sides.len()) else { return None };
    Some(match sides.iter().rev().take_while(|(_, is_ahead)| *is_ahead).last() {
        Some((side, _)) => format!(
            "By PAR-2 over all fills, the best SAT engine is ahead of the best direct one from side {side} on."
        ),
        None => format!("By PAR-2 over all fills, SAT has not overtaken direct search at side {largest}."),
    })
}
