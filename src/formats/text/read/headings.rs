//! What the lines of words between puzzles say about the puzzles below them.
//!
//! ```text
//! rules = diagonal        a key above the first puzzle, which states a rule for them all
//! Monday                  the title of the next puzzle
//! (a puzzle)
//! antiking = true         a key further down, which is refused here
//! (a puzzle)
//! ```
//!
//! A key between two puzzles could be meant for either, so it is never applied. It is a leftover, unless
//! other rules stand above the first puzzle: then the text has two sets of rules, and must be split.

use super::assembler::Assembler;
use super::beside::claim::{self, Claim};
use super::beside::columns::Columns;
use super::context::Context;
use crate::base::wording::quote_phrase;
use crate::formats::text::ReadError;

#[derive(Default)]
pub struct Headings {
    /// The keys above the first puzzle that state its variants, and so those of every puzzle.
    stated_for_all: Vec<Claim>,
    /// The title that waits for the next puzzle.
    title: Option<String>,
}

impl Headings {
    /// Takes in a line of words above a puzzle: a title, the header of a list, or a rule. `next` is the
    /// line below it.
    pub fn read_title(
        &mut self,
        line: u64,
        title: &str,
        next: &str,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        match Columns::of_header(title, next) {
            Some(columns) => {
                context.seen.has_solutions_beside |= columns.has_solutions;
                context.seen.columns = Some(columns);
            }
            None => self.read_prose(line, title, context)?,
        }
        context.seen.remember_title(title);
        self.title = Some(title.into());
        Ok(())
    }

    pub fn take_title(&mut self) -> Option<String> {
        self.title.take()
    }

    /// Takes in the keys and leftovers of a line of words between puzzles.
    pub fn read_prose(
        &mut self,
        line: u64,
        text: &str,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        // Only the digits of a solution count, so a list of solutions may mix its rules.
        let may_mix_rules = context.assembler.options().prefers_solutions;
        let mut leftovers = Vec::new();
        for claim in claim::of_line(text) {
            let is_key = matches!(claim, Claim::Variants(_) | Claim::NotVariant(_));
            let is_new_key = is_key && !self.stated_for_all.contains(&claim);
            if is_new_key && !context.seen.has_puzzle() {
                self.state_for_all(claim, &mut context.assembler);
            } else if is_new_key && self.states_variants() && !may_mix_rules {
                let fault = format!(
                    "found {}, but other rules stand above the first puzzle; split the file, or use jsonl",
                    quote_phrase(text)
                );
                return Err(ReadError::at(line, 1, fault).fatal());
            } else {
                leftovers.extend(claim.left_over());
            }
        }
        context.remarks.add_between(line, text, leftovers);
        Ok(())
    }

    fn state_for_all(&mut self, claim: Claim, assembler: &mut Assembler) {
        if let Claim::Variants(variants) = &claim {
            assembler.add_variants(variants);
        }
        self.stated_for_all.push(claim);
    }

    fn states_variants(&self) -> bool {
        self.stated_for_all
            .iter()
            .any(|claim| matches!(claim, Claim::Variants(variants) if !variants.is_empty()))
    }
}
