//! Nested brackets in a program's source, in any language.
//!
//! Only what an array of cells needs is understood: brackets, commas, words, quotes and comments. So
//! `let b = vec![vec![1, None], "12.."];` becomes one list, `[[1, blank], "12.."]`, with the code
//! `let b = vec!;` around it.

use super::json_text::{first_fault, without_trailing_commas};
use super::symbol::{Placed, Symbol};
use crate::formats::text::ReadError;
use crate::formats::text::lines::{Line, Lines};

/// These are more than the largest grid takes with a cell on each line, or with each cell in brackets.
const MOST_LINES: usize = 70_000;
const MOST_ITEMS: usize = 200_000;
const DEEPEST: usize = 8;

pub enum Item {
    Word(Placed),
    /// Quoted text of more than a cell.
    Text {
        text: String,
        line: u64,
        column: usize,
    },
    /// A `;` or `|`, which ends a row in MATLAB and MiniZinc.
    RowEnd,
    List(Vec<Item>),
}

/// The brackets that open on one line, with all that is in them.
#[derive(Default)]
pub struct Literal {
    /// The outermost lists.
    pub lists: Vec<Item>,
    /// The code outside them.
    pub around: String,
    pub line_count: usize,
    pub is_json: bool,
}

impl Literal {
    /// Looks ahead from the next line. Returns `None` if its brackets never close, or hold too much to be
    /// a grid.
    pub fn peek(lines: &mut Lines) -> Result<Option<Self>, ReadError> {
        let mut parser = Parser::default();
        let mut text = String::new();
        for offset in 0..MOST_LINES {
            let Some(line) = lines.peek(offset)? else {
                break;
            };
            text.extend([&line.text, "\n"]);
            if parser.read_line(line).is_err() {
                break;
            }
            if parser.open.is_empty() {
                return Ok(Some(Self {
                    lists: parser.lists,
                    around: parser.around,
                    line_count: offset + 1,
                    is_json: is_json(&text),
                }));
            }
        }
        Ok(None)
    }
}

fn is_json(text: &str) -> bool {
    // An object with a stray comma is still meant as JSON, whose keys are read in full.
    if text.contains("\":") {
        first_fault(&without_trailing_commas(text)).is_none()
    } else {
        first_fault(text).is_none()
    }
}

/// The brackets or the quotes do not match, or the text is past a limit.
struct NoLiteral;

#[derive(Default)]
struct Parser {
    /// The outermost lists that have been closed.
    lists: Vec<Item>,
    around: String,
    /// The items so far of each list that is still open, outermost first.
    open: Vec<Vec<Item>>,
    /// Nothing has come since the last comma or opening bracket.
    awaits_item: bool,
    /// A `/*` has not been closed yet.
    is_in_comment: bool,
    item_count: usize,
}

impl Parser {
    fn read_line(&mut self, line: &Line) -> Result<(), NoLiteral> {
        let mut rest = line.text.as_str();
        let mut column = 1;
        while let Some(first) = rest.chars().next() {
            let length = self.read_token(first, rest, line.number, column)?;
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        Ok(())
    }

    /// Reads the token at the start of `rest`, whose first character is `first`. Returns its length in
    /// bytes.
    fn read_token(
        &mut self,
        first: char,
        rest: &str,
        line: u64,
        column: usize,
    ) -> Result<usize, NoLiteral> {
        if self.is_in_comment || rest.starts_with("/*") {
            let end = rest.find("*/");
            self.is_in_comment = end.is_none();
            return Ok(end.map_or(rest.len(), |end| end + "*/".len()));
        }
        if ["#", "%", "//", "-- "]
            .iter()
            .any(|mark| rest.starts_with(mark))
        {
            return Ok(rest.len());
        }
        let word = |text: &str| {
            Item::Word(Placed {
                symbol: symbol_of(text),
                line,
                column,
            })
        };
        match first {
            '[' | '{' | '(' => self.open_list()?,
            ']' | '}' | ')' => {
                let items = self.open.pop().ok_or(NoLiteral)?;
                self.push(Item::List(items))?;
            }
            _ if self.open.is_empty() => self.around.push(first),
            ',' => {
                // JavaScript leaves a hole between two commas.
                if self.awaits_item {
                    self.push(word(""))?;
                }
                self.awaits_item = true;
            }
            ';' | '|' => self.push(Item::RowEnd)?,
            '"' | '\'' | '“' | '‘' => {
                let closings: &[char] = if first == '"' {
                    &['"']
                } else {
                    &[first, '”', '’']
                };
                let (text, after) = rest[first.len_utf8()..]
                    .split_once(closings)
                    .ok_or(NoLiteral)?;
                // Anything shorter than a row of a 4×4 is one cell.
                if text.trim().chars().count() < 4 {
                    self.push(word(text.trim()))?;
                } else {
                    self.push(Item::Text {
                        text: text.into(),
                        line,
                        column: column + 1,
                    })?;
                }
                return Ok(rest.len() - after.len());
            }
            _ if first.is_whitespace() => {}
            _ => {
                let ends_word =
                    |next: char| next.is_whitespace() || "[]{}(),;|\"'#%".contains(next);
                let length = rest.find(ends_word).unwrap_or(rest.len());
                self.push(word(&rest[..length]))?;
                return Ok(length);
            }
        }
        Ok(first.len_utf8())
    }

    fn open_list(&mut self) -> Result<(), NoLiteral> {
        if self.open.len() >= DEEPEST {
            return Err(NoLiteral);
        }
        // With no comma between, what stands before a bracket may be its constructor.
        if !self.awaits_item
            && let Some(items) = self.open.last_mut()
        {
            while items.last().is_some_and(is_constructor) {
                items.pop();
            }
        }
        self.open.push(Vec::new());
        self.awaits_item = true;
        Ok(())
    }

    fn push(&mut self, item: Item) -> Result<(), NoLiteral> {
        self.open.last_mut().unwrap_or(&mut self.lists).push(item);
        self.awaits_item = false;
        self.item_count += 1;
        if self.item_count < MOST_ITEMS {
            Ok(())
        } else {
            Err(NoLiteral)
        }
    }
}

/// Whether an item could be part of `vec!`, `Some` or `new int[]`.
fn is_constructor(item: &Item) -> bool {
    match item {
        Item::Word(word) => match &word.symbol {
            // A key stays, as it may name a rule.
            Symbol::Other(text) => !text.contains([':', '=']),
            Symbol::Letter(_) => true,
            Symbol::Blank(_) | Symbol::Number(_) => false,
        },
        Item::List(items) => items.is_empty(),
        Item::Text { .. } | Item::RowEnd => false,
    }
}

fn symbol_of(word: &str) -> Symbol {
    const NULLS: [&str; 9] = [
        "none",
        "null",
        "nil",
        "undefined",
        "nothing",
        "nan",
        "np.nan",
        "na",
        "<>",
    ];
    // NumPy prints whole floats as `5.`, and a number in Rust or R may carry its type.
    const SUFFIXES: [&str; 7] = [".", "u8", "i8", "u32", "i32", "usize", "L"];
    if NULLS.iter().any(|null| word.eq_ignore_ascii_case(null)) {
        return Symbol::EMPTY;
    }
    if let Some(stem) = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix)) {
        let number = stem.trim_end_matches('_');
        if number.parse::<u8>().is_ok() {
            return Symbol::of_word(number);
        }
    }
    Symbol::of_word(word)
}
