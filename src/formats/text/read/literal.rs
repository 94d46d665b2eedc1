//! Nested brackets in a program's source, in any language. Only what an array of cells needs is
//! understood: brackets, commas, words, quotes and comments.

use serde::de::IgnoredAny;

use super::json_text::without_trailing_commas;
use super::symbol::{Placed, Symbol};
use crate::formats::text::ReadError;
use crate::formats::text::lines::Lines;

/// More than the largest grid takes with a cell on each line, or with each cell in brackets.
const MOST_LINES: usize = 70_000;
const MOST_ITEMS: usize = 200_000;
const DEEPEST: usize = 8;

pub enum Item {
    Word(Placed),
    /// Quoted text of more than a cell, with its line and column.
    Text(String, u64, usize),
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

#[derive(Default)]
struct Parser {
    literal: Literal,
    open: Vec<Vec<Item>>,
    /// Nothing has come since the last comma or opening bracket.
    awaits_item: bool,
    is_in_comment: bool,
    items: usize,
}

impl Literal {
    /// Looks ahead from the next line. `None` if its brackets never close, or hold too much to be a grid.
    pub fn peek(lines: &mut Lines) -> Result<Option<Self>, ReadError> {
        let (mut parser, mut text) = (Parser::default(), String::new());
        for offset in 0..MOST_LINES {
            let Some(line) = lines.peek(offset)? else {
                break;
            };
            text.extend([&line.text, "\n"]);
            if parser.read_line(line.number, &line.text).is_none() {
                break;
            } else if parser.open.is_empty() {
                // An object with a stray comma is still meant as JSON, whose keys are read in full.
                let text = if text.contains("\":") {
                    without_trailing_commas(&text)
                } else {
                    text
                };
                let is_json = serde_json::Deserializer::from_str(&text)
                    .into_iter::<IgnoredAny>()
                    .all(|value| value.is_ok());
                return Ok(Some(Self {
                    line_count: offset + 1,
                    is_json,
                    ..parser.literal
                }));
            }
        }
        Ok(None)
    }
}

impl Parser {
    fn read_line(&mut self, line: u64, text: &str) -> Option<()> {
        let (mut rest, mut column) = (text, 1);
        while let Some(first) = rest.chars().next() {
            let (at, mut length) = (column, first.len_utf8());
            let word = |text: &str| {
                Item::Word(Placed {
                    symbol: symbol_of(text),
                    line,
                    column: at,
                })
            };
            match first {
                _ if self.is_in_comment || rest.starts_with("/*") => {
                    let end = rest.find("*/");
                    (length, self.is_in_comment) =
                        (end.map_or(rest.len(), |end| end + 2), end.is_none());
                }
                _ if ["#", "%", "//", "-- "]
                    .iter()
                    .any(|mark| rest.starts_with(mark)) =>
                {
                    length = rest.len();
                }
                '[' | '{' | '(' => {
                    (self.open.len() < DEEPEST).then_some(())?;
                    self.drop_constructor();
                    self.open.push(Vec::new());
                    self.awaits_item = true;
                }
                ']' | '}' | ')' => {
                    let items = self.open.pop()?;
                    self.push(Item::List(items))?;
                }
                _ if self.open.is_empty() => {
                    self.literal.around.push(first);
                }
                ',' => {
                    // JavaScript leaves a hole between two commas.
                    if self.awaits_item {
                        self.push(word(""))?;
                    }
                    self.awaits_item = true;
                }
                ';' | '|' => {
                    self.push(Item::RowEnd)?;
                    self.awaits_item = false;
                }
                '"' | '\'' | '“' | '‘' => {
                    let quotes: &[char] = if first == '"' {
                        &['"']
                    } else {
                        &[first, '”', '’']
                    };
                    let (text, after) = rest[length..].split_once(quotes)?;
                    length = rest.len() - after.len();
                    self.push(if text.trim().chars().count() < 4 {
                        word(text.trim())
                    } else {
                        Item::Text(text.into(), line, at + 1)
                    })?;
                }
                _ if first.is_whitespace() => {}
                _ => {
                    length = rest
                        .find(|next: char| next.is_whitespace() || "[]{}(),;|\"'#%".contains(next))
                        .unwrap_or(rest.len());
                    self.push(word(&rest[..length]))?;
                }
            }
            column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        Some(())
    }

    /// Drops the `vec!`, `Some` or `new int[]` before a bracket.
    fn drop_constructor(&mut self) {
        let is_constructor = |item: &mut Item| match item {
            // A key stays, as it may name a rule.
            Item::Word(Placed {
                symbol: Symbol::Other(word),
                ..
            }) => !word.contains([':', '=']),
            Item::Word(word) => matches!(word.symbol, Symbol::Letter(_)),
            Item::List(items) => items.is_empty(),
            Item::Text(..) | Item::RowEnd => false,
        };
        while !self.awaits_item
            && self
                .open
                .last_mut()
                .and_then(|items| items.pop_if(is_constructor))
                .is_some()
        {}
    }

    fn push(&mut self, item: Item) -> Option<()> {
        self.open
            .last_mut()
            .unwrap_or(&mut self.literal.lists)
            .push(item);
        (self.awaits_item, self.items) = (false, self.items + 1);
        (self.items < MOST_ITEMS).then_some(())
    }
}

fn symbol_of(word: &str) -> Symbol {
    const NOTHING: [&str; 9] = [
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
    if NOTHING
        .iter()
        .any(|nothing| word.eq_ignore_ascii_case(nothing))
    {
        return Symbol::Blank(' ');
    }
    // NumPy prints whole floats as `5.`, and a number in Rust or R may carry its type.
    let number = [".", "u8", "i8", "u32", "i32", "usize", "L"]
        .iter()
        .find_map(|suffix| word.strip_suffix(suffix));
    Symbol::of_word(
        number
            .map(|number| number.trim_end_matches('_'))
            .filter(|number| number.parse::<u8>().is_ok())
            .unwrap_or(word),
    )
}
