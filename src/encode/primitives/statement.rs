//! What the encoders of pairs, sums and diagrams see: a cell as `= d` and `≤ d` literals.
//!
//! They need not know whether the cells are spelt one-hot or in bits, or what a reduction has settled.
//! The `≤ d` literals are the *order encoding* (Tamura, Taga, Kitagawa and Banbara, "Compiling Finite
//! Linear CSP into SAT", 2009). A cell gets them when they are first asked for: for k open digits, k − 1
//! variables and about 4k clauses, by which unit propagation keeps the two views in step.

use std::collections::HashMap;
use std::rc::Rc;

use crate::encode::clauses::{Clauses, Truth};
use crate::encode::variables::Variables;
use crate::encode::{Helper, Origin, OriginSink};
use crate::puzzle::{Cell, Digit, DigitSet};
use crate::sat::cnf::Lit;

/// Each digit that a cell may hold, ascending, with what says that it does.
pub type Choices = Rc<[(Digit, Truth)]>;

/// Writes one statement after another, each under its own origin.
pub struct Statement<'a, 'c, S> {
    pub variables: &'a Variables,
    clauses: &'a mut Clauses<'c, S>,
    origin: Origin,
    choices: HashMap<Cell, Choices>,
    orders: HashMap<Cell, Rc<[Truth]>>,
}

impl<'a, 'c, S: OriginSink> Statement<'a, 'c, S> {
    pub fn new(variables: &'a Variables, clauses: &'a mut Clauses<'c, S>) -> Self {
        let (choices, orders) = (HashMap::new(), HashMap::new());
        Self {
            variables,
            clauses,
            origin: Origin::Contradiction,
            choices,
            orders,
        }
    }

    pub fn begin(&mut self, origin: Origin) -> Result<(), S::Stop> {
        self.origin = origin;
        self.clauses.sink.begin(origin)
    }

    /// One clause: at least one of these is true.
    #[inline]
    pub fn any(&mut self, parts: impl IntoIterator<Item = Truth>) -> Result<(), S::Stop> {
        self.clauses.any(self.origin, parts)
    }

    /// `whole` is true exactly when one of the `parts` is.
    pub fn define_as_any(&mut self, whole: Truth, parts: &[Truth]) -> Result<(), S::Stop> {
        self.any(std::iter::once(!whole).chain(parts.iter().copied()))?;
        parts.iter().try_for_each(|&part| self.any([!part, whole]))
    }

    /// A new auxiliary variable.
    pub fn helper(&mut self, meaning: Helper) -> Truth {
        Truth::Open(self.clauses.helper(meaning))
    }

    /// The digits that a cell may hold.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.variables.digits(cell)
    }

    /// The cell's `= d` literals. Where a digit is spelt in bits, a helper stands for the spelling.
    pub fn equals(&mut self, cell: Cell) -> Result<Choices, S::Stop> {
        if let Some(choices) = self.choices.get(&cell) {
            return Ok(choices.clone());
        }
        let variables = self.variables;
        let choices: Choices = match variables.settled().get(cell) {
            Some(digit) => Rc::new([(digit, Truth::Known(true))]),
            None if variables.is_binary() => {
                let spelt = |(code, &digit)| {
                    let holds = self.clauses.helper(Helper::Holds(cell, digit));
                    let wrong_bits: Vec<Lit> =
                        variables.spell(cell, code).map(|lit| !lit).collect();
                    self.clauses
                        .define_as_any(self.origin, !holds, &wrong_bits)
                        .map(|()| (digit, Truth::Open(holds)))
                };
                variables
                    .open_digits(cell)
                    .iter()
                    .enumerate()
                    .map(spelt)
                    .collect::<Result<_, _>>()?
            }
            None => variables
                .choices(cell)
                .map(|(digit, lit)| (digit, Truth::Open(lit)))
                .collect(),
        };
        Ok(self.choices.entry(cell).or_insert(choices).clone())
    }

    /// Has the next statement make its own helpers for spellings in bits.
    pub fn forget_spellings(&mut self) {
        self.choices.clear();
    }

    /// The cell's order literals. The one at position i says that it holds one of its first i choices,
    /// so the first is false and the last true.
    pub fn is_among_first(&mut self, cell: Cell) -> Result<Rc<[Truth]>, S::Stop> {
        if let Some(order) = self.orders.get(&cell) {
            return Ok(order.clone());
        }
        let (choices, origin) = (self.equals(cell)?, self.origin);
        self.begin(Origin::Order(cell))?;
        let mut order = vec![Truth::Known(false)];
        for (position, &(digit, holds)) in choices.iter().enumerate() {
            let is_last = position + 1 == choices.len();
            let (below, at_most) = (
                order[position],
                if is_last {
                    Truth::Known(true)
                } else {
                    self.helper(Helper::AtMost(cell, digit))
                },
            );
            self.define_as_any(at_most, &[below, holds])?;
            self.any([!below, !holds])?;
            order.push(at_most);
        }
        self.begin(origin)?;
        Ok(self.orders.entry(cell).or_insert(order.into()).clone())
    }
}
