//! Give each vertex of a graph one of k colours, so that the two ends of every edge differ.
//!
//! The variable colour(v,c) is true if vertex v has colour c. With two colours, the edge from
//! vertex 1 to vertex 2 becomes two clauses, one for each colour that its ends must not share:
//!
//! ```text
//! ¬colour(1,1) ∨ ¬colour(2,1)
//! ¬colour(1,2) ∨ ¬colour(2,2)
//! ```
//!
//! A Sudoku is such a problem. Its vertices are the cells, its colours are the digits, and an edge
//! joins each two cells that share a row, a column or a box.

use super::Graph;
use crate::base::error::Error;
use crate::sat::cnf::{Amo, NamedFormula};

/// The colourings of a graph with so many colours. Counting from 1, vertex v with colour c is
/// variable (v − 1)·colours + c.
pub fn colouring(colours: usize, graph: &Graph, scheme: Amo) -> Result<NamedFormula, Error> {
    let title = format!("A {colours}-colouring of a graph; colour(v,c) gives vertex v colour c");
    let mut formula = NamedFormula::new(&title);
    let colour = formula.table("colour", graph.vertex_count(), colours)?;

    // "At least one colour" would do to decide whether there is a colouring. With "exactly one",
    // each colouring is one model, so counting the models counts the colourings.
    formula.rule("each vertex has exactly one colour");
    for vertex in &colour {
        formula.exactly_one(vertex, scheme)?;
    }

    formula.rule("the two ends of an edge do not share a colour");
    for (u, v) in graph.edges() {
        // The vertices are numbered from 1, and the table's rows from 0.
        for (&at_u, &at_v) in colour[u - 1].iter().zip(&colour[v - 1]) {
            formula.clause(&[!at_u, !at_v])?;
        }
    }
    Ok(formula)
}
