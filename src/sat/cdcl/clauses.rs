//! The clauses, and unit propagation by *two watched literals* (Moskewicz and others, "Chaff", 2001).
//!
//! A clause can force nothing while two of its literals are not false. So only two are watched, which
//! are kept first, and the clause is looked at only when one of them becomes false. It then finds another
//! to watch, or has become a unit. Going back leaves the watches as good as they were, so it costs nothing.
//!
//! Sets, and clauses of two literals, need no watches. They go first, as they are cheap and make short reasons.

use super::sets::{IndexedSets, Sets};
use super::trail::{Conflict, Reason, Span, Trail};
use crate::sat::cnf::{Formula, Lit};

const FIRST_ROOM: usize = 2000;

/// The formula has no model.
pub struct Refuted;

#[derive(Clone, Copy)]
pub struct Watch {
    /// Some literal of the clause. While it is true, the clause need not even be fetched.
    blocker: Lit,
    pub clause: Span,
}

pub struct Learned {
    pub clause: Span,
    /// How many levels its literals were from. One with few ties them together, and is often of use.
    pub glue: u32,
}

pub struct Clauses {
    /// The long clauses, end to end.
    pub lits: Vec<Lit>,
    /// By literal: the long clauses that watch it.
    pub watches: Vec<Vec<Watch>>,
    /// By literal: the other literal of each clause of two that has it.
    partners: Vec<Vec<Lit>>,
    pub sets: IndexedSets,
    /// The long clauses that may be forgotten, in their order in `lits`.
    pub learned: Vec<Learned>,
    /// How many of those there may be.
    pub room: usize,
    pub propagations: u64,
}

impl Clauses {
    /// Only reserves room for the formula.
    pub fn new(formula: &Formula, sets: Sets, var_count: usize) -> Self {
        let mut counts = vec![0_u32; 2 * var_count];
        formula
            .clauses()
            .filter(|clause| clause.len() == 2)
            .flatten()
            .for_each(|lit| counts[lit.code()] += 1);
        Self {
            lits: Vec::new(),
            watches: vec![Vec::new(); 2 * var_count],
            partners: counts
                .into_iter()
                .map(|count| Vec::with_capacity(count as usize))
                .collect(),
            sets: IndexedSets::new(sets),
            learned: Vec::new(),
            room: FIRST_ROOM,
            propagations: 0,
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        self.watches.resize(2 * var_count, Vec::new());
        self.partners.resize(2 * var_count, Vec::new());
    }

    pub fn is_crowded(&self) -> bool {
        self.learned.len() > self.room
    }

    #[inline]
    pub fn get(&self, Span { start, length }: Span) -> &[Lit] {
        &self.lits[start as usize..][..length as usize]
    }

    pub fn lits_of<'a>(&'a self, conflict: &'a Conflict) -> &'a [Lit] {
        match conflict {
            Conflict::Binary(lits) => lits,
            &Conflict::Long(clause) => self.get(clause),
            &Conflict::Set(set) => self.sets.sets.members(set),
        }
    }

    /// The false literals that a reason consists of.
    #[inline]
    pub fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Lit] {
        match reason {
            Reason::Decision => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            &Reason::Long(clause) => &self.get(clause)[1..],
            &Reason::Set(set) => &self.sets.sets.members(set)[1..],
        }
    }

    /// The clause that forced a literal.
    pub fn reason_for(&self, lit: Lit, trail: &Trail) -> Vec<Lit> {
        [&[lit], self.causes(&trail.reason(lit.var()))].concat()
    }

    /// Adds a clause of the formula, at level 0. What is known there is left out of it.
    #[inline]
    pub fn add_given(&mut self, clause: &[Lit], trail: &mut Trail) -> Result<(), Refuted> {
        if let [a, b] = *clause
            && a.var() != b.var()
            && trail.is_free(a)
            && trail.is_free(b)
        {
            self.add(clause);
            return Ok(());
        }
        let mut open = Vec::from_iter(clause.iter().copied().filter(|&lit| !trail.is_false(lit)));
        open.sort_unstable();
        open.dedup();
        match open[..] {
            _ if open.iter().any(|&lit| trail.is_true(lit))
                || open.windows(2).any(|two| two[0] == !two[1]) => {}
            [] => return Err(Refuted),
            [unit] => trail.set(unit, Reason::Decision),
            _ => _ = self.add(&open),
        }
        Ok(())
    }

    /// Adds a clause that forces its first literal, and sets that. The second is the last to have become false.
    /// Unless it `is_watched`, it will never force anything again.
    pub fn add_learned(&mut self, clause: &[Lit], glue: u32, is_watched: bool, trail: &mut Trail) {
        let (reason, glue) = match clause {
            [_] => (Reason::Decision, glue),
            _ if is_watched => (self.add(clause), glue),
            _ => (Reason::Long(self.store(clause)), u32::MAX),
        };
        if let Reason::Long(clause) = reason {
            self.learned.push(Learned { clause, glue });
        }
        trail.set(clause[0], reason);
    }

    /// Gives the clause as a reason for its first literal.
    #[inline]
    fn add(&mut self, lits: &[Lit]) -> Reason {
        if let [a, b] = *lits {
            self.partners[a.code()].push(b);
            self.partners[b.code()].push(a);
            return Reason::Binary(b);
        }
        let clause = self.store(lits);
        self.watches[lits[0].code()].push(Watch {
            blocker: lits[1],
            clause,
        });
        self.watches[lits[1].code()].push(Watch {
            blocker: lits[0],
            clause,
        });
        Reason::Long(clause)
    }

    #[inline]
    fn store(&mut self, lits: &[Lit]) -> Span {
        self.lits.extend_from_slice(lits);
        Span {
            start: (self.lits.len() - lits.len()) as u32,
            length: lits.len() as u32,
        }
    }

    /// Draws every consequence of the trail, or stops at a conflict.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        let before = trail.lits().len();
        let mut run = || loop {
            while let Some(&lit) = trail.lits().get(self.sets.tallied) {
                self.sets.propagate(lit, trail)?;
                self.propagate_binary(lit, trail)?;
            }
            let Some(&lit) = trail.lits().get(trail.propagated) else {
                return Ok(());
            };
            trail.propagated += 1;
            if !self.watches[(!lit).code()].is_empty() {
                self.propagate_long(!lit, trail)?;
            }
        };
        let end = run();
        self.propagations += (trail.lits().len() - before) as u64;
        end
    }

    #[inline]
    fn propagate_binary(&self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        for &other in &self.partners[(!lit).code()] {
            if trail.is_free(other) {
                trail.set(other, Reason::Binary(!lit));
            } else if trail.is_false(other) {
                return Err(Conflict::Binary([other, !lit]));
            }
        }
        Ok(())
    }

    /// Visits the clauses that watch a literal which has just become false.
    #[inline]
    fn propagate_long(&mut self, gone: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[gone.code()]);
        let (mut kept, mut next, mut end) = (0, 0, Ok(()));
        while let Some(&(mut watch)) = watches.get(next) {
            next += 1;
            if !trail.is_true(watch.blocker) {
                let lits =
                    &mut self.lits[watch.clause.start as usize..][..watch.clause.length as usize];
                let [first, second, rest @ ..] = lits else {
                    unreachable!("a long clause has three literals")
                };
                watch.blocker = if *first == gone { *second } else { *first };
                if !trail.is_true(watch.blocker) {
                    (*first, *second) = (watch.blocker, gone);
                    if let Some(other) = rest.iter_mut().find(|other| !trail.is_false(**other)) {
                        std::mem::swap(second, other);
                        self.watches[second.code()].push(watch);
                        continue;
                    } else if trail.is_false(*first) {
                        (end, next) = (Err(Conflict::Long(watch.clause)), next - 1);
                        break;
                    }
                    trail.set(*first, Reason::Long(watch.clause));
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.drain(kept..next);
        self.watches[gone.code()] = watches;
        end
    }
}
