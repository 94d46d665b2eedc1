//! "These cells, each times its weight, add up to a total", five ways.
//!
//! Clauses are poor at arithmetic, and each encoding pays for it differently. Sizes are for k cells
//! with n digits each, and weights of 1.

mod adder;
pub(super) mod combinations;
mod running_total;
mod totalizer;

use super::diagram;
use super::statement::Statement;
use crate::backtrack::candidates::Sum;
use crate::base::names::parse_by_name;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::{Linear, Rules};

/// How a sum, such as that of a cage or an arrow, becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum SumEncoding {
    /// A variable for each set of different digits that makes the sum. A sum with weights, or whose
    /// digits may repeat, has no such sets, and is written as by `Totalizer`.
    #[default]
    Combinations,
    /// A variable for each total that the cells so far can have, which implies the next.
    RunningTotal,
    /// The same totals as a decision diagram, which also propagates backwards.
    Diagram,
    /// A tree of partial sums, each in literals that say "at most".
    Totalizer,
    /// Binary adders.
    Adder,
}

parse_by_name!(SumEncoding, "sum encoding");

pub(super) fn write<S: OriginSink>(
    linear: &Linear,
    rules: &Rules,
    encoding: SumEncoding,
    out: &mut Statement<S>,
) -> Result<(), S::Stop> {
    let (open, variables) = (&linear.without(out.variables.settled()), out.variables);
    if open.terms.is_empty() {
        return if open.total == 0 { Ok(()) } else { out.any([]) };
    }
    match encoding {
        SumEncoding::Combinations if Sum::of(linear, rules).is_some() => {
            // A formula for cages is the same as it always was, and each then spelt its own cells.
            out.forget_spellings();
            match combinations::list(open, out) {
                Some(listed) => combinations::write(open, &listed, out),
                None => running_total::write(open, out),
            }
        }
        SumEncoding::Combinations | SumEncoding::Totalizer => totalizer::write(open, out),
        SumEncoding::RunningTotal => running_total::write(open, out),
        SumEncoding::Diagram => {
            let next = open.running_totals(|cell| variables.digits(cell));
            diagram::write(
                &Vec::from_iter(open.cells()),
                0,
                next,
                Helper::RunningTotal,
                out,
            )
        }
        SumEncoding::Adder => adder::write(open, out),
    }
}
