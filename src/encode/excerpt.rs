//! The clauses that concern one cell or one rule, in words. The rest of the formula streams past.

use serde::Serialize;

use super::narrator::Narrator;
use super::{Encoder, Helper, Origin, OriginSink};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Source};
use crate::sat::cnf::{ClauseSink, Lit, Var};

const MOST_SHOWN_OF_A_FAMILY: usize = 200;

#[derive(Clone, Copy)]
pub enum Topic {
    Cell(Cell),
    Rule(Source),
}

/// Those of one family.
#[derive(Serialize)]
pub struct Excerpt {
    family: &'static str,
    count: usize,
    /// The first of them, each in words and as DIMACS.
    clauses: Vec<(String, String)>,
}

impl Encoder {
    pub(crate) fn excerpts(&self, topic: Topic, alarm: &Alarm) -> Result<Vec<Excerpt>, GaveUp> {
        let (narrator, origin) = (Narrator::new(self), Origin::Contradiction);
        let mut sink = Sifter {
            encoder: self,
            topic,
            alarm,
            narrator,
            origin,
            excerpts: Vec::new(),
        };
        self.write(&mut sink)?;
        Ok(sink.excerpts)
    }
}

struct Sifter<'a> {
    encoder: &'a Encoder,
    topic: Topic,
    alarm: &'a Alarm,
    narrator: Narrator<'a>,
    origin: Origin,
    excerpts: Vec<Excerpt>,
}

impl Sifter<'_> {
    fn concerns(&self, clause: &[Lit]) -> bool {
        let rules = self.encoder.puzzle().rules();
        match (self.topic, self.origin) {
            (Topic::Cell(cell), Origin::CellHasOneDigit(own) | Origin::Order(own)) => cell == own,
            (Topic::Cell(cell), _) => clause
                .iter()
                .any(|lit| self.encoder.cell_of(lit.var()) == Some(cell)),
            (Topic::Rule(rule), Origin::Stated(source)) => rule == source,
            (
                Topic::Rule(rule),
                Origin::DigitIsSomewhere(group, _) | Origin::DigitDoesNotRepeat(group, _),
            ) => rules.groups()[group.index()].source == Some(rule),
            (Topic::Rule(_), _) => false,
        }
    }
}

impl ClauseSink for Sifter<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if !self.concerns(clause) {
            return;
        }
        let family = self.origin.family(self.encoder.puzzle().rules());
        let position = self
            .excerpts
            .iter()
            .position(|excerpt| excerpt.family == family)
            .unwrap_or_else(|| {
                self.excerpts.push(Excerpt {
                    family,
                    count: 0,
                    clauses: Vec::new(),
                });
                self.excerpts.len() - 1
            });
        let excerpt = &mut self.excerpts[position];
        excerpt.count += 1;
        if excerpt.count <= MOST_SHOWN_OF_A_FAMILY {
            let numbers = String::from_iter(clause.iter().map(|lit| format!("{lit} "))) + "0";
            excerpt
                .clauses
                .push((self.narrator.clause(clause, self.origin), numbers));
        }
    }
}

impl OriginSink for Sifter<'_> {
    type Stop = GaveUp;

    fn begin(&mut self, origin: Origin) -> Result<(), GaveUp> {
        self.origin = origin;
        self.alarm.check()
    }

    fn introduce(&mut self, var: Var, helper: Helper) {
        self.narrator.introduce(var, helper);
    }
}
