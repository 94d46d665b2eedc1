//! Unit propagation by *two watched literals* (Moskewicz and others, "Chaff", 2001).
//!
//! If all but one of a clause's literals are false, and that one has no value yet, the clause
//! *forces* it to be true. *Unit propagation* sets forced literals until there are no more, or
//! until some clause has only false literals, which is a *conflict*. This file does that for *long*
//! clauses, which have three literals or more. `clauses.rs` deals with the shorter ones.
//!
//! A clause can force nothing while two of its literals are not false. So the solver watches only
//! two, which it keeps at the front of the clause, and visits the clause only when one of those
//! becomes false. Unless the clause is seen to be true, the visit looks for another literal to
//! watch. If there is none, the other watched literal is forced, or there is a conflict.
//!
//! A *watch* is an entry in the list of clauses that watch a literal. It also holds another literal
//! of its clause, the *blocker*. While that is true, the visit need not even fetch the clause from
//! memory.
//!
//! **Invariant.** A literal's *level* is the number of decisions (guesses) in force once it is set.
//! When propagation has ended without a conflict, a clause with a false watched literal also has a
//! true literal, of the same level or a lower one. Backtracking undoes whole levels, highest first,
//! so it never unsets the true literal and leaves the false one. It therefore need not touch the
//! watches.
//!
//! **Example.** The clause is a ∨ b ∨ c ∨ d, and the brackets hold its watched literals. At first
//! no literal has a value.
//!
//! ```text
//!                    [a b] c d
//! c becomes false    [a b] c d    c is not watched, so the clause is not visited.
//! a becomes false    [b d] c a    The visit passes over c, and watches d in place of a.
//! d becomes false    [b d] c a    Nothing can replace d, so the clause forces b.
//! backtrack          [b d] c a    Nothing has to be undone.
//! ```

use super::arena::{Arena, ClauseRef, Relocation};
use super::step::Step;
use super::trail::{Conflict, Reason, Trail};
use crate::base::search::Observer;
use crate::sat::cnf::Lit;

#[derive(Clone, Copy)]
struct Watch {
    /// Some other literal of the clause. If it is true, so is the clause.
    blocker: Lit,
    clause: ClauseRef,
}

pub struct Watches {
    /// For each literal, the clauses that watch it. The index is [`Lit::code`], which numbers the
    /// two literals of every variable.
    lists: Vec<Vec<Watch>>,
}

/// What becomes of a watch whose literal is now false.
enum Visit {
    /// The clause is true, perhaps because it has just forced a literal.
    Stays,
    /// The clause now watches this literal instead.
    MovesTo(Lit),
    /// Every literal of the clause is false.
    Conflict,
}

impl Watches {
    pub fn new(var_count: usize) -> Self {
        Self {
            lists: vec![Vec::new(); 2 * var_count],
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        self.lists.resize(2 * var_count, Vec::new());
    }

    /// Starts to watch a clause's first two literals. Each is the other's first blocker.
    #[inline]
    pub fn attach(&mut self, clause: ClauseRef, first: Lit, second: Lit) {
        self.lists[first.code()].push(Watch {
            blocker: second,
            clause,
        });
        self.lists[second.code()].push(Watch {
            blocker: first,
            clause,
        });
    }

    #[inline]
    pub fn is_watched(&self, lit: Lit) -> bool {
        !self.lists[lit.code()].is_empty()
    }

    /// Visits the clauses that watch a literal which has just become false, and stops at the first
    /// conflict. `arena` stores the clauses. `trail` lists the true literals, and gains those that
    /// are forced.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Lit,
        arena: &mut Arena,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Conflict> {
        // The list is taken out so that other lists can grow meanwhile. It is filtered in place:
        // `list[..kept]` has the watches that stay, and `list[next..]` those not yet visited.
        let mut list = std::mem::take(&mut self.lists[falsified.code()]);
        let mut kept = 0;
        let mut next = 0;
        let mut result = Ok(());
        while next < list.len() {
            let mut watch = list[next];
            match watch.visit(falsified, arena, trail, observer) {
                Visit::Stays => {
                    list[kept] = watch;
                    kept += 1;
                }
                Visit::MovesTo(lit) => {
                    self.lists[lit.code()].push(watch);
                    observer.see(|| Step::MoveWatch(arena.get(watch.clause).to_vec(), falsified));
                }
                Visit::Conflict => {
                    result = Err(Conflict::Long(watch.clause));
                    break;
                }
            }
            next += 1;
        }
        // Close the gap left by the watches that moved. After a conflict, the unvisited ones stay.
        list.drain(kept..next);
        self.lists[falsified.code()] = list;
        result
    }

    /// Deleting clauses moves the rest together in the arena. This drops the watches of the deleted
    /// clauses, and points the others at their clauses' new places.
    pub fn relocate(&mut self, relocation: &Relocation) {
        for list in &mut self.lists {
            list.retain_mut(|watch| match relocation.follow(watch.clause) {
                Some(moved) => {
                    watch.clause = moved;
                    true
                }
                None => false,
            });
        }
    }
}

impl Watch {
    /// Restores the invariant for one clause, whose watched literal `falsified` has become false.
    #[inline(always)]
    fn visit(
        &mut self,
        falsified: Lit,
        arena: &mut Arena,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) -> Visit {
        if trail.is_true(self.blocker) {
            return Visit::Stays;
        }
        let [first, second, unwatched @ ..] = arena.get_mut(self.clause) else {
            unreachable!("a watched clause has at least three literals")
        };
        let other_watched = if *first == falsified { *second } else { *first };
        self.blocker = other_watched;
        if trail.is_true(other_watched) {
            return Visit::Stays;
        }

        // If the clause forces a literal, it will be the other watched one. The clause is then
        // recorded as that literal's *reason*, and the code that reads reasons expects the forced
        // literal to come first.
        *first = other_watched;
        *second = falsified;
        for candidate in unwatched {
            if !trail.is_false(*candidate) {
                std::mem::swap(second, candidate);
                return Visit::MovesTo(*second);
            }
        }

        if trail.is_false(other_watched) {
            return Visit::Conflict;
        }
        trail.assign(other_watched, Reason::Long(self.clause));
        observer.see(|| Step::Forced(arena.get(self.clause).to_vec()));
        Visit::Stays
    }
}
