//! `sudolab learn` lists the lessons, shows one, or marks an answer to its exercise.

use std::path::Path;

use anyhow::Result;

use super::exit::Exit;
use super::output::say;
use super::{input, markdown, wording};
use crate::ReadOptions;
use crate::course::{AnswerKind, Attempt, Lesson, Mark};

/// Take a short course on solving and encoding
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab learn 1
  sudolab learn 4 --answer 1000")]
pub struct Args {
    /// Its number or its name [default: list the lessons]
    #[arg(value_parser = Lesson::find)]
    lesson: Option<&'static Lesson>,
    /// Mark your answer to the lesson's exercise: a word, a puzzle, or a file
    #[arg(long, requires = "lesson", allow_hyphen_values = true)]
    answer: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let Some(lesson) = args.lesson else {
        say(contents())?;
        return Ok(Exit::Success);
    };
    let Some(answer) = &args.answer else {
        say(markdown::for_terminal(lesson.text(), wording::has_colour()))?;
        return Ok(Exit::Success);
    };
    let mark = mark(lesson, answer)?;
    say(mark.text(&wording::flags()))?;
    Ok(if mark.is_right {
        Exit::Success
    } else {
        Exit::No
    })
}

fn contents() -> String {
    let mut text = String::new();
    for lesson in Lesson::all() {
        text += &format!(
            "{:>2}  {:<14}{}\n",
            lesson.number(),
            lesson.name(),
            lesson.title()
        );
    }
    text + "\nStart with: sudolab learn 1"
}

fn mark(lesson: &Lesson, answer: &str) -> Result<Mark> {
    let path = Path::new(answer);
    Ok(match lesson.answer_kind() {
        AnswerKind::Word => lesson.mark(Attempt::Word(answer)),
        AnswerKind::Formula => lesson.mark(Attempt::Formula(input::cnf(path)?.formula())),
        AnswerKind::Puzzle if is_inline(answer) => lesson.mark(Attempt::Puzzle(&answer.parse()?)),
        AnswerKind::Puzzle => {
            let entry = input::one_puzzle(path, ReadOptions::default())?;
            lesson.mark(Attempt::Puzzle(entry.puzzle()))
        }
    })
}

/// Whether an answer is the puzzle itself, and not the name of a file or of a built-in puzzle.
fn is_inline(answer: &str) -> bool {
    const CELLS_OF_A_4X4: usize = 16;
    answer.len() >= CELLS_OF_A_4X4
        && !answer.starts_with('@')
        && !answer.contains('/')
        && !Path::new(answer).exists()
}
