//! Removes the candidates that break a rule about a sequence of cells, called the *line*. This is
//! the propagator of the `regular` constraint (Gilles Pesant, "A Regular Language Membership
//! Constraint", 2004).
//!
//! The rule is given as a *layered automaton*, also called a *decision diagram*. That is a directed
//! graph whose nodes are called *states*. It has one layer of edges for each cell, leading from the
//! states before that cell to the states after it. Each edge is labelled with digits. The line
//! obeys the rule if its digits spell a path from the start state to the end state.
//!
//! **Watches** the cells of the line: it runs again when one of them loses a candidate.
//!
//! **Deduces** all that follows from this rule alone, which is called *domain consistency*. A
//! cell's *domain* is its set of candidates. A candidate stays only if it is *supported*: it lies
//! on a path from start to end that takes every digit from its cell's domain. A forward pass finds
//! the states that can be reached from the start. A backward pass finds which of those lead on to
//! the end, and by which digits. If a cell comes twice in the line, its two visits are treated as
//! two cells, and so less is deduced.
//!
//! **Example.** This is "of three digits from 1 to 2, exactly one is 2":
//!
//! ```text
//!  first cell     second cell    third cell
//!  start -1→ a    a -1→ c        c -2→ end
//!  start -2→ b    a -2→ d        d -1→ end
//!                 b -1→ d
//! ```
//!
//! Say that the second cell is 2. Going forwards reaches `a` and `b`, then only `d`, then the end.
//! Going backwards, `d` leads on by 1, so the third cell is 1. Then `a` leads on and `b` does not,
//! so the first cell is 1.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;
use crate::puzzle::{Automaton, Diagram};

/// An automaton, with the working space of its propagator.
#[derive(Clone)]
pub struct Graph<D> {
    edges: Arc<Edges<D>>,
    has_a_cell_twice: bool,
    /// What the run in progress knows of each state.
    status: Vec<Status>,
    /// The states that the forward pass reached, layer after layer. It has one spare place,
    /// because that pass writes just past the last state listed.
    reached: Vec<u32>,
    /// The states before cell `i` are `reached[layer_starts[i]..layer_starts[i + 1]]`.
    layer_starts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unreached,
    /// A path leads here from the start.
    Reached,
    /// A path leads here from the start, and on to the end.
    OnAPath,
}

impl<D: Domain> Graph<D> {
    pub fn new(diagram: &Diagram) -> Self {
        let state_count = diagram.automaton.state_count;
        Self {
            edges: Arc::new(Edges::new(&diagram.automaton)),
            has_a_cell_twice: BTreeSet::from_iter(&diagram.cells).len() < diagram.cells.len(),
            status: vec![Status::Unreached; state_count],
            reached: vec![0; state_count + 1],
            layer_starts: Vec::new(),
        }
    }

    /// Removes the unsupported candidates of the line from `store`, which holds every cell's
    /// domain. Fails if no path is left. `AtFixpoint` says that a second run would remove nothing.
    pub fn propagate(
        &mut self,
        line: &[CellId],
        store: &mut Store<D>,
    ) -> Result<Progress, Failure> {
        self.reach_forwards(line, store.domains())?;
        self.status[Automaton::END as usize] = Status::OnAPath;
        for (layer, &cell) in line.iter().enumerate().rev() {
            let supported = self.supports_in_layer(layer, store[cell]);
            store.keep(cell, supported)?;
        }
        if self.has_a_cell_twice {
            // What one visit removed may have cut paths at the other.
            Ok(Progress::MayRemoveMore)
        } else {
            Ok(Progress::AtFixpoint)
        }
    }

    /// The forward pass, which is a breadth-first search from the start. Fails if it does not reach
    /// the end. `domains` has the domain of every cell of the grid.
    fn reach_forwards(&mut self, line: &[CellId], domains: &[D]) -> Result<(), Failure> {
        let status = &mut self.status[..];
        let reached = &mut self.reached[..];
        status.fill(Status::Unreached);
        reached[0] = Automaton::START;
        let mut reached_count = 1;
        let mut layer_start = 0;
        self.layer_starts.clear();
        self.layer_starts.push(layer_start);
        for cell in line {
            let domain = domains[cell.index()];
            let layer_end = reached_count;
            for position in layer_start..layer_end {
                for edge in self.edges.leaving(reached[position]) {
                    // This means "if the edge reaches a new state, mark and list that state". It
                    // avoids a branch, which the processor would often mispredict at a cost in
                    // time. The state is always written just past the end of the list, and the
                    // list grows to include it only if it is new.
                    let target = &mut status[edge.to as usize];
                    let is_new = edge.label.intersects(domain) & (*target == Status::Unreached);
                    *target = if is_new { Status::Reached } else { *target };
                    reached[reached_count] = edge.to;
                    reached_count += usize::from(is_new);
                }
            }
            layer_start = layer_end;
            self.layer_starts.push(layer_start);
        }
        // The only state after the last cell is the end, so if none was listed there is no path.
        if reached_count == layer_start {
            return Err(Failure::Unmet);
        }
        Ok(())
    }

    /// Does the backward pass for one layer, once it is done for all later layers. Returns the
    /// candidates in `domain` that lead from a reached state to one that is `OnAPath`, and marks
    /// the states from which they do as `OnAPath` too.
    fn supports_in_layer(&mut self, layer: usize, domain: D) -> D {
        let status = &mut self.status[..];
        let mut supported = D::EMPTY;
        for &state in &self.reached[self.layer_starts[layer]..self.layer_starts[layer + 1]] {
            // The labels of this state's edges to states that are `OnAPath`.
            let mut leading_on = D::EMPTY;
            for edge in self.edges.leaving(state) {
                let is_on_a_path = status[edge.to as usize] == Status::OnAPath;
                leading_on = leading_on | edge.label.only_if(is_on_a_path);
            }
            status[state as usize] = if leading_on.intersects(domain) {
                Status::OnAPath
            } else {
                Status::Reached
            };
            supported = supported | leading_on;
        }
        supported & domain
    }
}

/// An [`Automaton`] lists a separate *move* for each digit. An edge merges all the moves from one
/// state to another. Its label is a set of bits, so one `&` compares them all with a domain.
struct Edge<D> {
    label: D,
    to: u32,
}

/// The edges of an automaton, by the state that they leave.
struct Edges<D> {
    all: Vec<Edge<D>>,
    /// For each state, where its edges start and end in `all`.
    spans: Vec<(u32, u32)>,
}

impl<D: Domain> Edges<D> {
    fn new(automaton: &Automaton) -> Self {
        let mut all = Vec::<Edge<D>>::new();
        let mut spans = vec![(0, 0); automaton.state_count];
        for layer in &automaton.layers {
            // The moves of a layer are sorted, so those that leave one state are adjacent.
            for moves in layer.chunk_by(|a, b| a.from == b.from) {
                let start = all.len();
                for step in moves {
                    let label = D::single(step.digit.index());
                    match all[start..].iter_mut().find(|edge| edge.to == step.to) {
                        Some(edge) => edge.label = edge.label | label,
                        None => all.push(Edge { label, to: step.to }),
                    }
                }
                spans[moves[0].from as usize] = (start as u32, all.len() as u32);
            }
        }
        Self { all, spans }
    }

    #[inline]
    fn leaving(&self, state: u32) -> &[Edge<D>] {
        let (start, end) = self.spans[state as usize];
        &self.all[start as usize..end as usize]
    }
}
