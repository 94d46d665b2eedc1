//! The rules beyond "no digit repeats".
//!
//! Every such rule has been lowered to a few kinds of *primitive*, so an encoder needs to know
//! nothing of thermometers or sandwiches:
//!
//! | primitive | says                                            | is written by                   |
//! |-----------|-------------------------------------------------|---------------------------------|
//! | domain    | A cell holds one of these digits.               | a unit clause against any other |
//! | pair      | Two cells hold one of these pairs of digits.    | `pair`, in three ways           |
//! | linear    | Cells, each times a weight, add up to a total.  | `sum`, in five ways             |
//! | diagram   | The digits spell a path through an automaton.   | `diagram`                       |
//!
//! Read `writer` first, which gives them all their literals. Throughout, `x3` is the literal "cell x
//! holds 3", and n is the number of digits that a cell may hold.

mod diagram;
mod pair;
mod sum;
#[cfg(test)]
mod tests;
mod writer;

use self::writer::Writer;
use super::clauses::Clauses;
use super::options::{EncodeOptions, SumEncoding};
use super::origin::{Auxiliary, Origin};
use super::sink::Stopped;
use super::variables::Variables;
use crate::backtrack::candidates::implied_sums;
use crate::puzzle::{Automaton, Cell, Diagram, DigitSet, Predicate, Rules};

pub fn write(
    rules: &Rules,
    variables: &Variables,
    options: EncodeOptions,
    clauses: &mut Clauses,
) -> Result<(), Stopped> {
    let out = &mut Writer::new(variables, clauses);
    for primitive in rules.primitives() {
        out.begin(Origin::Stated(primitive.source));
        match &primitive.predicate {
            Predicate::Domain(cell, allowed) => write_domain(*cell, *allowed, out)?,
            Predicate::Pair(pair) => pair::write(pair, options.pair, out)?,
            Predicate::Linear(linear) => sum::write(linear, rules, options.sum, out)?,
            Predicate::Diagram(diagram) => write_automaton(diagram, out)?,
        }
    }
    // Implied sums are redundant, so they belong to the encodings that add redundant clauses.
    if options.encoding.says_somewhere() {
        write_implied_sums(rules, options.sum, out)?;
    }
    Ok(())
}

fn write_domain(cell: Cell, allowed: DigitSet, out: &mut Writer) -> Result<(), Stopped> {
    for choice in out.choices(cell)?.iter() {
        if !allowed.contains(choice.digit) {
            out.add(&[!choice.holds])?;
        }
    }
    Ok(())
}

fn write_automaton(diagram: &Diagram, out: &mut Writer) -> Result<(), Stopped> {
    let start = Automaton::START.into();
    let next = |position, state, digit| diagram.automaton.next(position, state, digit);
    diagram::write(&diagram.cells, start, &next, Auxiliary::State, out)
}

/// Writes the sums that follow from the cages, because every unit has the same total.
fn write_implied_sums(
    rules: &Rules,
    encoding: SumEncoding,
    out: &mut Writer,
) -> Result<(), Stopped> {
    for implied in implied_sums(rules) {
        let linear = implied.to_linear();
        // The formula is right without this sum, so it is left out if it would be large.
        let open = linear.without(out.variables().settled());
        if sum::combinations::list(&open, out.variables()).is_none() {
            continue;
        }
        out.begin(Origin::ImpliedSum {
            first: implied.cells[0],
            size: implied.cells.len(),
            total: implied.total,
        });
        sum::write(&linear, rules, encoding, out)?;
    }
    Ok(())
}
