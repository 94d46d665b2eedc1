use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use serde_json::json;

use super::audit::{self, AuditOptions, Finding, audit};
use super::course::{Attempt, Lesson};
use super::explain::{Given, Means, Verdict, explain, explain_cell, explain_with_cell};
use super::propagate::Propagation;
use super::prove::prove;
use super::trace::graph::Role;
use super::trace::{Ending, Move, Tracer};
use crate::base::error::ErrorKind;
use crate::base::search::{Budget, GaveUp};
use crate::encode::{EncodeOptions, Encoder};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Lit};
use crate::solve::sets;
use crate::solve::{Outcome, Solver};
use crate::testing::{modern_puzzles, seeded};

/// By another engine than the one that explanations use.
fn solutions(puzzle: &Puzzle, givens: impl IntoIterator<Item = Given>, limit: usize) -> Vec<Grid> {
    let mut grid = Grid::blank(puzzle.rules().shape());
    givens
        .into_iter()
        .for_each(|(cell, digit)| grid.set(cell, Some(digit)));
    Solver::new("sat".parse().unwrap())
        .solutions(&puzzle.with_givens(grid), limit)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_explanation_is_true_of_its_puzzle(puzzle in modern_puzzles()) {
        let givens = Vec::from_iter(puzzle.givens().filled());
        let without = |givens: &[Given], gone: Given, limit| solutions(&puzzle, givens.iter().copied().filter(|&given| given != gone), limit).len();
        match explain(&puzzle, &Budget::default())?.verdict {
            Verdict::Unsolvable { conflict, constraints } => {
                let rules = puzzle.rules();
                let named = Vec::from_iter(rules.sources().filter(|&source| constraints.contains(&rules.name_of(source))));
                let is_solvable = |kept: &[_]| !solutions(&Puzzle::empty(rules.relaxed_to(kept)), conflict.clone(), 1).is_empty();
                prop_assert!(!is_solvable(&named));
                prop_assert!((0..named.len()).all(|gone| is_solvable(&[&named[..gone], &named[gone + 1..]].concat())));
                prop_assert!(solutions(&puzzle, conflict.clone(), 1).is_empty());
                let under = Puzzle::empty(if rules.constraints().is_empty() { rules.clone() } else { rules.relaxed_to(&named) });
                let is_needed = |gone: &Given| !solutions(&under, conflict.iter().copied().filter(|given| given != gone), 1).is_empty();
                prop_assert!(conflict.iter().all(|given| givens.contains(given) && is_needed(given)));
            }
            Verdict::Several { solutions: two, settling } => {
                prop_assert_eq!(solutions(&puzzle, [givens, settling].concat(), 2), [two[0].clone()]);
                prop_assert!(two[0] != two[1] && crate::check(&puzzle, &two[1]).is_ok());
            }
            Verdict::Unique { redundant, .. } => {
                prop_assert!(givens.iter().all(|&given| redundant.contains(&given) == (without(&givens, given, 2) == 1)));
            }
        }
    }

    #[test]
    fn a_cell_has_the_digits_that_its_explanation_gives(puzzle in modern_puzzles()) {
        let (cell, givens) = (Cell::new(1, 2), || puzzle.givens().filled());
        let Some(explanation) = explain_cell(&puzzle, cell, &Budget::default())? else {
            prop_assert!(solutions(&puzzle, givens(), 1).is_empty());
            return Ok(());
        };
        let possible = |givens: &[Given]| {
            let fits = |&digit: &_| !solutions(&puzzle, givens.iter().copied().chain([(cell, digit)]), 1).is_empty();
            Vec::from_iter(crate::Digit::all(puzzle.rules().side()).filter(fits))
        };
        match &explanation.by {
            Means::Given => prop_assert_eq!(explanation.digits, Vec::from_iter(puzzle.givens().get(cell))),
            Means::Singles { givens, .. } if puzzle.rules().primitives().is_empty() => prop_assert_eq!(&explanation.digits, &possible(givens)),
            _ => prop_assert_eq!(explanation.digits, possible(&Vec::from_iter(givens()))),
        }
    }

    #[test]
    fn propagation_deduces_only_what_every_solution_has(puzzle in modern_puzzles(), probes: bool) {
        let deduced = Propagation::new(EncodeOptions::default()).probe(probes).run(&puzzle)?;
        for solution in solutions(&puzzle, puzzle.givens().filled(), 5) {
            prop_assert!(!deduced.has_conflict && deduced.grid.filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        }
    }

    #[test]
    fn a_traces_changes_add_up_to_what_the_engine_finds(
        puzzle in modern_puzzles(),
        engine in prop::sample::select(vec!["mrv", "mrv:hidden=false", "sat:backend=dpll"]),
    ) {
        let trace = Tracer::new(&puzzle, engine.parse()?)?.limit(100_000).run()?;
        // The last frame shows the solution in any case, so it is left out.
        let mut grid = Grid::blank(puzzle.rules().shape());
        trace.frames[..trace.frames.len() - 1].iter().flat_map(|frame| &frame.changes).for_each(|state| grid.set(state.cell, state.digit));
        match Solver::new(engine.parse()?).solve(&puzzle)? {
            Outcome::Solved(solution) => prop_assert_eq!((trace.conclusion.ending, grid), (Ending::Solved, solution)),
            _ => prop_assert_eq!(trace.conclusion.ending, Ending::Unsolvable),
        }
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
        for name in ["hard", "modern"] {
            let puzzle = &sets::puzzles(name).unwrap()[0];
            let trace = Tracer::new(puzzle, engine.parse().unwrap())
                .unwrap()
                .limit(3000)
                .run()
                .unwrap();
            for (graph, frame) in trace
                .frames
                .iter()
                .filter_map(|it| Some((it.graph.as_ref()?, it)))
            {
                let count = |role| graph.nodes.iter().filter(|node| node.role == role).count();
                let length = frame
                    .clause
                    .as_ref()
                    .unwrap()
                    .split(' ')
                    .filter(|&word| word != "0")
                    .count();
                assert_eq!(
                    (count(Role::Uip), 1 + count(Role::Blamed)),
                    (1, length),
                    "{engine}: {}",
                    frame.text
                );
                for (position, node) in graph.nodes.iter().enumerate() {
                    assert_eq!(
                        node.causes.is_empty(),
                        matches!(node.role, Role::Uip | Role::Blamed)
                    );
                    assert!(node.causes.iter().all(|&cause| cause < position));
                }
                graphs += 1;
            }
        }
    }
    assert!(graphs > 20);
}

#[test]
fn dpll_shows_no_candidate_beside_the_digit_that_strikes_it() {
    let puzzle = sets::puzzle("wikipedia").unwrap();
    let frames = Tracer::new(&puzzle, "dpll".parse().unwrap())
        .unwrap()
        .run()
        .unwrap()
        .frames;
    let mut shown = std::collections::HashMap::new();
    for frame in &frames {
        shown.extend(frame.changes.iter().map(|state| (state.cell, *state)));
        for (cell, digit) in shown
            .values()
            .filter_map(|state| Some((state.cell, state.digit?)))
        {
            let mut in_row = shown
                .values()
                .filter(|other| other.cell.row() == cell.row() && other.digit.is_none());
            assert!(
                in_row.all(|other| other.candidates().all(|it| it != digit)),
                "{}",
                frame.text
            );
        }
    }
}

#[test]
fn a_trace_stops_for_its_limit_its_reader_and_its_callers_flag() {
    let (puzzle, flag) = (
        sets::puzzle("norvig-impossible").unwrap(),
        Arc::new(AtomicBool::new(false)),
    );
    for engine in ["naive", "mrv", "sat:encoding=minimal,backend=dpll"] {
        let tracer = Tracer::new(&puzzle, engine.parse().unwrap())
            .unwrap()
            .budget(Budget::default().interrupt(flag.clone()));
        let trace = tracer.clone().limit(9).run().unwrap();
        assert_eq!(
            (
                trace.frames.len(),
                trace.conclusion.ending,
                flag.load(Ordering::Relaxed)
            ),
            (11, Ending::Cut, false)
        );
        let mut text = Vec::new();
        tracer.clone().limit(9).write(&mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), format!("{trace}\n"));

        let (tracer, mut kinds) = (tracer.limit(usize::MAX), Vec::new());
        let stop_at_once = |frame: super::trace::Frame| {
            kinds.push(frame.kind);
            ControlFlow::Break(())
        };
        assert_eq!(
            tracer.for_each_frame(stop_at_once).unwrap().ending,
            Ending::Cut
        );
        assert_eq!(kinds, [Move::Start, Move::End]);
        let interrupt = |_| {
            flag.store(true, Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        assert_eq!(
            tracer.for_each_frame(interrupt).unwrap().ending,
            Ending::GaveUp(GaveUp::Interrupted)
        );
        flag.store(false, Ordering::Relaxed);
    }
}

#[test]
fn every_long_call_can_be_cancelled() {
    let (puzzle, budget) = (
        sets::puzzle("inkala-2012").unwrap(),
        Budget::default().interrupt(Arc::new(true.into())),
    );
    let options = EncodeOptions::default();
    let errors = [
        explain(&puzzle, &budget).err(),
        explain_cell(&puzzle, Cell::new(0, 1), &budget).err(),
        prove(&puzzle, options, &budget).err(),
        Propagation::new(options)
            .budget(budget.clone())
            .run(&puzzle)
            .err(),
        crate::solve::generate::Generator::new(puzzle.rules().clone())
            .puzzle(0, &budget)
            .err(),
    ];
    assert_eq!(
        errors.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::GaveUp(GaveUp::Interrupted)); 5]
    );
    let rules = Encoder::new(
        &puzzle.without_givens(),
        options.amo(crate::Amo::Sequential),
    )
    .unwrap()
    .to_formula();
    assert_eq!(
        audit(&rules.into(), &AuditOptions::default(), &budget)
            .unwrap()
            .verdict,
        audit::Verdict::Undecided
    );
}

#[test]
fn an_explanation_serializes_as_documented() {
    let explanation = explain_with_cell(
        sets::puzzle("small-several").unwrap(),
        Cell::new(0, 1),
        &Budget::default(),
    );
    assert_eq!(
        json!(explanation.unwrap()),
        json!({
            "verdict": "several",
            "solutions": ["1234341243212143", "1324241342313142"],
            "differ": ["r1c2", "r1c3", "r2c1", "r2c4", "r3c2", "r3c3", "r4c1", "r4c4"],
            "add": ["r1c2=2"],
            "cell": { "name": "r1c2", "by": "search", "digits": [2, 3] },
        })
    );
}

#[test]
fn an_audit_blames_the_clause_that_was_added() {
    let killer = sets::puzzle("small-killer").unwrap();
    let mut formula = Encoder::new(&killer, EncodeOptions::default())
        .unwrap()
        .to_formula();
    let mark = |formula: &crate::Formula| {
        audit(
            &formula.clone().into(),
            &AuditOptions::default().puzzle(killer.clone()),
            &Budget::default(),
        )
        .unwrap()
    };
    assert_eq!(mark(&formula).verdict, audit::Verdict::Equivalent);
    assert!(
        Lesson::find("10")
            .unwrap()
            .mark(Attempt::Formula(&formula))
            .is_right
    );

    formula.add_clause(&[Lit::from_dimacs(-1).unwrap()]);
    let marked = mark(&formula);
    let Finding::Refuted(fault) = &marked.completeness else {
        panic!("{marked}")
    };
    assert_eq!(
        (marked.soundness.clone(), fault.blamed.last().unwrap().line),
        (Finding::Proved, formula.len() as u64)
    );
    assert!(
        marked.to_string().contains("-1 0    (r1c1 is not 1)") && marked.passes() == Some(false)
    );
    assert_eq!(
        Lesson::find("10")
            .unwrap()
            .mark(Attempt::Word("1"))
            .to_string(),
        "Not yet: the answer is a formula."
    );
}
