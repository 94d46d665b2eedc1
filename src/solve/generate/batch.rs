//! Making puzzles some hundreds at a time, so that the batch kernel can answer the questions about them.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::thin_out::Thinning;
use super::{Generator, Sample, full_grid, random_source, with_rules};
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

impl Generator {
    /// How many to ask of [`Self::batch`] at once, so that the threads get equal shares of `count`.
    pub(crate) fn batch_size(&self, count: u64, threads: usize) -> u64 {
        /// Half as many left lanes idle, and were a few percent slower.
        const MOST: u64 = 1024;
        let share = count.div_ceil(threads as u64).max(1);
        if self.is_quick() {
            share.div_ceil(share.div_ceil(MOST))
        } else {
            1
        }
    }

    /// Slow puzzles go singly, so that each is seen when it is made.
    fn is_quick(&self) -> bool {
        self.rules.is_classic() && self.grade.is_none()
    }

    /// The samples at these positions, made on this thread. Unless `is_labelled`, they may lack their grades.
    pub(crate) fn batch(
        &self,
        indices: Range<u64>,
        is_labelled: bool,
        budget: &Budget,
    ) -> Result<Vec<Sample>, Error> {
        let meter = &mut Meter::start(budget);
        let samples = self.draw_all(indices, meter)?.into_iter();
        samples
            .map(|sample| {
                if is_labelled {
                    self.labelled(sample, meter)
                } else {
                    Ok(sample)
                }
            })
            .collect()
    }

    fn draw_all(&self, indices: Range<u64>, meter: &mut Meter) -> Result<Vec<Sample>, Error> {
        let is_single = indices.end - indices.start == 1;
        let randoms = indices.map(|index| random_source(self.seed, index));
        if is_single || !self.is_quick() || self.fill.is_some() {
            return randoms
                .map(|mut random| self.draw(&mut random, meter))
                .collect();
        }
        self.check()?;
        let start = |mut random| {
            meter.alarm().check()?;
            let full = with_rules(&self.rules, full_grid(&self.rules, &mut random, meter)?);
            Ok(Thinning::new(full, self.symmetry, &mut random))
        };
        let mut thinnings = randoms.map(start).collect::<Result<Vec<_>, Error>>()?;
        thin_out_together(&mut thinnings)?;
        Ok(thinnings
            .into_iter()
            .map(
                |Thinning {
                     puzzle, solution, ..
                 }| Sample {
                    puzzle,
                    solution,
                    grade: None,
                },
            )
            .collect())
    }
}

/// The questions about one puzzle depend on each other, so a round has the next about each. All the rounds
/// take milliseconds, and need not watch the budget.
fn thin_out_together(thinnings: &mut [Thinning]) -> Result<(), Error> {
    let solver = Solver::default().threads(NonZeroUsize::MIN);
    loop {
        let (questions, asking): (Vec<Puzzle>, Vec<&mut Thinning>) = thinnings
            .iter_mut()
            .filter_map(|thinning| Some((thinning.question()?, thinning)))
            .unzip();
        if questions.is_empty() {
            return Ok(());
        }
        for (thinning, count) in asking.into_iter().zip(solver.count_all(&questions, 2)) {
            thinning.answer(count?)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::puzzle::Rules;
    use crate::solve::generate::Symmetry;

    #[test]
    fn a_batch_has_the_puzzles_that_are_made_one_by_one() {
        let budget = &Budget::default();
        for &symmetry in Symmetry::VARIANTS {
            let generator = Generator::new(Rules::classic()).seed(3).symmetry(symmetry);
            let singly: Result<Vec<_>, _> = (5..205)
                .map(|index| generator.sample(index, budget))
                .collect();
            assert!(
                generator.batch(5..205, true, budget).unwrap() == singly.unwrap(),
                "{symmetry}"
            );
        }
    }
}
