//! A puzzle's clues, and taking away those that it can do without.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::kind::{Clue, with_clues};
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::Count;
use crate::solve::generate::counter::Counter;

pub struct Clues {
    /// The rules that stay, whichever clues go.
    pub(super) fixed_rules: Rules,
    pub(super) optional: Vec<Clue>,
}

impl Clues {
    pub fn is_empty(&self) -> bool {
        self.optional.is_empty()
    }

    pub fn with_givens(&self, givens: &Grid) -> Result<Puzzle, Error> {
        let rules = with_clues(&self.fixed_rules, &self.optional)?;
        Ok(Puzzle::new(rules, givens.clone())?)
    }

    pub fn drop_a_quarter(&mut self, random: &mut ChaCha8Rng) {
        self.optional.shuffle(random);
        self.optional.truncate(self.optional.len() * 3 / 4);
    }

    /// Keeps only the clues that are needed beside these givens, in reading order. After an error, it has
    /// them all still.
    ///
    /// One pass is enough. Taking a clue away only adds solutions, so a clue that is needed now is still
    /// needed later.
    pub fn thin_out(
        &mut self,
        givens: &Grid,
        counter: &Counter,
        random: &mut ChaCha8Rng,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut untried = self.optional.clone();
        untried.shuffle(random);
        let mut needed = Vec::new();
        while let Some(clue) = take_one_of_the_commonest_kind(&mut untried, &needed) {
            let other_rules = with_clues(&self.fixed_rules, needed.iter().chain(&untried))?;
            let without_it = Puzzle::new(other_rules, givens.clone())?;
            if counter.count(&without_it, meter)? != Count::Exactly(1) {
                needed.push(clue);
            }
        }
        needed.sort_by_key(|clue| clue.constraint.cells()[0]);
        self.optional = needed;
        Ok(())
    }
}

/// The first clues to be tried are the likeliest to go. So this order keeps a mix of kinds even.
fn take_one_of_the_commonest_kind(untried: &mut Vec<Clue>, needed: &[Clue]) -> Option<Clue> {
    let number_like = |clue: &Clue| {
        let all = untried.iter().chain(needed);
        all.filter(|other| other.kind == clue.kind).count()
    };
    let position = (0..untried.len()).max_by_key(|&position| number_like(&untried[position]))?;
    Some(untried.swap_remove(position))
}
