use fearless_simd::{prelude::*, u8x32, u8x64};
use proptest::collection::vec;
use proptest::prelude::*;

use super::plane::Plane;
use super::*;
use crate::base::search::{Budget, GaveUp};
use crate::puzzle::Puzzle;
use crate::testing::{classic_puzzles, seeded, simd_levels};

/// All that a kernel says of a puzzle: its solutions in order, and its ending.
type Transcript = (Vec<ClassicCells>, Result<(), Halt>);

const LIMIT: usize = 5;

fn take(solutions: &mut Vec<ClassicCells>, solution: &ClassicCells) -> Result<(), Halt> {
    solutions.push(*solution);
    if solutions.len() < LIMIT {
        Ok(())
    } else {
        Err(Halt::Enough)
    }
}

/// Also returns the number of guesses.
fn alone(level: Level, givens: &ClassicCells, max_guesses: u64) -> (Transcript, u64) {
    let (mut solutions, mut meter) = (
        Vec::new(),
        Meter::start(&Budget::default().max_steps(max_guesses)),
    );
    let end = search_at(level, givens, &mut meter, &mut |solution| {
        take(&mut solutions, solution)
    });
    ((solutions, end), meter.steps())
}

struct List<'a> {
    puzzles: &'a [ClassicCells],
    transcripts: Vec<Transcript>,
}

impl Feed for List<'_> {
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)> {
        let ticket = self.transcripts.len();
        let givens = self.puzzles.get(ticket)?;
        self.transcripts
            .push((Vec::new(), Err(GaveUp::Stuck.into())));
        Some((
            Ticket {
                chunk: 0,
                position: ticket as u32,
            },
            givens,
        ))
    }

    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt> {
        take(&mut self.transcripts[ticket.position as usize].0, solution)
    }

    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>) {
        let before = std::mem::replace(&mut self.transcripts[ticket.position as usize].1, end);
        assert_eq!(
            before,
            Err(GaveUp::Stuck.into()),
            "a puzzle was finished twice"
        );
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

/// The empty grid, hard puzzles, and then these. It takes thousands for a slow one to be overtaken.
fn mixed(puzzles: Vec<Puzzle>) -> Vec<ClassicCells> {
    let hard = crate::solve::sets::text("hard")
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap());
    [[0; 81]]
        .into_iter()
        .chain(
            hard.chain(puzzles)
                .map(|puzzle| *puzzle.as_classic().unwrap()),
        )
        .collect()
}

/// Only AVX-512 runs two sheets, so on other CPUs nothing else tries their shuffles.
#[test]
fn two_sheets_are_shuffled_as_each_would_be_alone() {
    fn compare<S: Simd>(simd: S) {
        let [a, b] = [0, 64].map(|first| u8x64::from_fn(simd, |i| first + i as u8));
        let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
        let joined =
            |low: [u8x32<S>; 2], high: [u8x32<S>; 2]| [0, 1].map(|i| *low[i].combine(high[i]));
        assert_eq!(
            a.zip_blocks(b).map(|v| *v),
            joined(a_low.zip_blocks(b_low), a_high.zip_blocks(b_high))
        );
        assert_eq!(
            a.pair_blocks(b).map(|v| *v),
            joined(a_low.pair_blocks(b_low), a_high.pair_blocks(b_high))
        );
    }
    for level in simd_levels() {
        dispatch!(level, simd => compare(simd));
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 50, ..seeded(2) })]

    #[test]
    fn every_level_finds_the_same_solutions_alone_and_in_any_batch(puzzles in vec(classic_puzzles(), 3000)) {
        let (puzzles, levels) = (mixed(puzzles), simd_levels());
        let at = |level| Vec::from_iter(puzzles.iter().map(|givens| alone(level, givens, u64::MAX)));
        let with_guesses = at(levels[0]);
        let expected = Vec::from_iter(with_guesses.iter().map(|(transcript, _)| transcript.clone()));
        prop_assert!([0, 1, LIMIT].iter().all(|&count| expected.iter().any(|(solutions, _)| solutions.len() == count)));
        for level in levels {
            prop_assert!(at(level) == with_guesses);
            for length in [1, 31, 70, 300, puzzles.len()] {
                prop_assert!(in_batch(level, &puzzles[..length], u64::MAX) == expected[..length]);
            }
        }
    }

    /// A batch may give up sooner. The stream then asks again about that puzzle alone.
    #[test]
    fn a_batch_never_gets_further_on_its_guesses(puzzles in vec(classic_puzzles(), 600)) {
        let puzzles = mixed(puzzles);
        for (level, max_guesses) in simd_levels().into_iter().flat_map(|level| [(level, 3), (level, 40)]) {
            let (finished, cut): (Vec<_>, Vec<_>) = in_batch(level, &puzzles, max_guesses)
                .into_iter()
                .zip(&puzzles)
                .partition(|((_, end), _)| *end != Err(GaveUp::Steps.into()));
            prop_assert!(!finished.is_empty() && !cut.is_empty());
            for (transcript, givens) in finished {
                prop_assert_eq!(transcript, alone(level, givens, max_guesses).0);
            }
        }
    }

    #[test]
    fn a_census_has_each_solution_once(puzzles in vec(classic_puzzles(), 40)) {
        let mut most = 0;
        let hardest = crate::solve::sets::text("hard").unwrap().lines().take(3).map(|line| line.parse().unwrap());
        for puzzle in hardest.chain(puzzles) {
            let (givens, mut expected) = (puzzle.as_classic().unwrap(), Vec::new());
            let meter = &mut Meter::start(&Budget::default().max_steps(8_000));
            // Some have millions.
            if search(givens, meter, &mut |solution| { expected.push(*solution); Ok(()) }).is_err() {
                continue;
            }
            expected.sort_unstable();
            most = most.max(expected.len());
            for level in simd_levels() {
                let mut found = Vec::new();
                search_unordered_at(level, vec![start(givens)], &mut found).unwrap();
                found.sort_unstable();
                prop_assert!(found == expected);
            }
        }
        prop_assert!(most > 1_000, "too few to fill the lanes");
    }
}
