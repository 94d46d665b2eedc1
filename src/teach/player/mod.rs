//! Traces as `browser/board-panel.js` takes them, and a page that plays them side by side.
//! `formula.rs` does the same for the trace of a formula.

pub mod formula;
mod page;

use serde::Serialize;
use serde_json::json;

use self::page::page;
use crate::formats::draw::{Board, Picture};
use crate::puzzle::{Digit, Puzzle};
use crate::solve::engines::Traceable;
use crate::teach::trace::graph::ImplicationGraph;
use crate::teach::trace::{Frame, Move, Trace};

/// One offline HTML page that plays traces of a puzzle side by side. It calls the puzzle `name`.
///
/// ```
/// use sudolab::trace::Tracer;
///
/// let puzzle = sudolab::sets::puzzle("small-stuck")?;
/// let naive = Tracer::new(&puzzle, "naive".parse()?)?.run()?;
/// let mrv = Tracer::new(&puzzle, "mrv".parse()?)?.run()?;
/// let page = sudolab::report::player(&puzzle, "a 6×6", &[naive, mrv]);
/// assert!(page.contains("guess r1c1 = 1"));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn player(puzzle: &Puzzle, name: &str, traces: &[Trace]) -> String {
    let recording = json!(Recording::new(puzzle, traces));
    page(
        "A search, step by step",
        name,
        &recording,
        &[include_str!("page.js")],
        "",
    )
}

/// All that the player needs: the board, and the steps of each search on it.
#[derive(Serialize)]
pub struct Recording {
    picture: Picture,
    searches: Vec<Search>,
}

#[derive(Serialize)]
struct Search {
    engine: String,
    /// What to look for in its steps.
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
    /// Each literal of the clause: a cell, a digit, and whether the cell is to have that digit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    literals: Vec<(usize, Digit, bool)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Box<ImplicationGraph>>,
}

impl Recording {
    pub fn new(puzzle: &Puzzle, traces: &[Trace]) -> Self {
        let side = puzzle.rules().side();
        Self {
            picture: Board::new(puzzle).picture(),
            searches: traces
                .iter()
                .map(|trace| Search::new(trace, side))
                .collect(),
        }
    }
}

impl Search {
    fn new(trace: &Trace, side: usize) -> Self {
        let steps = trace.frames.iter().map(|frame| Step::new(frame, side));
        Self {
            engine: trace.engine.to_string(),
            about: about(trace),
            steps: steps.collect(),
        }
    }
}

impl Step {
    fn new(frame: &Frame, side: usize) -> Self {
        let mut changes = Vec::new();
        for state in &frame.changes {
            let digit = state.digit.map_or(0, Digit::get);
            changes.push((state.cell.index(side), digit, state.candidates().collect()));
        }
        let mut literals = Vec::new();
        for &(cell, digit, is_positive) in &frame.literals {
            literals.push((cell.index(side), digit, is_positive));
        }
        Self {
            kind: frame.kind,
            text: frame.text.clone(),
            clause: frame.clause.clone(),
            subjects: frame.subjects.iter().map(|cell| cell.index(side)).collect(),
            changes,
            literals,
            graph: frame.graph.clone(),
        }
    }
}

/// What to look for in an engine's steps.
fn about(trace: &Trace) -> &'static str {
    let has_learned = || trace.frames.iter().any(|frame| frame.kind == Move::Learned);
    match trace.engine.descriptor.trace {
        Traceable::EveryStep(about) => about,
        Traceable::LearnedClauses if has_learned() => {
            "varisat tells only the clause that it learns at each conflict, so the grid hardly \
             changes. At least one of the marks must hold. To see the guesses behind such \
             clauses, trace cdcl."
        }
        Traceable::LearnedClauses => {
            "varisat tells only the clauses that it learns from conflicts, and here it learns \
             none. To see each propagation and guess, trace cdcl."
        }
        Traceable::No => "",
    }
}
