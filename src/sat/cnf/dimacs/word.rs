//! Reading one word of a list of literals, such as the `-3` or the `0` of `1 -3 0`.

use super::error::DimacsError;
use crate::sat::cnf::{Lit, Var};

/// A formula may use any number that a solver can. Its reader spends no memory on the gaps.
const MAX_VARIABLE_OF_A_FORMULA: u32 = i32::MAX as u32;
/// A [`Model`](crate::Model) has a byte for each variable up to the highest.
const MAX_VARIABLE_OF_A_MODEL: u32 = 100_000_000;

/// What a word of a clause or of a model stands for.
#[derive(Clone, Copy)]
pub enum Token {
    Lit(Lit),
    /// The 0 that ends the list.
    End,
}

/// Reads a word of a model. It must be a slice of `line`, so that an error can give its column.
#[inline]
pub fn read_token(line_number: u64, line: &str, word: &str) -> Result<Token, DimacsError> {
    read_up_to(MAX_VARIABLE_OF_A_MODEL, line_number, line, word)
}

/// The same, for a word of a clause.
#[inline]
pub fn read_clause_token(line_number: u64, line: &str, word: &str) -> Result<Token, DimacsError> {
    read_up_to(MAX_VARIABLE_OF_A_FORMULA, line_number, line, word)
}

#[inline]
fn read_up_to(limit: u32, line_number: u64, line: &str, word: &str) -> Result<Token, DimacsError> {
    match word.parse::<i32>() {
        Ok(number) if number.unsigned_abs() <= limit => {
            Ok(Lit::from_dimacs(number).map_or(Token::End, Token::Lit))
        }
        _ => Err(not_a_literal(limit, line_number, line, word)),
    }
}

fn not_a_literal(limit: u32, line_number: u64, line: &str, word: &str) -> DimacsError {
    let excerpt = excerpt(word);
    let message = if is_number(word) {
        format!(
            "found variable {excerpt}, past the limit of {limit}; \
             number the variables without gaps"
        )
    } else if line_number == 1 && word.contains(char::REPLACEMENT_CHARACTER) {
        "found bytes that are no text; if the file is compressed, unpack it, as with xzcat or zcat"
            .into()
    } else {
        format!("found {excerpt:?}, expected a literal or 0")
    };
    let bytes_before = word.as_ptr().addr() - line.as_ptr().addr();
    DimacsError {
        line: line_number,
        column: line[..bytes_before].chars().count() + 1,
        message,
    }
}

/// As much of a word as a message should quote.
pub fn excerpt(word: &str) -> String {
    format!("{word:.24}")
}

/// Whether a word is a whole number of any size, perhaps with a minus sign.
pub fn is_number(word: &str) -> bool {
    is_digits(word.strip_prefix('-').unwrap_or(word))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a line that is one clause as a program prints it, such as `1 -3 0`, into `clause`. Returns
/// false for any other line, even a legal one, and `clause` then holds nothing of use.
///
/// Nearly every line of a large file is such a line. Looking at each byte just once, as this does,
/// makes reading several times faster.
#[inline]
pub fn read_plain_clause(line: &[u8], clause: &mut Vec<Lit>) -> bool {
    clause.clear();
    let line = line.strip_suffix(b" ").unwrap_or(line);
    let Some(words) = line.strip_suffix(b"0") else {
        return false;
    };
    // The word that is being read. A `magnitude` of 0 means that it has no digit yet.
    let mut is_negated = false;
    let mut magnitude: u64 = 0;
    for &byte in words {
        match byte {
            b'0' if magnitude == 0 => return false,
            b'0'..=b'9' => {
                magnitude = 10 * magnitude + u64::from(byte - b'0');
                if magnitude > u64::from(MAX_VARIABLE_OF_A_FORMULA) {
                    return false;
                }
            }
            b'-' if magnitude == 0 && !is_negated => is_negated = true,
            b' ' | b'\t' if magnitude > 0 => {
                clause.push(Var::from_index(magnitude as usize - 1).lit(!is_negated));
                is_negated = false;
                magnitude = 0;
            }
            b' ' | b'\t' if !is_negated => {}
            _ => return false,
        }
    }
    // The closing 0 must be a word of its own, and not the end of `10` or of `-0`.
    magnitude == 0 && !is_negated
}
