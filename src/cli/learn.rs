use std::path::Path;

use anstyle::Style;
use anyhow::Result;

use super::exit::Exit;
use super::output::{has_colour, say};
use super::{cnf_file, input};
use crate::teach::course::{Exercise, LESSONS, Lesson};
use crate::text::ReadOptions;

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
            let list: String = LESSONS
                .iter()
                .map(|lesson| format!("{:>2}  {:<14}{}\n", lesson.number(), lesson.name(), lesson.title()))
                .collect();
            say(format_args!("{list}\nStart with: sudolab learn 1"))?;
        }
        (Some(lesson), None) => say(for_terminal(lesson.text).trim_end())?,
        (Some(lesson), Some(answer)) => return mark(lesson, answer),
    }
    Ok(Exit::Success)
}

fn mark(lesson: &Lesson, answer: &str) -> Result<Exit> {
    let path = Path::new(answer);
    let marking = match lesson.exercise {
        Exercise::Word(mark) => mark(answer.trim()),
        Exercise::Formula(mark) => mark(&cnf_file::read(path)?.parsed.formula),
        Exercise::Puzzle(mark)
            if answer.len() >= 16 && !answer.starts_with('@') && !answer.contains('/') && !path.exists() =>
        {
            mark(&answer.parse()?)
        }
        Exercise::Puzzle(mark) => mark(&input::one_puzzle(path, ReadOptions::default())?.puzzle),
    };
    say(marking.as_ref().map_or_else(|why| format!("Not yet: {why}."), |why| format!("Right: {why}.")))?;
    Ok(if marking.is_ok() { Exit::Success } else { Exit::No })
}

/// The lessons use only headings, emphasis and code blocks, and read well almost as they are.
fn for_terminal(markdown: &str) -> String {
    let bold = if has_colour() { Style::new().bold() } else { Style::new() };
    let (mut text, mut is_code) = (String::new(), false);
    for line in markdown.lines() {
        text += &match line {
            _ if line.starts_with("```") => {
                is_code = !is_code;
                continue;
            }
            _ if is_code && line.starts_with("$ ") => format!("    {bold}{line}{bold:#}\n"),
            _ if is_code => format!("    {line}\n"),
            _ if line.starts_with('#') => format!("{bold}{}{bold:#}\n", line.trim_start_matches(['#', ' '])),
            // The link to the next page names the command for it, in brackets.
            _ if line.starts_with("Next: [") => {
                format!("Next: {}\n", line.split(['[', ']']).nth(1).unwrap_or_default())
            }
            _ => format!("{}\n", line.replace("**", "")),
        };
    }
    text
}
