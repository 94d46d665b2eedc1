//! What a text says beside its cells. Each remark is honoured, known to be harmless, or reported.

use super::statement::Statement;
use super::vocabulary::Named;
use crate::puzzle::{Puzzle, Rules, RulesBuilder, Variant};
use crate::text::options::box_name;
use crate::text::{Note, ReadError};
use crate::wording::{Message, Setting, message, quote_phrase};

pub struct Remark {
    pub line: u64,
    /// As the text has it, for messages.
    pub text: String,
    pub statement: Statement,
}

impl Remark {
    pub fn new(line: u64, text: &str, statement: Statement) -> Self {
        Self { line, text: quote_phrase(text.trim()), statement }
    }

    /// The variants that it states, if it states rules and sudolab can add them all.
    pub fn variants(&self) -> Option<Vec<Variant>> {
        let Statement::Rules(named) = &self.statement else { return None };
        named
            .iter()
            .map(|rule| if let Named::Variant(variant) = rule { Some(*variant) } else { None })
            .collect()
    }

    pub fn refusal(&self) -> ReadError {
        let advice = match (&self.statement, self.variants()) {
            (Statement::Denies(_), _) | (_, Some(_)) => {
                "but not to which puzzles it applies; put it above the first, or use a variant file"
            }
            _ => {
                "and not in a way that can be read; a variant file can state rules, cages, regions and constraints"
            }
        };
        ReadError::at(self.line, 1, format!("found {}, which states a rule, {advice}", self.text))
    }

    /// Makes a puzzle keep what the remark states, or says why it cannot.
    fn impose_on(&self, puzzle: &mut Puzzle) -> Result<(), ReadError> {
        let rules = puzzle.rules();
        match &self.statement {
            Statement::Rules(named) => {
                let mut builder = None;
                for rule in named.iter().filter(|rule| !rule.is_in_force(rules)) {
                    let Named::Variant(variant) = *rule else { return Err(self.refusal()) };
                    builder = Some(builder.unwrap_or_else(|| rules.to_builder()).variant(variant));
                }
                if let Some(rules) = builder.map(RulesBuilder::build) {
                    let joined = rules.and_then(|rules| Puzzle::new(rules, puzzle.givens().clone()));
                    *puzzle = joined.map_err(|error| ReadError::from(error).or_at(self.line, 1))?;
                }
            }
            &Statement::Boxes { height, width } => {
                let (shape, side) = (rules.shape(), rules.side());
                let (high, wide) = shape.boxes().unwrap_or((1, side));
                // A box's "size" may also be its number of cells.
                if (height, width) != (Some(side), Some(side))
                    && (height.unwrap_or(high), width.unwrap_or(wide)) != (high, wide)
                {
                    let fault =
                        format!("found {}, but the boxes would be {}; say ", self.text, box_name(shape));
                    return Err(ReadError::at(self.line, 1, message![fault, Setting::Boxes]));
                }
            }
            Statement::Harmless | Statement::Denies(_) | Statement::Mentions(_) | Statement::Unknown => {}
        }
        Ok(())
    }
}

/// The remarks that wait for their puzzle, and the notes that wait for the reader's caller.
#[derive(Default)]
pub struct Remarks {
    pub waiting: Vec<Remark>,
    pub notes: Vec<Note>,
    /// A text gets one note for each rule that it mentions, and one for all that is unknown.
    reported: Vec<Option<Named>>,
}

impl Remarks {
    pub fn add(&mut self, line: u64, text: &str, statement: Statement) {
        // Prose without end must not take memory without end.
        let is_new = |waiting: &[Remark]| {
            waiting.len() < 64 || waiting.iter().all(|remark| remark.statement != statement)
        };
        if statement != Statement::Harmless && is_new(&self.waiting) {
            self.waiting.push(Remark::new(line, text, statement));
        }
    }

    /// Applies the waiting remarks to their puzzle.
    pub fn settle(&mut self, puzzle: &mut Puzzle) -> Result<(), ReadError> {
        let remarks = std::mem::take(&mut self.waiting);
        remarks.iter().try_for_each(|remark| remark.impose_on(puzzle))?;
        self.report(&remarks, puzzle.rules());
        Ok(())
    }

    /// For remarks that no puzzle follows. They are about the last one, which has these rules.
    pub fn settle_after(&mut self, rules: &Rules) -> Result<(), ReadError> {
        let (mut last, line) =
            (Puzzle::empty(rules.clone()), self.waiting.first().map_or(1, |remark| remark.line));
        self.settle(&mut last)?;
        if last.rules() == rules {
            Ok(())
        } else {
            Err(ReadError::at(line, 1, "found a rule after its puzzle"))
        }
    }

    fn report(&mut self, remarks: &[Remark], rules: &Rules) {
        for Remark { line, text, statement } in remarks {
            let Statement::Mentions(named) = statement else { continue };
            for &rule in named.iter().filter(|rule| !rule.is_in_force(rules)) {
                let advice = match rule {
                    Named::Variant(variant) => message!["; to apply it, say ", Setting::Variant.at(variant)],
                    Named::NoBoxes => message!["; to apply it, say ", Setting::Boxes.at("none")],
                    Named::Cages | Named::Regions | Named::Constraint(_) => {
                        "; a variant file can state it".into()
                    }
                    Named::Other => Message::default(),
                };
                self.note(
                    Some(rule),
                    *line,
                    message![format!("{text} names a variant whose rule is not applied"), advice],
                );
            }
        }
        let unknown =
            Vec::from_iter(remarks.iter().filter(|remark| remark.statement == Statement::Unknown).take(5));
        if let Some(first) = unknown.first() {
            let texts = Vec::from_iter(unknown.iter().map(|remark| remark.text.as_str())).join(", ");
            self.note(None, first.line, format!("passed over {texts}; any rule there is not applied").into());
        }
    }

    fn note(&mut self, about: Option<Named>, line: u64, message: Message) {
        if !self.reported.contains(&about) {
            self.reported.push(about);
            self.notes.push(Note { line, message });
        }
    }
}
