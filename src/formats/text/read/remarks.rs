//! What a text says beside its cells, and which puzzles that is about.
//!
//! A *remark* is one piece of that text, such as a title or a key, with one [`Claim`] that it makes about the rules.
//!
//! A remark within a puzzle's own text is about that puzzle alone. A line between puzzles may be a heading for
//! all that follow, so it is kept to the end.

use super::claim::{self, Claim};
use super::map;
use crate::base::wording::{Setting, message, printable, quote_phrase};
use crate::formats::text::options::box_name;
use crate::formats::text::{Note, ReadError};
use crate::puzzle::{Grid, Puzzle, Rules, RulesBuilder, Unread, Variant};

const MOST_REMARKS: usize = 64;

#[derive(Clone)]
pub struct Remark {
    pub line: u64,
    /// As the text has it.
    pub text: String,
    pub claim: Claim,
    /// It may well be about another puzzle, so this one's solution need not keep the rule that it names.
    pub is_distant: bool,
}

impl Remark {
    /// One for each claim that a text makes.
    pub fn all(line: u64, text: &str, claims: Vec<Claim>) -> impl Iterator<Item = Self> {
        // Each remark has a copy of the text, so a long line must not make many.
        let mut distinct: Vec<Claim> = Vec::new();
        for claim in claims {
            if distinct.len() < MOST_REMARKS && !distinct.contains(&claim) {
                distinct.push(claim);
            }
        }
        distinct.into_iter().map(move |claim| Self {
            line,
            text: printable(text.trim()),
            claim,
            is_distant: false,
        })
    }

    /// Whether it may be a rule that these rules lack.
    fn is_unread(&self, rules: &Rules) -> bool {
        match self.claim {
            Claim::Name(named) => !named.is_in(rules),
            _ => self.claim == Claim::Unknown,
        }
    }

    /// Gives a puzzle the rules that the remark states, or says why it cannot.
    fn apply_to(&self, puzzle: &mut Puzzle) -> Result<(), ReadError> {
        let rules = puzzle.rules();
        match &self.claim {
            Claim::Variants(variants) if !variants.is_empty() => {
                let rules = variants
                    .iter()
                    .copied()
                    .fold(rules.to_builder(), RulesBuilder::variant)
                    .build()?;
                *puzzle = Puzzle::new(rules, puzzle.givens().clone())?;
            }
            &Claim::Boxes { height, width } => {
                let side = rules.side();
                let actual = rules.shape().boxes().unwrap_or((1, side));
                let claimed = (height.unwrap_or(actual.0), width.unwrap_or(actual.1));
                // A box's "size" may also be its number of cells.
                if claimed != actual && claimed != (side, side) {
                    let (found, boxes) = (quote_phrase(&self.text), box_name(rules.shape()));
                    let fault = format!("found {found}, but the boxes would be {boxes}; say ");
                    return Err(ReadError::new(message![fault, Setting::Boxes]));
                }
            }
            Claim::Regions => {
                return Err(map::refusal().about(&format!("in {}", quote_phrase(&self.text))));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a title would be a leftover that may be a rule, beside a puzzle with these rules.
pub fn is_leftover_title(title: &str, rules: &Rules) -> bool {
    Remark::all(0, title, claim::of_key("title", title)).any(|remark| remark.is_unread(rules))
}

#[derive(Default)]
pub struct Remarks {
    /// From the lines between puzzles, so far.
    above: Vec<Remark>,
    /// From the text of the puzzle being read, and from the lines just below it.
    pub own: Vec<Remark>,
    /// The solution that is stored with that puzzle.
    pub solution: Option<Grid>,
    /// The last line of words between puzzles, and the line on which the last puzzle started.
    last_title_line: u64,
    pub last_puzzle_line: u64,
}

/// An endless text must not fill the memory. So once there are many remarks, a further one is kept only if no
/// earlier one makes the same claim.
fn push_bounded(remarks: &mut Vec<Remark>, remark: Remark) {
    if remarks.len() < MOST_REMARKS || remarks.iter().all(|earlier| earlier.claim != remark.claim) {
        remarks.push(remark);
    }
}

impl Remarks {
    /// Adds a part of the puzzle's own text.
    pub fn add(&mut self, line: u64, text: &str, claims: Vec<Claim>) {
        Remark::all(line, text, claims).for_each(|remark| push_bounded(&mut self.own, remark));
    }

    /// Adds the remarks on the lines just below the puzzle. This is called once for each puzzle of a table, with the
    /// same lines each time, so those from the call before are removed first.
    pub fn add_below(&mut self, below: Vec<Remark>) {
        self.own
            .retain(|own| below.first().is_none_or(|first| own.line < first.line));
        below
            .into_iter()
            .for_each(|remark| push_bounded(&mut self.own, remark));
    }

    /// Adds a line of words between puzzles.
    pub fn add_between(&mut self, line: u64, text: &str, claims: Vec<Claim>) {
        // If this line is the next puzzle's title, then the line just above the last puzzle was probably that
        // puzzle's own title, and not a heading for all. So its remarks become distant.
        if self.last_title_line < self.last_puzzle_line {
            let title = self
                .above
                .iter_mut()
                .filter(|remark| remark.line == self.last_title_line);
            title.for_each(|remark| remark.is_distant = true);
        }
        self.last_title_line = line;
        let is_replaced = |earlier: &Remark| {
            let are_both_boxes = |claim| {
                matches!(
                    (&earlier.claim, claim),
                    (Claim::Boxes { .. }, &Claim::Boxes { .. })
                )
            };
            earlier.is_distant
                && claims
                    .iter()
                    .any(|claim| *claim == earlier.claim || are_both_boxes(claim))
        };
        self.above.retain(|earlier| !is_replaced(earlier));
        Remark::all(line, text, claims).for_each(|remark| push_bounded(&mut self.above, remark));
    }

    /// Takes over the remarks of a string that a document holds on this line.
    pub fn add_nested(&mut self, nested: Self, line: u64) {
        self.own.extend(
            nested
                .above
                .into_iter()
                .chain(nested.own)
                .map(|remark| Remark { line, ..remark }),
        );
        self.solution = nested.solution;
    }

    pub fn forget_puzzle(&mut self) {
        self.own.clear();
        self.solution = None;
    }

    /// Whether a line above bears on every later puzzle.
    pub fn has_heading(&self) -> bool {
        !self.above.is_empty()
    }

    /// Whether anything is left over, so that a stored solution is worth reading.
    pub fn has_leftovers(&self) -> bool {
        self.all().any(|remark| remark.claim.is_leftover())
    }

    fn all(&self) -> impl Iterator<Item = &Remark> {
        self.above.iter().chain(&self.own)
    }

    /// Gives a puzzle the rules that are stated for it, or says why it cannot.
    pub fn apply_to(&self, puzzle: &mut Puzzle) -> Result<(), ReadError> {
        self.all().try_for_each(|remark| {
            remark
                .apply_to(puzzle)
                .map_err(|error| error.or_at(remark.line, 1))
        })
    }

    /// The leftovers that may state a rule which is not among `rules`.
    pub fn notes(&self, rules: &Rules) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        for remark in self.all().filter(|remark| remark.is_unread(rules)) {
            if notes.last().is_none_or(|last| last.leftover != remark.text) {
                notes.push(Note {
                    line: remark.line,
                    leftover: remark.text.clone(),
                    variants: Vec::new(),
                });
            }
            if let (Claim::Name(named), Some(note)) = (&remark.claim, notes.last_mut()) {
                note.variants
                    .extend(named.variant().filter(|_| !remark.is_distant));
            }
        }
        notes
    }

    /// Those leftovers, in the form in which a puzzle carries them.
    pub fn unread(&self, notes: &[Note]) -> Unread {
        let mut variants: Vec<Variant> = notes
            .iter()
            .flat_map(|note| note.variants.clone())
            .collect();
        variants.sort_unstable();
        variants.dedup();
        let leftovers = notes.iter().map(|note| note.leftover.clone()).collect();
        Unread {
            leftovers,
            variants,
            solution: self.solution.clone(),
        }
    }

    /// A remark after this line that may change these rules. At the end of a text, it has come too late.
    pub fn first_after(&self, line: u64, rules: &Rules) -> Option<&Remark> {
        let matters = |remark: &&Remark| {
            remark.is_unread(rules) || remark.apply_to(&mut Puzzle::empty(rules.clone())).is_err()
        };
        self.above
            .iter()
            .filter(|remark| remark.line > line)
            .find(matters)
    }
}
