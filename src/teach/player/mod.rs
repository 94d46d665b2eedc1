//! Traces as `browser/player.js` takes them, and a page that plays them side by side.

use maud::{PreEscaped, html};
use serde::Serialize;
use serde_json::json;

use crate::backtrack::Direct;
use crate::formats::browser;
use crate::formats::draw::{Board, Picture};
use crate::formats::html::{data, shell};
use crate::puzzle::{Digit, Puzzle};
use crate::sat::Backend;
use crate::solve::Kind;
use crate::teach::trace::graph::ImplicationGraph;
use crate::teach::trace::{CellState, Frame, Move, Trace};

/// One offline HTML page that plays traces of a puzzle side by side. It calls the puzzle `name`.
///
/// ```
/// use sudolab::trace::Tracer;
///
/// let puzzle = sudolab::sets::puzzle("small-stuck")?;
/// let traces = [Tracer::new(&puzzle, "naive".parse()?)?.run()?, Tracer::new(&puzzle, "mrv".parse()?)?.run()?];
/// assert!(sudolab::report::player(&puzzle, "a 6×6", &traces).contains("guess r1c1 = 1"));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn player(puzzle: &Puzzle, name: &str, traces: &[Trace]) -> String {
    let body = html! {
        p.note { (name) }
        main {}
        noscript { "This page needs JavaScript to play." }
        (data(&json!(Recording::new(puzzle, traces))))
        script { (PreEscaped(browser::script(&[include_str!("page.js")]))) }
    };
    shell(
        "A search, step by step",
        &[browser::STYLE, include_str!("page.css")].concat(),
        &body,
    )
}

#[derive(Serialize)]
pub struct Recording {
    picture: Picture,
    searches: Vec<Search>,
}

#[derive(Serialize)]
struct Search {
    engine: String,
    about: &'static str,
    steps: Vec<Step>,
}

/// A frame, with each cell as its position in reading order.
#[derive(Serialize)]
struct Step {
    kind: Move,
    text: String,
    clause: Option<String>,
    subjects: Vec<usize>,
    /// Each cell with its digit, or 0, and its candidates.
    changes: Vec<(usize, u8, Vec<Digit>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    literals: Vec<(usize, Digit, bool)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Box<ImplicationGraph>>,
}

impl Recording {
    pub fn new(puzzle: &Puzzle, traces: &[Trace]) -> Self {
        let side = puzzle.rules().side();
        let change = |state: &CellState| {
            (
                state.cell.index(side),
                state.digit.map_or(0, Digit::get),
                state.candidates().collect(),
            )
        };
        let step = |frame: &Frame| Step {
            kind: frame.kind,
            text: frame.text.clone(),
            clause: frame.clause.clone(),
            subjects: frame.subjects.iter().map(|cell| cell.index(side)).collect(),
            changes: frame.changes.iter().map(change).collect(),
            literals: frame
                .literals
                .iter()
                .map(|&(cell, digit, has)| (cell.index(side), digit, has))
                .collect(),
            graph: frame.graph.clone(),
        };
        let search = |trace: &Trace| Search {
            engine: trace.engine.to_string(),
            about: about(trace),
            steps: trace.frames.iter().map(step).collect(),
        };
        Self {
            picture: Board::new(puzzle).picture(),
            searches: traces.iter().map(search).collect(),
        }
    }
}

/// What to look for in an engine's steps.
fn about(trace: &Trace) -> &'static str {
    match &trace.engine.0 {
        Kind::Direct(Direct::Singles(_)) => "It fills forced cells, and never guesses.",
        Kind::Direct(Direct::Naive) => "It tries each digit in the next blank, row by row.",
        Kind::Direct(Direct::Mrv(_)) => {
            "It fills forced cells, then guesses where there are fewest candidates."
        }
        Kind::Direct(Direct::Local(_)) => {
            "It places digits, and takes out those that they clash with."
        }
        Kind::Direct(_) | Kind::Auto => "It strikes out what the rules forbid, then guesses.",
        Kind::Sat(options) => match options.backend {
            Backend::Dpll => {
                "It sets the last open literal of any clause, guesses, and takes back its last guess."
            }
            Backend::Cdcl(_) => {
                "It propagates and guesses. At a conflict it learns a clause, and jumps back."
            }
            _ if trace.frames.iter().any(|frame| frame.kind == Move::Learned) => {
                "varisat tells only the clause that it learns at each conflict, so the grid hardly changes. \
                 At least one of the marks must hold. To see the guesses behind such clauses, trace cdcl."
            }
            _ => {
                "varisat tells only the clauses that it learns from conflicts, and here it learns none. \
                 To see each propagation and guess, trace cdcl."
            }
        },
    }
}
