//! An undirected graph, to be coloured. `formats/dimacs/graph.rs` reads one from a file.

use crate::base::error::{Error, ErrorKind};

/// An undirected graph, whose vertices are numbered from 1. It also parses from DIMACS text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    vertex_count: usize,
    /// They are sorted, and each has its lower end first.
    edges: Vec<(usize, usize)>,
    /// What was odd about its file.
    pub(crate) warnings: Vec<String>,
}

impl Graph {
    /// An edge may be listed twice, or in both directions, and is then kept once. It is an error if
    /// one of its ends is no vertex.
    pub fn new(
        vertex_count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let mut sorted = Vec::new();
        for (u, v) in edges {
            if u.min(v) == 0 || u.max(v) > vertex_count {
                return Err(ErrorKind::Invalid.because(format!(
                    "found an edge from {u} to {v}, but the vertices go from 1 to {vertex_count}"
                )));
            }
            sorted.push((u.min(v), u.max(v)));
        }
        sorted.sort_unstable();
        sorted.dedup();
        Ok(Self {
            vertex_count,
            edges: sorted,
            warnings: Vec::new(),
        })
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// Each edge once, with its lower end first.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.edges.iter().copied()
    }

    /// What was odd about the file that it was read from, such as a wrong header.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
