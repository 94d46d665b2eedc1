//! *Climbing*: reaching a rare puzzle by many small changes, each to one of the best found so far.
//!
//! Random minimal 9×9 puzzles hardly ever have only 19 givens, and still more seldom need search. But a
//! puzzle that is a small change away from a good one is often good too. So the climb keeps a *pool* of the
//! best puzzles. Again and again it takes one as a *parent*, makes its *neighbours*, and lets those replace
//! worse ones. It ends at the *summit*, which is a puzzle with few enough givens that is hard enough.
//!
//! Neighbours are made in three steps. Their solutions may differ from their parent's.
//!
//! 1. Blank a given or two, so that there are several solutions.
//! 2. Try each digit in each blank cell, and keep the tries that leave exactly one solution.
//! 3. Thin the givens out.
//!
//! Players of the Enjoy Sudoku forum found the hardest known puzzles, and those with 17 givens, by such moves.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::counter::Counter;
use super::effort::mean_guesses;
use super::symmetry::Symmetry;
use super::thin_out::thin_out;
use crate::backtrack::cp::resistance;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};

const POOL_SIZE: usize = 12;
const MOST_PARENTS: usize = 1_500;
const FEWEST_GIVENS_THAT_MATTER: usize = 11;

/// Step 2 may find no digit that leaves exactly one solution. It then keeps a digit that leaves several, and
/// tries to add another. It adds at most this many.
const MOST_NEW_GIVENS: usize = 4;
const NEIGHBOURS_OF_A_PARENT: usize = 8;

/// A puzzle that one search finishes in fewer guesses is easy, and not worth the time that probing takes.
const GUESSES_WORTH_PROBING: f64 = 5.0;

/// What the climb is after.
#[derive(Clone, Copy)]
pub struct Summit {
    pub most_givens: Option<usize>,
    /// Whether the puzzle must have the grade `search`.
    pub needs_search: bool,
}

pub struct Climb<'a> {
    pub summit: Summit,
    pub symmetry: Symmetry,
    pub counter: &'a Counter,
    pub random: &'a mut ChaCha8Rng,
    pub meter: &'a mut Meter,
}

struct Member {
    puzzle: Puzzle,
    /// How many more givens it has than the summit allows.
    excess: usize,
    /// It is infinite once the puzzle is as hard as is wanted.
    hardness: f64,
}

impl Member {
    /// Fewer givens in excess count first, and then more hardness.
    fn is_better_than(&self, other: &Self) -> bool {
        if self.excess == other.excess {
            self.hardness > other.hardness
        } else {
            self.excess < other.excess
        }
    }

    fn is_at_summit(&self) -> bool {
        self.excess == 0 && self.hardness == f64::INFINITY
    }
}

impl Climb<'_> {
    /// Climbs from a puzzle with one solution. Returns `None` if it seems to be stuck on a lower peak.
    pub fn start_at(&mut self, start: Puzzle) -> Result<Option<Puzzle>, Error> {
        let most_parents = self.most_parents(start.givens().filled().count());
        let mut seen = HashSet::from([start.givens().clone()]);
        // The best comes first. Of equals the newest does, so that the pool drifts across a plateau.
        let mut pool = vec![self.rate(start)?];
        for _ in 0..most_parents {
            if pool[0].is_at_summit() {
                break;
            }
            let parent = pool.choose(self.random).expect("the pool is never empty");
            for neighbour in self.neighbours_of(&parent.puzzle, &seen)? {
                if self.is_far_below(&neighbour, &pool[pool.len() - 1])? {
                    continue;
                }
                let thinned = thin_out(
                    neighbour,
                    self.symmetry,
                    0,
                    self.counter,
                    self.random,
                    self.meter,
                )?;
                if seen.insert(thinned.givens().clone()) {
                    let member = self.rate(thinned)?;
                    let rank = pool.partition_point(|other| other.is_better_than(&member));
                    pool.insert(rank, member);
                    pool.truncate(POOL_SIZE);
                }
            }
        }
        let best = pool.swap_remove(0);
        Ok(best.is_at_summit().then_some(best.puzzle))
    }

    fn most_parents(&self, givens: usize) -> usize {
        // With so few givens, the clues decide how hard a puzzle is, and only a fresh draw changes those.
        if self.summit.needs_search && givens < FEWEST_GIVENS_THAT_MATTER {
            return 0;
        }
        // There are about givens² ways to lose one or two. Each is tried a few times.
        (3 * givens.pow(2)).min(MOST_PARENTS)
    }

    /// Whether a neighbour is easy, though even the worst of the pool is not. Thinning it out would seldom
    /// make up for that.
    fn is_far_below(&mut self, neighbour: &Puzzle, worst: &Member) -> Result<bool, Error> {
        if !self.summit.needs_search || worst.hardness < GUESSES_WORTH_PROBING {
            return Ok(false);
        }
        Ok(mean_guesses(neighbour, 1, self.random, self.meter)? < GUESSES_WORTH_PROBING)
    }

    fn rate(&mut self, puzzle: Puzzle) -> Result<Member, Error> {
        let givens = puzzle.givens().filled().count();
        Ok(Member {
            excess: givens.saturating_sub(self.summit.most_givens.unwrap_or(usize::MAX)),
            hardness: self.hardness(&puzzle)?,
            puzzle,
        })
    }

    fn hardness(&mut self, puzzle: &Puzzle) -> Result<f64, Error> {
        if !self.summit.needs_search {
            return Ok(f64::INFINITY);
        }
        let guesses = mean_guesses(puzzle, 1, self.random, self.meter)?;
        if guesses < GUESSES_WORTH_PROBING {
            return Ok(guesses);
        }
        // The guesses are mostly luck, so their root is taken to keep them small beside a resistance. They
        // still tell apart puzzles that do not resist at all. The constant ranks these above the easy ones.
        Ok(guesses.sqrt() + GUESSES_WORTH_PROBING + resistance(puzzle, self.meter.alarm())?)
    }

    /// Takes steps 1 and 2. It leaves out the puzzles that have been seen.
    fn neighbours_of(
        &mut self,
        parent: &Puzzle,
        seen: &HashSet<Grid>,
    ) -> Result<Vec<Puzzle>, Error> {
        let side = parent.rules().side();
        let given: Vec<Cell> = parent.givens().filled().map(|(cell, _)| cell).collect();
        let mut puzzle = parent.clone();
        for _ in 0..self.random.random_range(1..=2) {
            let Some(&first) = given.choose(self.random) else {
                return Ok(Vec::new());
            };
            for cell in self.symmetry.orbit(first, side) {
                puzzle.givens_mut().set(cell, None);
            }
        }

        for _ in 0..MOST_NEW_GIVENS {
            let mut tries = self.with_one_more_given(&puzzle);
            tries.retain(|fuller| !seen.contains(fuller.givens()));
            tries.shuffle(self.random);
            let mut solvable = self
                .counter
                .sift(tries, NEIGHBOURS_OF_A_PARENT, self.meter)?;
            match solvable.with_several.pop() {
                Some(fuller) if solvable.with_one.is_empty() => puzzle = fuller,
                _ => return Ok(solvable.with_one),
            }
        }
        Ok(Vec::new())
    }

    /// Every way to add a given that clashes with no other. Its mirror images get random digits.
    fn with_one_more_given(&mut self, puzzle: &Puzzle) -> Vec<Puzzle> {
        let side = puzzle.rules().side();
        let mut tries = Vec::new();
        for first in puzzle.givens().blanks() {
            if self.summit.needs_search && is_beside_a_given(first, puzzle) {
                continue;
            }
            for digit in candidates(first, puzzle).iter() {
                let mut fuller = puzzle.clone();
                fuller.givens_mut().set(first, Some(digit));
                for image in self.symmetry.orbit(first, side).skip(1) {
                    let choices: Vec<Digit> = candidates(image, &fuller).iter().collect();
                    // With no choice, any digit will do, as the try is then sifted out.
                    let chosen = choices.choose(self.random).unwrap_or(&digit);
                    fuller.givens_mut().set(image, Some(*chosen));
                }
                tries.push(fuller);
            }
        }
        tries
    }
}

fn candidates(cell: Cell, puzzle: &Puzzle) -> DigitSet {
    let mut digits = DigitSet::all(puzzle.rules().side());
    for peer in puzzle.rules().peers_by_group(cell) {
        if let Some(digit) = puzzle.givens().get(peer) {
            digits.remove(digit);
        }
    }
    digits
}

/// Whether a given shares both a box and a line with this cell. The hardest classic puzzles have almost no
/// such pair, as it leaves some digit few places. Avoiding them makes that climb many times shorter.
fn is_beside_a_given(cell: Cell, puzzle: &Puzzle) -> bool {
    let is_given_in_line = |&other: &Cell| {
        let is_in_line = other.row() == cell.row() || other.column() == cell.column();
        is_in_line && puzzle.givens().get(other).is_some()
    };
    let rules = puzzle.rules();
    rules.shape().boxes().is_some() && rules.block_of(cell).iter().any(is_given_in_line)
}
