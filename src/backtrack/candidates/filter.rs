//! Strikes out the candidates that a variant's rules forbid, such as the sum of a killer's cage.
//!
//! Every rule, other than that digits must not repeat, reaches us as simple statements called
//! *primitives*. They are of four kinds:
//!
//! | kind | what it says |
//! |---|---|
//! | domain | A cell holds one of some digits. |
//! | pair | Two cells hold one of some pairs of digits, as in `a < b`. |
//! | linear | Some cells, each multiplied by a weight, add up to a total, as in `a + 2b = 10`. |
//! | diagram | The digits of some cells, read in order, are accepted by a finite automaton. |
//!
//! One *pass* checks every primitive, whether or not its cells have changed, and the caller repeats
//! passes until nothing changes. This is the textbook method. The constraint programming engine,
//! `cp`, checks a primitive again only when one of its cells has changed.

use super::board::Candidates;
use super::combinations::combinations;
use super::step::{Cause, Contradiction, Step};
use super::sums::{Sum, implied_sums};
use crate::base::search::{Alarm, GaveUp, Observer};
use crate::puzzle::{Automaton, Cell, Diagram, DigitSet, Linear, Pair, Predicate, Rules};

/// The primitives of some rules, and the sums that they imply. For example, a row of a 9×9 adds up
/// to 45, so if cages cover seven of its cells and total 40, the other two cells add up to 5.
pub struct Filter<'a> {
    /// Each check, with the rule to name when it strikes out a candidate.
    checks: Vec<(Check<'a>, Cause)>,
    /// Working space, with an entry for each state of the largest automaton.
    states: Vec<State>,
}

/// A primitive, in the form in which it is checked.
enum Check<'a> {
    Pair(&'a Pair),
    /// The cells hold one of these sets of digits.
    Combinations(Vec<Cell>, Vec<DigitSet>),
    /// A linear primitive that is checked only by the least and the most that it can add up to.
    Bounds(Linear),
    Diagram(&'a Diagram),
}

/// What is known of a state of an automaton.
#[derive(Clone, Copy, Default)]
struct State {
    is_reached: bool,
    leads_to_end: bool,
}

impl Check<'_> {
    /// A [`Sum`] has no weights, and its digits all differ. Its *combinations* are the sets of
    /// digits, from 1 to `side`, that make its total. This uses them, unless they are too many.
    fn of_sum(sum: Sum, side: usize) -> Self {
        match combinations(sum.cells.len(), sum.total, DigitSet::all(side)) {
            Some(combinations) => Self::Combinations(sum.cells, combinations),
            None => Self::Bounds(sum.to_linear()),
        }
    }
}

impl<'a> Filter<'a> {
    pub fn new(rules: &'a Rules, alarm: &Alarm) -> Result<Self, GaveUp> {
        let side = rules.side();
        let mut checks = Vec::new();
        let mut most_states = 0;
        for primitive in rules.primitives() {
            let check = match &primitive.predicate {
                // The candidates start without the digits that this forbids.
                Predicate::Domain(..) => continue,
                Predicate::Pair(pair) => Check::Pair(pair),
                Predicate::Linear(linear) => {
                    // Listing combinations is the only long job here, and grows with the side.
                    alarm.work(side * side)?;
                    match Sum::of(linear, rules) {
                        Some(sum) => Check::of_sum(sum, side),
                        None => Check::Bounds(linear.clone()),
                    }
                }
                Predicate::Diagram(diagram) => {
                    most_states = most_states.max(diagram.automaton.state_count);
                    Check::Diagram(diagram)
                }
            };
            checks.push((check, primitive.source.into()));
        }
        for sum in implied_sums(rules) {
            checks.push((Check::of_sum(sum, side), Cause::Sum));
        }
        Ok(Self {
            checks,
            states: vec![State::default(); most_states],
        })
    }

    pub fn is_empty(&self) -> bool {
        self.checks.is_empty()
    }

    /// Makes one pass over the primitives. On a full grid, it fails exactly if one is not met.
    pub fn apply(
        &mut self,
        candidates: &mut Candidates,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Contradiction> {
        for (check, cause) in &self.checks {
            let mut pruner = Pruner {
                candidates,
                observer,
                cause: *cause,
            };
            match check {
                Check::Pair(pair) => pruner.pair(pair)?,
                Check::Combinations(cells, sets) => pruner.combinations(cells, sets)?,
                Check::Bounds(linear) => pruner.bounds(linear)?,
                Check::Diagram(diagram) => pruner.diagram(diagram, &mut self.states)?,
            }
        }
        Ok(())
    }
}

/// Strikes out candidates for one cause, and tells the observer of each.
struct Pruner<'a, 'c, O> {
    candidates: &'a mut Candidates<'c>,
    observer: &'a mut O,
    cause: Cause,
}

impl<O: Observer<Step>> Pruner<'_, '_, O> {
    #[inline]
    fn keep_only(&mut self, cell: Cell, usable: DigitSet) -> Result<(), Contradiction> {
        let cause = self.cause;
        for digit in (self.candidates.of(cell) - usable).iter() {
            self.observer.see(|| Step::Eliminate(cell, digit, cause));
            self.candidates.remove(cell, digit)?;
        }
        Ok(())
    }

    /// A digit needs a partner among the other cell's candidates. This is *arc consistency*.
    ///
    /// If `a < b`, and `b` is in {1, 4, 6}, then `a` cannot be 6 or more.
    fn pair(&mut self, pair: &Pair) -> Result<(), Contradiction> {
        for (end, other_end) in [(0, 1), (1, 0)] {
            let mut partners = DigitSet::EMPTY;
            for digit in self.candidates.of(pair.cells[end]).iter() {
                partners = partners | pair.partners(end, digit);
            }
            self.keep_only(pair.cells[other_end], partners)?;
        }
        Ok(())
    }

    /// A digit must be in a combination that the cells could still hold.
    ///
    /// Three cells that add up to 8 are {1, 2, 5} or {1, 3, 4}. If none can be 5, none can be 2.
    fn combinations(
        &mut self,
        cells: &[Cell],
        combinations: &[DigitSet],
    ) -> Result<(), Contradiction> {
        let candidates = &*self.candidates;
        let mut offered = DigitSet::EMPTY;
        let mut certain = DigitSet::EMPTY;
        for &cell in cells {
            offered = offered | candidates.of(cell);
            if candidates.count(cell) == 1 {
                certain = certain | candidates.of(cell);
            }
        }
        let mut usable = DigitSet::EMPTY;
        for &digits in combinations {
            let not_offered = digits - offered;
            let certain_but_left_out = certain - digits;
            let can_take_one = |&cell: &Cell| !(candidates.of(cell) & digits).is_empty();
            if (not_offered | certain_but_left_out).is_empty() && cells.iter().all(can_take_one) {
                usable = usable | digits;
            }
        }
        if usable.is_empty() {
            return Err(Contradiction::Unmet(cells[0], self.cause));
        }
        for &cell in cells {
            self.keep_only(cell, usable)?;
        }
        Ok(())
    }

    /// A digit must leave the other cells a total between the least and the most that they can
    /// make. Repeated until nothing changes, this is *bounds consistency*.
    ///
    /// If `a + b + c = 20`, and `b + c` is from 5 to 13, then `a` is at least 7.
    fn bounds(&mut self, linear: &Linear) -> Result<(), Contradiction> {
        let (least, most) = Linear::range_of_all(&linear.terms, |cell| self.candidates.of(cell));
        if !(least..=most).contains(&linear.total) {
            // A sum whose terms all cancel has no cell, and is reported at the first of the grid.
            let first = linear.cells().next().unwrap_or(Cell::new(0, 0));
            return Err(Contradiction::Unmet(first, self.cause));
        }
        for &(cell, weight) in &linear.terms {
            let digits = self.candidates.of(cell);
            let (own_least, own_most) = Linear::range(weight, digits);
            let others_can_make = least - own_least..=most - own_most;
            let usable = digits
                .iter()
                .filter(|digit| others_can_make.contains(&(linear.total - weight * digit.value())));
            self.keep_only(cell, usable.collect())?;
        }
        Ok(())
    }

    /// A digit must be on a path of candidates from the automaton's start to its end.
    ///
    /// The automaton has a *layer* of moves for each cell, and a *move* goes from one state to
    /// another if the cell holds a certain digit. A sweep forwards finds the states that can be
    /// reached. A sweep backwards finds the moves from those states that still lead to the end.
    ///
    /// Let the only paths be `start -1-> p -3-> end` and `start -2-> q -4-> end`. If the first cell
    /// cannot be 1, then `p` is not reached, so the second cell cannot be 3.
    fn diagram(&mut self, diagram: &Diagram, states: &mut [State]) -> Result<(), Contradiction> {
        let Diagram { cells, automaton } = diagram;
        states[..automaton.state_count].fill(State::default());

        states[Automaton::START as usize].is_reached = true;
        for (&cell, moves) in cells.iter().zip(&automaton.layers) {
            let digits = self.candidates.of(cell);
            for step in moves {
                let is_open = states[step.from as usize].is_reached && digits.contains(step.digit);
                states[step.to as usize].is_reached |= is_open;
            }
        }
        if !states[Automaton::END as usize].is_reached {
            return Err(Contradiction::Unmet(cells[0], self.cause));
        }

        states[Automaton::END as usize].leads_to_end = true;
        for (&cell, moves) in cells.iter().zip(&automaton.layers).rev() {
            let digits = self.candidates.of(cell);
            let mut usable = DigitSet::EMPTY;
            for step in moves {
                if states[step.from as usize].is_reached
                    && states[step.to as usize].leads_to_end
                    && digits.contains(step.digit)
                {
                    states[step.from as usize].leads_to_end = true;
                    usable.insert(step.digit);
                }
            }
            self.keep_only(cell, usable)?;
        }
        Ok(())
    }
}
