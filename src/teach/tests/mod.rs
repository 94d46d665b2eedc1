//! Tests of the explanations, of propagation and of traces, and of what spans this folder.

mod explain;
mod trace;

use std::sync::Arc;

use proptest::prelude::*;

use super::audit::{Audit, AuditOptions, Finding, Verdict, audit};
use super::course::{Attempt, Lesson};
use super::explain::{explain, explain_cell};
use super::propagate::Propagation;
use super::prove::prove;
use crate::base::error::ErrorKind;
use crate::base::search::{Budget, GaveUp};
use crate::encode::{EncodeOptions, Encoder};
use crate::puzzle::{Cell, Puzzle};
use crate::sat::cnf::{Amo, ClauseSink, Formula, Lit};
use crate::solve::generate::Generator;
use crate::solve::{Solver, sets};
use crate::testing::{modern_puzzles, seeded};

fn encoded(puzzle: &Puzzle, options: EncodeOptions) -> Formula {
    Encoder::new(puzzle, options).unwrap().to_formula()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn propagation_deduces_only_what_every_solution_has(puzzle in modern_puzzles(), probes: bool) {
        let deduced = Propagation::new(EncodeOptions::default()).probe(probes).run(&puzzle)?;
        for solution in Solver::new("sat".parse()?).solutions(&puzzle, 5)? {
            prop_assert!(!deduced.has_conflict);
            for (cell, digit) in deduced.grid.filled() {
                prop_assert_eq!(solution.get(cell), Some(digit));
            }
        }
    }
}

#[test]
fn every_long_call_can_be_cancelled() {
    let puzzle = sets::puzzle("inkala-2012").unwrap();
    let cancelled = Budget::default().interrupt(Arc::new(true.into()));
    let options = EncodeOptions::default();
    let mut propagation = Propagation::new(options).budget(cancelled.clone());
    let generator = Generator::new(puzzle.rules().clone());
    for error in [
        explain(&puzzle, &cancelled).err(),
        explain_cell(&puzzle, Cell::new(0, 1), &cancelled).err(),
        prove(&puzzle, options, &cancelled).err(),
        propagation.run(&puzzle).err(),
        generator.puzzle(0, &cancelled).err(),
    ] {
        let kind = error.map(|error| error.kind());
        assert_eq!(kind, Some(ErrorKind::GaveUp(GaveUp::Interrupted)));
    }

    let rules = encoded(&puzzle.without_givens(), options.amo(Amo::Sequential));
    let marked = audit(&rules.into(), &AuditOptions::default(), &cancelled).unwrap();
    assert_eq!(marked.verdict, Verdict::Undecided);
}

#[test]
fn an_audit_blames_the_clause_that_was_added() {
    let killer = sets::puzzle("small-killer").unwrap();
    let options = AuditOptions::default().puzzle(killer.clone());
    let mark = |formula: &Formula| -> Audit {
        audit(&formula.clone().into(), &options, &Budget::default()).unwrap()
    };
    let mut formula = encoded(&killer, EncodeOptions::default());
    assert_eq!(mark(&formula).verdict, Verdict::Equivalent);

    formula.add_clause(&[Lit::from_dimacs(-1).unwrap()]);
    let marked = mark(&formula);
    assert_eq!(marked.passes(), Some(false));
    assert_eq!(marked.soundness, Finding::Proved);
    let Finding::Refuted(fault) = &marked.completeness else {
        panic!("{marked}")
    };
    assert_eq!(fault.blamed.last().unwrap().line, formula.len() as u64);
    assert!(marked.to_string().contains("-1 0    (r1c1 is not 1)"));
}

#[test]
fn a_lesson_takes_only_its_own_kind_of_answer() {
    let lesson = Lesson::find("10").unwrap();
    let killer = sets::puzzle("small-killer").unwrap();
    let formula = encoded(&killer, EncodeOptions::default());
    assert!(lesson.mark(Attempt::Formula(&formula)).is_right);
    let mark = lesson.mark(Attempt::Word("1"));
    assert_eq!(mark.to_string(), "Not yet: the answer is a formula.");
}
