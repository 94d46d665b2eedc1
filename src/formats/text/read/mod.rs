//! The one reader, for every command and format.
//!
//! A format turns its lines into three things. *Cells* become the givens. Documented *keys* state rules.
//! All else is *left over*: most of it, such as an id or a rating, is passed over, but a leftover that may be a
//! rule travels with its puzzle, and the solver answers only if no such rule could change the answer.
//!
//! The files are listed from the top down, and each imports only from those in later groups or its own.

mod reader;
#[cfg(test)]
mod tests;

// Documents, which may hold a grid in one of the other formats.
mod document;
mod json;
mod json_puzzle;
mod nested;
mod unit_clauses;

// Going through a text.
mod below;
mod scanner;
mod unsupported;

// The other formats.
mod between;
mod classic;
mod fpuzzles;
mod framed;
mod grid;
mod hodoku;
mod link;
mod one_line;
mod pencil_marks;
mod sheet;
mod source;
mod table;

// What the formats share.
mod context;
mod syntax;
mod upcoming;

// Keys and leftovers.
mod claim;
mod columns;
mod foreign;
mod map;
mod remarks;
mod rule_names;
mod words;

// Finding cells.
mod field;
mod json_text;
mod labels;
mod literal;
mod lz_string;
mod quoted;
mod row;
mod symbol;

#[cfg(feature = "cli")]
pub(crate) use self::link::is_link;
pub use self::reader::Reader;
pub(super) use self::remarks::is_leftover_title;
