//! Striking out the candidates that a primitive cannot use, each in the plainest way that is of use.

use super::sums::{Sum, combinations, implied_sums};
use super::{Candidates, Cause, Contradiction, Step};
use crate::base::search::{Alarm, GaveUp, Observer};
use crate::puzzle::{Automaton, Cell, Diagram, DigitSet, Linear, Pair, Predicate, Rules};

/// The primitives of some rules, and the sums that they imply.
pub struct Filter<'a> {
    tests: Vec<(Test<'a>, Cause)>,
    /// For each state of an automaton: whether it can be reached from the start, and from the end.
    reached: Vec<[bool; 2]>,
}

enum Test<'a> {
    Pair(&'a Pair),
    Combinations(Vec<Cell>, Vec<DigitSet>),
    Bounds(Linear),
    Diagram(&'a Diagram),
}

impl<'a> Filter<'a> {
    pub fn new(rules: &'a Rules, alarm: &Alarm) -> Result<Self, GaveUp> {
        let by_combinations = |sum: Sum| match combinations(
            sum.cells.len(),
            sum.total,
            DigitSet::all(rules.side()),
        ) {
            Some(combinations) => Test::Combinations(sum.cells, combinations),
            None => Test::Bounds(sum.to_linear()),
        };
        let (mut tests, mut most_states) = (Vec::new(), 0);
        for (index, primitive) in rules.primitives().iter().enumerate() {
            if index % 256 == 255 {
                alarm.check()?;
            }
            let test = match &primitive.predicate {
                // The candidates start without those digits.
                Predicate::Domain(..) => continue,
                Predicate::Pair(pair) => Test::Pair(pair),
                Predicate::Linear(linear) => Sum::of(linear, rules)
                    .map_or_else(|| Test::Bounds(linear.clone()), by_combinations),
                Predicate::Diagram(diagram) => {
                    most_states = diagram.automaton.state_count.max(most_states);
                    Test::Diagram(diagram)
                }
            };
            tests.push((test, primitive.source.into()));
        }
        tests.extend(
            implied_sums(rules)
                .into_iter()
                .map(|sum| (by_combinations(sum), Cause::Sum)),
        );
        Ok(Self {
            tests,
            reached: vec![[false; 2]; most_states],
        })
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    /// One pass over the primitives. On a full grid, it fails exactly if one of them is not met.
    pub fn apply(
        &mut self,
        candidates: &mut Candidates,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Contradiction> {
        for &(ref test, cause) in &self.tests {
            let mut pass = Pass {
                candidates,
                observer,
                cause,
            };
            match test {
                Test::Pair(pair) => pass.pair(pair)?,
                Test::Combinations(cells, combinations) => {
                    pass.combinations(cells, combinations)?
                }
                Test::Bounds(linear) => pass.bounds(linear)?,
                Test::Diagram(diagram) => pass.diagram(diagram, &mut self.reached)?,
            }
        }
        Ok(())
    }
}

/// One test at work.
struct Pass<'a, 'c, O> {
    candidates: &'a mut Candidates<'c>,
    observer: &'a mut O,
    cause: Cause,
}

impl<O: Observer<Step>> Pass<'_, '_, O> {
    #[inline]
    fn keep_only(&mut self, cell: Cell, usable: DigitSet) -> Result<(), Contradiction> {
        for digit in (self.candidates.of(cell) - usable).iter() {
            self.observer
                .see(|| Step::Eliminate(cell, digit, self.cause));
            self.candidates.remove(cell, digit)?;
        }
        Ok(())
    }

    /// A digit needs a partner among the other cell's candidates: *arc consistency*.
    fn pair(&mut self, pair: &Pair) -> Result<(), Contradiction> {
        for end in 0..2 {
            let digits = self.candidates.of(pair.cells[end]).iter();
            let usable = digits.fold(DigitSet::EMPTY, |usable, digit| {
                usable | pair.partners(end, digit)
            });
            self.keep_only(pair.cells[1 - end], usable)?;
        }
        Ok(())
    }

    /// A digit must be in a combination that the cells could still hold.
    fn combinations(
        &mut self,
        cells: &[Cell],
        combinations: &[DigitSet],
    ) -> Result<(), Contradiction> {
        let candidates = &*self.candidates;
        let (mut offered, mut certain) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in cells {
            offered = offered | candidates.of(cell);
            if candidates.count(cell) == 1 {
                certain = certain | candidates.of(cell);
            }
        }
        let is_possible = |&&digits: &&DigitSet| {
            ((digits - offered) | (certain - digits)).is_empty()
                && cells
                    .iter()
                    .all(|&cell| !(candidates.of(cell) & digits).is_empty())
        };
        let usable = combinations
            .iter()
            .filter(is_possible)
            .fold(DigitSet::EMPTY, |usable, &digits| usable | digits);
        if usable.is_empty() {
            return Err(Contradiction::Unmet(cells[0], self.cause));
        }
        cells
            .iter()
            .try_for_each(|&cell| self.keep_only(cell, usable))
    }

    /// A digit must leave the other cells a total between the least and the most that they can make.
    fn bounds(&mut self, linear: &Linear) -> Result<(), Contradiction> {
        let (least, most) = Linear::range_of_all(&linear.terms, |cell| self.candidates.of(cell));
        if !(least..=most).contains(&linear.total) {
            return Err(Contradiction::Unmet(
                linear.cells().next().unwrap_or(Cell::new(0, 0)),
                self.cause,
            ));
        }
        for &(cell, weight) in &linear.terms {
            let digits = self.candidates.of(cell);
            let (own_least, own_most) = Linear::range(weight, digits);
            let others = least - own_least..=most - own_most;
            let usable = digits
                .iter()
                .filter(|digit| others.contains(&(linear.total - weight * digit.value())));
            self.keep_only(cell, usable.collect())?;
        }
        Ok(())
    }

    /// A digit must be on a path of candidates from the start to the end.
    fn diagram(
        &mut self,
        Diagram { cells, automaton }: &Diagram,
        reached: &mut [[bool; 2]],
    ) -> Result<(), Contradiction> {
        reached[..automaton.state_count].fill([false; 2]);
        (
            reached[Automaton::START as usize][0],
            reached[Automaton::END as usize][1],
        ) = (true, true);
        for (&cell, moves) in cells.iter().zip(&automaton.layers) {
            let digits = self.candidates.of(cell);
            for step in moves {
                reached[step.to as usize][0] |=
                    reached[step.from as usize][0] && digits.contains(step.digit);
            }
        }
        if !reached[Automaton::END as usize][0] {
            return Err(Contradiction::Unmet(cells[0], self.cause));
        }
        for (&cell, moves) in cells.iter().zip(&automaton.layers).rev() {
            let (digits, mut usable) = (self.candidates.of(cell), DigitSet::EMPTY);
            for step in moves {
                if reached[step.from as usize][0]
                    && reached[step.to as usize][1]
                    && digits.contains(step.digit)
                {
                    reached[step.from as usize][1] = true;
                    usable.insert(step.digit);
                }
            }
            self.keep_only(cell, usable)?;
        }
        Ok(())
    }
}
