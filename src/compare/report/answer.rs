//! The sentences that a report opens with: who won on which sets, by how much, and why.

use super::analysis::Analysis;
use super::contest::Contest;
use super::duel::{Cause, Duel};
use super::phrases::{capitalized, grouped, list, share};
use super::selection::Selection;
use crate::base::wording::{plural, ratio};
use crate::compare::Approach;

/// A sentence a line. The first can stand alone.
pub fn answer(analysis: &Analysis) -> String {
    let contests = Contest::each(analysis);
    let has_both_sides = contests
        .iter()
        .any(|contest| contest.duel_of_sides().is_some());
    let mut sentences = match &contests[..] {
        [] => vec![nothing_to_compare(analysis)],
        _ if !has_both_sides => without_sides(analysis, &contests),
        [
            Contest {
                duel: Some(duel), ..
            },
        ] => on_one_set(duel),
        _ => on_several_sets(&contests),
    };
    sentences.extend(outside_winners(analysis, &contests));
    let scope = match analysis.header.shard.of {
        _ if !analysis.results.is_complete() => "so far in this unfinished run, ",
        2.. => "in this one shard, ",
        _ => "",
    };
    capitalized(&format!("{scope}{}", sentences.join("\n")))
}

fn nothing_to_compare(analysis: &Analysis) -> String {
    let reasons = grouped(analysis.left_out().map(|(row, reason)| (reason, row)));
    match &reasons[..] {
        [] => "there is nothing to compare.".into(),
        [(reason, _)] => format!("there is nothing to compare, as {reason}."),
        _ => "there is nothing to compare, as no puzzle needs a search.".into(),
    }
}

fn without_sides(analysis: &Analysis, contests: &[Contest]) -> Vec<String> {
    let all = Selection::all(analysis);
    let took_part = |side| {
        analysis
            .engines_of(&[side])
            .into_iter()
            .any(|engine| all.times(engine).next().is_some())
    };
    let reason = match (took_part(Approach::Sat), took_part(Approach::Backtracking)) {
        (false, false) => "neither took part",
        (false, true) => "no SAT engine took part",
        (true, false) => "no backtracking engine took part",
        (true, true) => "no two of their engines took the same puzzles",
    };
    let mut sentences = match contests {
        [
            Contest {
                duel: Some(duel), ..
            },
        ] => on_one_set(duel),
        _ if contests.iter().any(|contest| contest.duel.is_some()) => {
            vec![best_engines(analysis, contests)]
        }
        _ => vec![most_finished(&all)],
    };
    // The answer starts with a capital, which an engine's name must not get.
    let first = &sentences[0];
    if analysis
        .engines()
        .iter()
        .any(|name| first.starts_with(&format!("{name} ")))
    {
        sentences[0] = format!("the engine {first}");
    }
    sentences.push(format!("SAT is not set against backtracking, as {reason}."));
    sentences
}

fn best_engines(analysis: &Analysis, contests: &[Contest]) -> String {
    let outcome = |contest: &Contest| match &contest.duel {
        Some(duel) if duel.is_decided() => format!("{} won on", analysis.name(duel.winner)),
        Some(_) => "no engine clearly won on".into(),
        None => "no two engines could take".into(),
    };
    let outcomes = grouped(
        contests
            .iter()
            .map(|contest| (outcome(contest), &contest.set.name)),
    );
    let clauses = outcomes
        .into_iter()
        .map(|(outcome, sets)| format!("{outcome} {}", list(sets)));
    Vec::from_iter(clauses).join("; ") + "."
}

fn most_finished(all: &Selection) -> String {
    let took_part =
        (0..all.analysis.engines().len()).filter(|&engine| all.times(engine).next().is_some());
    match took_part.rev().max_by_key(|&engine| all.finished(engine)) {
        Some(best) => {
            format!(
                "{} finished {} within {} each.",
                all.analysis.name(best),
                share(all, best),
                all.limits()
            )
        }
        None => "no engine could take the puzzles.".into(),
    }
}

fn on_one_set(duel: &Duel) -> Vec<String> {
    let set = &duel.set;
    let [winner, loser] = duel.rivals();
    let place = format!("{} ({})", set.name, plural(set.puzzles().count(), "puzzle"));
    if duel.neither_finishes_any() {
        let [name, other] = duel.names();
        let limits = set.limits();
        return vec![format!(
            "neither {winner} nor {loser} won on {place}: no run of {name} or {other} finished within {limits}."
        )];
    }
    let outcome = match duel.doubt() {
        Some(doubt) => format!("{winner} was ahead of {loser} on {place}, though {doubt}."),
        None => format!("{winner} beat {loser} on {place}."),
    };
    let reason = duel
        .cause()
        .map(|cause| format!("That is mainly {}.", because(cause, &winner, &loser)));
    [outcome, figures(duel)].into_iter().chain(reason).collect()
}

fn figures(duel: &Duel) -> String {
    let set = &duel.set;
    let [name, other] = duel.names();
    let lead = ratio(duel.lead.value);
    let interval = duel
        .lead
        .interval
        .map(|(low, high)| format!("95% interval {} to {}", ratio(low), ratio(high)));
    if set.both_finish(duel.winner, duel.loser) == set.rows.len() {
        let interval = interval
            .map(|interval| format!(" ({interval})"))
            .unwrap_or_default();
        let speed = format!("the engine {name} was {lead}× as fast as {other}{interval}");
        let wins = set.wins(duel.winner, duel.loser);
        return match set.rows.len() {
            1 => format!("There {speed}."),
            runs => format!("On average {speed}, and it was the faster in {wins} of {runs} runs."),
        };
    }
    let neither = set.neither_finishes(duel.winner, duel.loser);
    let mut remarks =
        vec!["the mean time, with an unfinished run counted as twice the limit".to_string()];
    remarks.extend((neither > 0).then(|| format!("leaving out {neither} that neither finished")));
    remarks.extend(interval);
    format!(
        "Within {} each, {name} finished {} and {other} finished {}. The lead is {lead}× in PAR-2 ({}).",
        set.limits(),
        share(set, duel.winner),
        set.finished(duel.loser),
        remarks.join("; ")
    )
}

fn because(cause: Cause, winner: &str, loser: &str) -> String {
    match cause {
        Cause::Search => format!("because {winner} searched more quickly"),
        Cause::Process => {
            format!(
                "because of the time that {loser} spent in an outside program, its start included"
            )
        }
        Cause::Loading => format!("because of the time that {loser} spent encoding and loading"),
        Cause::TimeOuts => format!("because {winner} had fewer time-outs"),
        Cause::Failures => {
            format!(
                "because {winner} had fewer runs that crashed, or were stuck, wrong or out of steps"
            )
        }
    }
}

fn on_several_sets(contests: &[Contest]) -> Vec<String> {
    /// The table has the rest.
    const MOST_COUNTED: usize = 2;
    let duels: Vec<&Duel> = contests.iter().filter_map(Contest::duel_of_sides).collect();
    let mut sentences = vec![tally(&duels, contests.len())];

    let has_unfinished = |duel: &&Duel| {
        duel.is_decided() && duel.set.both_finish(duel.winner, duel.loser) < duel.set.rows.len()
    };
    for duel in duels
        .iter()
        .copied()
        .filter(has_unfinished)
        .take(MOST_COUNTED)
    {
        let [winner, loser] = duel.rivals();
        let [won, lost] = duel.engines().map(|engine| duel.set.finished(engine));
        let place = &duel.set.name;
        sentences.push(format!("On {place}, {winner} finished {won} runs and {loser} {lost}; the lead counts an unfinished run as twice the limit."));
    }
    let decided = duels.iter().filter(|duel| duel.is_decided());
    let reasons = decided.filter_map(|duel| {
        let [winner, loser] = duel.rivals();
        Some((
            (winner, because(duel.cause()?, "it", &loser)),
            &duel.set.name,
        ))
    });
    for ((winner, reason), sets) in grouped(reasons) {
        sentences.push(format!("On {}, {winner} won mainly {reason}.", list(sets)));
    }
    sentences.extend(Approach::SIDES.map(|side| representatives(side, contests)));
    sentences
}

/// How many sets each side won.
fn tally(duels: &[&Duel], sets: usize) -> String {
    let mut clauses = Vec::new();
    for side in Approach::SIDES {
        let won: Vec<&Duel> = duels
            .iter()
            .copied()
            .filter(|duel| duel.sure_winner() == Some(side))
            .collect();
        let Some(range) = range_of_leads(&won) else {
            continue;
        };
        if won.len() == sets {
            let [winner, loser] = won[0].rivals();
            let all = if sets == 2 {
                "both".into()
            } else {
                format!("all {sets}")
            };
            return format!("{winner} beat {loser} on {all} sets, by {range}.");
        }
        clauses.push(format!("{side} won {} (by {range})", won.len()));
    }
    let open: Vec<&Duel> = duels
        .iter()
        .copied()
        .filter(|duel| !duel.is_decided())
        .collect();
    if !open.is_empty() {
        let are_small = open.iter().all(|duel| duel.set.is_too_small_to_judge());
        let outcome = if open.iter().all(|duel| duel.neither_finishes_any()) {
            "no run that either side finished"
        } else if are_small {
            "too few puzzles to name a winner"
        } else {
            "no clear winner"
        };
        clauses.push(format!("{} had {outcome}", open.len()));
    }
    if duels.len() < sets {
        clauses.push(format!(
            "{} could not be taken by both sides",
            sets - duels.len()
        ));
    }
    format!("of the {sets} sets, {}.", list(clauses))
}

fn range_of_leads(duels: &[&Duel]) -> Option<String> {
    let leads = || duels.iter().map(|duel| duel.lead.value);
    let least = ratio(leads().reduce(f64::min)?);
    let most = ratio(leads().reduce(f64::max)?);
    Some(if least == most {
        format!("{most}×")
    } else {
        format!("{least}× to {most}×")
    })
}

/// Which engine spoke for a side on which sets.
fn representatives(side: Approach, contests: &[Contest]) -> String {
    let analysis = contests[0].set.analysis;
    let best = grouped(
        contests
            .iter()
            .filter_map(|contest| Some((contest.best_of(side)?, &contest.set.name))),
    );
    // Without its quotes, the name `fast` would read as an adjective.
    let quoted = |engine| format!("\"{}\"", analysis.name(engine));
    let engines = match &best[..] {
        [(engine, _)] => quoted(*engine),
        _ => {
            let clauses = best
                .iter()
                .map(|(engine, sets)| format!("{} on {}", quoted(*engine), list(sets)));
            Vec::from_iter(clauses).join("; and ")
        }
    };
    let best = if analysis.engines_of(&[side]).len() > 1 {
        "best "
    } else {
        ""
    };
    format!("The {best}{side} engine was {engines}.")
}

fn outside_winners(analysis: &Analysis, contests: &[Contest]) -> Vec<String> {
    let winners = contests
        .iter()
        .filter_map(|contest| Some((contest.outside_winner()?, &contest.set.name)));
    let sentence = |(engine, sets)| {
        format!(
            "But {}, which is on neither side, was ahead of both on {}.",
            analysis.name(engine),
            list(sets)
        )
    };
    grouped(winners).into_iter().map(sentence).collect()
}
