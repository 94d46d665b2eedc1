//! `diagram`: a rule that is given as an automaton, written as clauses.
//!
//! An automaton reads the cells' digits in order. It starts in one *state*, and each digit either
//! *moves* it to another or is not allowed. The states that it can be in after the same number of
//! cells form a *layer*, and the layers together form a *decision diagram*. The rule holds if every
//! cell makes a move, so the last cell may move only to a state that satisfies the rule.
//!
//! All the moves from one state to another form an *edge*. The clauses say that the digits spell a
//! path of edges. See Fahiem Bacchus, "GAC via Unit Propagation" (2007), where GAC is short for
//! generalised arc consistency, which is defined below.
//!
//! # Variables
//!
//! Each state s has a variable, "the digits so far lead here", and each edge e has one, "the path
//! takes this edge". The start is the constant true, and the states after the last cell need none.
//! The variable xd says "cell x holds the digit d", so `y3` is "y holds 3".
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
//! The first two define each new variable as equal to a small formula (Tseitin's transformation),
//! and carry what is known forwards. The other two demand a move at each cell, and carry what is
//! known backwards.
//!
//! # Example
//!
//! For x + y = 5 with the digits 1 to 3, a state is the total so far. `s2` is the state 2, and
//! `e02` is the edge from 0 to 2. A move is allowed only if the total can still come to 5, so there
//! is none for x = 1.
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
//! With k cells, n digits, S states, E edges and M moves, there are about S + E variables and
//! 2S + 3E + M + kn clauses.
//!
//! # Unit propagation
//!
//! When all but one of a clause's literals are false, *unit propagation* makes the last one true.
//! On these clauses it rules out every digit that is on no path from start to end. That is all that
//! can be asked of one rule, and is called *generalised arc consistency*. In the example, make `y3`
//! false. Then `e25`, `s2`, `e02` and `x2` become false in turn.

use std::collections::BTreeMap;

use super::writer::Writer;
use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::sink::Stopped;
use crate::puzzle::{Cell, Digit};

/// A state of the automaton, with the literal which says that the digits so far lead to it.
/// A [`Truth`] is a literal or a constant.
struct State {
    number: i64,
    is_reached: Truth,
}

/// For each state of the next layer, the literals of the edges into it.
type EdgesInto = BTreeMap<i64, Vec<Truth>>;

/// Writes the clauses of the automaton that reads `cells` from the state `start`, layer by layer.
///
/// `next` takes a cell's position, a state and a digit, and returns the next state if the move is
/// allowed. A new variable is called an *auxiliary*, and has a label that explains it. `meaning`
/// makes the label of a state's variable, from the number of cells read and the state.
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
    // Each choice is a digit that the cell may hold, with the literal which says that it does.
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
            // Clauses 1: e → s, then e → xa ∨ xb ∨ …, then s ∧ xd → e for each of those digits.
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
