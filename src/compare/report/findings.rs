//! What the records show, in a few computed sentences.

use super::analysis::Analysis;
use super::contest::Contest;
use super::duel::Duel;
use super::phrases::share;
use super::runs::Measure;
use super::selection::{Selection, percentages};
use super::warnings::{unsupported, warnings};
use crate::base::wording::duration;
use crate::compare::Approach;

pub fn findings(analysis: &Analysis) -> Vec<String> {
    let all = Selection::all(analysis);
    let engines = Vec::from_iter(0..analysis.engines().len());
    let duels: Vec<Duel> = Contest::each(analysis)
        .into_iter()
        .filter_map(|contest| contest.duel)
        .collect();
    let sweeps = Selection::sweeps(analysis);

    let mut found = warnings(analysis);
    found.extend(duels.iter().map(head_to_head));
    found.extend(engines.iter().filter_map(|&engine| alone(&all, engine)));
    found.extend(duels.iter().filter_map(cost_of_loading));
    found.extend(sweeps.iter().filter_map(peak));
    found.extend(by_size(&sweeps));
    found.extend(unsupported(analysis, &engines));
    found
}

fn head_to_head(duel: &Duel) -> String {
    let &Duel {
        ref set,
        winner,
        loser,
        lead,
    } = duel;
    let [name, other] = duel.names();
    if duel.neither_finishes_any() {
        return format!(
            "On {}, neither {name} nor {other} finishes a puzzle.",
            set.name
        );
    }
    let mut text = format!(
        "On {}, {name} finishes {} and {other} {}. The first leads by {} in PAR-2{}",
        set.name,
        share(set, winner),
        set.finished(loser),
        lead.times(),
        if duel.is_sure() {
            ""
        } else {
            ", which could be chance"
        }
    );
    if let Some(sooner) = set.sooner(&duel.engines()) {
        text.extend(sooner.lead(winner, loser).map(|lead| {
            format!(
                "; by {} at a limit of {}",
                lead.times(),
                duration(sooner.limit)
            )
        }));
    }
    let both = set.both_finish(winner, loser);
    text.extend(set.speed_up(winner, loser).map(|speed_up| {
        format!(
            "; and is typically {} as fast on the {both} that both finish",
            speed_up.times()
        )
    }));
    text.push('.');
    text.extend(duel.rests_on().map(|row| {
        format!(
            " Dropping {} reverses the order.",
            set.analysis.puzzle_name(row)
        )
    }));
    if let seeds @ [_, ..] = &set.by_seed()[..]
        && duel
            .engines()
            .into_iter()
            .any(|engine| set.varies_with_seed(engine))
    {
        let won = seeds
            .iter()
            .filter(|seed| seed.par2(winner) < seed.par2(loser))
            .count();
        text += &format!(" It is ahead under {won} of {} seeds.", seeds.len());
    }
    text
}

fn alone(all: &Selection, engine: usize) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let names = Vec::from_iter(
        all.alone(engine)
            .take(MOST_NAMED)
            .map(|row| all.analysis.row_name(row)),
    );
    let count = all.alone(engine).count();
    let more = if count > MOST_NAMED {
        format!("; and {} more", count - MOST_NAMED)
    } else {
        String::new()
    };
    (count > 0).then(|| {
        format!(
            "{} alone finishes {count}: {}{more}.",
            all.analysis.name(engine),
            names.join("; ")
        )
    })
}

/// Where the clock starts often decides who wins, so this says by how much.
fn cost_of_loading(duel: &Duel) -> Option<String> {
    let (analysis, sat_won) = (duel.set.analysis, duel.sides()?[0] == Approach::Sat);
    let (sat, rival) = if sat_won {
        (duel.winner, duel.loser)
    } else {
        (duel.loser, duel.winner)
    };
    let [encode, load, solve] = percentages(duel.set.phases(sat)?);
    let value = |row, measure| analysis.run(row, sat)?.value(measure);
    // An empty formula is solved in no time, and that is no credit to the solver.
    let open = duel.set.only(|row| value(row, Measure::Settled).is_none());
    let by_solving = open.rows.iter().filter(|&&row| {
        value(row, Measure::Solve).is_some_and(|time| Some(time) < open.time(row, rival))
    });
    let by_solving = match duel.set.rows.len() - open.rows.len() {
        0 => format!("By solving time alone it would on {}", by_solving.count()),
        _ if open.rows.is_empty() => "Reduction had emptied every formula".into(),
        settled => format!(
            "Leaving out {settled} whose formulas reduction had emptied, it does on {} of {}, and by solving time alone it would on {}",
            open.wins(sat, rival),
            open.rows.len(),
            by_solving.count()
        ),
    };
    Some(format!(
        "On {}, {} spends {encode} of its time encoding, {load} loading and {solve} solving, and beats {} on {} of {}. {by_solving}.",
        duel.set.name,
        analysis.name(sat),
        analysis.name(rival),
        duel.set.wins(sat, rival),
        duel.set.rows.len(),
    ))
}

fn peak(sweep: &Selection) -> Option<String> {
    [Approach::Sat, Approach::Backtracking]
        .into_iter()
        .find_map(|approach| {
            peak_for(
                sweep,
                sweep.best_of(&sweep.analysis.engines_of(&[approach]))?,
            )
        })
}

fn peak_for(sweep: &Selection, engine: usize) -> Option<String> {
    let costs: Vec<(f64, f64)> = sweep
        .by_fill()
        .iter()
        .filter_map(|(fill, rows)| Some((*fill, rows.par2(engine)?)))
        .collect();
    let (first, last, &(fill, cost)) = (
        costs.first()?,
        costs.last()?,
        costs.iter().max_by(|a, b| a.1.total_cmp(&b.1))?,
    );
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

fn by_size(sweeps: &[Selection]) -> Option<String> {
    let duels = Vec::from_iter(
        sweeps
            .iter()
            .filter_map(Duel::on)
            .filter(|duel| duel.sides().is_some()),
    );
    let outcomes = [Some(Approach::Backtracking), Some(Approach::Sat), None]
        .into_iter()
        .filter_map(|winner| {
            let sides = Vec::from_iter(
                duels
                    .iter()
                    .filter(|duel| duel.sure_winner() == winner)
                    .map(|duel| duel.set.side().to_string()),
            );
            let who = winner.map_or("neither clearly".into(), |winner| winner.to_string());
            (!sides.is_empty()).then(|| format!("{who} wins at side {}", sides.join(", ")))
        });
    (duels.len() > 1).then(|| {
        format!(
            "By PAR-2 over all fills, {}.",
            Vec::from_iter(outcomes).join("; ")
        )
    })
}
