//! "These cells, each times its weight, add up to a total", written in five ways.
//!
//! Clauses are poor at arithmetic, and each encoding pays for it differently:
//!
//! | encoding        | has a variable for               | unit propagation finds                |
//! |-----------------|----------------------------------|---------------------------------------|
//! | `combinations`  | each set of digits that fits     | digits that are in no set, or in all  |
//! | `running_total` | each total of the cells so far   | the last cell, once the rest are full |
//! | `diagram`       | those, and each step between two | every digit that cannot make the sum  |
//! | `totalizer`     | each bound on a partial sum      | the cells' least and greatest digits  |
//! | `adder`         | each bit of a binary circuit     | a verdict, once every cell is full    |
//!
//! A *term* is a cell times its weight. The files give sizes for k cells with n digits each, and
//! weights of 1.

mod adder;
pub(super) mod combinations;
mod running_total;
mod totalizer;

use super::diagram;
use super::writer::Writer;
use crate::backtrack::candidates::Sum;
use crate::encode::options::SumEncoding;
use crate::encode::origin::Auxiliary;
use crate::encode::sink::Stopped;
use crate::puzzle::{Linear, Rules};

pub fn write(
    linear: &Linear,
    rules: &Rules,
    encoding: SumEncoding,
    out: &mut Writer,
) -> Result<(), Stopped> {
    // The digits of settled cells are taken off the total, so the encodings see only open cells.
    let open = &linear.without(out.variables().settled());
    if open.terms.is_empty() {
        return if open.total == 0 {
            Ok(())
        } else {
            out.add(&[])
        };
    }
    match encoding {
        // Only a sum without weights, whose digits must all differ, has combinations.
        SumEncoding::Combinations if Sum::of(linear, rules).is_some() => {
            match combinations::list(open, out.variables()) {
                Some(listed) => combinations::write(open, &listed, out),
                None => running_total::write(open, out),
            }
        }
        SumEncoding::Combinations | SumEncoding::Totalizer => totalizer::write(open, out),
        SumEncoding::RunningTotal => running_total::write(open, out),
        SumEncoding::Diagram => write_as_diagram(open, out),
        SumEncoding::Adder => adder::write(open, out),
    }
}

/// A sum is an automaton whose state is the total so far, starting from 0.
fn write_as_diagram(sum: &Linear, out: &mut Writer) -> Result<(), Stopped> {
    let variables = out.variables();
    let next_total = sum.running_totals(|cell| variables.digits(cell));
    let cells = Vec::from_iter(sum.cells());
    diagram::write(&cells, 0, &next_total, Auxiliary::RunningTotal, out)
}
