//! A page that plays traces side by side.

use maud::{PreEscaped, html};
use serde_json::{Value, json};

use super::shell::{data, shell};
use crate::draw::Board;
use crate::puzzle::{Digit, Puzzle};
use crate::teach::trace::{Frame, Trace};

/// One offline HTML page that plays traces of a puzzle side by side. It calls the puzzle `name`.
///
/// ```
/// use sudolab::trace::Tracer;
///
/// let puzzle = sudolab::sets::puzzle("small-stuck")?;
/// let traces = [Tracer::new(&puzzle, "naive".parse()?)?.run()?, Tracer::new(&puzzle, "mrv".parse()?)?.run()?];
/// assert!(sudolab::report::player(&puzzle, "a 6×6", &traces).contains("<h2>mrv</h2>"));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn player(puzzle: &Puzzle, name: &str, traces: &[Trace]) -> String {
    let (side, board) = (puzzle.rules().side(), Board::new(puzzle));
    let frame = |frame: &Frame| {
        let changes = frame.changes.iter().map(|change| {
            json!([
                change.cell.index(side),
                change.digit.map_or(0, Digit::get),
                Vec::from_iter(change.candidates().map(Digit::get))
            ])
        });
        let subjects = Vec::from_iter(frame.subjects.iter().map(|cell| cell.index(side)));
        json!({ "kind": frame.kind, "text": frame.text, "clause": frame.clause, "subjects": subjects, "changes": Value::from_iter(changes) })
    };
    let frames =
        Value::from_iter(traces.iter().map(|trace| Value::from_iter(trace.frames.iter().map(frame))));
    let contents = json!({ "side": side, "lettering": board.lettering(), "givens": puzzle.givens().values(), "traces": frames });
    let body = html! {
        p.note {
            (name) ". "
            "Givens are black, guesses underlined, and candidates small. Keys: ← → step, space plays, Home and End jump."
        }
        div.controls {
            button #back aria-label="Step back" { "←" }
            button #play { "Play" }
            button #forward aria-label="Step forward" { "→" }
            select #speed aria-label="Speed" { @for speed in [2, 10, 60] { option value=(speed) selected[speed == 10] { (speed) " steps/s" } } }
            input #scrubber type="range" min="0" value="0" aria-label="Step";
            output #position {}
        }
        div.players {
            @for trace in traces {
                section {
                    h2 { (trace.engine) }
                    div.board { (board.live_svg()) }
                    p.said { span.text {} code.clause {} }
                    p.counters.note {}
                    p.note { "In the end: " (trace.conclusion.text) "." }
                }
            }
        }
        noscript { "This page needs JavaScript to play." }
        (data(&contents))
        script { (PreEscaped(include_str!("player.js"))) }
    };
    shell("A search, step by step", include_str!("player.css"), &body)
}
