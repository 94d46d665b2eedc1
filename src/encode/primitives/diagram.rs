//! `diagram`: a layered automaton, as clauses.
//!
//! An automaton reads the cells' digits in order. It starts in one *state*, and each digit *moves*
//! it to a state of the next layer, or is not allowed. The rule holds if every cell makes a move.
//! All the moves from one state to another form an *edge*. The clauses say that the digits spell a
//! path of edges. See Fahiem Bacchus, "GAC via Unit Propagation" (2007).
//!
//! # Variables
//!
//! Each state s has a variable, "the digits so far lead here", and each edge e has one, "the path
//! takes this edge". The start is the constant true, and the states after the last cell need none.
//!
//! # Clauses
//!
//! ```text
//! 1.  e ↔ s ∧ (xa ∨ xb ∨ …)    for each edge e, which leaves s when cell x holds a, b, …
//! 2.  s ↔ e₁ ∨ e₂ ∨ …          for each state s, and the edges into it
//! 3.  s → e₁ ∨ e₂ ∨ …          for each state s, and the edges out of it
//! 4.  xd → e₁ ∨ e₂ ∨ …         for each cell x and digit d, and the edges that d is on
//! ```
//!
//! The first two define the variables, as in Tseitin's transformation, and carry what is known
//! forwards. The other two demand a move at each cell, and carry what is known backwards.
//!
//! # Example
//!
//! For x + y = 5 with three digits, a state is the total so far. The edge `e02` leads from 0 to 2.
//!
//! ```text
//!      ┌─ x2 ─→ s2 ─ y3 ─┐
//!   0 ─┤                 ├─→ 5
//!      └─ x3 ─→ s3 ─ y2 ─┘
//!
//! 1.  (¬e02 ∨ x2)  (¬x2 ∨ e02)      (¬e25 ∨ s2)  (¬e25 ∨ y3)  (¬s2 ∨ ¬y3 ∨ e25)
//!     (¬e03 ∨ x3)  (¬x3 ∨ e03)      (¬e35 ∨ s3)  (¬e35 ∨ y2)  (¬s3 ∨ ¬y2 ∨ e35)
//! 2.  (¬s2 ∨ e02)  (¬e02 ∨ s2)  (¬s3 ∨ e03)  (¬e03 ∨ s3)
//! 3.  (e02 ∨ e03)  (¬s2 ∨ e25)  (¬s3 ∨ e35)
//! 4.  (¬x1)  (¬x2 ∨ e02)  (¬x3 ∨ e03)  (¬y1)  (¬y2 ∨ e35)  (¬y3 ∨ e25)
//! ```
//!
//! # Size
//!
//! With k cells, s states, e edges and m moves, there are s + e variables and about
//! 2s + 3e + m + kn clauses.
//!
//! # Unit propagation
//!
//! It strikes out every digit that is on no path from start to end. That is all that can be asked
//! of one rule, and is called *generalised arc consistency*. In the example, strike 3 from y. Then
//! `e25`, `s2`, `e02` and `x2` become false in turn.

use std::collections::BTreeMap;

use super::writer::Writer;
use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::sink::Stopped;
use crate::puzzle::{Cell, Digit};

/// A state of the automaton, with the literal which says that the digits so far lead to it.
struct State {
    number: i64,
    is_reached: Truth,
}

/// For each state of the next layer, the literals of the edges into it.
type EdgesInto = BTreeMap<i64, Vec<Truth>>;

/// `next` takes a cell's position, a state and a digit, and returns the next state if the move is
/// allowed. `meaning` says what it means to be in a state after so many cells.
pub fn write(
    cells: &[Cell],
    start: i64,
    next: &dyn Fn(usize, i64, Digit) -> Option<i64>,
    meaning: fn(usize, i64) -> Auxiliary,
    out: &mut Writer,
) -> Result<(), Stopped> {
    let mut states = vec![State {
        number: start,
        is_reached: Truth::Known(true),
    }];
    for (position, &cell) in cells.iter().enumerate() {
        let edges_into = write_edges(cell, position, &states, next, out)?;
        if position + 1 == cells.len() {
            break;
        }
        // Clauses 2.
        states.clear();
        for (number, edges) in edges_into {
            let is_reached = out.auxiliary(meaning(position + 1, number));
            out.define_as_any(is_reached, &edges)?;
            states.push(State { number, is_reached });
        }
    }
    Ok(())
}

/// Writes the edges by which one cell leads out of the `states` before it.
fn write_edges(
    cell: Cell,
    position: usize,
    states: &[State],
    next: &dyn Fn(usize, i64, Digit) -> Option<i64>,
    out: &mut Writer,
) -> Result<EdgesInto, Stopped> {
    let choices = out.choices(cell)?;
    let mut edges_into = EdgesInto::new();
    let mut edges_with_choice = vec![Vec::new(); choices.len()];
    for state in states {
        let from = state.number;
        // Sorting by target brings the moves of each edge together.
        let mut moves = Vec::with_capacity(choices.len());
        for (index, choice) in choices.iter().enumerate() {
            if let Some(to) = next(position, from, choice.digit) {
                moves.push((to, index));
            }
        }
        moves.sort_unstable();

        let mut edges_out = Vec::new();
        let mut needs_a_digit = Vec::new();
        for edge in moves.chunk_by(|(to, _), (other_to, _)| to == other_to) {
            let (to, _) = edge[0];
            let is_taken = out.auxiliary(Auxiliary::Edge { cell, from, to });
            needs_a_digit.clear();
            for &(_, index) in edge {
                needs_a_digit.push(choices[index].holds);
                edges_with_choice[index].push(is_taken);
            }
            // Clauses 1.
            out.add(&[!is_taken, state.is_reached])?;
            needs_a_digit.push(!is_taken);
            out.add(&needs_a_digit)?;
            for &(_, index) in edge {
                out.add(&[!state.is_reached, !choices[index].holds, is_taken])?;
            }
            edges_out.push(is_taken);
            edges_into.entry(to).or_default().push(is_taken);
        }
        // Clause 3.
        out.implies_any(state.is_reached, &edges_out)?;
    }
    // Clauses 4.
    for (choice, mut clause) in choices.iter().zip(edges_with_choice) {
        clause.push(!choice.holds);
        out.add(&clause)?;
    }
    Ok(edges_into)
}
