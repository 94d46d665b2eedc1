//! A layered automaton: a rule about a sequence, as a graph.
//!
//! Each layer reads one digit. A sequence keeps the rule if its digits spell a path from the start to
//! the end. Here is "three digits from 1 to 2, of which exactly one is 2":
//!
//! ```text
//!          1           1
//! start ──────→ a ──────→ c ──┐ 2
//!   │           └── 2 ──┐     ↓
//!   └── 2 ────→ b ── 1 ─→ d ─→ end
//!                           1
//! ```
//!
//! It is built from a step function, and then reduced: states that cannot reach the end go, and those
//! with the same future become one. This is the multi-valued decision diagram of the `regular`
//! constraint (Gilles Pesant, "A Regular Language Membership Constraint", 2004).

use std::collections::HashMap;
use std::hash::Hash;

use super::Digit;

#[derive(Debug, PartialEq, Eq)]
pub struct Automaton {
    /// The moves of each layer, sorted. Every one is on a path from start to end, so if there is no such
    /// path there are none.
    pub layers: Vec<Vec<Move>>,
    pub state_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: u32,
    pub digit: Digit,
    pub to: u32,
}

impl Automaton {
    pub const START: u32 = 0;
    pub const END: u32 = 1;

    /// `step` takes a position, a state and a digit's value to the next state, if there is one. It is
    /// called at most `allowance` times, which is counted down; `None` is that that was not enough.
    pub(super) fn build<S: Clone + Eq + Hash>(
        (length, side): (usize, usize),
        start: S,
        step: impl Fn(usize, &S, i64) -> Option<S>,
        is_accepted: impl Fn(&S) -> bool,
        allowance: &mut usize,
    ) -> Option<Self> {
        // Forwards, with the states of each layer numbered from 0.
        let (mut states, mut layers) = (vec![start], Vec::new());
        for position in 0..length {
            *allowance = allowance.checked_sub(states.len() * side)?;
            let (mut numbers, mut next_states, mut moves) =
                (HashMap::new(), Vec::new(), Vec::new());
            for (from, state) in (0..).zip(&states) {
                for digit in Digit::all(side) {
                    let Some(next) = step(position, state, digit.value()) else {
                        continue;
                    };
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        next_states.push(next.clone());
                        next_states.len() as u32 - 1
                    });
                    moves.push(Move { from, digit, to });
                }
            }
            layers.push((states.len(), moves));
            states = next_states;
        }
        Some(Self::reduced(
            layers,
            states
                .iter()
                .map(|state| is_accepted(state).then_some(Self::END))
                .collect(),
        ))
    }

    /// Goes backwards. `renamed` has, for each state of the layer below, what it has become.
    fn reduced(layers: Vec<(usize, Vec<Move>)>, mut renamed: Vec<Option<u32>>) -> Self {
        let mut automaton = Self {
            layers: vec![Vec::new(); layers.len()],
            state_count: 2,
        };
        for (position, (width, moves)) in layers.into_iter().enumerate().rev() {
            let (mut by_future, mut renamed_here) = (HashMap::new(), vec![None; width]);
            for own in moves.chunk_by(|a, b| a.from == b.from) {
                let future: Vec<(Digit, u32)> = own
                    .iter()
                    .filter_map(|step| Some((step.digit, renamed[step.to as usize]?)))
                    .collect();
                if future.is_empty() {
                    continue;
                }
                renamed_here[own[0].from as usize] =
                    Some(*by_future.entry(future).or_insert_with_key(|future| {
                        let from = if position == 0 {
                            Self::START
                        } else {
                            automaton.state_count as u32
                        };
                        automaton.state_count += usize::from(position > 0);
                        automaton.layers[position].extend(future.iter().map(|&(digit, to)| Move {
                            from,
                            digit,
                            to,
                        }));
                        from
                    }));
            }
            renamed = renamed_here;
        }
        automaton
    }

    /// Where a digit leads from a state of this layer.
    pub fn next(&self, position: usize, state: i64, digit: Digit) -> Option<i64> {
        let moves = &self.layers[position];
        let found =
            moves.binary_search_by_key(&(state, digit), |step| (step.from.into(), step.digit));
        found.ok().map(|index| moves[index].to.into())
    }
}
