//! What the contenders are given: a puzzle, or a formula.

use rand::rngs::ChaCha8Rng;

use super::formulas::question::Question;
use crate::puzzle::Puzzle;
use crate::solve::generate::shuffle;

#[derive(Clone, Debug)]
pub enum Problem {
    Puzzle(Puzzle),
    Formula(Question),
}

impl Problem {
    /// A copy in disguise, with as many solutions.
    pub fn shuffled(&self, random: &mut ChaCha8Rng) -> Self {
        match self {
            Self::Puzzle(puzzle) => Self::Puzzle(shuffle(puzzle, random)),
            Self::Formula(question) => Self::Formula(question.shuffled(random)),
        }
    }

    pub fn as_puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Puzzle(puzzle) => Some(puzzle),
            Self::Formula(_) => None,
        }
    }
}
