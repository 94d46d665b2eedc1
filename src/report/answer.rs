//! The sentence that a report opens with.

use super::analysis::{Analysis, Approach};
use super::duel::{Cause, Duel};
use super::selection::Selection;
use crate::wording::{duration, plural, ratio};

pub fn answer(analysis: &Analysis) -> String {
    let all = Selection::all(analysis);
    let duel = Duel::on(&all);
    if let Some((duel, sides)) = duel.as_ref().and_then(|duel| Some((duel, duel.sides()?))) {
        return capitalized(&verdict(duel, sides.map(|side| side.to_string()), &all));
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
            format!(
                "{} finished {} within {} each.",
                analysis.name(best),
                share(&all, best),
                duration(all.limit)
            )
        }
    };
    format!("This run does not set SAT against backtracking, as {reason}; {rest}")
}

/// The two strings are what to call the winner and the loser.
fn verdict(duel: &Duel, [winner, loser]: [String; 2], all: &Selection) -> String {
    let (set, [name, other]) = (&duel.set, duel.engines().map(|engine| duel.set.analysis.name(engine)));
    let (limit, puzzles) = (duration(set.limit), plural(set.puzzles().count(), "puzzle"));
    let puzzles =
        if set.rows.len() < all.rows.len() { format!("the {puzzles} that both could take") } else { puzzles };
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
    let interval =
        duel.lead.interval.map(|(low, high)| format!("; 95% interval {} to {}", ratio(low), ratio(high)));
    let cause = match duel.cause() {
        Cause::Search => "its search was quicker".into(),
        Cause::Loading => format!("of the time that {loser} spent encoding and loading"),
        Cause::TimeOuts => "it had fewer time-outs".into(),
        Cause::Failures => "fewer of its runs were stuck, wrong or out of steps".to_string(),
    };
    format!(
        "{outcome}: {name} finished {} within {limit} each and {other} finished {}, and {winner} was {}× as fast by mean time (PAR-2{}), mainly because {cause}.",
        share(set, duel.winner),
        set.finished(duel.loser),
        ratio(duel.lead.value),
        interval.unwrap_or_default(),
    )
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
