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
    /// The name of its page under `docs/course`: two digits, a hyphen and its name.
    file: &'static str,
    text: &'static str,
    exercise: Exercise,
}

/// The function that marks a lesson's exercise, by the kind of answer that it takes.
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
        let outcome = if self.is_right { "Right" } else { "Not yet" };
        format!("{outcome}: {}.", self.reason.text(wording))
    }
}

display_as_text!(Mark);

/// Makes a lesson whose text is its page under `docs/course`.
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

    /// Finds a lesson by its number or its name.
    pub fn find(name: &str) -> Result<&'static Self, NameError> {
        if let Some(lesson) = LESSONS.iter().find(|lesson| lesson.answers_to(name)) {
            return Ok(lesson);
        }
        let mut known = Vec::from_iter(LESSONS.iter().map(|lesson| lesson.name().to_string()));
        known.extend(LESSONS.iter().map(|lesson| lesson.number().to_string()));
        Err(unknown("lesson", name, &known))
    }

    /// Lesson 4 answers to `4`, `04`, `redundancy` and `04-redundancy`.
    fn answers_to(&self, name: &str) -> bool {
        let (digits, word) = self.digits_and_name();
        [&self.number().to_string(), digits, word, self.file].contains(&name)
    }

    fn digits_and_name(&self) -> (&'static str, &'static str) {
        let parts = self.file.split_once('-');
        parts.expect("a lesson's page has a hyphen after its number")
    }

    /// Its place in the course, from 1.
    pub fn number(&self) -> usize {
        let (digits, _) = self.digits_and_name();
        let number = digits.parse();
        number.expect("a lesson's page starts with its number")
    }

    /// A word for it.
    pub fn name(&self) -> &'static str {
        let (_, name) = self.digits_and_name();
        name
    }

    /// Its heading, without the number.
    pub fn title(&self) -> &'static str {
        let heading = self.text.lines().next().unwrap_or_default();
        match heading.split_once(". ") {
            Some((_number, title)) => title,
            None => self.name(),
        }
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
        let is_right = judgement.is_ok();
        let (Ok(reason) | Err(reason)) = judgement;
        Mark { is_right, reason }
    }
}
