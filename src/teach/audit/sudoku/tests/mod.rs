//! Tests of whole audits.

mod common;
mod coursework;
mod encodings;
mod students;
