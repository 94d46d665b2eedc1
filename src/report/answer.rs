//! The sentence that a report opens with.

use super::analysis::{Analysis, Approach};
use super::duel::{Cause, Duel};
use super::selection::Selection;
use crate::wording::{plural, ratio};

pub fn answer(analysis: &Analysis) -> String {
    let scope = match analysis.header.shard.of {
        _ if !analysis.results.is_complete() => "so far in this unfinished run, ",
        2.. => "in this one shard, ",
        _ => "",
    };
    capitalized(&format!("{scope}{}", sentences(analysis)))
}

fn sentences(analysis: &Analysis) -> String {
    let all = Selection::all(analysis);
    let duel = Duel::on(&all);
    if let Some((duel, sides)) = duel.as_ref().and_then(|duel| Some((duel, duel.sides()?))) {
        return verdict(duel, sides.map(|side| side.to_string()), &all) + &set_by_set(analysis);
    }
    let lacking = [Approach::Sat, Approach::Backtracking].map(|approach| {
        analysis.engines_of(&[approach]).iter().all(|&engine| all.times(engine).next().is_none())
    });
    let reason = match lacking {
        [true, true] => "neither took part",
        [true, false] => "no SAT engine took part",
        [false, true] => "no backtracking engine took part",
        [false, false] => "no two of their engines took the same puzzles",
    };
    let rest = match &duel {
        Some(duel) => verdict(duel, duel.engines().map(|engine| analysis.name(engine).into()), &all),
        None => {
            let best =
                (0..analysis.engines().len()).rev().max_by_key(|&engine| all.finished(engine)).unwrap_or(0);
            format!("{} finished {} within {} each.", analysis.name(best), share(&all, best), all.limits())
        }
    };
    format!("SAT is not set against backtracking, as {reason}; {rest}")
}

/// The two strings are what to call the winner and the loser.
fn verdict(duel: &Duel, [winner, loser]: [String; 2], all: &Selection) -> String {
    let (set, [name, other]) = (&duel.set, duel.engines().map(|engine| duel.set.analysis.name(engine)));
    let (limit, puzzles) = (set.limits(), plural(set.puzzles().count(), "puzzle"));
    let puzzles =
        if set.rows.len() < all.rows.len() { format!("the {puzzles} that both took") } else { puzzles };
    if set.finished(duel.winner) + set.finished(duel.loser) == 0 {
        return format!(
            "neither {winner} nor {loser} won on {puzzles}: no run of {name} or {other} finished within {limit}."
        );
    }
    let doubt = match duel.lead.interval {
        _ if duel.rests_on().is_some() => Some("dropping one puzzle reverses that"),
        None => Some("so few prove little"),
        Some(_) => (!duel.is_sure()).then_some("that could be chance"),
    };
    let outcome = match doubt {
        Some(doubt) => format!("{winner} was ahead of {loser} on {puzzles}, though {doubt}"),
        None => format!("{winner} beat {loser} on {puzzles}"),
    };
    let [finished, theirs] = duel.engines().map(|engine| set.finished(engine));
    let (lead, mut remarks) = (ratio(duel.lead.value), Vec::new());
    let figures = if finished.min(theirs) == set.rows.len() {
        format!("{name} and {other} both finished every one, and {winner} was {lead}× as fast on average")
    } else {
        remarks.push("the mean time, with an unfinished run counted as twice the limit".to_string());
        let neither = set.neither_finishes(duel.winner, duel.loser);
        remarks.extend((neither > 0).then(|| format!("leaving out {neither} that neither finished")));
        let finished = share(set, duel.winner);
        format!(
            "{name} finished {finished} within {limit} each and {other} finished {theirs}, and {winner} led by {lead}× in PAR-2"
        )
    };
    remarks.extend(
        duel.lead.interval.map(|(low, high)| format!("95% interval {} to {}", ratio(low), ratio(high))),
    );
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) };
    let cause = duel.cause().map(|cause| match cause {
        Cause::Search => ", mainly because its search was quicker".into(),
        Cause::Loading => format!(", mainly because of the time that {loser} spent encoding and loading"),
        Cause::TimeOuts => ", mainly because it had fewer time-outs".into(),
        Cause::Failures => ", mainly because fewer of its runs were stuck, wrong or out of steps".into(),
    });
    format!("{outcome}: {figures}{remarks}{}.", cause.unwrap_or_default())
}

/// A mean over several sets is mostly that of the slowest, and leaves out the engines that suit only some.
fn set_by_set(analysis: &Analysis) -> String {
    let sets = Selection::sets(analysis);
    let duels = Vec::from_iter(sets.iter().filter_map(Duel::on).filter(|duel| duel.sides().is_some()));
    let wins = [Approach::Backtracking, Approach::Sat].into_iter().filter_map(|side| {
        let leads = duels.iter().filter(|duel| duel.sure_winner() == Some(side)).map(|duel| duel.lead.value);
        let (least, most) = (leads.clone().reduce(f64::min)?, leads.clone().reduce(f64::max)?);
        let range = if least < most { format!("{}× to ", ratio(least)) } else { String::new() };
        Some(format!("{side} won {} (by {range}{}×)", leads.count(), ratio(most)))
    });
    let open = duels.iter().filter(|duel| duel.sure_winner().is_none()).count();
    let parts = Vec::from_iter(wins.chain((open > 0).then(|| format!("{open} had no clear winner"))));
    match duels.len() {
        ..2 => String::new(),
        count => {
            format!(" Of the {count} sets, with each side's best engine for each, {}.", parts.join(", and "))
        }
    }
}

/// "18 of 20", or "95 of 100 runs" where a puzzle has several.
pub fn share(set: &Selection, engine: usize) -> String {
    let unit = if set.rows.len() > set.puzzles().count() { " runs" } else { "" };
    format!("{} of {}{unit}", set.finished(engine), set.rows.len())
}

fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
