//! The one reader, for every command and format.
//!
//! A format turns its lines into three things. Take this text:
//!
//! ```text
//! Killer practice, by Ann      a leftover
//! rules = diagonal             a key
//! 1 . | . .                    cells
//! . . | 1 .
//! ----+----
//! . 1 | . .
//! . . | . 1
//! ```
//!
//! *Cells* become the givens. Documented *keys* state rules. All else is *left over*. Most
//! leftovers, such as an id or a rating, are passed over. But this one uses the word "killer", so it
//! may state a rule. Such a leftover travels with its puzzle, and the solver answers only if no
//! further rule could change the answer.
//!
//! The worst thing that a reader can do is to read a text as some other puzzle. So when a text has
//! two meanings, or none, it is refused with a message that says why.

// The machinery, from the top down. `reader` asks `scanner` for each puzzle. `scanner` shows the
// `upcoming` line to each `syntax`, and lets the first that recognises it read on. A line that starts
// no puzzle goes to `between` and `headings`. `context` lists what is remembered along the way.
mod assembler;
mod below;
mod between;
mod context;
mod headings;
mod reader;
mod scanner;
mod seen;
mod syntax;
mod unsupported;
mod upcoming;

// One file for each format.
mod syntaxes;

// What the formats share: finding the cells, and judging the keys and leftovers beside them.
mod beside;
mod cells;

#[cfg(test)]
mod tests;

pub(super) use self::beside::remarks::is_leftover_title;
pub use self::reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use self::syntaxes::link::is_link;
