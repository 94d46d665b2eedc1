//! A class's marks, a row for each submission.

use std::fmt;

use serde::Serialize;

use super::findings::{Audit, GivensVerdict, Strength, Verdict};
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Wording, plain_table, printable, spreadsheet_text};
use crate::encode::numbering::Numbering;

/// One submission's mark in brief. What does not apply is left out of its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The file, or the encoder's command.
    pub file: String,
    /// For an encoder: the puzzle that it was given.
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
    /// And on the givens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub givens: Option<GivensVerdict>,
    /// Whether it was shown to be right. Where that is [not known](Self::is_decided), a table and JSON say so instead.
    #[serde(skip)]
    pub passes: bool,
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
}

impl Row {
    /// The row for an audit, or for the error that took its place.
    pub fn new(
        file: &str,
        puzzle: Option<&str>,
        marked: Result<&Audit, &Error>,
        wording: &Wording,
    ) -> Self {
        let verdict = marked.map_or_else(
            |error| match error.kind() {
                ErrorKind::Crashed => "crashed".into(),
                ErrorKind::GaveUp(_) => "gave-up".into(),
                _ => "invalid".into(),
            },
            |audit| audit.verdict.to_string(),
        );
        let numbering = |audit: &Audit| match (audit.is_zero_based, audit.numbering) {
            (false, numbering) => numbering.to_string(),
            (true, Numbering::Dense) => "zero-based".into(),
            (true, numbering) => format!("zero-based {numbering}"),
        };
        let mark = match marked {
            Ok(audit) => audit.passes(),
            Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => None,
            Err(_) => Some(false),
        };
        let audit = marked.ok();
        Self {
            file: printable(file),
            puzzle: puzzle.map(printable),
            verdict,
            numbering: audit
                .filter(|audit| audit.doubt.is_none() && audit.circumstances.misfit.is_none())
                .map(numbering),
            rules: audit
                .filter(|audit| !audit.circumstances.is_models_only)
                .map(|audit| audit.rules.verdict),
            givens: audit.and_then(|audit| Some(audit.givens.as_ref()?.verdict)),
            passes: mark == Some(true),
            mark,
            feedback: printable(
                &marked.map_or_else(|error| error.text(wording), |audit| audit.feedback(wording)),
            ),
            variables: audit.map(|audit| audit.variables),
            clauses: audit.map(|audit| audit.clauses),
            propagation: audit.and_then(|audit| audit.propagation),
        }
    }

    /// False if a proof, or the encoder, did not end. The submission has then neither passed nor failed.
    pub fn is_decided(&self) -> bool {
        self.mark.is_some()
    }

    /// A line of CSV, to go under that of an empty [`Sheet`]. No cell starts a spreadsheet's formula.
    pub fn to_csv(&self) -> String {
        csv_line(self.cells().map(|cell| spreadsheet_text(&cell)))
    }

    /// In the order of [`COLUMNS`].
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
            shown(self.propagation),
        ]
    }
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

fn csv_line(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any row");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any row")).into_owned()
}

/// A class's marks. It displays as a table, and then a line of feedback for each.
///
/// ```
/// use sudolab::audit::{AuditOptions, Row, Sheet, audit};
/// use sudolab::{Budget, Wording};
///
/// let marked = audit(&"p cnf 4 1\n1 2 3 4 0".parse()?, &AuditOptions::default(), &Budget::default());
/// let sheet = Sheet(vec![Row::new("ann.cnf", None, marked.as_ref(), &Wording::default())]);
/// assert!(sheet.to_csv().contains("\nann.cnf,,too-weak,dense,too-weak,,false,"));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sheet(pub Vec<Row>);

impl Sheet {
    /// With a header. No cell starts a spreadsheet's formula.
    pub fn to_csv(&self) -> String {
        csv_line(COLUMNS) + &String::from_iter(self.0.iter().map(Row::to_csv))
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.0.iter().map(Row::cells));
        let is_shown = |&column: &usize| {
            COLUMNS[column] != "feedback" && rows.iter().any(|row| !row[column].is_empty())
        };
        let shown = Vec::from_iter((0..COLUMNS.len()).filter(is_shown));
        let header = Vec::from_iter(shown.iter().map(|&column| COLUMNS[column]));
        let body = rows
            .iter()
            .map(|row| shown.iter().map(|&column| row[column].clone()).collect());
        writeln!(f, "{}", plain_table(&header, body))?;
        for Row {
            file,
            puzzle,
            feedback,
            ..
        } in &self.0
        {
            let on_puzzle = puzzle
                .as_ref()
                .map(|puzzle| format!(" on {puzzle}"))
                .unwrap_or_default();
            write!(f, "\n{file}{on_puzzle}: {feedback}")?;
        }
        Ok(())
    }
}
