//! The lessons, and the marking of their exercises.
//!
//! ```
//! use sudolab::course::{Attempt, Lesson};
//!
//! let lesson = Lesson::find("redundancy")?;
//! assert!(lesson.text().starts_with("# 4. Redundant clauses that help"));
//! assert!(lesson.mark(Attempt::Word("123904")).is_right);
//! # Ok::<(), sudolab::Error>(())
//! ```

mod exercises;

use serde::Serialize;

use self::exercises::{Judgement, clauses, predictions, puzzles, sizes};
use crate::base::names::{NameError, unknown};
use crate::base::wording::{Message, Wording, display_as_text};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Formula;

/// One lesson of the course, with its exercise.
#[derive(Debug)]
pub struct Lesson {
    /// Its number and a word, as in the name of its page under `docs/course`.
    file: &'static str,
    text: &'static str,
    exercise: Exercise,
}

#[derive(Debug)]
enum Exercise {
    Word(fn(&str) -> Judgement),
    Puzzle(fn(&Puzzle) -> Judgement),
    Formula(fn(&Formula) -> Judgement),
}

/// The kind of answer that an exercise takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerKind {
    /// A number, a name or a short list.
    Word,
    /// A puzzle with some property.
    Puzzle,
    /// Clauses for some rules.
    Formula,
}

/// An answer to an exercise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Attempt<'a> {
    /// A number, a name or a short list.
    Word(&'a str),
    /// A puzzle.
    Puzzle(&'a Puzzle),
    /// Clauses.
    Formula(&'a Formula),
}

/// The mark for an [`Attempt`]. It displays as a sentence that gives the reason.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Whether the answer is right.
    pub is_right: bool,
    reason: Message,
}

impl Mark {
    /// The sentence, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        format!(
            "{}: {}.",
            if self.is_right { "Right" } else { "Not yet" },
            self.reason.text(wording)
        )
    }
}

display_as_text!(Mark);

macro_rules! lesson {
    ($file:literal, $exercise:expr) => {
        Lesson {
            file: $file,
            text: include_str!(concat!("../../../docs/course/", $file, ".md")),
            exercise: $exercise,
        }
    };
}

static LESSONS: [Lesson; 20] = [
    lesson!(
        "01-elimination",
        Exercise::Puzzle(puzzles::needs_hidden_singles)
    ),
    lesson!("02-backtracking", Exercise::Puzzle(puzzles::defeats_naive)),
    lesson!(
        "03-clauses",
        Exercise::Formula(clauses::states_the_plain_rules)
    ),
    lesson!(
        "04-redundancy",
        Exercise::Word(sizes::counts_extended_clauses)
    ),
    lesson!(
        "05-at-most-one",
        Exercise::Word(sizes::names_the_smallest_scheme)
    ),
    lesson!("06-variables", Exercise::Puzzle(puzzles::needs_triads)),
    lesson!("07-learning", Exercise::Puzzle(puzzles::defeats_dpll)),
    lesson!("08-givens", Exercise::Word(sizes::counts_open_variables)),
    lesson!("09-proofs", Exercise::Word(puzzles::makes_it_unique)),
    lesson!(
        "10-new-rules",
        Exercise::Formula(clauses::states_the_killer)
    ),
    lesson!(
        "11-tseitin",
        Exercise::Formula(clauses::some_box_is_in_order)
    ),
    lesson!("12-sums", Exercise::Formula(clauses::at_most_two_are_even)),
    lesson!(
        "13-relations",
        Exercise::Formula(clauses::a_dot_is_arc_consistent)
    ),
    lesson!("14-automata", Exercise::Formula(clauses::two_are_seen)),
    lesson!("15-symmetry", Exercise::Formula(clauses::breaks_the_mirror)),
    lesson!(
        "16-resolution",
        Exercise::Formula(clauses::refutes_by_resolution)
    ),
    lesson!(
        "17-branching",
        Exercise::Word(predictions::names_each_guess)
    ),
    lesson!(
        "18-cdcl",
        Exercise::Word(predictions::is_the_learned_clause)
    ),
    lesson!(
        "19-consistency",
        Exercise::Word(predictions::lists_what_matching_strikes)
    ),
    lesson!(
        "20-restarts",
        Exercise::Word(predictions::is_the_best_cut_off)
    ),
];

impl Lesson {
    /// Every lesson, in order.
    pub fn all() -> &'static [Self] {
        &LESSONS
    }

    /// By its number or its name.
    pub fn find(name: &str) -> Result<&'static Self, NameError> {
        let number = |lesson: &Self| lesson.number().to_string();
        let found = LESSONS.iter().find(|lesson| {
            [
                &number(lesson),
                lesson.name(),
                lesson.file,
                &lesson.file[..2],
            ]
            .contains(&name)
        });
        found.ok_or_else(|| {
            let names = LESSONS.iter().map(|lesson| lesson.name().to_string());
            unknown(
                "lesson",
                name,
                &Vec::from_iter(names.chain(LESSONS.iter().map(number))),
            )
        })
    }

    /// Its place in the course, from 1.
    pub fn number(&self) -> usize {
        self.file[..2]
            .parse()
            .expect("a lesson's page starts with its number")
    }

    /// A word for it.
    pub fn name(&self) -> &'static str {
        &self.file[3..]
    }

    /// Its heading, without the number.
    pub fn title(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .and_then(|line| line.split_once(". "))
            .map_or(self.name(), |(_, title)| title)
    }

    /// The lesson, in Markdown.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// What its exercise asks for.
    pub fn answer_kind(&self) -> AnswerKind {
        match self.exercise {
            Exercise::Word(_) => AnswerKind::Word,
            Exercise::Puzzle(_) => AnswerKind::Puzzle,
            Exercise::Formula(_) => AnswerKind::Formula,
        }
    }

    /// Marks an answer to its exercise. No exercise stores its answer: each works it out.
    pub fn mark(&self, attempt: Attempt) -> Mark {
        let judgement = match (&self.exercise, attempt) {
            (Exercise::Word(judge), Attempt::Word(word)) => judge(word.trim()),
            (Exercise::Puzzle(judge), Attempt::Puzzle(puzzle)) => judge(puzzle),
            (Exercise::Formula(judge), Attempt::Formula(formula)) => judge(formula),
            _ => Err(format!("the answer is a {}", self.answer_kind()).into()),
        };
        Mark {
            is_right: judgement.is_ok(),
            reason: judgement.unwrap_or_else(|reason| reason),
        }
    }
}
