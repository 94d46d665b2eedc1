//! Making classic puzzles some hundreds at a time.
//!
//! Thinning out one puzzle takes about forty counts of solutions, each of which depends on the one
//! before. But `fast` is much quicker on a batch of independent puzzles. So many puzzles are thinned
//! side by side: a *round* takes the next trial of each, and counts for all of them in one batch.
//! The puzzles are the same as if they were made one by one.

use std::ops::Range;

use super::generator::{Generator, Sample};
use super::random::random_source;
use super::thin_out::Thinning;
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::solve::Solver;

/// This is twice the most puzzles that `fast` works on at once, so that it is seldom short of any.
const LARGEST_BATCH: u64 = 1024;

impl Generator {
    /// Returns how many puzzles to ask of [`Self::batch`] at once, so that the threads get equal
    /// shares of `count`. Slow puzzles go singly, so that each is seen as soon as it is made.
    pub(crate) fn batch_size(&self, count: u64, threads: usize) -> u64 {
        if !self.is_quick() {
            return 1;
        }
        let puzzles_per_thread = count.div_ceil(threads as u64).max(1);
        let batches_per_thread = puzzles_per_thread.div_ceil(LARGEST_BATCH);
        puzzles_per_thread.div_ceil(batches_per_thread)
    }

    fn is_quick(&self) -> bool {
        self.rules.is_classic() && self.grade.is_none()
    }

    /// Makes the samples at these positions, on this thread. Unless `is_labelled`, they may lack
    /// their grades.
    pub(crate) fn batch(
        &self,
        indices: Range<u64>,
        is_labelled: bool,
        budget: &Budget,
    ) -> Result<Vec<Sample>, Error> {
        let meter = &mut Meter::start(budget);
        let is_single = indices.end - indices.start == 1;
        let mut samples = if self.is_quick() && self.fill.is_none() && !is_single {
            self.draw_side_by_side(indices, meter)?
        } else {
            self.draw_one_by_one(indices, meter)?
        };
        if is_labelled {
            for sample in &mut samples {
                self.add_grade(sample, meter)?;
            }
        }
        Ok(samples)
    }

    fn draw_one_by_one(
        &self,
        indices: Range<u64>,
        meter: &mut Meter,
    ) -> Result<Vec<Sample>, Error> {
        let mut samples = Vec::new();
        for index in indices {
            samples.push(self.draw(&mut random_source(self.seed, index), meter)?);
        }
        Ok(samples)
    }

    fn draw_side_by_side(
        &self,
        indices: Range<u64>,
        meter: &mut Meter,
    ) -> Result<Vec<Sample>, Error> {
        self.check_settings()?;
        let mut thinnings = Vec::new();
        for index in indices {
            let random = &mut random_source(self.seed, index);
            let full = self.full_puzzle(random, meter)?;
            thinnings.push(Thinning::new(full, self.symmetry, random));
        }
        thin_out_together(&mut thinnings)?;
        let samples = thinnings.into_iter().map(|thinning| Sample {
            puzzle: thinning.puzzle,
            solution: thinning.solution,
            grade: None,
        });
        Ok(samples.collect())
    }
}

/// Runs rounds until every puzzle is finished. That takes milliseconds, so it needs no budget.
fn thin_out_together(thinnings: &mut [Thinning]) -> Result<(), Error> {
    let solver = Solver::default().on_one_thread();
    loop {
        let mut trials = Vec::with_capacity(thinnings.len());
        let mut unfinished = Vec::with_capacity(thinnings.len());
        for thinning in thinnings.iter_mut() {
            if let Some(thinner) = thinning.next_trial() {
                trials.push(thinner.clone());
                unfinished.push(thinning);
            }
        }
        if trials.is_empty() {
            return Ok(());
        }
        for (thinning, count) in unfinished.into_iter().zip(solver.count_all(&trials, 2)) {
            thinning.end_trial(count?)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::puzzle::Rules;
    use crate::solve::generate::symmetry::Symmetry;

    #[test]
    fn a_batch_has_the_puzzles_that_are_made_one_by_one() {
        let budget = &Budget::default();
        for &symmetry in Symmetry::VARIANTS {
            let generator = Generator::new(Rules::classic()).seed(3).symmetry(symmetry);
            let batch = generator.batch(5..205, true, budget).unwrap();
            assert_eq!(batch.len(), 200);
            for (index, sample) in (5..).zip(batch) {
                let alone = generator.sample(index, budget).unwrap();
                assert_eq!(sample, alone, "{symmetry}");
            }
        }
    }
}
