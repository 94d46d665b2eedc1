//! Where SAT's time goes: a bar for each engine.

use maud::html;

use super::drawing::{Drawing, Key, LINE_HEIGHT, LINE_LENGTH, WIDTH, round, text_block, wrapped};
use crate::base::wording::duration;
use crate::compare::Approach;
use crate::compare::report::selection::{Selection, percentages};

const PHASES: [(&str, &str); 3] = [
    ("encode and decode", "#e69f00"),
    ("load", "#56b4e9"),
    ("solve", "#4cc29a"),
];
const MARGIN: f64 = 10.0;

pub fn phases(all: &Selection) -> Option<Drawing> {
    let (mut bars, mut top, width) = (Vec::new(), 0.0, WIDTH - 2.0 * MARGIN);
    for engine in all.analysis.engines_of(&[Approach::Sat]) {
        let Some(times) = all.phases(engine) else {
            continue;
        };
        let (total, unfinished) = (times.iter().sum::<f64>(), all.unfinished(engine));
        let left_out = if unfinished > 0 {
            format!(", without {unfinished} unfinished")
        } else {
            String::new()
        };
        let name = wrapped(
            &format!(
                "{}: {}{left_out}",
                all.analysis.name(engine),
                duration(total)
            ),
            LINE_LENGTH,
            3,
        );
        let y = top + LINE_HEIGHT * name.len() as f64 + 4.0;
        bars.push(html! {
            (text_block(&name, MARGIN, top + 14.0))
            @for (part, percentage) in percentages(times).into_iter().enumerate() {
                @let (x, length) = (MARGIN + width * times[..part].iter().sum::<f64>() / total, width * times[part] / total);
                rect x=(round(x)) y=(y) width=(round(length)) height="20" fill=(PHASES[part].1) { title { (PHASES[part].0) " " (percentage) } }
                @if length > 20.0 {
                    text x=(round(x + length / 2.0)) y=(y + 15.0) text-anchor="middle" fill="black" { (percentage) }
                }
            }
        });
        top = y + 28.0;
    }
    let key = |(name, colour): (&str, &str)| Key {
        sample: html! { rect x="4" y="-6" width="20" height="12" fill=(colour) {} },
        text: name.into(),
    };
    (!bars.is_empty()).then(|| Drawing {
        title: "Where SAT's time goes: means of the finished runs".into(),
        height: top,
        body: html! { @for bar in &bars { (bar) } },
        legend: PHASES.map(key).into(),
    })
}
