//! Finding the cells in a text, and turning them into digits. These files know nothing of rules, and
//! remember nothing from one puzzle to the next.

// From characters to digits.
pub mod digits;
pub mod symbol;

// The cells of one line.
pub mod field;
pub mod row;
pub mod split;

// The cells of several lines.
pub mod json_text;
pub mod labels;
pub mod literal;
pub mod map;
pub mod quoted;
pub mod table;
