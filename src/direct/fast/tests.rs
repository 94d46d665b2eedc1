use proptest::prelude::*;

use super::*;
use crate::search::{Budget, GaveUp};
use crate::testing::{classic_puzzles, seeded, simd_levels};

/// Everything that a kernel says of a puzzle: its solutions in order, its ending, its guesses.
type Transcript = (Vec<ClassicCells>, Result<(), Halt>, u64);

const LIMIT: usize = 5;

fn take(solutions: &mut Vec<ClassicCells>, solution: &ClassicCells) -> Result<(), Halt> {
    solutions.push(*solution);
    if solutions.len() < LIMIT { Ok(()) } else { Err(Halt::Enough) }
}

fn alone(level: Level, givens: &ClassicCells, max_guesses: u64) -> Transcript {
    let (mut solutions, mut meter) = (Vec::new(), Meter::start(&Budget::default().max_steps(max_guesses)));
    let end = search_at(level, givens, &mut meter, &mut |solution| take(&mut solutions, solution));
    (solutions, end, meter.steps())
}

struct List<'a> {
    puzzles: &'a [ClassicCells],
    transcripts: Vec<Transcript>,
}

impl Feed for List<'_> {
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)> {
        let ticket = self.transcripts.len();
        let givens = self.puzzles.get(ticket)?;
        self.transcripts.push((Vec::new(), Err(GaveUp::Stuck.into()), 0));
        Some((ticket as Ticket, givens))
    }

    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt> {
        take(&mut self.transcripts[ticket as usize].0, solution)
    }

    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>, guesses: u64) {
        (self.transcripts[ticket as usize].1, self.transcripts[ticket as usize].2) = (end, guesses);
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 50, ..seeded(3) })]

    #[test]
    fn both_kernels_at_every_level_walk_the_same_tree(puzzles in prop::collection::vec(classic_puzzles(), 1200)) {
        let hard = crate::sets::text("hard").unwrap().lines().map(|line| line.parse().unwrap());
        let empty = std::iter::once([0; 81]);
        let puzzles: Vec<ClassicCells> = empty.chain(hard.chain(puzzles).map(|puzzle| *puzzle.as_classic().unwrap())).collect();
        for max_guesses in [3, u64::MAX] {
            let levels = simd_levels();
            let expected: Vec<Transcript> = puzzles.iter().map(|givens| alone(levels[0], givens, max_guesses)).collect();
            prop_assert!([0, 1, LIMIT].iter().all(|&count| max_guesses == 3 || expected.iter().any(|(solutions, ..)| solutions.len() == count)));
            for level in levels {
                let mut list = List { puzzles: &puzzles, transcripts: Vec::new() };
                search_many_at(level, &mut list, max_guesses);
                prop_assert_eq!(list.transcripts.len(), puzzles.len());
                for ((givens, in_batch), expected) in puzzles.iter().zip(&list.transcripts).zip(&expected) {
                    prop_assert_eq!(&alone(level, givens, max_guesses), expected);
                    prop_assert_eq!(in_batch, expected);
                }
            }
        }
    }
}
