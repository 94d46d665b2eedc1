//! Reading a graph in the format of the DIMACS colouring challenge. This is a triangle:
//!
//! ```text
//! c a comment
//! p edge 3 3      the numbers of vertices and of edges; some files write `p col`
//! e 1 2           an edge, between vertices that are numbered from 1
//! e 2 3
//! e 1 3
//! ```

use std::io::Read;
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::wording::{plural, quote};
use crate::formats::text::{Line, LineLimit, Lines, ReadError};
use crate::sat::families::Graph;

const MOST_LINES: u64 = 20_000_000;

/// What the lines so far have said.
#[derive(Default)]
struct Listing {
    header: Option<Header>,
    edges: Vec<(usize, usize)>,
    highest_vertex: usize,
}

#[derive(Clone, Copy)]
struct Header {
    vertices: usize,
    edges: usize,
}

impl Graph {
    /// Reads a DIMACS graph of up to 20 million lines. Messages call it `name`. A header that is
    /// wrong gives a [warning](Self::warnings).
    pub fn read(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        let listing = Listing::read(Lines::new(source));
        listing.map_err(|error| error.in_file(name))?.into_graph()
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), "the graph")
    }
}

impl Listing {
    fn read(mut lines: Lines) -> Result<Self, ReadError> {
        lines.line_limit = LineLimit::Dimacs;
        let mut listing = Self::default();
        while let Some(line) = lines.next()? {
            if line.number > MOST_LINES {
                let message = "the graph has over 20 million lines, the limit";
                return Err(ReadError::at(line.number, 1, message));
            }
            listing.read_line(&line)?;
        }
        if listing.header.is_none() && listing.edges.is_empty() {
            let message =
                "found no graph; expected a header such as p edge 3 2, and edges such as e 1 2";
            return Err(ReadError::new(message));
        }
        Ok(listing)
    }

    fn read_line(&mut self, line: &Line) -> Result<(), ReadError> {
        let words: Vec<&str> = line.text.split_whitespace().collect();
        match words[..] {
            [] => {}
            [first, ..] if first.starts_with('c') => {}
            ["p", ..] if self.header.is_some() => {
                return Err(error_at(line, words[0], "one graph, with one header"));
            }
            ["p", "edge" | "edges" | "col", vertices, edges] => {
                self.header = Some(Header {
                    vertices: count(line, vertices)?,
                    edges: count(line, edges)?,
                });
            }
            ["p", ..] => return Err(bad_line(line, "a header such as: p edge 11 20")),
            ["e", u, v] => {
                let edge = (vertex(line, u)?, vertex(line, v)?);
                self.highest_vertex = self.highest_vertex.max(edge.0).max(edge.1);
                self.edges.push(edge);
            }
            // Weights and demands belong to other problems, such as bandwidth colouring. Leaving
            // them out would lose a rule.
            ["e", _, _, extra, ..] => {
                return Err(error_at(
                    line,
                    extra,
                    "the end of the line; an edge has no weight",
                ));
            }
            _ => return Err(bad_line(line, "an edge such as: e 1 2")),
        }
        Ok(())
    }

    fn into_graph(self) -> Result<Graph, Error> {
        let listed = self.edges.len();
        let declared_vertices = self.header.map_or(0, |header| header.vertices);
        let mut graph = Graph::new(declared_vertices.max(self.highest_vertex), self.edges)?;

        // Some files list each edge in both directions, and some only count it in both.
        let distinct = graph.edges().count();
        if let Some(Header { vertices, edges }) = self.header
            && (vertices < self.highest_vertex
                || ![listed, distinct, 2 * distinct].contains(&edges))
        {
            graph.warnings.push(format!(
                "the header says {vertices} vertices and {}, but the file has vertices up to {} and {}",
                plural(edges, "edge"),
                self.highest_vertex,
                plural(listed, "edge")
            ));
        }
        let first_loop = graph.edges().find(|(u, v)| u == v);
        if let Some((vertex, _)) = first_loop {
            graph.warnings.push(format!(
                "an edge joins vertex {vertex} to itself, so the graph has no colouring"
            ));
        }
        Ok(graph)
    }
}

fn count(line: &Line, word: &str) -> Result<usize, ReadError> {
    word.parse().map_err(|_| error_at(line, word, "a number"))
}

fn vertex(line: &Line, word: &str) -> Result<usize, ReadError> {
    let number = word.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| error_at(line, word, "a vertex's number, from 1"))
}

fn bad_line(line: &Line, expected: &str) -> ReadError {
    error_at(line, line.text.trim(), expected)
}

/// `found` must be a slice of the line, so that its address gives its column.
fn error_at(line: &Line, found: &str, expected: &str) -> ReadError {
    let bytes_before = found.as_ptr().addr() - line.text.as_ptr().addr();
    let column = line.text[..bytes_before].chars().count() + 1;
    let message = format!("found {}, expected {expected}", quote(found));
    ReadError::at(line.number, column, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Graph {
        text.parse().unwrap()
    }

    #[test]
    fn a_path_reads_the_same_however_it_is_saved() {
        let path = Graph::new(3, [(1, 2), (2, 3)]).unwrap();
        for text in [
            "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
            "\u{feff}p col 3 4\r\n\r\ne\t3\t2\r\ne 2 3\r\n e 1 2\r\ne 2 1",
            "p edges 3 4\ne 1 2\ne 2 3",
            "e 2 3\re 1 2\r",
        ] {
            assert_eq!(read(text), path, "{text}");
        }
    }

    #[test]
    fn a_wrong_header_and_a_loop_are_read_with_a_warning() {
        let graph = read("p edge 2 1\ne 1 3");
        assert_eq!((graph.vertex_count(), graph.warnings().len()), (3, 1));
        assert!(read("p edge 3 5\ne 1 2").warnings()[0].contains("5 edges"));
        assert!(read("e 2 2").warnings()[0].contains("no colouring"));
    }

    #[test]
    fn a_bad_word_gets_its_line_and_column() {
        for (text, start) in [
            ("p edge 3 1\ne 0 1", "the graph:2:3: found \"0\""),
            ("e 1 two", "the graph:1:5: found \"two\""),
            ("e 1 2 7", "the graph:1:7: found \"7\""),
            ("p cnf 3 1", "the graph:1:1: found \"p cnf 3 1\""),
            ("e 1 2\n  2 3", "the graph:2:3: found \"2 3\""),
            ("p edge 1 0\np edge 1 0", "the graph:2:1: found \"p\""),
            ("c nothing", "the graph: found no graph"),
        ] {
            let message = text.parse::<Graph>().unwrap_err().to_string();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
