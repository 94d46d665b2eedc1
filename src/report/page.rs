//! `report.html`: one file that needs nothing else. maud escapes every value put into it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::analysis::{Analysis, Row};
use super::findings::{MOST_SETS, findings};
use super::plots::{Plot, Plots};
use super::tables::{self, Table};
use crate::compare::Record;
use crate::draw::Board;
use crate::wording::duration;

const PICK_SCATTER: &str = "
const [vertical, horizontal] = document.querySelectorAll('#pair select');
function show() {
  for (const plot of document.querySelectorAll('[data-pair]'))
    plot.hidden = plot.dataset.pair !== `${vertical.value} ${horizontal.value}`;
}
vertical.onchange = horizontal.onchange = show;
show();";

/// A page that may load nothing from anywhere.
pub fn shell(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

pub fn page(analysis: &Analysis, plots: &Plots) -> String {
    let (all, sets) = (analysis.all(), analysis.sets());
    let body = html! {
        h2 { "Findings" }
        ul { @for finding in findings(analysis) { li { (finding) } } }
        h2 { "Times" }
        (table(&tables::times(&all)))
        p.note {
            "PAR-2 is the mean time, with a run that did not finish counted as twice the limit. A speed-up is the geometric "
            "mean, over the puzzles, of the ratio of those times; its interval is from a bootstrap over the puzzles. The "
            "findings set the SAT engine and the direct engine with the lowest PAR-2 against each other."
        }
        (figure(&plots.cactus, "Lower and further right is better. A line that ends early has run out of time."))
        @if (2..=MOST_SETS).contains(&sets.len()) {
            @for set in &sets { h3 { (set.name) } (table(&tables::times(set))) }
        }
        @if !plots.scatters.is_empty() { h2 { "Puzzle by puzzle" } (scatters(analysis, plots)) }
        @if let Some(phases) = &plots.phases {
            h2 { "Phases and formula sizes" }
            (figure(phases, "Loading includes freeing the solver."))
            (table(&tables::formulas(&all)))
        }
        h2 { "Work" }
        (table(&tables::counters(&all)))
        p.note { "Nodes are digits placed, guesses are choices that left an alternative, and conflicts are falsified clauses. A dash is a counter that the engine lacks." }
        (table(&tables::luck(&all)))
        @if !plots.sweeps.is_empty() {
            h2 { "Sweeps" }
            @for sweep in &plots.sweeps { (figure(sweep, "Above the time limit, most runs did not finish.")) }
        }
        h2 { "The hardest puzzles" }
        div.grids { @for row in hardest(analysis) { (puzzle(analysis, row)) } }
        h2 { "How this was run" }
        (method(analysis))
    };
    shell("Sudoku solvers compared", "", &body)
}

fn table(table: &Table) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            div.scroll { table {
                caption { (table.caption) }
                thead { tr { @for heading in &table.header { th scope="col" { (heading) } } } }
                tbody { @for row in &table.rows { tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
            } }
        }
    }
}

fn figure(plot: &Plot, caption: &str) -> Markup {
    html! { figure { (PreEscaped(&plot.svg)) figcaption { (caption) " Saved as " code { (plot.file_name) } "." } } }
}

/// Without scripts, every pair is shown.
fn scatters(analysis: &Analysis, plots: &Plots) -> Markup {
    let choice = |label: &str, mut engines: Vec<usize>| {
        engines.sort_unstable();
        engines.dedup();
        let best = analysis.all().best_of(&engines);
        html! { label { (label) " " select { @for engine in engines { option value=(engine) selected[Some(engine) == best] { (analysis.engines()[engine]) } } } " " } }
    };
    html! {
        p #pair {
            (choice("Show", plots.scatters.iter().map(|scatter| scatter.vertical).collect()))
            (choice("against", plots.scatters.iter().map(|scatter| scatter.horizontal).collect()))
        }
        @for scatter in &plots.scatters {
            div data-pair=(format!("{} {}", scatter.vertical, scatter.horizontal)) {
                (figure(&scatter.plot, "A run that did not finish lies on the time limit."))
            }
        }
        script { (PreEscaped(PICK_SCATTER)) }
    }
}

/// By the geometric mean of the engines' costs, so that no one engine decides.
fn hardest(analysis: &Analysis) -> Vec<Row> {
    const SHOWN: usize = 4;
    let hardness = |row| {
        super::statistics::mean(
            (0..analysis.engines().len()).filter_map(|engine| analysis.cost(row, engine)).map(f64::ln),
        )
    };
    let mut hardest: Vec<(f64, Row)> = Vec::new();
    for row in analysis.rows().filter(|&row| analysis.instance(row).shuffle == 0) {
        if let Some(hardness) = hardness(row) {
            hardest.insert(hardest.partition_point(|&(other, _)| other >= hardness), (hardness, row));
            hardest.truncate(SHOWN);
        }
    }
    hardest.into_iter().map(|(_, row)| row).collect()
}

fn puzzle(analysis: &Analysis, row: Row) -> Markup {
    const LARGEST_DRAWN: usize = 49;
    let records: Vec<Record> =
        (0..analysis.engines().len()).filter_map(|engine| analysis.record(row, engine)).collect();
    let puzzle =
        records.iter().find_map(Record::to_puzzle).filter(|puzzle| puzzle.rules().side() <= LARGEST_DRAWN);
    html! {
        figure {
            @if let Some(puzzle) = &puzzle { (Board::new(puzzle).svg(puzzle.givens())) } @else { p.note { "Too large to draw." } }
            figcaption {
                strong { (records[0].puzzle) }
                @for record in &records {
                    br; (record.engine) ": " (record.seconds.filter(|_| record.status.is_finished()).map_or(record.status.to_string(), duration))
                }
            }
        }
    }
}

fn method(analysis: &Analysis) -> Markup {
    let (header, options) = (analysis.header, &analysis.header.options);
    let repeats =
        options.repeats.map_or("three timed runs, or one if it takes 20 ms or more".into(), |repeats| {
            format!("{repeats} timed runs")
        });
    html! {
        dl {
            dt { "Command" } dd { code { (header.command) } }
            dt { "Machine" } dd { (header.machine) } @for machine in &header.other_machines { dd { (machine) } }
            dt { "Versions" } dd { "sudolab " (header.version) ", with varisat 0.2.2" }
            dt { "Started" } dd { (header.started) }
            dt { "Seed" } dd { (options.seed) }
            dt { "Inputs" } dd { (header.inputs.puzzles) " puzzles, fingerprint " code { (header.inputs.fingerprint) } }
            dt { "Method" } dd {
                "One puzzle at a time, on one thread. A time is the median of " (repeats) ". The engines take turns, after a "
                "warm-up run that also collects the counters. Every solution is checked, off the clock."
            }
        }
    }
}
