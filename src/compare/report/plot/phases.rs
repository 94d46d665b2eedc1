//! Where SAT's time goes: a bar for each engine.

use maud::{Markup, html};

use super::drawing::{Drawing, Key, LINE_HEIGHT, LINE_LENGTH, WIDTH, round, text_block, wrapped};
use crate::base::wording::duration;
use crate::compare::Approach;
use crate::compare::report::phrases::percentages;
use crate::compare::report::selection::Selection;

/// Each phase's name and colour.
const PHASES: [(&str, &str); 3] = [
    ("encode and decode", "#e69f00"),
    ("load", "#56b4e9"),
    ("solve", "#4cc29a"),
];
const MARGIN: f64 = 10.0;

/// Returns `None` if no SAT engine finished a run.
pub fn phases(all: &Selection) -> Option<Drawing> {
    let mut bars = Vec::new();
    let mut top = 0.0;
    for engine in all.analysis.engines_of(&[Approach::Sat]) {
        let Some(times) = all.phases(engine) else {
            continue;
        };
        let total = duration(times.iter().sum());
        let mut label = format!("{}: {total}", all.analysis.name(engine));
        let unfinished = all.unfinished(engine);
        if unfinished > 0 {
            label += &format!(", without {unfinished} unfinished");
        }
        let label = wrapped(&label, LINE_LENGTH, 3);
        let y = top + LINE_HEIGHT * label.len() as f64 + 4.0;
        bars.push(text_block(&label, MARGIN, top + 14.0));
        bars.push(bar(times, y));
        top = y + 28.0;
    }
    if bars.is_empty() {
        return None;
    }
    let mut legend = Vec::new();
    // A formula needs no encoding.
    let first_phase = usize::from(all.analysis.is_of_formulas());
    for &(name, colour) in &PHASES[first_phase..] {
        let sample = html! { rect x="4" y="-6" width="20" height="12" fill=(colour) {} };
        legend.push(Key {
            sample,
            text: name.into(),
        });
    }
    Some(Drawing {
        title: "Where SAT's time goes: means of the finished runs".into(),
        height: top,
        body: html! { @for bar in &bars { (bar) } },
        legend,
    })
}

/// A bar across the drawing, divided in proportion to the three times.
fn bar(times: [f64; 3], y: f64) -> Markup {
    let width = WIDTH - 2.0 * MARGIN;
    let total: f64 = times.iter().sum();
    html! {
        @for (phase, percentage) in percentages(times).into_iter().enumerate() {
            @let (name, colour) = PHASES[phase];
            @let time_before = times[..phase].iter().sum::<f64>();
            @let x = MARGIN + width * time_before / total;
            @let length = width * times[phase] / total;
            rect x=(round(x)) y=(y) width=(round(length)) height="20" fill=(colour) {
                title { (name) " " (percentage) }
            }
            @if length > 20.0 {
                text x=(round(x + length / 2.0)) y=(y + 15.0) text-anchor="middle" fill="black" { (percentage) }
            }
        }
    }
}
