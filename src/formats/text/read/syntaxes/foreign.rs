//! Other editors' formats, which are recognised only so that they can be refused by their own names.

use serde_json::Value;

use crate::formats::text::ReadError;

const LISUDOKU: &str = "lisudoku's format";
const PENPA: &str = "Penpa's format";
const SCL: &str = "SudokuPad's scl format";

/// A mark that a link or a bare payload has in it, in lower case, and the format that it shows.
const MARKS: [(&str, &str); 7] = [
    ("penpa", PENPA),
    ("m=solve&p=", PENPA),
    ("m=edit&p=", PENPA),
    ("lisudoku.", LISUDOKU),
    ("puzz.link", "puzz.link's format"),
    ("pzv.jp", "puzz.link's format"),
    ("pzprxs.", "puzz.link's format"),
];

/// The format of a line that is one word: a link, or a payload on its own.
pub fn of_word(word: &str) -> Option<&'static str> {
    if word.len() <= 8 || word.contains([' ', '"']) {
        return None;
    }
    let word = word.to_ascii_lowercase();
    // SudokuPad puts a format's name before its payload, and packed JSON starts with `N4I`.
    let has_payload = |start: &str| word.split(['/', '=']).any(|part| part.starts_with(start));
    let is_scf = (word.starts_with("scf") && word.len() > 40) || word.contains("sudokupad.app/scf");
    if has_payload("scln4i") {
        Some(SCL)
    } else if has_payload("ctcn4i") {
        Some("SudokuPad's ctc format")
    } else if is_scf {
        Some("SudokuPad's scf format")
    } else if word.contains(['?', '=']) {
        let (_, format) = MARKS.iter().find(|(mark, _)| word.contains(mark))?;
        Some(format)
    } else {
        None
    }
}

/// The format of a JSON document.
pub fn of_json(value: &Value) -> Option<&'static str> {
    if value.get("gridSize").is_some() && value.get("fixedNumbers").is_some() {
        Some(LISUDOKU)
    } else {
        value["cells"][0][0].is_object().then_some(SCL)
    }
}

pub fn refusal(format: &str) -> ReadError {
    ReadError::new(format!(
        "found a puzzle in {format}, which is not supported; give an f-puzzles link, a variant file, or the grid itself"
    ))
}
