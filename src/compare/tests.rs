use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::*;
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Grid, Puzzle};
use crate::search::{Budget, GaveUp, Meter};
use crate::sets;
use crate::solve::Solver;
use crate::testing::no_results;

struct Closure<F>(F);

impl<F: Fn(&Puzzle, &mut Meter) -> Result<Vec<Grid>, Error> + Send + Sync> OwnEngine for Closure<F> {
    fn solve(&self, puzzle: &Puzzle, _: usize, meter: &mut Meter) -> Result<Vec<Grid>, Error> {
        self.0(puzzle, meter)
    }
}

fn cases(set: &str) -> Cases {
    Cases::of_set(set, sets::puzzles(set).unwrap())
}

fn unhurried(contenders: impl IntoIterator<Item = Contender>) -> Comparison {
    Comparison::new(contenders).budget(Budget::default().timeout(Duration::from_secs(100)).max_steps(10_000))
}

/// An engine's record on a puzzle with two solutions, when uniqueness is asked.
fn judged(
    engine: impl Fn(&Puzzle, &mut Meter) -> Result<Vec<Grid>, Error> + Send + Sync + 'static,
) -> (Status, String) {
    let comparison =
        unhurried([Contender::own("mine", Closure(engine)), "sat".parse().unwrap()]).mode(Mode::Unique);
    let record = comparison.run(&cases("small-several")).unwrap().records().next().unwrap();
    (record.status, record.note.unwrap_or_default())
}

#[test]
fn an_engine_of_your_own_is_believed_only_when_it_is_right() {
    fn some(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
        Solver::default().solutions(puzzle, limit).unwrap()
    }
    assert_eq!(judged(|puzzle, _| Ok(some(puzzle, 2))), (Status::Solved, String::new()));
    for found in [0, 1] {
        assert_eq!(
            judged(move |puzzle, _| Ok(some(puzzle, found))),
            (Status::Wrong, "it misses a solution".into())
        );
    }
    assert_eq!(
        judged(|puzzle, _| Ok([some(puzzle, 1), some(puzzle, 1)].concat())),
        (Status::Wrong, "it gives one solution twice".into())
    );
    assert_eq!(
        judged(|_, _| Ok(vec![Grid::from_rows(&[[1, 2], [2, 1]])?])),
        (Status::Wrong, "the grid is 2×2, but the puzzle is 4×4".into())
    );
    assert_eq!(
        judged(|_, _| panic!("a fault\nfor the test")),
        (Status::Crashed, "it panicked: a fault for the test".into())
    );
    assert_eq!(
        judged(|_, _| Err(Error::new(ErrorKind::Unsupported, "too small"))),
        (Status::Unsupported, "too small".into())
    );
    assert_eq!(
        judged(|_, meter| loop {
            meter.step()?
        }),
        (Status::GaveUp, GaveUp::Steps.to_string())
    );
}

#[test]
fn an_interrupted_run_keeps_its_records_and_resumes() {
    let (flag, cases) = (Arc::new(AtomicBool::new(false)), cases("small"));
    let comparison = unhurried(["dlx", "mrv"].map(|engine| engine.parse().unwrap())).shuffles(1);
    let mut results = comparison.prepare(&cases).unwrap();
    let budget =
        Budget::default().timeout(Duration::from_secs(100)).max_steps(10_000).interrupt(flag.clone());
    let interrupt = |_: &[Record]| {
        flag.store(true, Ordering::Relaxed);
        Ok(())
    };
    comparison.clone().budget(budget).resume(&cases, &mut results, interrupt).unwrap();
    assert_eq!((results.len(), results.is_complete()), (2, false));

    let other = comparison.clone().seed(2).resume(&cases, &mut results, |_| Ok(()));
    assert_eq!(other.unwrap_err().to_string(), "cannot resume: the options differ: seed is 1 against 2");
    comparison.resume(&cases, &mut results, |_| Ok(())).unwrap();
    assert_eq!((results.len(), results.is_complete()), (16, true));
    let puzzles = Vec::from_iter(results.records().map(|record| record.to_puzzle()));
    assert!(
        puzzles[0] == Some(cases.get(0).unwrap().puzzle) && puzzles[1].is_none() && puzzles[2] != puzzles[0]
    );
}

fn record(index: u64, engine: &str, status: Status) -> Record {
    Record { index, puzzle: format!("set:{index}"), engine: engine.into(), status, ..Record::default() }
}

#[test]
fn shards_merge_in_order_if_they_agree() {
    let shard = |name: &str, records: &[Record]| {
        let mut results = no_results(&["mrv", "sat"], 2, name);
        records.iter().for_each(|record| results.push(record).unwrap());
        (name.to_string(), results)
    };
    let whole = [(0, "mrv"), (0, "sat"), (1, "mrv"), (1, "sat")]
        .map(|(index, engine)| record(index, engine, Status::Solved));
    let merged =
        Results::merge([shard("2/2", &whole[2..]), shard("1/2", &whole[..2])], Gaps::Refuse).unwrap();
    assert!(merged.records().eq(whole.clone()) && merged.header().shard == Shard::WHOLE);

    let error = |parts, gaps| Results::merge(parts, gaps).unwrap_err().to_string();
    assert_eq!(
        error(vec![shard("1/2", &whole[..1])], Gaps::Refuse),
        "1/2 is unfinished, with 1 of 2 records (`resume` finishes it); shard 2/2 is missing; to report on what there is, say `partial`"
    );
    let mut file = Vec::new();
    shard("1/2", &[whole[0].clone(), record(0, "sat", Status::Unsolvable)]).1.write(&mut file).unwrap();
    assert!(
        Results::read(&file[..])
            .unwrap_err()
            .to_string()
            .ends_with("mrv finds a solution, but sat finds no solution")
    );
    for stray in
        [record(0, "mrv", Status::GaveUp), record(1, "mrv", Status::Solved), record(0, "dlx", Status::Solved)]
    {
        assert_eq!(shard("1/2", &whole[..1]).1.push(&stray).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn cases_come_back_whole_from_their_temporary_file() {
    let puzzles = [sets::puzzles("small-killer").unwrap(), sets::puzzles("hard").unwrap()].concat();
    let case = |i: usize| {
        Case::new(&format!("set {}", i / 7_000), &format!("é{i}"), puzzles[i % puzzles.len()].clone())
    };
    let mut cases = Cases::default();
    for i in 0..30_000 {
        cases.push(case(i));
        assert_eq!(cases.get(i / 2), Some(case(i / 2)));
    }
    assert!(cases.iter().eq((0..30_000).map(case)) && cases.get(30_000).is_none());
}

#[test]
fn a_wider_sweep_contains_a_narrower_one() {
    let of = |sweep: Sweep| {
        let mut cases = Cases::default();
        sweep
            .add_to(&mut cases, &crate::Rules::classic(), &Budget::default())
            .map(|()| Vec::from_iter(cases.iter()))
    };
    let (narrow, wide) =
        (of(Sweep::default().fills([40.0]).count(2)).unwrap(), of(Sweep::default().count(3)).unwrap());
    assert!(
        narrow.len() == 2
            && narrow.iter().all(|case| wide.contains(case) && case.puzzle.givens().filled().count() == 32)
    );
    assert_eq!(of(Sweep::default().fills([f64::NAN])).unwrap_err().kind(), ErrorKind::Invalid);
}
