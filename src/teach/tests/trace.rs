//! A trace must show what the engine really did, and stop when it is asked to.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use proptest::sample::select;

use crate::base::search::{Budget, GaveUp};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::{Outcome, Solver, sets};
use crate::teach::trace::graph::{ImplicationGraph, Role};
use crate::teach::trace::{Ending, Frame, Move, Tracer};
use crate::testing::{modern_puzzles, seeded};

fn tracer(puzzle: &Puzzle, engine: &str) -> Tracer {
    Tracer::new(puzzle, engine.parse().unwrap()).unwrap()
}

fn check_changes_add_up(puzzle: &Puzzle, engine: &str) {
    let trace = tracer(puzzle, engine).limit(100_000).run().unwrap();
    // The last frame shows the solution in any case, so it is left out.
    let (_, steps) = trace.frames.split_last().unwrap();
    let mut grid = Grid::blank(puzzle.rules().shape());
    for change in steps.iter().flat_map(|frame| &frame.changes) {
        grid.set(change.cell, change.digit);
    }
    match Solver::new(engine.parse().unwrap()).solve(puzzle).unwrap() {
        Outcome::Solved(solution) => {
            assert_eq!(trace.conclusion.ending, Ending::Solved);
            assert_eq!(grid, solution);
        }
        _ => assert_eq!(trace.conclusion.ending, Ending::Unsolvable),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_traces_changes_add_up_to_what_the_engine_finds(
        puzzle in modern_puzzles(),
        engine in select(vec!["mrv", "mrv:hidden=false", "sat:backend=dpll", "lcg"]),
    ) {
        check_changes_add_up(&puzzle, engine);
    }
}

#[test]
fn lcg_shows_each_conflict_with_its_clause_and_its_jump() {
    let puzzle = &sets::puzzle("inkala-2012").unwrap();
    check_changes_add_up(puzzle, "lcg");
    let frames = tracer(puzzle, "lcg").run().unwrap().frames;
    let after_conflicts = frames
        .windows(4)
        .filter(|window| window[0].kind == Move::DeadEnd);
    let mut conflicts = 0;
    for window in after_conflicts {
        assert_eq!(
            [window[1].kind, window[2].kind],
            [Move::Learned, Move::Undo]
        );
        assert!(
            window[3].text.contains("by a learned clause"),
            "{}",
            window[3].text
        );
        assert!(window[3].depth < window[0].depth);
        conflicts += 1;
    }
    assert!(conflicts > 5);
}

#[test]
fn lcg_names_the_rule_that_cannot_be_kept() {
    for (rule, expected) in [
        (
            r#"cages = [{ sum = 2, cells = "r1c1 r1c2" }]"#,
            "the cage of sum 2 at r1c1 cannot be kept",
        ),
        (
            r#"constraints = [{ kind = "linear", sum = 30, cells = "r1c1 r2c3 r3c2" }]"#,
            "cannot be kept",
        ),
        (
            r#"constraints = [{ kind = "pencil-marks", digits = [1, 2, 3], cells = "r1c1-r1c4" }]"#,
            "4 has no place in row 1",
        ),
    ] {
        let puzzle: Puzzle = format!("givens = \"{}\"\n{rule}", ".".repeat(16))
            .parse()
            .unwrap();
        let trace = tracer(&puzzle, "lcg").run().unwrap().to_string();
        assert!(trace.contains(expected), "{trace}");
    }
}

/// The learned clause has a literal for the UIP, and one for each blamed node. Those nodes are the
/// only ones without causes.
fn check_cut(graph: &ImplicationGraph, frame: &Frame) {
    let count = |role| graph.nodes.iter().filter(|node| node.role == role).count();
    let words = frame.clause.as_ref().unwrap().split(' ');
    let clause_length = words.filter(|&word| word != "0").count();
    assert_eq!(count(Role::Uip), 1, "{}", frame.text);
    assert_eq!(1 + count(Role::Blamed), clause_length, "{}", frame.text);
    for (position, node) in graph.nodes.iter().enumerate() {
        let is_in_the_clause = matches!(node.role, Role::Uip | Role::Blamed);
        assert_eq!(node.causes.is_empty(), is_in_the_clause);
        assert!(node.causes.iter().all(|&cause| cause < position));
    }
}

#[test]
fn the_cut_of_an_implication_graph_is_the_learned_clause() {
    let mut graphs = 0;
    for engine in [
        "cdcl",
        "cdcl:encoding=minimal",
        "cdcl:amo=sequential",
        "cdcl:amo=native,reduce=singles",
    ] {
        for set in ["hard", "modern"] {
            let puzzle = &sets::puzzles(set).unwrap()[0];
            let trace = tracer(puzzle, engine).limit(3000).run().unwrap();
            for frame in &trace.frames {
                if let Some(graph) = &frame.graph {
                    check_cut(graph, frame);
                    graphs += 1;
                }
            }
        }
    }
    assert!(graphs > 20);
}

#[test]
fn dpll_shows_no_candidate_beside_the_digit_that_strikes_it() {
    let puzzle = sets::puzzle("wikipedia").unwrap();
    let mut shown = HashMap::new();
    for frame in tracer(&puzzle, "dpll").run().unwrap().frames {
        shown.extend(frame.changes.iter().map(|&state| (state.cell, state)));
        for state in shown.values() {
            for peer in puzzle.rules().peers(state.cell) {
                let mut candidates = shown[&peer].candidates();
                let is_struck = candidates.all(|digit| Some(digit) != state.digit);
                assert!(is_struck, "{}", frame.text);
            }
        }
    }
}

/// Returns tracers whose searches would go on for far longer than a test.
fn endless_tracers() -> [Tracer; 3] {
    let puzzle = sets::puzzle("norvig-impossible").unwrap();
    ["naive", "mrv", "sat:encoding=minimal,backend=dpll"].map(|engine| tracer(&puzzle, engine))
}

#[test]
fn a_trace_stops_at_its_limit_and_leaves_its_callers_flag_alone() {
    for tracer in endless_tracers() {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().interrupt(flag.clone());
        let trace = tracer.budget(budget).limit(9).run().unwrap();
        // The start and the end have a frame each.
        assert_eq!(trace.frames.len(), 9 + 2);
        assert_eq!(trace.conclusion.ending, Ending::Cut);
        assert!(!flag.load(Ordering::Relaxed));
    }
}

#[test]
fn a_trace_is_written_as_it_displays() {
    for tracer in endless_tracers() {
        let tracer = tracer.limit(9);
        let mut written = Vec::new();
        tracer.write(&mut written).unwrap();
        let displayed = format!("{}\n", tracer.run().unwrap());
        assert_eq!(String::from_utf8(written).unwrap(), displayed);
    }
}

#[test]
fn a_trace_stops_when_its_reader_breaks() {
    for tracer in endless_tracers() {
        let mut kinds = Vec::new();
        let conclusion = tracer.limit(usize::MAX).for_each_frame(|frame| {
            kinds.push(frame.kind);
            ControlFlow::Break(())
        });
        assert_eq!(conclusion.unwrap().ending, Ending::Cut);
        assert_eq!(kinds, [Move::Start, Move::End]);
    }
}

#[test]
fn a_trace_stops_when_its_callers_flag_is_set() {
    for tracer in endless_tracers() {
        let flag = Arc::new(AtomicBool::new(false));
        let tracer = tracer.budget(Budget::default().interrupt(flag.clone()));
        let conclusion = tracer.limit(usize::MAX).for_each_frame(|_| {
            flag.store(true, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        let interrupted = Ending::GaveUp(GaveUp::Interrupted);
        assert_eq!(conclusion.unwrap().ending, interrupted);
    }
}
