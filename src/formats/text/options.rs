//! What a reader is told from outside the text, and how that joins what the text says.

use super::{AlphabetRange, Entry, Format, Layout, ReadError, Style};
use crate::base::wording::{Message, Setting, message};
use crate::encode::numbering::Numbering;
use crate::puzzle::{Puzzle, Rules, Shape, Variant, parse_box};

/// The height and width that stand for no boxes at all, whatever the side.
const NO_BOXES: (usize, usize) = (1, 1);

/// Settles what a text leaves open. An option that contradicts the text is an error.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    size: Option<usize>,
    /// The height and width of a box, or `NO_BOXES`.
    boxes: Option<(usize, usize)>,
    pub(super) alphabet: Option<AlphabetRange>,
    /// The boxes are from a key in the file, not from the caller.
    has_box_key: bool,
    pub(super) variants: Vec<Variant>,
    pub(super) format: Option<Format>,
    /// Which way to read unit clauses that fit both.
    pub(crate) numbering: Option<Numbering>,
    /// Of a puzzle and its solution side by side, the solution is wanted.
    pub(super) prefers_solutions: bool,
    /// Leftovers are dropped, even if they may be rules.
    pub(super) is_as_read: bool,
}

impl ReadOptions {
    /// The side of the grids.
    pub fn size(self, side: usize) -> Self {
        Self {
            size: Some(side),
            ..self
        }
    }

    /// The height and width of a box.
    pub fn boxes(self, height: usize, width: usize) -> Self {
        Self {
            boxes: Some((height, width)),
            ..self
        }
    }

    /// The grids are Latin squares.
    pub fn no_boxes(self) -> Self {
        Self {
            boxes: Some(NO_BOXES),
            ..self
        }
    }

    /// The characters for the digits, as a range: `0-F`, `1-9A-G` or `A-P`.
    pub fn alphabet(self, range: &str) -> Result<Self, ReadError> {
        Ok(Self {
            alphabet: Some(range.parse()?),
            ..self
        })
    }

    /// Adds a named rule to every puzzle.
    pub fn variant(mut self, variant: Variant) -> Self {
        self.variants.push(variant);
        self
    }

    /// Takes each puzzle as it was read, though its text may state a further rule. See [`Puzzle::unread`].
    pub fn as_read(self) -> Self {
        Self {
            is_as_read: true,
            ..self
        }
    }

    /// The format, so that it need not be recognised.
    pub fn format(self, format: Format) -> Self {
        Self {
            format: Some(format),
            ..self
        }
    }

    /// How DIMACS variables stand for cells and digits.
    pub fn numbering(self, numbering: Numbering) -> Self {
        Self {
            numbering: Some(numbering),
            ..self
        }
    }

    /// The rules where there is no text to say more: 9×9 unless an option says otherwise.
    pub fn to_rules(&self) -> Result<Rules, ReadError> {
        self.rules(self.side().unwrap_or(9), None)
    }

    /// A puzzle that is to be written so that these options read it, in their alphabet.
    pub fn entry(&self, puzzle: Puzzle) -> Entry {
        let alphabet = self.alphabet.map(|range| range.alphabet);
        let style = Style {
            alphabet: alphabet.unwrap_or_default(),
            has_letters: alphabet.is_some(),
            ..Style::plain(Layout::Line)
        };
        Entry {
            style,
            ..puzzle.into()
        }
    }

    /// Of a puzzle and its solution side by side, reads the solution. The format is recognised
    /// afresh, as solutions need not come in their puzzles'.
    pub fn for_solutions(self) -> Self {
        Self {
            prefers_solutions: true,
            format: None,
            ..self
        }
    }

    /// Each side that an option implies, with the option as a message names it.
    fn implied_sides(&self) -> Vec<(usize, Message)> {
        let mut sides = Vec::new();
        if let Some(side) = self.size {
            sides.push((side, Setting::Size.at(side)));
        }
        if let Some((height, width)) = self.boxes
            && (height, width) != NO_BOXES
        {
            let option = self.box_option(&format!("{height}x{width}"));
            sides.push((height.saturating_mul(width), option));
        }
        if let Some(range) = self.alphabet {
            sides.push((range.side, Setting::Alphabet.at(range)));
        }
        sides
    }

    /// How a message names the boxes that have been stated, by the file's key or by the caller.
    fn box_option(&self, name: &str) -> Message {
        if self.has_box_key {
            format!("box = \"{name}\"").into()
        } else {
            Setting::Boxes.at(name)
        }
    }

    /// The side, if any option implies one.
    pub(crate) fn side(&self) -> Option<usize> {
        let boxes = self.boxes.filter(|&boxes| boxes != NO_BOXES);
        let by_boxes = boxes.map(|(height, width)| height.saturating_mul(width));
        let by_alphabet = self.alphabet.map(|range| range.side);
        self.size.or(by_boxes).or(by_alphabet)
    }

    /// Refuses a side that is out of range, or that contradicts an option.
    pub(super) fn check_side(&self, side: usize) -> Result<(), ReadError> {
        Shape::latin(side)?;
        match self
            .implied_sides()
            .into_iter()
            .find(|&(implied, _)| implied != side)
        {
            Some((_, option)) => Err(ReadError::new(message![
                format!("the grid is {side}×{side}, which contradicts "),
                option
            ])),
            None => Ok(()),
        }
    }

    /// Whether a plain 9×9 under these options is a classic puzzle in the usual alphabet.
    pub(super) fn allow_classic(&self) -> bool {
        self.alphabet.is_none()
            && self.format.is_none_or(|format| format == Format::Lines)
            && self.rules(9, None).is_ok_and(|rules| rules.is_classic())
    }

    pub(super) fn has_boxes(&self) -> bool {
        self.boxes.is_some()
    }

    /// Refuses an editor's puzzle if another editor's format was stated.
    pub(crate) fn check_format(&self, found: Format) -> Result<(), ReadError> {
        match self.format {
            Some(stated) if stated != found && stated != Format::Json => {
                Err(ReadError::new(message![
                    format!("found the format {found}, which contradicts "),
                    Setting::Format.at(stated)
                ]))
            }
            _ => Ok(()),
        }
    }

    /// The rules for a grid, whose text may have stated its shape.
    pub(crate) fn rules(&self, side: usize, stated: Option<Shape>) -> Result<Rules, ReadError> {
        self.check_side(side)?;
        let from_option = match self.boxes {
            Some(NO_BOXES) => Some(Shape::latin(side)?),
            Some((height, width)) => Some(Shape::with_boxes(height, width)?),
            None => None,
        };
        let shape = match (stated, from_option) {
            (Some(stated), Some(option)) if stated != option => {
                let drawn = format!(
                    "the drawn boxes are {}, which contradicts ",
                    box_name(stated)
                );
                return Err(ReadError::new(message![
                    drawn,
                    self.box_option(&box_name(option))
                ]));
            }
            (Some(shape), _) | (_, Some(shape)) => shape,
            (None, None) => Shape::new(side)?,
        };
        let mut builder = Rules::builder(shape);
        for &variant in &self.variants {
            builder = builder.variant(variant);
        }
        Ok(builder.build()?)
    }

    /// Adds the boxes that a file states.
    pub(super) fn joined_with_box(&self, name: &str) -> Result<Self, ReadError> {
        let joined = self.clone().box_named(name)?;
        if self.boxes.is_some_and(|boxes| Some(boxes) != joined.boxes) {
            return Err(ReadError::new(message![
                format!("the file's boxes are {name}, which contradicts "),
                Setting::Boxes
            ]));
        }
        Ok(Self {
            has_box_key: true,
            ..joined
        })
    }

    /// Takes `2x3` or `none`, as the variant file writes it.
    pub(crate) fn box_named(self, name: &str) -> Result<Self, ReadError> {
        if name.trim().eq_ignore_ascii_case("none") {
            return Ok(self.no_boxes());
        }
        let (height, width) = parse_box(name).ok_or_else(|| {
            ReadError::new(format!(
                "found {name:?}, expected a box's height and width, such as 2x3, or none"
            ))
        })?;
        Shape::with_boxes(height, width)?;
        Ok(self.boxes(height, width))
    }
}

/// A shape's boxes, as [`ReadOptions::box_named`] takes them.
pub(super) fn box_name(shape: Shape) -> String {
    shape.boxes().map_or("none".into(), |_| shape.to_string())
}
