//! Telling a file with a formula from a file of puzzles.
//!
//! DIMACS holds both. A formula that sudolab exported describes its puzzle in comments, and courses
//! hand out a puzzle's givens as positive unit clauses. Any other DIMACS text can only be a formula.

use std::io::Read;
use std::path::Path;

use crate::formats::text::{CnfHeader, Lines};
use crate::sat::cnf::{Lit, dimacs};

/// What a file holds, as far as a comparison cares.
///
/// ```
/// use sudolab::compare::Content;
///
/// let content = |text: &str| Content::of(text.as_bytes(), "file.txt".as_ref());
/// assert_eq!(content("p cnf 2 1\n1 -2 0\n"), Content::Formula);
/// assert_eq!(content("p cnf 1 1\n1 0\n"), Content::Formula);
/// assert_eq!(content("p cnf 999 2\n168 0\n175 0\n"), Content::PuzzleOrFormula);
/// assert_eq!(content("1 2 0\n0 0 1\n0 0 0\n"), Content::Puzzles);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// It is not DIMACS, so it holds puzzles if it holds anything.
    Puzzles,
    /// It is DIMACS that may state a puzzle: an export of sudolab's, or only positive unit clauses.
    PuzzleOrFormula,
    /// It is DIMACS that states no puzzle.
    Formula,
}

impl Content {
    /// Reads only as far as it must. The path matters for a text without a `p cnf` line, which is
    /// taken for a formula if it is named as one and has a negative literal.
    pub fn of(source: impl Read + Send, path: &Path) -> Self {
        /// Real files have far fewer comments and givens, and a pipe may never end.
        const MOST_BYTES: u64 = 64 << 20;
        let mut lines = Lines::new(source.take(MOST_BYTES));
        let mut export_header = CnfHeader::default();
        let mut parser = dimacs::Parser::default();
        let mut has_header = false;
        let mut has_only_givens = true;
        while let Ok(Some(line)) = lines.next() {
            if export_header.read_line(&line.text).is_err() || export_header.is_ours() {
                return Self::PuzzleOrFormula;
            }
            has_header |= line.text.split_whitespace().take(2).eq(["p", "cnf"]);
            let seen = parser.formula().len();
            if parser.read_line(line.number, &line.text).is_err() {
                // The reader of formulas will say where the file is damaged.
                return if has_header {
                    Self::Formula
                } else {
                    Self::Puzzles
                };
            }
            let formula = parser.formula();
            for position in seen..formula.len() {
                let clause = formula.clause(position);
                if matches!(clause, [lit] if lit.is_positive()) {
                    continue;
                }
                has_only_givens = false;
                let is_negative = |lit: &Lit| !lit.is_positive();
                if has_header || (Self::is_formula_name(path) && clause.iter().any(is_negative)) {
                    return Self::Formula;
                }
                if !Self::is_formula_name(path) {
                    return Self::Puzzles;
                }
            }
            // Without this, a long file of puzzles with no 0 in it would be read to the limit.
            let is_remark = line.text.trim().is_empty() || dimacs::comment(&line.text).is_some();
            if !has_header && !is_remark && formula.is_empty() && !Self::is_formula_name(path) {
                return Self::Puzzles;
            }
        }
        if has_header
            && parser
                .finish()
                .is_ok_and(|parsed| is_too_small_for_a_grid(&parsed))
        {
            Self::Formula
        } else if has_header || (has_only_givens && Self::is_formula_name(path)) {
            Self::PuzzleOrFormula
        } else {
            Self::Puzzles
        }
    }

    /// Whether a file's name ends in `.cnf` or `.dimacs`.
    pub fn is_formula_name(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("cnf") || extension.eq_ignore_ascii_case("dimacs")
    }
}

/// A 2×2 has 8 variables, a 3×3 has 27, and any other grid has at least 64.
fn is_too_small_for_a_grid(parsed: &dimacs::Parsed) -> bool {
    let vars = parsed.declared.vars.max(parsed.formula.var_count());
    vars < 64 && vars != 8 && vars != 27
}
