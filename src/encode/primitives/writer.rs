//! What the encodings of pairs, sums and diagrams write with.
//!
//! They see a cell in two views, and need not know whether it is one-hot or binary, open or settled:
//!
//! - Its *choices* are a literal `x3` for each digit: "x holds 3".
//! - Its *order literals* are `[x≤3]` and so on: "x holds 3 or less". This is the *order encoding*
//!   (Tamura, Taga, Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT", 2009).
//!
//! A cell gets its order literals when they are first asked for. For n digits they take n − 1
//! variables, as `[x≤0]` is the constant false and `[x≤n]` the constant true. These 4n − 4 clauses
//! let unit propagation keep the two views in step:
//!
//! ```text
//! [x≤d] ↔ [x≤d−1] ∨ xd      for each digit d
//! ¬[x≤d−1] ∨ ¬xd            for each digit d
//! ```
//!
//! # Example
//!
//! For a cell with three digits, once the constants are taken out:
//!
//! ```text
//! d = 1    (¬[x≤1] ∨ x1)  (¬x1 ∨ [x≤1])
//! d = 2    (¬[x≤2] ∨ [x≤1] ∨ x2)  (¬[x≤1] ∨ [x≤2])  (¬x2 ∨ [x≤2])  (¬[x≤1] ∨ ¬x2)
//! d = 3    ([x≤2] ∨ x3)  (¬[x≤2] ∨ ¬x3)
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use crate::encode::binary::does_not_spell;
use crate::encode::clauses::{Clauses, Truth};
use crate::encode::origin::{Auxiliary, Origin};
use crate::encode::sink::Stopped;
use crate::encode::variables::Variables;
use crate::puzzle::{Cell, Digit};

/// A digit that a cell may hold, and the literal which says that it does.
#[derive(Clone, Copy)]
pub struct Choice {
    pub digit: Digit,
    pub holds: Truth,
}

/// Writes the clauses of primitives. It remembers each cell's literals, so that all the rules on a
/// cell share them.
pub struct Writer<'a, 'sink> {
    variables: &'a Variables,
    clauses: &'a mut Clauses<'sink>,
    /// The rule that is being stated, to return to after defining a cell's order literals.
    origin: Origin,
    choices: HashMap<Cell, Rc<[Choice]>>,
    order_literals: HashMap<Cell, Rc<[Truth]>>,
    /// Room for one long clause, kept to save an allocation for each.
    buffer: Vec<Truth>,
}

impl<'a, 'sink> Writer<'a, 'sink> {
    pub fn new(variables: &'a Variables, clauses: &'a mut Clauses<'sink>) -> Self {
        Self {
            variables,
            clauses,
            origin: Origin::Contradiction,
            choices: HashMap::new(),
            order_literals: HashMap::new(),
            buffer: Vec::new(),
        }
    }

    pub fn variables(&self) -> &'a Variables {
        self.variables
    }

    /// Names the rule that the clauses from here on state.
    pub fn begin(&mut self, origin: Origin) {
        self.origin = origin;
        self.clauses.begin(origin);
    }

    /// Makes a new auxiliary variable.
    pub fn auxiliary(&mut self, meaning: Auxiliary) -> Truth {
        Truth::Open(self.clauses.auxiliary(meaning))
    }

    /// Writes one clause: at least one of these is true. Constants are taken out.
    pub fn add(&mut self, clause: &[Truth]) -> Result<(), Stopped> {
        self.clauses.add_simplified(clause)
    }

    /// Writes `premise → c₁ ∨ … ∨ cₖ`, which is the clause (¬premise ∨ c₁ ∨ … ∨ cₖ).
    pub fn implies_any(&mut self, premise: Truth, conclusions: &[Truth]) -> Result<(), Stopped> {
        self.buffer.clear();
        self.buffer.push(!premise);
        self.buffer.extend_from_slice(conclusions);
        self.clauses.add_simplified(&self.buffer)
    }

    /// Writes `whole ↔ p₁ ∨ … ∨ pₖ`, which takes k + 1 clauses.
    pub fn define_as_any(&mut self, whole: Truth, parts: &[Truth]) -> Result<(), Stopped> {
        self.implies_any(whole, parts)?;
        for &part in parts {
            self.add(&[!part, whole])?;
        }
        Ok(())
    }

    /// The digits that a cell may hold, in ascending order, each with its literal.
    pub fn choices(&mut self, cell: Cell) -> Result<Rc<[Choice]>, Stopped> {
        if let Some(choices) = self.choices.get(&cell) {
            return Ok(choices.clone());
        }
        let choices: Rc<[Choice]> = if let Some(digit) = self.variables.settled().get(cell) {
            let holds = Truth::Known(true);
            Rc::new([Choice { digit, holds }])
        } else if self.variables.is_binary() {
            self.define_choices_from_bits(cell)?.into()
        } else {
            let to_choice = |(digit, lit)| Choice {
                digit,
                holds: Truth::Open(lit),
            };
            self.variables.choices(cell).map(to_choice).collect()
        };
        self.choices.insert(cell, choices.clone());
        Ok(choices)
    }

    /// A binary cell has no single literal for a digit, so this makes one. It is false exactly when
    /// some bit differs from the digit's code.
    fn define_choices_from_bits(&mut self, cell: Cell) -> Result<Vec<Choice>, Stopped> {
        let mut choices = Vec::new();
        for (code, &digit) in self.variables.open_digits(cell).iter().enumerate() {
            let lit = self.clauses.auxiliary(Auxiliary::Holds(cell, digit));
            let wrong_bits = does_not_spell(cell, code, self.variables);
            self.clauses.define_as_any(!lit, &wrong_bits)?;
            let holds = Truth::Open(lit);
            choices.push(Choice { digit, holds });
        }
        Ok(choices)
    }

    /// The cell's order literals. The one at position i says that the cell holds one of its first i
    /// choices, so the first is the constant false and the last is the constant true.
    pub fn order_literals(&mut self, cell: Cell) -> Result<Rc<[Truth]>, Stopped> {
        if let Some(order) = self.order_literals.get(&cell) {
            return Ok(order.clone());
        }
        let choices = self.choices(cell)?;
        self.clauses.begin(Origin::Order(cell));
        let mut order = vec![Truth::Known(false)];
        for (position, choice) in choices.iter().enumerate() {
            let is_below = order[position];
            let is_at_most = if position + 1 == choices.len() {
                Truth::Known(true)
            } else {
                self.auxiliary(Auxiliary::AtMost(cell, choice.digit))
            };
            self.define_as_any(is_at_most, &[is_below, choice.holds])?;
            self.add(&[!is_below, !choice.holds])?;
            order.push(is_at_most);
        }
        self.clauses.begin(self.origin);
        let order: Rc<[Truth]> = order.into();
        self.order_literals.insert(cell, order.clone());
        Ok(order)
    }
}
