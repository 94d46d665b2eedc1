//! Multi-valued decision diagrams: Boolean functions of a few variables that each have one of n values.
//!
//! A node asks for the value of one variable, and has a child for each answer. Variables are asked in one order, and no
//! node is made twice. So equal functions are the same node, and "these nine digits add up to 40" takes two hundred
//! nodes where a table would take 9⁹ rows. See Randal Bryant, "Graph-Based Algorithms for Boolean Function
//! Manipulation" (1986).

use std::collections::HashMap;
use std::ops::Not;
use std::rc::Rc;

use crate::base::search::{Alarm, GaveUp};

/// How many conjunctions of two nodes may be worked out, which is about 100 MB at side 9.
const MOST_CONJUNCTIONS: usize = 1_000_000;

/// A node's position, doubled. An odd number is the negation of the one before, so `!` costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(u32);

impl Function {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }
}

impl Not for Function {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    variable: usize,
    /// The first is never negated, so that a function and its negation share a node.
    children: Rc<[Function]>,
}

pub struct Diagrams<'a> {
    values: usize,
    nodes: Vec<Node>,
    known_nodes: HashMap<Node, Function>,
    conjunctions: HashMap<(Function, Function), Function>,
    alarm: &'a Alarm,
}

impl<'a> Diagrams<'a> {
    /// Each variable has so many values.
    pub fn new(values: usize, alarm: &'a Alarm) -> Self {
        let leaf = Node {
            variable: usize::MAX,
            children: Rc::new([]),
        };
        Self {
            values,
            nodes: vec![leaf],
            known_nodes: HashMap::new(),
            conjunctions: HashMap::new(),
            alarm,
        }
    }

    /// The function that is true when a variable has a value.
    pub fn equals(&mut self, variable: usize, value: usize) -> Function {
        self.node(
            variable,
            (0..self.values)
                .map(|other| Function::TRUE.negated_if(other != value))
                .collect(),
        )
    }

    fn node(&mut self, variable: usize, mut children: Vec<Function>) -> Function {
        let first = children[0];
        if children.iter().all(|&child| child == first) {
            return first;
        }
        children
            .iter_mut()
            .for_each(|child| *child = child.negated_if(first.is_negated()));
        let function = self
            .known_nodes
            .entry(Node {
                variable,
                children: children.into(),
            })
            .or_insert_with_key(|node| {
                self.nodes.push(node.clone());
                Function(2 * (self.nodes.len() as u32 - 1))
            });
        function.negated_if(first.is_negated())
    }

    fn top(&self, function: Function) -> &Node {
        &self.nodes[function.0 as usize / 2]
    }

    /// What is left of a function once a variable has a value. The function must ask for no earlier one.
    fn given(&self, function: Function, variable: usize, value: usize) -> Function {
        let top = self.top(function);
        if top.variable == variable {
            top.children[value].negated_if(function.is_negated())
        } else {
            function
        }
    }

    /// It is `Stuck` if the diagrams have grown too large.
    pub fn and(&mut self, a: Function, b: Function) -> Result<Function, GaveUp> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Function::TRUE || a == b {
            return Ok(b);
        } else if a == Function::FALSE || a == !b {
            return Ok(Function::FALSE);
        } else if let Some(&known) = self.conjunctions.get(&(a, b)) {
            return Ok(known);
        } else if self.conjunctions.len() >= MOST_CONJUNCTIONS {
            return Err(GaveUp::Stuck);
        }
        let variable = self.top(a).variable.min(self.top(b).variable);
        let mut children = Vec::with_capacity(self.values);
        for value in 0..self.values {
            children.push(self.and(
                self.given(a, variable, value),
                self.given(b, variable, value),
            )?);
        }
        let both = self.node(variable, children);
        self.conjunctions.insert((a, b), both);
        if self.conjunctions.len().is_multiple_of(1024) {
            self.alarm.check()?;
        }
        Ok(both)
    }

    pub fn all(
        &mut self,
        functions: impl IntoIterator<Item = Function>,
    ) -> Result<Function, GaveUp> {
        functions
            .into_iter()
            .try_fold(Function::TRUE, |all, function| self.and(all, function))
    }

    pub fn any(
        &mut self,
        functions: impl IntoIterator<Item = Function>,
    ) -> Result<Function, GaveUp> {
        Ok(!self.all(functions.into_iter().map(Not::not))?)
    }

    pub fn implies(&mut self, premise: Function, conclusion: Function) -> Result<bool, GaveUp> {
        Ok(self.and(premise, !conclusion)? == Function::FALSE)
    }
}
