//! Pairing a list of puzzles with a list of answers, of which some may be missing.
//!
//! The answers come in the puzzles' order, but a line such as "I cannot" may stand for one, and looks just like
//! a title. Pairing by position would then mark every later answer against the wrong puzzle. So when an answer
//! does not keep its puzzle's givens, both lists are read ahead, and the givens show whether there is a gap. One answer in
//! the place of another, as when two are swapped, is no gap: it is simply wrong.
//!
//! | puzzles | answers | pairs |
//! |---|---|---|
//! | A B C | a c | A with a, B unanswered, C with c |
//! | A B C | a x b c | A with a, x extra, B with b, C with c |
//! | A B C | b a c | A with b, B with a, C with c |

use std::collections::VecDeque;

use super::{Entry, Layout, ReadError, Reader};
use crate::check::check;
use crate::puzzle::{Grid, Puzzle};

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
        let line = match &self.answers[0] {
            Ok(answer) => Some(answer.line),
            Err(error) => error.line(),
        };
        match (line, self.expected_line) {
            (Some(line), Some(expected)) => line.saturating_sub(expected) as usize,
            _ => 0,
        }
    }

    /// Decides which of the two lists the next pair takes an item from.
    fn next_step(&mut self) -> Step {
        if self.answers.is_empty() {
            return Step::PuzzleAlone;
        } else if self.puzzles.is_empty() {
            return Step::AnswerAlone;
        }
        let here = self.fit_at(0, 0);
        if here == Fit::Solves {
            return Step::Both;
        }
        self.read_ahead(MOST_AHEAD);
        let passed_over = self.lines_passed_over();
        let missing = self.missing_answers();
        let extra = self.answers.len().saturating_sub(self.puzzles.len());

        // Suppose that skipping so many puzzles, or so many answers, gives a pair that fits better. That
        // is a gap if `room` says that so many are missing or extra anyway, or if the pair after it fits
        // too. Otherwise two answers are merely out of order.
        let is_a_gap = |puzzles: usize, answers: usize, room: usize| {
            let next_fits_too = || self.fit_at(puzzles + 1, answers + 1) > Fit::Unrelated;
            self.fit_at(puzzles, answers) > here && (puzzles + answers <= room || next_fits_too())
        };
        let gaps = |room: usize| 1..=room.clamp(SHORT_GAP, WIDEST_GAP);
        let room = missing.max(passed_over);
        if gaps(room).any(|gap| is_a_gap(gap, 0, room)) {
            Step::PuzzleAlone
        } else if gaps(extra).any(|gap| is_a_gap(0, gap, extra)) {
            Step::AnswerAlone
        } else if here == Fit::Unrelated && missing > 0 && passed_over > 0 {
            // This answer fits no puzzle. But one is missing, and the line passed over stood for it.
            Step::PuzzleAlone
        } else {
            Step::Both
        }
    }

    /// How many fewer answers than puzzles are waiting. It is 0 while neither list has been read to its end.
    fn missing_answers(&self) -> usize {
        if self.puzzles.len().min(self.answers.len()) >= MOST_AHEAD {
            return 0;
        }
        // Lines such as "Done." after the last answer do not count as answers.
        let last_answers = self.answers.iter().rev().take(WIDEST_GAP);
        let closing_words = last_answers.take_while(|answer| answer.is_err()).count();
        self.puzzles
            .len()
            .saturating_sub(self.answers.len() - closing_words)
    }

    /// How well the waiting puzzle and the waiting answer at these positions fit.
    fn fit_at(&self, puzzle: usize, answer: usize) -> Fit {
        match (self.puzzles.get(puzzle), self.answers.get(answer)) {
            (Some(Ok(puzzle)), Some(Ok(answer))) => fit(&puzzle.puzzle, answer.puzzle.givens()),
            _ => Fit::Unrelated,
        }
    }

    fn take_answer(&mut self) -> Option<Item> {
        let answer = self.answers.pop_front()?;
        self.expected_line = match &answer {
            Ok(entry) => (entry.style.layout == Layout::Line).then_some(entry.line + 1),
            Err(error) if self.expected_line.is_some() => error.line().map(|line| line + 1),
            Err(_) => None,
        };
        Some(answer)
    }
}

enum Step {
    Both,
    PuzzleAlone,
    AnswerAlone,
}

impl Iterator for Pairs<'_> {
    type Item = Pair;

    fn next(&mut self) -> Option<Pair> {
        self.read_ahead(1);
        Some(match self.next_step() {
            Step::Both => Pair::Both(self.puzzles.pop_front()?, self.take_answer()?),
            Step::AnswerAlone => Pair::Extra(self.take_answer()?),
            Step::PuzzleAlone => {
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

fn fit(puzzle: &Puzzle, grid: &Grid) -> Fit {
    let givens = puzzle.givens();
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
