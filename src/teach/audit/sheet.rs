//! A class's marks, a row for each submission.

use std::fmt;

use serde::Serialize;

use super::findings::{Audit, GivensVerdict, Verdict};
use crate::error::{Error, ErrorKind};
use crate::numbering::Numbering;
use crate::wording::{Wording, plain_table, printable, spreadsheet_text};

/// One submission's mark in brief. What does not apply is left out of its JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The file, or the encoder's command.
    pub file: String,
    /// For an encoder: the puzzle that it was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// The [`Verdict`] on the whole file; or, if there is no formula to mark, `invalid`, `crashed` or `gave-up`.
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
    /// Whether both were shown to be right.
    pub passes: bool,
    /// A line for its author.
    pub feedback: String,
}

impl Row {
    /// The row for an audit, or for the error that took its place.
    pub fn new(file: &str, puzzle: Option<&str>, marked: Result<&Audit, &Error>, wording: &Wording) -> Self {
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
        let audit = marked.ok();
        Self {
            file: printable(file),
            puzzle: puzzle.map(printable),
            verdict,
            numbering: audit.filter(|audit| audit.doubt.is_none()).map(numbering),
            rules: audit.map(|audit| audit.rules.verdict),
            givens: audit.and_then(|audit| Some(audit.givens.as_ref()?.verdict)),
            passes: audit.and_then(Audit::passes) == Some(true),
            feedback: printable(
                &marked.map_or_else(|error| error.text(wording), |audit| audit.feedback(wording)),
            ),
        }
    }

    /// In the order of [`COLUMNS`].
    fn cells(&self) -> [String; 8] {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let Self { file, puzzle, verdict, numbering, rules, givens, passes, feedback } = self.clone();
        [
            file,
            shown(puzzle),
            verdict,
            shown(numbering),
            shown(rules),
            shown(givens),
            passes.to_string(),
            feedback,
        ]
    }
}

const COLUMNS: [&str; 8] =
    ["file", "puzzle", "verdict", "numbering", "rules", "givens", "passes", "feedback"];

/// A class's marks. It displays as a table, and then a line of feedback for each.
///
/// ```
/// use sudolab::audit::{AuditOptions, Row, Sheet, audit};
/// use sudolab::{Budget, Wording};
///
/// let marked = audit(&"1 2 3 4 0".parse()?, &AuditOptions::default(), &Budget::default());
/// let sheet = Sheet(vec![Row::new("ann.cnf", None, marked.as_ref(), &Wording::default())]);
/// assert!(sheet.to_csv().contains("\nann.cnf,,too-weak,dense,too-weak,,false,"));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sheet(pub Vec<Row>);

impl Sheet {
    /// With a header. No cell starts a spreadsheet's formula.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.0.iter().map(|row| row.cells().map(|cell| spreadsheet_text(&cell)));
        [COLUMNS.map(String::from)]
            .into_iter()
            .chain(rows)
            .try_for_each(|row| writer.write_record(row))
            .expect("memory takes any row");
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any row")).into_owned()
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter(self.0.iter().map(Row::cells));
        let shown = Vec::from_iter(
            (0..COLUMNS.len() - 1).filter(|&column| rows.iter().any(|row| !row[column].is_empty())),
        );
        let header = Vec::from_iter(shown.iter().map(|&column| COLUMNS[column]));
        writeln!(
            f,
            "{}",
            plain_table(
                &header,
                rows.iter().map(|row| shown.iter().map(|&column| row[column].clone()).collect())
            )
        )?;
        self.0.iter().try_for_each(|Row { file, puzzle, feedback, .. }| {
            write!(
                f,
                "\n{file}{}: {feedback}",
                puzzle.as_ref().map(|puzzle| format!(" on {puzzle}")).unwrap_or_default()
            )
        })
    }
}
