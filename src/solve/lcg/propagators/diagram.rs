//! An automaton accepts some cells' digits, as for a sandwich or a skyscraper clue.
//!
//! A move of the automaton is *open* if its cell still has its digit. A digit stays in a cell only if
//! one of its moves lies on a path of open moves from the start to the end.
//!
//! To explain a removal, we ask which closed moves would have completed such a path. Going through
//! the layers in order, a lost digit is blamed only if it leads from a state that can be reached to
//! one that can reach the end. The other lost digits are treated as if they were back, so that later
//! layers allow for them (Gange, Stuckey and Szymanek, "MDD Propagators with Explanation", 2011).
//!
//! **Example.** Exactly one of a, b and c is 2, and the digits are 1 to 3. Let a be 2, and let b have
//! lost its 3. Then c loses its 2. A path on which c is 2 needs a to be 1 or 3, so those are blamed.
//! It makes no difference whether b can be 3, so that is not: a ∈ {1, 3} ∨ c ∈ {1, 3}.

use std::sync::Arc;

use crate::backtrack::cp::Domain;
use crate::puzzle::{self, Automaton};
use crate::solve::lcg::store::{Conflict, Inquiry, Reason, Store, Variable};

#[derive(Clone)]
pub struct Diagram {
    /// The cell that each layer reads. A cell may come twice.
    cells: Vec<Variable>,
    automaton: Arc<Automaton>,
}

/// A mark for each state. They are kept between calls, to save allocating them.
#[derive(Clone, Default)]
pub struct Marks {
    is_reached: Vec<bool>,
    reaches_the_end: Vec<bool>,
}

impl Diagram {
    /// The diagram must have a cell.
    pub fn new(diagram: &puzzle::Diagram, side: usize) -> Self {
        let cells = diagram.cells.iter();
        Self {
            cells: cells
                .map(|cell| Variable::from_index(cell.index(side)))
                .collect(),
            automaton: Arc::clone(&diagram.automaton),
        }
    }

    /// About how much work one run is.
    pub fn size(&self) -> usize {
        self.automaton.layers.iter().map(Vec::len).sum()
    }

    /// Marks the states that can reach the end, when each layer may read these values. Only the start
    /// is marked as reached.
    fn mark_backwards<D: Domain>(&self, values_at: impl Fn(usize) -> D, marks: &mut Marks) {
        for marked in [&mut marks.is_reached, &mut marks.reaches_the_end] {
            marked.clear();
            marked.resize(self.automaton.state_count, false);
        }
        marks.is_reached[Automaton::START as usize] = true;
        let reaches_the_end = &mut marks.reaches_the_end[..];
        reaches_the_end[Automaton::END as usize] = true;
        for (layer, moves) in self.automaton.layers.iter().enumerate().rev() {
            let values = values_at(layer);
            for step in moves {
                let leads_on = values.has(step.digit.index()) & reaches_the_end[step.to as usize];
                reaches_the_end[step.from as usize] |= leads_on;
            }
        }
    }

    pub fn propagate<D: Domain>(
        &self,
        id: u32,
        marks: &mut Marks,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        self.mark_backwards(|layer| store.domain(self.cells[layer]), marks);
        for (layer, moves) in self.automaton.layers.iter().enumerate() {
            let cell = self.cells[layer];
            let domain = store.domain(cell);
            let mut supported = D::EMPTY;
            for step in moves {
                let value = D::single(step.digit.index());
                let is_on_a_path = domain.intersects(value)
                    & marks.is_reached[step.from as usize]
                    & marks.reaches_the_end[step.to as usize];
                marks.is_reached[step.to as usize] |= is_on_a_path;
                supported = supported | value.only_if(is_on_a_path);
            }
            store.keep(
                cell,
                supported,
                Reason::Diagram {
                    id,
                    layer: layer as u32,
                },
            )?;
        }
        Ok(())
    }

    pub fn explain<D: Domain>(
        &self,
        own_layer: u32,
        marks: &mut Marks,
        inquiry: &mut Inquiry<D>,
    ) -> D {
        let own_layer = own_layer as usize;
        let values_at = |layer: usize| {
            if layer == own_layer {
                inquiry.removed
            } else {
                inquiry.domains[self.cells[layer].index()]
            }
        };
        self.mark_backwards(values_at, marks);

        // No state that is reached can reach the end, before or after any layer.
        for (layer, moves) in self.automaton.layers.iter().enumerate() {
            let cell = self.cells[layer];
            let mut may_be_read = inquiry.removed;
            if layer != own_layer {
                let mut would_complete_a_path = D::EMPTY;
                for step in moves {
                    let connects = marks.is_reached[step.from as usize]
                        & marks.reaches_the_end[step.to as usize];
                    would_complete_a_path =
                        would_complete_a_path | D::single(step.digit.index()).only_if(connects);
                }
                inquiry.blame(cell, would_complete_a_path);
                may_be_read = inquiry.all_but(cell, would_complete_a_path);
            }
            for step in moves {
                let is_taken =
                    marks.is_reached[step.from as usize] & may_be_read.has(step.digit.index());
                marks.is_reached[step.to as usize] |= is_taken;
            }
        }
        inquiry.all_but(inquiry.variable, inquiry.removed)
    }
}
