//! Messages that point to a setting without saying how it is spelt.
//!
//! An error often ends with advice, such as "raise the limit on clauses". On the command line that
//! limit is a flag, in Python it is a keyword, and in Rust it is a method. So a [`Message`] is a list
//! of pieces, of which some are plain text and some are [`Setting`]s. Each front has a [`Wording`],
//! which turns the pieces into the words that its users would type.

use std::fmt;

/// Something that a caller can set, to which a message may point as the way forward.
///
/// It displays as the name of the method or argument that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// The side of the grid.
    Size,
    /// A box's height and width.
    Boxes,
    /// The characters for the digits.
    Alphabet,
    /// A named rule.
    Variant,
    /// Going on with a puzzle as it was read, though its text may state a further rule.
    AsRead,
    /// The format of a text.
    Format,
    /// How DIMACS variables are numbered.
    Numbering,
    /// How much is worked out before a formula is written.
    Reduce,
    /// Export without the givens.
    RulesOnly,
    /// Export of the givens alone.
    GivensOnly,
    /// Clauses of the caller's own.
    ExtraClauses,
    /// The formula to which a model belongs.
    Formula,
    /// The engine.
    Engine,
    /// Times and counters for each answer.
    Stats,
    /// The limit on a formula's size.
    MaxClauses,
    /// The limit on steps.
    MaxSteps,
    /// The limit on time.
    Timeout,
    /// The length of a trace.
    Limit,
    /// The share of cells that a generated puzzle gives.
    Fill,
    /// What a comparison asks of the engines.
    Mode,
    /// The clock that a comparison goes by.
    Clock,
    /// Going on with an unfinished comparison.
    Resume,
    /// Merging results that have gaps.
    Partial,
    /// Marking only a formula's models.
    ModelsOnly,
    /// Holding a formula to an assignment's usual form.
    Strict,
    /// The puzzle that a formula is marked against.
    Puzzle,
    /// How the variables of a reference formula are numbered.
    ReferenceNumbering,
    /// The variables on which formulas are compared, or their models counted.
    Show,
}

impl Setting {
    /// Points to this setting with a certain value, as in `size=4`.
    pub(crate) fn at(self, value: impl fmt::Display) -> Message {
        Message(vec![Piece::Setting(self, Some(value.to_string()))])
    }
}

/// How a front shows the library's text. The default is what `Display` gives: no colour, and
/// settings as the library calls them.
///
/// ```
/// use sudolab::{Puzzle, Setting, Wording};
///
/// let error = sudolab::Error::from("1..4..1..3..4..3\n".repeat(16).parse::<Puzzle>().unwrap_err());
/// assert!(error.to_string().ends_with("settle it with `size=4` or `size=16`"));
/// assert_eq!(error.settings().next(), Some(Setting::Size));
///
/// let flags = Wording::default().settings(|name, value| format!("--{name} {}", value.unwrap_or("")));
/// assert!(error.text(&flags).ends_with("settle it with --size 4 or --size 16"));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Wording {
    setting: fn(Setting, Option<&str>) -> String,
    call: fn(&str) -> String,
    pub(crate) has_colour: bool,
}

impl Default for Wording {
    fn default() -> Self {
        Self {
            setting: |name, value| match value {
                Some(value) => format!("`{name}={value}`"),
                None => format!("`{name}`"),
            },
            call: |name| format!("`{name}`"),
            has_colour: false,
        }
    }
}

impl Wording {
    /// How to spell a setting, alone or with a value.
    pub fn settings(self, spell: fn(Setting, Option<&str>) -> String) -> Self {
        Self {
            setting: spell,
            ..self
        }
    }

    /// How to spell another use of the library, such as `audit`.
    pub fn calls(self, spell: fn(&str) -> String) -> Self {
        Self {
            call: spell,
            ..self
        }
    }

    /// Whether drawn grids use a terminal's colours.
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    pub(crate) fn spell(&self, message: impl Into<Message>) -> String {
        message.into().text(self)
    }
}

/// Points to another use of the library, by the name of its command, such as `audit`.
pub(crate) struct Call(pub &'static str);

/// Text with settings in it that are not yet spelt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Setting(Setting, Option<String>),
    Call(&'static str),
}

/// Joins text, settings and other messages into one, as in `message!["raise ", Setting::Timeout]`.
macro_rules! message {
    ($($piece:expr),+ $(,)?) => { $crate::base::wording::Message::default()$(.then($piece))+ };
}
pub(crate) use message;

impl Message {
    /// This message, followed by `more`.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        parts
            .into_iter()
            .reduce(|joined, part| joined.then(separator).then(part))
            .unwrap_or_default()
    }

    /// The settings to which the message points.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Setting(setting, _) => Some(*setting),
            Piece::Text(_) | Piece::Call(_) => None,
        })
    }

    /// Spells the message out in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Setting(setting, value) => (wording.setting)(*setting, value.as_deref()),
            Piece::Call(name) => (wording.call)(name),
        };
        self.0.iter().map(spell).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&Wording::default()))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Piece::Setting(setting, None)])
    }
}

impl From<Call> for Message {
    fn from(Call(name): Call) -> Self {
        Self(vec![Piece::Call(name)])
    }
}

/// Makes a type display as its `text` in the library's own wording.
macro_rules! display_as_text {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.text(&$crate::base::wording::Wording::default()))
            }
        }
    };
}
pub(crate) use display_as_text;

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
