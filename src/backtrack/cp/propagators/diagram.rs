//! An automaton: a digit must be on a path of candidates from the start to the end.
//!
//! One pass forwards lists the edges that can be reached, and one backwards over those keeps the ones
//! that can go on (Gilles Pesant, "A Regular Language Membership Constraint", 2004).

use std::collections::BTreeSet;

use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};
use crate::puzzle::{Automaton, Diagram};

pub struct Graph<M> {
    /// By state: where its edges start and end. An edge is all the moves from one state to another.
    ranges: Vec<(u32, u32)>,
    edges: Vec<(M, u32)>,
    has_a_cell_twice: bool,
    /// For the run in progress: the states reached, layer after layer, and where each layer starts.
    reached: Vec<u32>,
    starts: Vec<usize>,
    marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unreached,
    Reached,
    OnAPath,
}

impl<M: Mask> Graph<M> {
    pub fn new(Diagram { cells, automaton }: &Diagram) -> Self {
        let (mut ranges, mut edges) = (vec![(0, 0); automaton.state_count], Vec::<(M, u32)>::new());
        for moves in automaton
            .layers
            .iter()
            .flat_map(|layer| layer.chunk_by(|a, b| a.from == b.from))
        {
            let start = edges.len();
            for step in moves {
                let digit = M::of(step.digit.index());
                match edges[start..].iter_mut().find(|edge| edge.1 == step.to) {
                    Some(edge) => edge.0 = edge.0 | digit,
                    None => edges.push((digit, step.to)),
                }
            }
            ranges[moves[0].from as usize] = (start as u32, edges.len() as u32);
        }
        let has_a_cell_twice = BTreeSet::from_iter(cells).len() < cells.len();
        let (reached, marks) = (
            vec![0; automaton.state_count + 1],
            vec![Mark::Unreached; automaton.state_count],
        );
        Self {
            ranges,
            edges,
            has_a_cell_twice,
            reached,
            starts: Vec::new(),
            marks,
        }
    }

    /// Says whether it has found all that there is to find.
    pub fn run(&mut self, cells: &[CellId], store: &mut Store<M>) -> Result<bool, Failure> {
        let Self {
            ranges,
            edges,
            reached,
            starts,
            marks,
            ..
        } = self;
        let edges_of = |state: u32| {
            &edges[ranges[state as usize].0 as usize..ranges[state as usize].1 as usize]
        };
        marks.fill(Mark::Unreached);
        starts.clear();
        reached[0] = Automaton::START;
        let (mut start, mut end) = (0, 1);
        for &cell in cells {
            starts.push(start);
            let (digits, layer) = (store[cell], start..end);
            start = end;
            for position in layer {
                for &(label, to) in edges_of(reached[position]) {
                    // Without a branch, which would be taken at random.
                    let is_new =
                        !(label & digits).is_empty() & (marks[to as usize] == Mark::Unreached);
                    marks[to as usize] = if is_new {
                        Mark::Reached
                    } else {
                        marks[to as usize]
                    };
                    reached[end] = to;
                    end += usize::from(is_new);
                }
            }
        }
        if start == end {
            return Err(Failure::Unmet);
        }
        marks[Automaton::END as usize] = Mark::OnAPath;
        for (&cell, &first) in cells.iter().zip(&*starts).rev() {
            let (digits, mut usable) = (store[cell], M::default());
            for &state in &reached[first..start] {
                let onward = |all: M, &(label, to): &(M, u32)| {
                    all | if marks[to as usize] == Mark::OnAPath {
                        label
                    } else {
                        M::default()
                    }
                };
                let own = edges_of(state).iter().fold(M::default(), onward) & digits;
                marks[state as usize] = if own.is_empty() {
                    Mark::Reached
                } else {
                    Mark::OnAPath
                };
                usable = usable | own;
            }
            store.keep(cell, usable)?;
            start = first;
        }
        Ok(!self.has_a_cell_twice)
    }
}
