//! A class's marks, a row for each submission. Both kinds of audit have the same columns.

use std::fmt;

use serde::Serialize;

use super::formula;
use super::formula::verdict::Verdict;
use super::sudoku::findings::{Audit, GivensVerdict, Strength};
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Wording, plain_table, printable, spreadsheet_text};
use crate::encode::numbering::Numbering;

/// One submission's mark in brief. What does not apply is left out of its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The file, or the encoder's command.
    pub file: String,
    /// For an encoder, the puzzle that it was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// The [`Verdict`]; or, if there is no formula to mark, `invalid`, `crashed` or `gave-up`.
    pub verdict: String,
    /// How its variables were read, unless that could not be told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbering: Option<String>,
    /// The verdict on the rules alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Verdict>,
    /// The verdict on the givens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub givens: Option<GivensVerdict>,
    /// Whether it was shown to be right. Where that is [not known](Self::is_decided), a table and
    /// JSON say so instead.
    #[serde(skip)]
    pub passes: bool,
    /// The same, but `None` where it is not known.
    #[serde(rename = "passes")]
    mark: Option<bool>,
    /// A line for its author.
    pub feedback: String,
    /// How many variables it uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<usize>,
    /// How many clauses it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clauses: Option<usize>,
    /// What unit propagation deduces from its rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub propagation: Option<Strength>,
    /// In that column instead, for a formula that is no Sudoku's: how it
    /// [propagates](crate::cnf::audit::Propagation) beside the reference.
    #[serde(rename = "propagation", skip_serializing_if = "Option::is_none")]
    pub relative_propagation: Option<String>,
}

impl Row {
    /// The row for an audit, or for the error that took its place.
    pub fn new(
        file: &str,
        puzzle: Option<&str>,
        marked: Result<&Audit, &Error>,
        wording: &Wording,
    ) -> Self {
        let mut row = match marked {
            Ok(audit) => Self::of_audit(audit, wording),
            Err(error) => Self::of_error(error, wording),
        };
        row.file = printable(file);
        row.puzzle = puzzle.map(printable);
        row
    }

    /// The row for an audit [against a reference](crate::cnf::audit), or for the error that took its
    /// place.
    pub fn against_reference(
        file: &str,
        marked: Result<&formula::findings::Audit, &Error>,
        wording: &Wording,
    ) -> Self {
        let audit = match marked {
            Ok(audit) => audit,
            Err(error) => return Self::new(file, None, Err(error), wording),
        };
        Self {
            file: printable(file),
            rules: Some(audit.rules),
            feedback: printable(&audit.feedback(wording)),
            variables: Some(audit.variables),
            clauses: Some(audit.clauses),
            relative_propagation: audit.propagation.as_ref().map(ToString::to_string),
            ..Self::brief(audit.verdict.to_string(), audit.passes())
        }
    }

    fn of_audit(audit: &Audit, wording: &Wording) -> Self {
        let mut row = Self::brief(audit.verdict.to_string(), audit.passes());
        row.feedback = printable(&audit.feedback(wording));
        row.numbering = numbering_of(audit);
        if !audit.circumstances.is_models_only {
            row.rules = Some(audit.rules.verdict);
        }
        row.givens = audit.givens.as_ref().map(|givens| givens.verdict);
        row.variables = Some(audit.variables);
        row.clauses = Some(audit.clauses);
        row.propagation = audit.propagation;
        row
    }

    fn of_error(error: &Error, wording: &Wording) -> Self {
        let mut row = match error.kind() {
            ErrorKind::Crashed => Self::brief("crashed".into(), Some(false)),
            ErrorKind::GaveUp(_) => Self::brief("gave-up".into(), None),
            _ => Self::brief("invalid".into(), Some(false)),
        };
        row.feedback = printable(&error.text(wording));
        row
    }

    /// Returns a row that has only its verdict, and whether that is a pass.
    fn brief(verdict: String, mark: Option<bool>) -> Self {
        Self {
            file: String::new(),
            puzzle: None,
            verdict,
            numbering: None,
            rules: None,
            givens: None,
            passes: mark == Some(true),
            mark,
            feedback: String::new(),
            variables: None,
            clauses: None,
            propagation: None,
            relative_propagation: None,
        }
    }

    /// Returns false if a proof, or the encoder, did not end. The submission has then neither
    /// passed nor failed.
    pub fn is_decided(&self) -> bool {
        self.mark.is_some()
    }

    /// Returns a line of CSV, to go under that of an empty [`Sheet`]. No cell starts a
    /// spreadsheet's formula.
    pub fn to_csv(&self) -> String {
        let cells = self.cells().map(|cell| spreadsheet_text(&cell));
        csv_line(&cells.each_ref().map(String::as_str))
    }

    /// Returns the row's cells, in the order of [`COLUMNS`].
    fn cells(&self) -> [String; COLUMNS.len()] {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        [
            self.file.clone(),
            shown(self.puzzle.as_ref()),
            self.verdict.clone(),
            shown(self.numbering.as_ref()),
            shown(self.rules),
            shown(self.givens),
            shown(self.mark),
            self.feedback.clone(),
            shown(self.variables),
            shown(self.clauses),
            shown(self.propagation) + &shown(self.relative_propagation.as_ref()),
        ]
    }
}

/// Names the numbering. Returns `None` if it could not be told, or if none fits.
fn numbering_of(audit: &Audit) -> Option<String> {
    if audit.doubt.is_some() || audit.circumstances.misfit.is_some() {
        return None;
    }
    let name = if !audit.is_zero_based {
        audit.numbering.to_string()
    } else if audit.numbering == Numbering::Dense {
        "zero-based".into()
    } else {
        format!("zero-based {}", audit.numbering)
    };
    Some(name)
}

const COLUMNS: [&str; 11] = [
    "file",
    "puzzle",
    "verdict",
    "numbering",
    "rules",
    "givens",
    "passes",
    "feedback",
    "variables",
    "clauses",
    "propagation",
];

fn csv_line(cells: &[&str]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any row");
    let bytes = writer.into_inner().expect("memory takes any row");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A class's marks. It displays as a table, and then a line of feedback for each.
///
/// ```
/// use sudolab::audit::{AuditOptions, Row, Sheet, audit};
/// use sudolab::{Budget, Wording};
///
/// let formula = "p cnf 4 1\n1 2 3 4 0".parse()?;
/// let marked = audit(&formula, &AuditOptions::default(), &Budget::default());
/// let sheet = Sheet(vec![Row::new("ann.cnf", None, marked.as_ref(), &Wording::default())]);
/// assert!(sheet.to_csv().contains("\nann.cnf,,too-weak,dense,too-weak,,false,"));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sheet(pub Vec<Row>);

impl Sheet {
    /// Returns the sheet as CSV, with a header. No cell starts a spreadsheet's formula.
    pub fn to_csv(&self) -> String {
        csv_line(&COLUMNS) + &String::from_iter(self.0.iter().map(Row::to_csv))
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.0.iter().map(Row::cells));
        // The feedback is too long for the table, so it comes after. Empty columns are left out.
        let is_shown = |&column: &usize| {
            COLUMNS[column] != "feedback" && rows.iter().any(|row| !row[column].is_empty())
        };
        let shown = Vec::from_iter((0..COLUMNS.len()).filter(is_shown));
        let header = Vec::from_iter(shown.iter().map(|&column| COLUMNS[column]));
        let body = rows
            .iter()
            .map(|row| shown.iter().map(|&column| row[column].clone()).collect());
        writeln!(f, "{}", plain_table(&header, body))?;
        for row in &self.0 {
            write!(f, "\n{}", row.file)?;
            if let Some(puzzle) = &row.puzzle {
                write!(f, " on {puzzle}")?;
            }
            write!(f, ": {}", row.feedback)?;
        }
        Ok(())
    }
}
