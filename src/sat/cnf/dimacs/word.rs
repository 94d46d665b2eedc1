//! Reading one word of a list of literals, such as the `-3` or the `0` of `1 -3 0`.

use super::error::DimacsError;
use crate::sat::cnf::Lit;

/// No file that is read may name a variable above this.
const MAX_VARIABLE: u32 = 100_000_000;

/// What a word of a clause or of a model stands for.
#[derive(Clone, Copy)]
pub enum Token {
    Lit(Lit),
    /// The 0 that ends the list.
    End,
}

/// Reads a word, which must be a slice of `line`, so that an error can give its column.
#[inline]
pub fn read_token(line_number: u64, line: &str, word: &str) -> Result<Token, DimacsError> {
    match word.parse::<i32>() {
        Ok(number) if number.unsigned_abs() <= MAX_VARIABLE => {
            Ok(Lit::from_dimacs(number).map_or(Token::End, Token::Lit))
        }
        _ => Err(not_a_literal(line_number, line, word)),
    }
}

fn not_a_literal(line_number: u64, line: &str, word: &str) -> DimacsError {
    let excerpt = excerpt(word);
    let message = if is_number(word) {
        format!(
            "found variable {excerpt}, past the limit of {MAX_VARIABLE}; \
             number the variables without gaps"
        )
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
