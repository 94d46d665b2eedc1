//! What a text says beside its cells, and which puzzles that is about.
//!
//! A *remark* is one piece of that text, such as a title or a key, with one [`Claim`] that it makes about the rules.
//!
//! A remark within a puzzle's own text is about that puzzle alone. A line between puzzles may be a heading for
//! all that follow, so it is kept to the end.

use super::claim::{self, Claim};
use super::columns::Columns;
use crate::base::wording::{Setting, message, printable, quote_phrase};
use crate::formats::text::lines::Line;
use crate::formats::text::options::box_name;
use crate::formats::text::read::cells::map;
use crate::formats::text::read::cells::split::comment;
use crate::formats::text::{Note, ReadError};
use crate::puzzle::{Grid, Puzzle, Rules, Unread, Variant};

const MOST_REMARKS: usize = 64;

#[derive(Clone)]
pub struct Remark {
    pub line: u64,
    /// The words, as the text has them.
    pub text: String,
    pub claim: Claim,
    /// The remark may well be about another puzzle, so this one's solution need not keep the rule that it names.
    pub is_distant: bool,
}

impl Remark {
    /// Makes one remark for each claim that a text makes.
    pub fn all(line: u64, text: &str, claims: Vec<Claim>) -> Vec<Self> {
        let mut remarks: Vec<Self> = Vec::new();
        for claim in claims {
            // Each remark has a copy of the text, so a long line must not make many.
            let is_new = remarks.iter().all(|earlier| earlier.claim != claim);
            if is_new && remarks.len() < MOST_REMARKS {
                remarks.push(Self {
                    line,
                    text: printable(text.trim()),
                    claim,
                    is_distant: false,
                });
            }
        }
        remarks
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
        match &self.claim {
            Claim::Variants(variants) if !variants.is_empty() => {
                let mut builder = puzzle.rules().to_builder();
                for &variant in variants {
                    builder = builder.variant(variant);
                }
                *puzzle = Puzzle::new(builder.build()?, puzzle.givens().clone())?;
            }
            &Claim::Boxes { height, width } => {
                let rules = puzzle.rules();
                let side = rules.side();
                let actual = rules.shape().boxes().unwrap_or((1, side));
                let claimed = (height.unwrap_or(actual.0), width.unwrap_or(actual.1));
                // A box's "size" may also be its number of cells.
                if claimed != actual && claimed != (side, side) {
                    let found = quote_phrase(&self.text);
                    let boxes = box_name(rules.shape());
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
    Remark::all(0, title, claim::of_key("title", title))
        .iter()
        .any(|remark| remark.is_unread(rules))
}

#[derive(Default)]
pub struct Remarks {
    /// The remarks on the lines between puzzles, so far.
    above: Vec<Remark>,
    /// The remarks in the text of the puzzle being read, and on the lines just below it.
    own: Vec<Remark>,
    /// The solution that is stored with that puzzle.
    pub solution: Option<Grid>,
    /// The last line of words between puzzles.
    last_title_line: u64,
    /// The line on which the last puzzle started.
    last_puzzle_line: u64,
}

/// An endless text must not fill the memory. So once there are many remarks, a further one is kept only if no
/// earlier one makes the same claim.
fn extend_bounded(remarks: &mut Vec<Remark>, further: Vec<Remark>) {
    for remark in further {
        if remarks.len() < MOST_REMARKS
            || remarks.iter().all(|earlier| earlier.claim != remark.claim)
        {
            remarks.push(remark);
        }
    }
}

impl Remarks {
    /// Adds a part of the puzzle's own text.
    pub fn add(&mut self, line: u64, text: &str, claims: Vec<Claim>) {
        extend_bounded(&mut self.own, Remark::all(line, text, claims));
    }

    /// Adds the comment on one of the puzzle's own lines, if it has one.
    pub fn add_comment_of(&mut self, line: &Line) {
        let comment = comment(&line.text);
        if !comment.is_empty() {
            self.add(line.number, comment, claim::of_comment(comment));
        }
    }

    /// Adds what shares a line with the puzzle. `rest` is that line without its grids, and `columns` is
    /// the header of its list, if it has one.
    pub fn add_beside(&mut self, line: &Line, rest: &str, columns: Option<&Columns>) {
        self.add_comment_of(line);
        if let Some(columns) = columns {
            // Splitting a line into its fields is slow, and most lines have nothing to find.
            if columns.may_make_a_claim(&line.text, rest) {
                for (name, value) in columns.fields(&line.text) {
                    let claims = claim::of_key(name, &value);
                    self.add(line.number, &format!("{name}: {value}"), claims);
                }
            }
        } else if rest.contains(char::is_alphabetic) {
            let rest = rest.trim_matches([' ', ',', ';', ':', '\t']);
            self.add(line.number, rest, claim::of_line(rest));
        }
    }

    /// Adds the remarks on the lines just below the puzzle. This is called once for each puzzle of a table, with the
    /// same lines each time, so those from the call before are removed first.
    pub fn add_below(&mut self, below: Vec<Remark>) {
        if let Some(first) = below.first() {
            self.own.retain(|own| own.line < first.line);
        }
        extend_bounded(&mut self.own, below);
    }

    /// Adds a line of words between puzzles.
    pub fn add_between(&mut self, line: u64, text: &str, claims: Vec<Claim>) {
        // If this line is the next puzzle's title, then the line just above the last puzzle was probably that
        // puzzle's own title, and not a heading for all. So its remarks become distant.
        if self.last_title_line < self.last_puzzle_line {
            for remark in &mut self.above {
                if remark.line == self.last_title_line {
                    remark.is_distant = true;
                }
            }
        }
        self.last_title_line = line;

        // A distant remark gives way to a new one on the same matter.
        let is_boxes = |claim: &Claim| matches!(claim, Claim::Boxes { .. });
        let states_boxes = claims.iter().any(is_boxes);
        self.above.retain(|earlier| {
            let is_restated =
                claims.contains(&earlier.claim) || (states_boxes && is_boxes(&earlier.claim));
            !(earlier.is_distant && is_restated)
        });
        extend_bounded(&mut self.above, Remark::all(line, text, claims));
    }

    /// Takes over the remarks of a string that a document holds on this line.
    pub fn add_nested(&mut self, nested: Self, line: u64) {
        for remark in nested.above.into_iter().chain(nested.own) {
            self.own.push(Remark { line, ..remark });
        }
        self.solution = nested.solution;
    }

    /// Records the line on which the puzzle being read starts.
    pub fn set_puzzle_line(&mut self, line: u64) {
        self.last_puzzle_line = line;
    }

    /// The last line with a remark of the puzzle's own, or 0 if it has none.
    pub fn last_own_line(&self) -> u64 {
        self.own.iter().map(|remark| remark.line).max().unwrap_or(0)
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
        for remark in self.all() {
            remark
                .apply_to(puzzle)
                .map_err(|error| error.or_at(remark.line, 1))?;
        }
        Ok(())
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
            if let Claim::Name(named) = remark.claim
                && !remark.is_distant
                && let Some(note) = notes.last_mut()
            {
                note.variants.extend(named.variant());
            }
        }
        notes
    }

    /// Puts the leftovers of these notes in the form in which a puzzle carries them.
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
