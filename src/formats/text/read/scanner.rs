//! Going through a text: passing over what stands between puzzles, and handing each puzzle to its format.
//!
//! Each format has a positive test, and the first to pass wins. A line that starts none must be one of the
//! things that stand `between` puzzles. Nothing is read as a format merely because the others failed.

use strum::VariantArray;

use super::context::Context;
use super::syntax::{Pending, Read, Syntax};
use super::upcoming::Upcoming;
use super::{between, quoted, unsupported};
use crate::base::wording::{Message, Setting, message};
use crate::formats::text::lines::Lines;
use crate::formats::text::{Entry, Format, ReadError, StandIn};

pub struct Scanner<'a> {
    pub lines: Lines<'a>,
    pub context: Context,
    /// The formats, in the order in which they are tried.
    syntaxes: &'static [Syntax],
    /// The rest of a table, or of a JSON document, that holds several puzzles.
    pending: Option<Pending>,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, context: Context, syntaxes: &'static [Syntax]) -> Self {
        Self {
            lines,
            context,
            syntaxes,
            pending: None,
        }
    }

    /// The next puzzle, before its remarks are applied. `None` is the end of the text.
    pub fn next(&mut self) -> Result<Option<Entry>, ReadError> {
        if let Some(item) = self.next_pending() {
            return item.map(Some);
        }
        if !self.context.is_nested {
            self.context.remarks.forget_puzzle();
        }
        while let Some(syntax) = self.choose()? {
            let (lines, context) = (&mut self.lines, &mut self.context);
            let layout_before = context.last_layout.replace(syntax.layout);
            self.pending = Some(match syntax.read {
                Read::Line(read) => {
                    quoted::join_lines(lines)?;
                    return lines.next()?.map(|line| read(&line, context)).transpose();
                }
                Read::Block(read) => {
                    let mut entries = read(lines, context)?.into_iter();
                    Box::new(move |_| entries.next())
                }
                Read::Lazy(open) => open(lines, context)?,
            });
            if let Some(item) = self.next_pending() {
                return item.map(Some);
            }
            // Those lines held no puzzle after all.
            self.context.last_layout = layout_before;
        }
        Ok(None)
    }

    fn next_pending(&mut self) -> Option<Result<Entry, ReadError>> {
        let item = self.pending.as_mut()?(&mut self.context);
        self.pending.take_if(|_| item.is_none());
        item
    }

    /// Passes over what stands before the next puzzle, and gives its format.
    fn choose(&mut self) -> Result<Option<&'static Syntax>, ReadError> {
        let (lines, context) = (&mut self.lines, &mut self.context);
        loop {
            if context.has_columns() {
                quoted::join_lines(lines)?;
            }
            let Some(line) = lines.peek(0)?.cloned() else {
                return Ok(None);
            };
            if context.has_json_lines && line.text.starts_with('{') {
                return Ok(self
                    .syntaxes
                    .iter()
                    .find(|syntax| syntax.stated_as.contains(&Format::Json)));
            }
            let mut upcoming = Upcoming::new(&line, lines, context);
            let text = upcoming.text;
            if StandIn::VARIANTS
                .iter()
                .any(|&word| text == <&str>::from(word))
            {
                let error = ReadError::stand_in(line.number, text);
                lines.next()?;
                return Err(error);
            }
            if let Some(syntax) = recognise(&mut upcoming, self.syntaxes)? {
                return Ok(Some(syntax));
            }
            let passage = between::recognise(&mut upcoming)?;
            lines.next()?;
            between::pass(passage, &line, lines, context)?;
        }
    }

    /// The error for a text without any puzzle.
    pub fn found_none(&self) -> ReadError {
        let expected = match self.context.options.format {
            Some(format) => message![" under ", Setting::Format.at(format)],
            None => Message::from("; expected a grid, or a puzzle a line"),
        };
        ReadError::new(message!["found no puzzle", expected]).fatal()
    }
}

fn recognise(
    upcoming: &mut Upcoming,
    syntaxes: &'static [Syntax],
) -> Result<Option<&'static Syntax>, ReadError> {
    // A line of tabs alone is a row of a sheet.
    if upcoming.text.is_empty() && !upcoming.line.text.contains('\t') {
        return Ok(None);
    }
    let stated = upcoming.context.options.format;
    if stated.is_none() {
        unsupported::refuse(upcoming)?;
    }
    for syntax in syntaxes {
        if stated.is_none_or(|stated| syntax.stated_as.contains(&stated))
            && (syntax.starts)(upcoming)?
        {
            return Ok(Some(syntax));
        }
    }
    Ok(None)
}
