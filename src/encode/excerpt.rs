//! The clauses that concern one cell or one rule, in words. The rest of the formula is not kept.

use serde::Serialize;

use super::encoder::Encoder;
use super::narrator::Narrator;
use super::origin::{Auxiliary, Origin};
use super::sink::{OriginSink, Stopped};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Source};
use crate::sat::cnf::{Lit, Var};

const MOST_SHOWN_OF_A_FAMILY: usize = 200;

/// What the clauses should be about.
#[derive(Clone, Copy)]
pub enum Topic {
    Cell(Cell),
    Rule(Source),
}

/// The clauses on a topic that state one kind of rule.
#[derive(Serialize)]
pub struct Excerpt {
    family: &'static str,
    count: usize,
    /// The first of the clauses, each in words and as DIMACS.
    clauses: Vec<(String, String)>,
}

impl Encoder {
    pub(crate) fn excerpts(&self, topic: Topic, alarm: &Alarm) -> Result<Vec<Excerpt>, GaveUp> {
        alarm.check()?;
        let mut filter = TopicFilter {
            encoder: self,
            topic,
            alarm,
            narrator: Narrator::new(self),
            origin: Origin::Contradiction,
            excerpts: Vec::new(),
        };
        self.write(&mut filter).map_err(Stopped::into_gave_up)?;
        Ok(filter.excerpts)
    }
}

struct TopicFilter<'a> {
    encoder: &'a Encoder,
    topic: Topic,
    alarm: &'a Alarm,
    narrator: Narrator<'a>,
    /// The rule that is being stated. The encoder names one before its first clause.
    origin: Origin,
    excerpts: Vec<Excerpt>,
}

impl TopicFilter<'_> {
    fn concerns_cell(&self, cell: Cell, clause: &[Lit]) -> bool {
        match self.origin {
            // These clauses belong to a cell even where they have only auxiliary variables.
            Origin::CellHasOneDigit(owner) | Origin::Order(owner) => cell == owner,
            _ => clause
                .iter()
                .any(|lit| self.encoder.cell_of(lit.var()) == Some(cell)),
        }
    }

    fn concerns_rule(&self, rule: Source) -> bool {
        match self.origin {
            Origin::Stated(source) => rule == source,
            Origin::DigitIsSomewhere(group, _) | Origin::DigitDoesNotRepeat(group, _) => {
                let groups = self.encoder.puzzle().rules().groups();
                groups[group.index()].source == Some(rule)
            }
            _ => false,
        }
    }

    /// Adds a clause to the excerpt for its family, which is started if need be.
    fn keep(&mut self, clause: &[Lit]) {
        let family = self.origin.family(self.encoder.puzzle().rules());
        let known = self.excerpts.iter().position(|one| one.family == family);
        let position = known.unwrap_or(self.excerpts.len());
        if known.is_none() {
            self.excerpts.push(Excerpt {
                family,
                count: 0,
                clauses: Vec::new(),
            });
        }
        let excerpt = &mut self.excerpts[position];
        excerpt.count += 1;
        if excerpt.count <= MOST_SHOWN_OF_A_FAMILY {
            let words = self.narrator.clause(clause, self.origin);
            let numbers = String::from_iter(clause.iter().map(|lit| format!("{lit} "))) + "0";
            excerpt.clauses.push((words, numbers));
        }
    }
}

impl OriginSink for TopicFilter<'_> {
    fn begin(&mut self, origin: Origin) {
        self.origin = origin;
    }

    fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        self.narrator.introduce(var, meaning);
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        let is_on_topic = match self.topic {
            Topic::Cell(cell) => self.concerns_cell(cell, clause),
            Topic::Rule(rule) => self.concerns_rule(rule),
        };
        if is_on_topic {
            self.keep(clause);
        }
        Ok(self.alarm.work(clause.len())?)
    }
}
