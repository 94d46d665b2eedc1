//! Pairing a list of puzzles with a list of answers, of which some may be missing.
//!
//! The answers come in the puzzles' order, but a line such as "I cannot" may stand for one, and looks just like
//! a title. Pairing by position would then mark every later answer against the wrong puzzle. So when an answer
//! does not keep its puzzle's givens, both lists are read ahead, and the givens show whether there is a gap. One answer in
//! the place of another, as when two are swapped, is no gap: it is simply wrong.

use std::collections::VecDeque;

use super::{Entry, Layout, ReadError, Reader};
use crate::check::check;

/// How far ahead the lists are read. Beyond that, their lengths are unknown.
const MOST_AHEAD: usize = 100_000;
/// A gap this short is looked for even where nothing suggests one.
const SHORT_GAP: usize = 8;
/// The most answers in a row that are found to be missing, or to be too many.
const WIDEST_GAP: usize = 256;

type Item = Result<Entry, ReadError>;

/// One step through a list of puzzles and a list of their answers. Either may have been unreadable.
#[derive(Debug)]
#[non_exhaustive]
pub enum Pair {
    /// A puzzle and its answer.
    Both(Item, Item),
    /// A puzzle for which there is no answer.
    Unanswered(Item),
    /// An answer for which there is no puzzle.
    Extra(Item),
}

/// Puzzles with their answers, from [`Reader::with_answers`].
pub struct Pairs<'a> {
    puzzle_reader: Reader<'a>,
    answer_reader: Reader<'a>,
    puzzles: VecDeque<Item>,
    answers: VecDeque<Item>,
    /// The line on which the next answer should be, if they are one to a line.
    expected_line: Option<u64>,
}

impl<'a> Reader<'a> {
    /// Pairs these puzzles with their answers, which must be in the same order. An answer that is missing, or
    /// one too many, does not shift the others. Read the answers with [`for_solutions`](crate::ReadOptions::for_solutions).
    ///
    /// ```
    /// use sudolab::{Pair, ReadOptions, Reader};
    ///
    /// let options = ReadOptions::default().size(4);
    /// let puzzles = Reader::new("1..4.4..4..1.1..\n.413.3..4.31..4.\n".as_bytes(), options.clone());
    /// let answers = Reader::new("I cannot.\n2413132442313142\n".as_bytes(), options.for_solutions());
    /// let pairs: Vec<Pair> = puzzles.with_answers(answers).collect();
    /// assert!(matches!(pairs[..], [Pair::Unanswered(_), Pair::Both(..)]));
    /// ```
    pub fn with_answers(self, answers: Self) -> Pairs<'a> {
        Pairs {
            puzzle_reader: self,
            answer_reader: answers,
            puzzles: VecDeque::new(),
            answers: VecDeque::new(),
            expected_line: Some(1),
        }
    }
}

impl Pairs<'_> {
    /// Whether the next pair is sure to come without waiting.
    #[cfg(feature = "cli")]
    pub(crate) fn is_ready(&self) -> bool {
        self.puzzle_reader.is_ready()
    }

    /// Reads both lists until each has this many items waiting, or has ended.
    fn read_ahead(&mut self, count: usize) {
        for position in self.puzzles.len().min(self.answers.len())..count {
            if self.puzzles.len() == position {
                self.puzzles.extend(self.puzzle_reader.next_entry());
            }
            if let Some(Ok(puzzle)) = self.puzzles.get(position) {
                self.answer_reader.expect_like(puzzle);
            }
            if self.answers.len() == position {
                self.answers.extend(self.answer_reader.next_entry());
            }
            if self.puzzles.len() <= position && self.answers.len() <= position {
                break;
            }
        }
    }

    /// How many lines, which held no answer, were passed over before the next one.
    fn lines_passed_over(&self) -> usize {
        let line = self.answers[0]
            .as_ref()
            .map_or_else(ReadError::line, |answer| Some(answer.line));
        line.zip(self.expected_line)
            .map_or(0, |(line, expected)| line.saturating_sub(expected) as usize)
    }

    /// Returns `None` if the next puzzle and the next answer belong together. Otherwise it names the list whose
    /// next item has no partner in the other.
    fn odd_one_out(&mut self) -> Option<List> {
        let (Some(puzzle), Some(answer)) = (self.puzzles.front(), self.answers.front()) else {
            return Some(if self.answers.is_empty() {
                List::Puzzles
            } else {
                List::Answers
            });
        };
        if fit(puzzle, answer) == Fit::Solves {
            return None;
        }
        self.read_ahead(MOST_AHEAD);
        let (puzzles, answers) = (&self.puzzles, &self.answers);
        let passed_over = self.lines_passed_over();
        let has_ended = puzzles.len().min(answers.len()) < MOST_AHEAD;
        // Lines such as "Done." after the last answer do not count as answers.
        let closing_words = answers
            .iter()
            .rev()
            .take(WIDEST_GAP)
            .take_while(|answer| answer.is_err())
            .count();
        let missing = if has_ended {
            puzzles.len().saturating_sub(answers.len() - closing_words)
        } else {
            0
        };
        let extra = answers.len().saturating_sub(puzzles.len());

        let fit_at = |puzzle: usize, answer: usize| {
            puzzles
                .get(puzzle)
                .zip(answers.get(answer))
                .map_or(Fit::Unrelated, |(puzzle, answer)| fit(puzzle, answer))
        };
        let here = fit_at(0, 0);
        // Suppose that skipping so many puzzles, or so many answers, gives a pair that fits better. That is a gap if
        // `room` says that so many are missing or extra anyway, or if the pair after it fits too. Otherwise two
        // answers are merely out of order.
        let is_a_gap = |puzzle: usize, answer: usize, room: usize| {
            fit_at(puzzle, answer) > here
                && (puzzle + answer <= room || fit_at(puzzle + 1, answer + 1) > Fit::Unrelated)
        };
        let gaps = |room: usize| 1..=room.clamp(SHORT_GAP, WIDEST_GAP);
        let room = missing.max(passed_over);
        if gaps(room).any(|gap| is_a_gap(gap, 0, room)) {
            Some(List::Puzzles)
        } else if gaps(extra).any(|gap| is_a_gap(0, gap, extra)) {
            Some(List::Answers)
        } else {
            // This answer fits no puzzle. If one is missing and a line was passed over, that line stood for it.
            (here == Fit::Unrelated && missing > 0 && passed_over > 0).then_some(List::Puzzles)
        }
    }

    fn take_answer(&mut self) -> Option<Item> {
        let answer = self.answers.pop_front()?;
        self.expected_line = match &answer {
            Ok(entry) => (entry.style.layout == Layout::Line).then_some(entry.line + 1),
            Err(error) => self.expected_line.and(error.line()).map(|line| line + 1),
        };
        Some(answer)
    }
}

enum List {
    Puzzles,
    Answers,
}

impl Iterator for Pairs<'_> {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        self.read_ahead(1);
        Some(match self.odd_one_out() {
            None => Pair::Both(self.puzzles.pop_front()?, self.take_answer()?),
            Some(List::Answers) => Pair::Extra(self.take_answer()?),
            Some(List::Puzzles) => {
                self.expected_line = self.expected_line.map(|line| line + 1);
                Pair::Unanswered(self.puzzles.pop_front()?)
            }
        })
    }
}

/// How sure it is that an answer was meant for a puzzle, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Unrelated,
    /// It keeps this percentage of the givens, which is over half.
    Keeps(usize),
    Solves,
}

fn fit(puzzle: &Item, answer: &Item) -> Fit {
    let (Ok(Entry { puzzle, .. }), Ok(answer)) = (puzzle, answer) else {
        return Fit::Unrelated;
    };
    let (givens, grid) = (puzzle.givens(), answer.puzzle.givens());
    if givens.side() != grid.side() {
        return Fit::Unrelated;
    }
    let count = givens.filled().count();
    let kept = givens
        .filled()
        .filter(|&(cell, digit)| grid.get(cell) == Some(digit))
        .count();
    if kept == count && check(puzzle, grid).is_ok() {
        Fit::Solves
    } else if 2 * kept > count {
        Fit::Keeps(100 * kept / count)
    } else {
        Fit::Unrelated
    }
}
