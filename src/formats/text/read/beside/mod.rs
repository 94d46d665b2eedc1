//! What a text says beside its cells: titles, keys, comments and the columns of a list.
//!
//! `claim` decides what one such piece has to do with the rules, and `remarks` keeps track of which
//! puzzles it is about.

pub mod claim;
pub mod columns;
pub mod remarks;
pub mod rule_names;
pub mod words;
