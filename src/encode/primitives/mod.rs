//! The rules beyond "no repeat": each primitive goes to its encoder.

mod diagram;
mod pair;
mod statement;
mod sum;
#[cfg(test)]
mod tests;

pub use self::pair::PairEncoding;
use self::statement::Statement;
pub use self::sum::SumEncoding;
use super::clauses::Clauses;
use super::variables::Variables;
use super::{EncodeOptions, Helper, Origin, OriginSink};
use crate::backtrack::candidates::implied_sums;
use crate::puzzle::{Automaton, Diagram, Predicate, Rules};

pub fn write<S: OriginSink>(
    rules: &Rules,
    variables: &Variables,
    options: EncodeOptions,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let out = &mut Statement::new(variables, clauses);
    for primitive in rules.primitives() {
        out.begin(Origin::Stated(primitive.source))?;
        match &primitive.predicate {
            &Predicate::Domain(cell, digits) => {
                let choices = out.equals(cell)?;
                choices
                    .iter()
                    .filter(|choice| !digits.contains(choice.0))
                    .try_for_each(|choice| out.any([!choice.1]))?;
            }
            Predicate::Pair(pair) => pair::write(pair, options.pair, out)?,
            Predicate::Linear(linear) => sum::write(linear, rules, options.sum, out)?,
            Predicate::Diagram(Diagram { cells, automaton }) => {
                let next = |position, state, digit| automaton.next(position, state, digit);
                diagram::write(cells, Automaton::START.into(), next, Helper::State, out)?;
            }
        }
    }
    // These are redundant, so they belong to the encodings that add redundant clauses.
    if options.encoding.says_somewhere() {
        for implied in implied_sums(rules) {
            let linear = implied.to_linear();
            if sum::combinations::list(&linear.without(variables.settled()), out).is_some() {
                out.begin(Origin::ImpliedSum {
                    first: implied.cells[0],
                    size: implied.cells.len(),
                    total: implied.total,
                })?;
                sum::write(&linear, rules, options.sum, out)?;
            }
        }
    }
    Ok(())
}
