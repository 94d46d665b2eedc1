//! Literals and clauses in Sudoku's words, such as "r1c1 is not both 1 and 2".

use std::collections::HashMap;

use super::encoder::Encoder;
use super::origin::{Auxiliary, Origin};
use super::sink::{OriginSink, Stopped};
use crate::base::wording::plural;
use crate::puzzle::{Cell, Digit, GroupId};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// Words a literal as "r1c1 is not 5", if its variable stands for a cell and a digit. Otherwise it
/// is called by `noun` and its number, as in "helper 730 is false".
pub fn literal_in_words(lit: Lit, meaning: Option<(Cell, Digit)>, noun: &str) -> String {
    match meaning {
        Some((cell, digit)) => format!("{cell} {} {digit}", is_or_is_not(lit)),
        None => format!("{noun} {} is {}", lit.var(), lit.is_positive()),
    }
}

fn is_or_is_not(lit: Lit) -> &'static str {
    if lit.is_positive() { "is" } else { "is not" }
}

/// Words the literals and clauses of one encoder.
pub struct Narrator<'a> {
    encoder: &'a Encoder,
    auxiliaries: HashMap<Var, Auxiliary>,
}

impl<'a> Narrator<'a> {
    /// A new narrator knows the cell variables. It learns of the others as they are introduced.
    pub fn new(encoder: &'a Encoder) -> Self {
        Self {
            encoder,
            auxiliaries: HashMap::new(),
        }
    }

    pub fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        self.auxiliaries.insert(var, meaning);
    }

    pub fn literal(&self, lit: Lit) -> String {
        let variables = self.encoder.variables();
        if variables.is_binary()
            && let Some((cell, place)) = variables.owner(lit.var())
        {
            return format!("bit {place} of {cell} is {}", u8::from(lit.is_positive()));
        }
        match self.auxiliaries.get(&lit.var()) {
            Some(&meaning) => self.auxiliary(lit, meaning),
            None => literal_in_words(lit, self.encoder.meaning(lit.var()), "helper"),
        }
    }

    fn auxiliary(&self, lit: Lit, meaning: Auxiliary) -> String {
        let is = is_or_is_not(lit);
        match meaning {
            Auxiliary::Triad { block, line, digit } => {
                let block = self.group(block);
                let line = self.group(line);
                format!("{digit} {is} in {block}'s part of {line}")
            }
            Auxiliary::Holds(cell, digit) => format!("{cell} {is} {digit}"),
            Auxiliary::Combination(digits) => {
                let digits = Vec::from_iter(digits.iter().map(|digit| digit.to_string()));
                format!("the combination {is} {}", digits.join("+"))
            }
            Auxiliary::DigitInSum(digit) => format!("{digit} {is} used"),
            Auxiliary::RunningTotal(count, total) => {
                format!("the total of the first {count} open cells {is} {total}")
            }
            Auxiliary::AtMost(cell, digit) if lit.is_positive() => {
                format!("{cell} is at most {digit}")
            }
            Auxiliary::AtMost(cell, digit) => format!("{cell} is above {digit}"),
            Auxiliary::AtLeast {
                first,
                count,
                total,
            } => {
                let bound = if lit.is_positive() {
                    "at least"
                } else {
                    "less than"
                };
                format!("the {count} terms from {first} on make {bound} {total}")
            }
            Auxiliary::TermBit(cell, place) => format!("bit {place} of {cell}'s term {is} set"),
            Auxiliary::AdderBit(place) => {
                format!("adder output {}, at bit {place}, {is} set", lit.var())
            }
            Auxiliary::State(count, state) => {
                format!("the state after {} {is} {state}", plural(count, "cell"))
            }
            Auxiliary::Edge { cell, from, to } => {
                format!("{cell} {is} a step from {from} to {to}")
            }
        }
    }

    /// Words any clause as an implication: ¬a ∨ ¬b ∨ c ∨ d says "if a and b, then c or d".
    pub fn implication(&self, clause: &[Lit]) -> String {
        match *clause {
            [] => return "the empty clause, so there is no solution".into(),
            [only] => return self.literal(only),
            _ => {}
        }
        let mut premises = Vec::new();
        let mut conclusions = Vec::new();
        for &lit in clause {
            if lit.is_positive() {
                conclusions.push(self.literal(lit));
            } else {
                premises.push(self.literal(!lit));
            }
        }
        let premises = premises.join(" and ");
        let conclusions = conclusions.join(" or ");
        if premises.is_empty() {
            conclusions
        } else if !conclusions.is_empty() {
            format!("if {premises}, then {conclusions}")
        } else if clause.len() == 2 {
            format!("not both: {premises}")
        } else {
            format!("not all of: {premises}")
        }
    }

    /// Words one of the encoder's clauses, with the rule that it states.
    pub fn clause(&self, clause: &[Lit], origin: Origin) -> String {
        self.familiar_clause(clause, origin)
            .unwrap_or_else(|| format!("{}: {}", self.rule(origin), self.implication(clause)))
    }

    /// Words a clause briefly, if it has the form that the textbooks give its rule. Returns `None`
    /// for any other, such as a clause with auxiliary variables.
    fn familiar_clause(&self, clause: &[Lit], origin: Origin) -> Option<String> {
        match origin {
            Origin::CellHasDigit(cell) if !clause.is_empty() => {
                Some(format!("{cell} is {}", self.digits(clause)?.join(" or ")))
            }
            Origin::CellHasOneDigit(cell) if clause.len() == 2 => {
                let digits = self.digits(clause)?.join(" and ");
                Some(format!("{cell} is not both {digits}"))
            }
            Origin::DigitDoesNotRepeat(group, digit) => {
                let [a, b] = self.two_cells(clause)?;
                let group = self.group(group);
                Some(format!("{a} and {b} are not both {digit} ({group})"))
            }
            Origin::DigitIsSomewhere(..) | Origin::Given(..) | Origin::Contradiction => {
                let has_meaning = |lit: &Lit| self.encoder.meaning(lit.var()).is_some();
                clause.iter().all(has_meaning).then(|| self.rule(origin))
            }
            Origin::Exclusion => Some(self.rule(origin)),
            _ => None,
        }
    }

    /// The digit of each literal. Returns `None` if some literal stands for no cell and digit.
    fn digits(&self, clause: &[Lit]) -> Option<Vec<String>> {
        let mut digits = Vec::new();
        for lit in clause {
            let (_, digit) = self.encoder.meaning(lit.var())?;
            digits.push(digit.to_string());
        }
        Some(digits)
    }

    /// The cells of a clause that is about exactly two, whether by their digits or by their bits.
    fn two_cells(&self, clause: &[Lit]) -> Option<[Cell; 2]> {
        let mut cells = Vec::new();
        for lit in clause {
            cells.push(self.encoder.cell_of(lit.var())?);
        }
        cells.dedup();
        cells.try_into().ok()
    }

    fn rule(&self, origin: Origin) -> String {
        let rules = self.encoder.puzzle().rules();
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

    fn group(&self, id: GroupId) -> String {
        let groups = self.encoder.puzzle().rules().groups();
        groups[id.index()].name.to_string()
    }
}

/// A formula in memory that can explain each of its clauses.
pub struct NarratedFormula<'a> {
    pub formula: Formula,
    pub narrator: Narrator<'a>,
    runs: Vec<Run>,
}

/// Consecutive clauses that state one rule.
struct Run {
    first_clause: usize,
    origin: Origin,
}

impl<'a> NarratedFormula<'a> {
    pub fn new(encoder: &'a Encoder) -> Self {
        let mut narrated = Self {
            formula: Formula::default(),
            narrator: Narrator::new(encoder),
            runs: Vec::new(),
        };
        encoder
            .write(&mut narrated)
            .expect("this sink never stops the encoder");
        narrated
    }

    /// The rule that the clause at this position states.
    pub fn origin(&self, index: usize) -> Origin {
        let runs_begun = self.runs.partition_point(|run| run.first_clause <= index);
        self.runs[runs_begun - 1].origin
    }

    /// Words the clause at this position.
    pub fn explain(&self, index: usize) -> String {
        self.narrator
            .clause(self.formula.clause(index), self.origin(index))
    }
}

impl OriginSink for NarratedFormula<'_> {
    fn begin(&mut self, origin: Origin) {
        self.runs.push(Run {
            first_clause: self.formula.len(),
            origin,
        });
    }

    fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        self.narrator.introduce(var, meaning);
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.formula.add_clause(clause);
        Ok(())
    }
}
