//! Writing DIMACS as a stream, so that a formula of any size can be exported without being held in
//! memory. The header comes first, so a caller who streams must count the clauses beforehand.

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::legend::Legend;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Size};

const BUFFER_BYTES: usize = 64 * 1024;

/// A sink that writes each clause as it comes. A sink cannot fail, so the first error waits for
/// [`Self::status`] or [`Self::finish`].
pub struct Writer<W: Write> {
    out: BufWriter<W>,
    error: Option<io::Error>,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self {
            out: BufWriter::with_capacity(BUFFER_BYTES, out),
            error: None,
        }
    }

    /// Writes any text as comments: no line break or control character in it can start a clause.
    pub fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']) {
            let line = line.replace(is_control_or_line_break, " ");
            self.write(format!("c {line}").trim_end().as_bytes());
            self.write(b"\n");
        }
    }

    /// Writes the comments that name variables, and those that show them.
    pub fn legend(&mut self, legend: &Legend) {
        const SHOWN_TO_A_LINE: usize = 1000;
        for (var, name) in legend.names() {
            self.comment(&format!("var {var} {name}"));
        }
        if let Ok(Some(shown)) = legend.shown() {
            let mut numbers = shown.iter().peekable();
            // Even an empty set gets its line, as without one every variable would be shown.
            loop {
                let line: String = numbers
                    .by_ref()
                    .take(SHOWN_TO_A_LINE)
                    .map(|var| format!(" {var}"))
                    .collect();
                self.comment(&format!("p show{line} 0"));
                if numbers.peek().is_none() || self.error.is_some() {
                    break;
                }
            }
        }
    }

    pub fn header(&mut self, size: Size) {
        self.write(format!("p cnf {} {}\n", size.vars, size.clauses).as_bytes());
    }

    /// Ends the file with a formula's header and clauses. The header declares so many variables.
    pub fn whole_formula(mut self, formula: &Formula, vars: usize) -> io::Result<()> {
        let clauses = formula.len() as u64;
        self.header(Size { vars, clauses });
        for clause in formula.clauses() {
            self.add_clause(clause);
            self.status()?;
        }
        self.finish()
    }

    /// Returns the first error since the last call, if there has been one.
    #[inline]
    pub fn status(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.status()?;
        self.out.flush()
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if let Err(error) = self.out.write_all(bytes) {
            self.error.get_or_insert(error);
        }
    }
}

fn is_control_or_line_break(character: char) -> bool {
    const LINE_SEPARATOR: char = '\u{2028}';
    const PARAGRAPH_SEPARATOR: char = '\u{2029}';
    character.is_control() || matches!(character, LINE_SEPARATOR | PARAGRAPH_SEPARATOR)
}

impl<W: Write> ClauseSink for Writer<W> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let mut number = itoa::Buffer::new();
        for lit in clause {
            self.write(number.format(lit.to_dimacs()).as_bytes());
            self.write(b" ");
        }
        self.write(b"0\n");
    }
}

impl Formula {
    pub(crate) fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        Writer::new(out).whole_formula(self, self.var_count())
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_dimacs(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
