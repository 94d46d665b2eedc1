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
    match (args.lesson, &args.answer) {
        (None, _) => {
            let line = |lesson: &Lesson| {
                format!(
                    "{:>2}  {:<14}{}\n",
                    lesson.number(),
                    lesson.name(),
                    lesson.title()
                )
            };
            say(format_args!(
                "{}\nStart with: sudolab learn 1",
                String::from_iter(Lesson::all().iter().map(line))
            ))?;
        }
        (Some(lesson), None) => say(markdown::for_terminal(lesson.text(), wording::has_colour()))?,
        (Some(lesson), Some(answer)) => {
            let mark = mark(lesson, answer)?;
            say(mark.text(&wording::flags()))?;
            return Ok(if mark.is_right {
                Exit::Success
            } else {
                Exit::No
            });
        }
    }
    Ok(Exit::Success)
}

fn mark(lesson: &Lesson, answer: &str) -> Result<Mark> {
    let path = Path::new(answer);
    let is_inline =
        answer.len() >= 16 && !answer.starts_with('@') && !answer.contains('/') && !path.exists();
    Ok(match lesson.answer_kind() {
        AnswerKind::Word => lesson.mark(Attempt::Word(answer)),
        AnswerKind::Formula => lesson.mark(Attempt::Formula(input::cnf(path)?.formula())),
        AnswerKind::Puzzle if is_inline => lesson.mark(Attempt::Puzzle(&answer.parse()?)),
        AnswerKind::Puzzle => lesson.mark(Attempt::Puzzle(
            input::one_puzzle(path, ReadOptions::default())?.puzzle(),
        )),
    })
}
