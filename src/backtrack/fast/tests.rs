//! Every kernel, with every instruction set that this CPU has, must give the same answers. The
//! tests of `solve` hold those answers to the other engines.

use fearless_simd::{prelude::*, u8x32, u8x64};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::Config;

use super::plane::Plane;
use super::*;
use crate::base::search::{Budget, GaveUp};
use crate::puzzle::Puzzle;
use crate::solve::sets;
use crate::testing::{classic_puzzles, seeded, simd_levels};

/// A search is stopped at this many solutions.
const LIMIT: usize = 5;

/// All that a kernel says of a puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
struct Transcript {
    solutions: Vec<ClassicCells>,
    /// This is `None` until the search has ended.
    end: Option<Result<(), Halt>>,
}

impl Transcript {
    fn add(&mut self, solution: &ClassicCells) -> Result<(), Halt> {
        self.solutions.push(*solution);
        if self.solutions.len() < LIMIT {
            Ok(())
        } else {
            Err(Halt::Enough)
        }
    }
}

#[derive(PartialEq)]
struct SearchAlone {
    transcript: Transcript,
    guesses: u64,
}

fn each_alone(level: Level, puzzles: &[ClassicCells], max_guesses: u64) -> Vec<SearchAlone> {
    let mut searches = Vec::new();
    for givens in puzzles {
        let meter = &mut Meter::start(&Budget::default().max_steps(max_guesses));
        let mut transcript = Transcript::default();
        let end = search_at(level, givens, meter, &mut |solution| {
            transcript.add(solution)
        });
        transcript.end = Some(end);
        searches.push(SearchAlone {
            transcript,
            guesses: meter.steps(),
        });
    }
    searches
}

/// A feed that keeps a transcript for each puzzle that it has given out.
struct List<'a> {
    puzzles: &'a [ClassicCells],
    transcripts: Vec<Transcript>,
}

impl Feed for List<'_> {
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)> {
        let position = self.transcripts.len();
        let givens = self.puzzles.get(position)?;
        self.transcripts.push(Transcript::default());
        let ticket = Ticket {
            chunk: 0,
            position: position as u32,
        };
        Some((ticket, givens))
    }

    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt> {
        self.transcripts[ticket.position as usize].add(solution)
    }

    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>) {
        let earlier_end = self.transcripts[ticket.position as usize].end.replace(end);
        assert_eq!(earlier_end, None, "a puzzle was finished twice");
    }
}

fn in_batch(level: Level, puzzles: &[ClassicCells], max_guesses: u64) -> Vec<Transcript> {
    let mut list = List {
        puzzles,
        transcripts: Vec::new(),
    };
    search_many_at(level, &mut list, max_guesses);
    assert_eq!(list.transcripts.len(), puzzles.len());
    list.transcripts
}

impl Census for Vec<ClassicCells> {
    fn take(&mut self, solutions: &[ClassicCells], _: u64, _: &mut Vec<Board>) -> Result<(), Halt> {
        self.extend(solutions);
        Ok(())
    }
}

/// Returns all of a puzzle's solutions in sorted order, or `None` if there are very many.
fn sorted_solutions(givens: &ClassicCells) -> Option<Vec<ClassicCells>> {
    let meter = &mut Meter::start(&Budget::default().max_steps(8_000));
    let mut solutions = Vec::new();
    let end = search(givens, meter, &mut |solution| {
        solutions.push(*solution);
        Ok(())
    });
    solutions.sort_unstable();
    end.is_ok().then_some(solutions)
}

/// Returns the empty grid, the hard set, and then these puzzles.
fn after_slow_puzzles(puzzles: &[Puzzle]) -> Vec<ClassicCells> {
    let mut all = vec![[0; 81]];
    for puzzle in sets::puzzles("hard").unwrap().iter().chain(puzzles) {
        all.push(*puzzle.as_classic().unwrap());
    }
    all
}

/// Only AVX-512 runs two sheets, so on other CPUs nothing else tries their shuffles.
#[test]
fn two_sheets_are_shuffled_as_each_would_be_alone() {
    fn assert_joined<S: Simd>(both: [u8x64<S>; 2], low: [u8x32<S>; 2], high: [u8x32<S>; 2]) {
        for i in 0..2 {
            assert_eq!(*both[i], *low[i].combine(high[i]));
        }
    }
    fn compare<S: Simd>(simd: S) {
        let a = u8x64::from_fn(simd, |byte| byte as u8);
        let b = u8x64::from_fn(simd, |byte| 64 + byte as u8);
        let (a_low, a_high) = a.split();
        let (b_low, b_high) = b.split();
        assert_joined(
            a.zip_blocks(b),
            a_low.zip_blocks(b_low),
            a_high.zip_blocks(b_high),
        );
        assert_joined(
            a.pair_blocks(b),
            a_low.pair_blocks(b_low),
            a_high.pair_blocks(b_high),
        );
    }
    for level in simd_levels() {
        dispatch!(level, simd => compare(simd));
    }
}

proptest! {
    #![proptest_config(Config { max_shrink_iters: 50, ..seeded(2) })]

    /// It takes thousands of puzzles for a slow one to be overtaken and evicted.
    #[test]
    fn every_level_finds_the_same_solutions_alone_and_in_any_batch(
        puzzles in vec(classic_puzzles(), 3000),
    ) {
        let puzzles = after_slow_puzzles(&puzzles);
        let levels = simd_levels();
        let expected = each_alone(levels[0], &puzzles, u64::MAX);
        for count in [0, 1, LIMIT] {
            prop_assert!(expected.iter().any(|alone| alone.transcript.solutions.len() == count));
        }
        for level in levels {
            prop_assert!(each_alone(level, &puzzles, u64::MAX) == expected);
            for length in [1, 31, 70, 300, puzzles.len()] {
                let batch = in_batch(level, &puzzles[..length], u64::MAX);
                for (transcript, alone) in batch.iter().zip(&expected) {
                    prop_assert_eq!(transcript, &alone.transcript);
                }
            }
        }
    }

    /// A batch may give up sooner. The stream then asks again about that puzzle alone.
    #[test]
    fn a_batch_never_gets_further_on_its_guesses(puzzles in vec(classic_puzzles(), 600)) {
        let puzzles = after_slow_puzzles(&puzzles);
        for level in simd_levels() {
            for max_guesses in [3, 40] {
                let batch = in_batch(level, &puzzles, max_guesses);
                let expected = each_alone(level, &puzzles, max_guesses);
                let mut finished = 0;
                for (transcript, alone) in batch.iter().zip(&expected) {
                    if transcript.end != Some(Err(GaveUp::Steps.into())) {
                        prop_assert_eq!(transcript, &alone.transcript);
                        finished += 1;
                    }
                }
                prop_assert!(0 < finished && finished < puzzles.len());
            }
        }
    }

    #[test]
    fn a_census_has_each_solution_once(puzzles in vec(classic_puzzles(), 40)) {
        let hard = sets::puzzles("hard").unwrap();
        let mut most_solutions = 0;
        for puzzle in hard[..3].iter().chain(&puzzles) {
            let givens = puzzle.as_classic().unwrap();
            let Some(expected) = sorted_solutions(givens) else { continue };
            most_solutions = most_solutions.max(expected.len());
            for level in simd_levels() {
                let mut found = Vec::new();
                search_unordered_at(level, vec![start(givens)], &mut found).unwrap();
                found.sort_unstable();
                prop_assert!(found == expected);
            }
        }
        prop_assert!(most_solutions > 1_000, "too few to fill the lanes");
    }
}
