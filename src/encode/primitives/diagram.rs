//! A layered automaton, as clauses.
//!
//! Each state gets a variable, for "the digits so far lead here", and so does each edge: the moves from
//! one state to another. An edge is taken exactly when its source is reached and its cell has one of
//! its digits, and a state is reached exactly when an edge into it is taken. That much is Tseitin's
//! transformation. Two more kinds of clause let propagation run backwards: a state that is reached has
//! an edge out, and a digit that is held has an edge.
//!
//! With s states, e edges and m moves that is s + e variables and about 2s + 3e + m clauses. Unit
//! propagation strikes out every digit that is on no path from start to end, which is all that can be
//! asked of one rule: *generalised arc consistency*. See Fahiem Bacchus, "GAC via Unit Propagation" (2007).

use std::collections::BTreeMap;

use super::statement::Statement;
use crate::encode::clauses::Truth;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::{Cell, Digit};

/// `next` takes a position, a state and a digit to the next state. Any that the last cell leads to is
/// the end. `meaning` says what it is to be in a state after so many cells.
pub fn write<S: OriginSink>(
    cells: &[Cell],
    start: i64,
    next: impl Fn(usize, i64, Digit) -> Option<i64>,
    meaning: fn(usize, i64) -> Helper,
    out: &mut Statement<S>,
) -> Result<(), S::Stop> {
    let mut states = vec![(start, Truth::Known(true))];
    for (position, &cell) in cells.iter().enumerate() {
        let choices = out.equals(cell)?;
        let (mut edges_into, mut edges_with) = (
            BTreeMap::<i64, Vec<Truth>>::new(),
            vec![Vec::new(); choices.len()],
        );
        for (from, is_reached) in states {
            let mut moves: Vec<(i64, usize)> = (0..choices.len())
                .filter_map(|choice| Some((next(position, from, choices[choice].0)?, choice)))
                .collect();
            moves.sort_unstable();
            let mut leaves = vec![!is_reached];
            for edge in moves.chunk_by(|a, b| a.0 == b.0) {
                let (to, digits) = (edge[0].0, edge.iter().map(|&(_, choice)| choices[choice].1));
                let is_taken = out.helper(Helper::Edge { cell, from, to });
                out.any([!is_taken, is_reached])?;
                out.any(digits.clone().chain([!is_taken]))?;
                digits
                    .clone()
                    .try_for_each(|holds| out.any([!is_reached, !holds, is_taken]))?;
                leaves.push(is_taken);
                edges_into.entry(to).or_default().push(is_taken);
                edge.iter()
                    .for_each(|&(_, choice)| edges_with[choice].push(is_taken));
            }
            out.any(leaves)?;
        }
        for (&(_, holds), edges) in choices.iter().zip(edges_with) {
            out.any(edges.into_iter().chain([!holds]))?;
        }
        states = Vec::new();
        for (to, edges) in edges_into
            .into_iter()
            .filter(|_| position + 1 < cells.len())
        {
            let is_reached = out.helper(meaning(position + 1, to));
            out.define_as_any(is_reached, &edges)?;
            states.push((to, is_reached));
        }
    }
    Ok(())
}
