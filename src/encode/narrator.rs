//! Literals and clauses in Sudoku's words.

use std::collections::HashMap;
use std::convert::Infallible;

use super::{Encoder, Helper, Origin, OriginSink};
use crate::base::wording::plural;
use crate::puzzle::{Cell, Digit, GroupId, Source};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// "r1c1 is not 5", for a variable that stands for a cell and a digit. One with no meaning is called
/// a `noun`, by its number.
pub fn literal_in_words(lit: Lit, meaning: Option<(Cell, Digit)>, noun: &str) -> String {
    match meaning {
        Some((cell, digit)) => format!("{cell} {} {digit}", is_or_is_not(lit)),
        None => format!("{noun} {} is {}", lit.var(), lit.is_positive()),
    }
}

fn is_or_is_not(lit: Lit) -> &'static str {
    if lit.is_positive() { "is" } else { "is not" }
}

pub struct Narrator<'a> {
    encoder: &'a Encoder,
    helpers: HashMap<Var, Helper>,
}

impl<'a> Narrator<'a> {
    /// A narrator that knows the cell variables, and learns of the others as they are introduced.
    pub fn new(encoder: &'a Encoder) -> Self {
        Self {
            encoder,
            helpers: HashMap::new(),
        }
    }

    pub fn introduce(&mut self, var: Var, helper: Helper) {
        self.helpers.insert(var, helper);
    }

    fn group(&self, id: GroupId) -> String {
        self.encoder.puzzle.rules().groups()[id.index()]
            .name
            .to_string()
    }

    pub fn literal(&self, lit: Lit) -> String {
        let (is, meaning) = (is_or_is_not(lit), self.encoder.meaning(lit.var()));
        if let (None, Some((cell, place))) = (meaning, self.encoder.variables.owner(lit.var())) {
            return format!("bit {place} of {cell} is {}", u8::from(lit.is_positive()));
        }
        match self.helpers.get(&lit.var()) {
            Some(Helper::Triad { block, line, digit }) => {
                format!(
                    "{digit} {is} in {}'s part of {}",
                    self.group(*block),
                    self.group(*line)
                )
            }
            Some(&Helper::Holds(cell, digit)) => {
                literal_in_words(lit, Some((cell, digit)), "helper")
            }
            Some(Helper::Combination(digits)) => {
                format!("the combination {is} {}", join(digits.iter(), "+"))
            }
            Some(Helper::DigitInSum(digit)) => format!("{digit} {is} used"),
            Some(Helper::RunningTotal(count, total)) => {
                format!("the total of the first {count} open cells {is} {total}")
            }
            Some(Helper::AtMost(cell, digit)) if lit.is_positive() => {
                format!("{cell} is at most {digit}")
            }
            Some(Helper::AtMost(cell, digit)) => format!("{cell} is above {digit}"),
            Some(Helper::AtLeast {
                first,
                count,
                total,
            }) => {
                let bound = if lit.is_positive() {
                    "at least"
                } else {
                    "less than"
                };
                format!("the {count} terms from {first} on make {bound} {total}")
            }
            Some(Helper::TermBit(cell, place)) => format!("bit {place} of {cell}'s term {is} set"),
            Some(Helper::AdderBit(place)) => {
                format!("adder output {}, at bit {place}, {is} set", lit.var())
            }
            Some(Helper::State(count, state)) => {
                format!("the state after {} {is} {state}", plural(*count, "cell"))
            }
            Some(Helper::Edge { cell, from, to }) => {
                format!("{cell} {is} a step from {from} to {to}")
            }
            None => literal_in_words(lit, meaning, "helper"),
        }
    }

    /// Any clause, as an implication: if its negated variables all hold, so does one of the others.
    pub fn implication(&self, clause: &[Lit]) -> String {
        let premises = clause
            .iter()
            .filter(|lit| !lit.is_positive())
            .map(|&lit| self.literal(!lit));
        let conclusions = clause
            .iter()
            .filter(|lit| lit.is_positive())
            .map(|&lit| self.literal(lit));
        match (clause, join(premises, " and "), join(conclusions, " or ")) {
            ([], ..) => "the empty clause, so there is no solution".into(),
            (&[only], ..) => self.literal(only),
            (_, premises, conclusions) if premises.is_empty() => conclusions,
            ([_, _], premises, conclusions) if conclusions.is_empty() => {
                format!("not both: {premises}")
            }
            (_, premises, conclusions) if conclusions.is_empty() => {
                format!("not all of: {premises}")
            }
            (_, premises, conclusions) => format!("if {premises}, then {conclusions}"),
        }
    }

    /// A clause of the encoder's, with the rule that it states.
    pub fn clause(&self, clause: &[Lit], origin: Origin) -> String {
        let meanings: Option<Vec<(Cell, Digit)>> = clause
            .iter()
            .map(|lit| self.encoder.meaning(lit.var()))
            .collect();
        let mut cells: Vec<Option<Cell>> = clause
            .iter()
            .map(|lit| {
                self.encoder
                    .variables
                    .owner(lit.var())
                    .map(|(cell, _)| cell)
            })
            .collect();
        cells.dedup();
        match (origin, meanings.as_deref(), &cells[..]) {
            (Origin::CellHasDigit(cell), Some(digits @ [_, ..]), _) => {
                format!(
                    "{cell} is {}",
                    join(digits.iter().map(|meaning| meaning.1), " or ")
                )
            }
            (Origin::CellHasOneDigit(cell), Some([(_, a), (_, b)]), _) => {
                format!("{cell} is not both {a} and {b}")
            }
            (
                Origin::DigitIsSomewhere(..) | Origin::Given(..) | Origin::Contradiction,
                Some(_),
                _,
            )
            | (Origin::Exclusion, ..) => self.rule(origin),
            (Origin::DigitDoesNotRepeat(group, digit), _, [Some(a), Some(b)]) => {
                format!("{a} and {b} are not both {digit} ({})", self.group(group))
            }
            _ => format!("{}: {}", self.rule(origin), self.implication(clause)),
        }
    }

    fn rule(&self, origin: Origin) -> String {
        let rules = self.encoder.puzzle.rules();
        match origin {
            Origin::CellHasDigit(cell) => format!("{cell} has a digit"),
            Origin::CellHasOneDigit(cell) => format!("{cell} has at most one digit"),
            Origin::DigitIsSomewhere(unit, digit) => {
                format!("{digit} is somewhere in {}", self.group(unit))
            }
            Origin::DigitDoesNotRepeat(group, digit) => {
                format!("{digit} does not repeat in {}", self.group(group))
            }
            Origin::Triad => "what a triad means".into(),
            Origin::Order(cell) => format!("{cell}'s bounds agree with its digit"),
            Origin::Stated(source @ Source::Cage(index)) => {
                format!(
                    "{} sums to {}",
                    rules.name_of(source),
                    rules.cages()[index].sum()
                )
            }
            Origin::Stated(source) => rules.name_of(source),
            Origin::ImpliedSum { first, size, total } => {
                format!("the cages imply that {size} cells from {first} on sum to {total}")
            }
            Origin::Own(line) => format!("line {line}"),
            Origin::Given(cell, digit) => format!("{cell} is given as {digit}"),
            Origin::Contradiction => "the givens lead to a contradiction".into(),
            Origin::Exclusion => "the grid is not the excluded solution".into(),
        }
    }
}

fn join(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// A formula in memory that can explain each of its clauses.
pub struct NarratedFormula<'a> {
    pub formula: Formula,
    pub narrator: Narrator<'a>,
    /// Each run of clauses: where it starts, and its origin.
    runs: Vec<(usize, Origin)>,
}

impl<'a> NarratedFormula<'a> {
    pub fn new(encoder: &'a Encoder) -> Self {
        let mut narrated = Self {
            formula: Formula::default(),
            narrator: Narrator::new(encoder),
            runs: Vec::new(),
        };
        let Ok(()) = encoder.write(&mut narrated);
        narrated
    }

    pub fn origin(&self, index: usize) -> Origin {
        self.runs[self.runs.partition_point(|&(start, _)| start <= index) - 1].1
    }

    pub fn explain(&self, index: usize) -> String {
        self.narrator
            .clause(self.formula.clause(index), self.origin(index))
    }
}

impl ClauseSink for NarratedFormula<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }
}

impl OriginSink for NarratedFormula<'_> {
    type Stop = Infallible;

    fn begin(&mut self, origin: Origin) -> Result<(), Infallible> {
        self.runs.push((self.formula.len(), origin));
        Ok(())
    }

    fn introduce(&mut self, var: Var, helper: Helper) {
        self.narrator.introduce(var, helper);
    }
}
