//! Multi-valued decision diagrams (MDDs): Boolean functions of a few variables, each of which has
//! one of n values. The audit uses them to compare a rule with its clauses. There a variable is a
//! cell, and its values are the digits.
//!
//! A node asks for the value of one variable, and has a child for each answer. The diagrams are
//! *ordered*: every path asks for the variables in the same order. They are also *reduced*: no node
//! is made twice, and none has children that are all alike. So equal functions are the very same
//! node. See Randal Bryant, "Graph-Based Algorithms for Boolean Function Manipulation" (1986).
//!
//! # Example
//!
//! With the values 1, 2 and 3, the function "a + b = 4" takes four nodes, not counting the *leaves*
//! T (true) and F (false):
//!
//! ```text
//!                     a?
//!        ┌────────────┼────────────┐
//!      1 │          2 │          3 │
//!        b?           b?           b?
//!     1  2  3      1  2  3      1  2  3
//!     F  F  T      F  T  F      T  F  F
//! ```
//!
//! A longer sum has a node for each variable and each total so far from which the target can still
//! be reached. So "these nine digits add up to 40" takes 167 nodes, where a table takes 9⁹ rows.
//!
//! The code differs from the picture in two ways. It numbers the values from 0, and it stores only
//! the leaf T, as F is its negation.

use std::collections::HashMap;
use std::ops::Not;
use std::rc::Rc;

use crate::base::search::{Alarm, GaveUp};

/// How many conjunctions of two nodes may be worked out. They take about 100 MB on a 9×9 grid.
const MOST_CONJUNCTIONS: usize = 1_000_000;

/// A node, or its negation (a *complement edge*), so that `!` needs no new nodes.
///
/// The number is twice the node's position in the list of nodes, plus 1 for the negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(u32);

impl Function {
    /// The one leaf, which is at position 0.
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    fn of_node(position: usize) -> Self {
        Self(2 * position as u32)
    }

    fn node_position(self) -> usize {
        self.0 as usize / 2
    }

    fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { !self } else { self }
    }
}

impl Not for Function {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    variable: usize,
    /// A child for each value. The first is never negated, so that a function and its negation
    /// share one node.
    children: Rc<[Function]>,
}

/// A store of nodes, shared by all the functions that are built in it. An operation gives up as
/// `Stuck` if the store has grown too large.
pub struct Diagrams<'a> {
    /// How many values each variable has. They are numbered from 0.
    value_count: usize,
    nodes: Vec<Node>,
    /// Finds a node by its contents, so that none is made twice.
    unique_table: HashMap<Node, Function>,
    /// Remembers the result of each [`Self::and`], so that none is worked out twice.
    conjunctions: HashMap<(Function, Function), Function>,
    /// Is told of the work done, and stops it if time runs out or the user cancels.
    alarm: &'a Alarm,
}

impl<'a> Diagrams<'a> {
    pub fn new(value_count: usize, alarm: &'a Alarm) -> Self {
        // The leaf comes after every variable in the order.
        let leaf = Node {
            variable: usize::MAX,
            children: Rc::new([]),
        };
        Self {
            value_count,
            nodes: vec![leaf],
            unique_table: HashMap::new(),
            conjunctions: HashMap::new(),
            alarm,
        }
    }

    /// Returns the function that is true when the variable has this value.
    pub fn equals(&mut self, variable: usize, value: usize) -> Function {
        let children = (0..self.value_count).map(|other| Function::constant(other == value));
        self.node(variable, children.collect())
    }

    /// Returns the conjunction of two functions. This is Bryant's *apply*: split on the first
    /// variable that either asks for, and conjoin what is left of them for each of its values.
    pub fn and(&mut self, a: Function, b: Function) -> Result<Function, GaveUp> {
        // Sorting the pair puts a constant first, and lets a ∧ b and b ∧ a share their result.
        let (a, b) = if a <= b { (a, b) } else { (b, a) };
        if a == Function::TRUE || a == b {
            return Ok(b);
        }
        if a == Function::FALSE || a == !b {
            return Ok(Function::FALSE);
        }
        if let Some(&known) = self.conjunctions.get(&(a, b)) {
            return Ok(known);
        }
        if self.conjunctions.len() >= MOST_CONJUNCTIONS {
            return Err(GaveUp::Stuck);
        }
        self.alarm.work(self.value_count)?;

        let variable = self.root(a).variable.min(self.root(b).variable);
        let mut children = Vec::with_capacity(self.value_count);
        for value in 0..self.value_count {
            let rest_of_a = self.cofactor(a, variable, value);
            let rest_of_b = self.cofactor(b, variable, value);
            children.push(self.and(rest_of_a, rest_of_b)?);
        }
        let both = self.node(variable, children);
        self.conjunctions.insert((a, b), both);
        Ok(both)
    }

    /// Returns the disjunction of two functions, by De Morgan's law.
    pub fn or(&mut self, a: Function, b: Function) -> Result<Function, GaveUp> {
        Ok(!self.and(!a, !b)?)
    }

    /// Whether the conclusion is true wherever the premise is.
    pub fn implies(&mut self, premise: Function, conclusion: Function) -> Result<bool, GaveUp> {
        Ok(self.and(premise, !conclusion)? == Function::FALSE)
    }

    /// Returns the function that asks for `variable` and goes on to one of these children.
    fn node(&mut self, variable: usize, mut children: Vec<Function>) -> Function {
        let first = children[0];
        if children.iter().all(|&child| child == first) {
            return first;
        }
        // If the first child is negated, we store the negation of the whole function.
        let stores_negation = first.is_negated();
        for child in &mut children {
            *child = child.negated_if(stores_negation);
        }
        let node = Node {
            variable,
            children: children.into(),
        };
        let stored = self.unique_table.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Function::of_node(self.nodes.len() - 1)
        });
        stored.negated_if(stores_negation)
    }

    fn root(&self, function: Function) -> &Node {
        &self.nodes[function.node_position()]
    }

    /// Returns what is left of a function once the variable has this value. The function must ask
    /// for no earlier variable.
    fn cofactor(&self, function: Function, variable: usize, value: usize) -> Function {
        let root = self.root(function);
        if root.variable == variable {
            root.children[value].negated_if(function.is_negated())
        } else {
            function
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_the_same_node_however_it_is_built() -> Result<(), GaveUp> {
        let alarm = Alarm::default();
        let mut diagrams = Diagrams::new(3, &alarm);
        let mut some_pair_fits = Function::FALSE;
        let mut each_a_has_its_b = Function::TRUE;
        for value in 0..3 {
            let a = diagrams.equals(0, value);
            let b = diagrams.equals(1, 2 - value);
            let pair = diagrams.and(a, b)?;
            some_pair_fits = diagrams.or(some_pair_fits, pair)?;
            let implication = diagrams.or(!a, b)?;
            each_a_has_its_b = diagrams.and(each_a_has_its_b, implication)?;
        }
        assert!(some_pair_fits == each_a_has_its_b);

        let children = [2, 1, 0].map(|value| diagrams.equals(1, value));
        assert!(some_pair_fits == diagrams.node(0, children.to_vec()));
        Ok(())
    }
}
