//! A grid that a document holds as a string, in any format that is no document itself.
//!
//! ```text
//! {"puzzle": "1 . | . .\n. . | 1 .\n. 1 | . .\n. . | . 1"}
//! ```

use super::{framed, grid, hodoku, iss, link, one_line, pencil_marks, sheet, source};
use crate::formats::text::lines::Lines;
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::scanner::Scanner;
use crate::formats::text::read::syntax::Syntax;
use crate::formats::text::{Entry, ReadError, ReadOptions};

const SYNTAXES: &[Syntax] = &[
    iss::SYNTAX,
    pencil_marks::SYNTAX,
    source::SYNTAX,
    link::SYNTAX,
    hodoku::SYNTAX,
    framed::SYNTAX,
    one_line::SYNTAX,
    sheet::SYNTAX,
    grid::SYNTAX,
];

/// Reads the one grid of a string that stands on this line of its document.
pub fn read(
    text: &str,
    options: &ReadOptions,
    line: u64,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let mut options = options.clone();
    // A stated format is the document's, and not the string's.
    options.format = None;
    let mut context = Context::new(options);
    context.seen.is_nested = true;
    let mut scanner = Scanner::new(Lines::new(text.as_bytes()), context, SYNTAXES);
    let entry = scanner.next()?.ok_or_else(|| scanner.found_none())?;
    if let Some(second) = scanner.next()? {
        return Err(ReadError::second_puzzle(second.line));
    }
    remarks.add_nested(scanner.context.remarks, line);
    Ok(entry)
}
