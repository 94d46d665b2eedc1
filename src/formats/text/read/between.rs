//! What stands between puzzles: frames, comments, titles, headers and other programs' logs.

use super::claim::{self, pairs_in};
use super::context::Context;
use super::one_line;
use super::row::{Kind, comment, is_space, separates_cells, uncommented};
use super::upcoming::Upcoming;
use super::words::Words;
use crate::base::wording::{Setting, message, quote};
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Layout, ReadError};

pub enum Passage {
    /// Empty, a frame or a comment.
    Nothing,
    /// A count of puzzles, a side, or a box's sizes.
    Numbers(Vec<usize>),
    /// A section of a `.sdk` file that holds a player's progress.
    Progress,
    /// What a generator or a solver says of the puzzle above.
    Log,
    Title,
    /// It is none of these, and so must be reported.
    Stray,
}

pub fn recognise(upcoming: &mut Upcoming) -> Result<Passage, ReadError> {
    let (text, context) = (upcoming.text, upcoming.context);
    let is_in_list = context.last_layout == Some(Layout::Line);
    // Excel's `sep=;` tells nothing that the rows do not.
    let is_nothing = match &upcoming.kind {
        Kind::Row(row) => row.is_all_dashes(),
        kind => {
            matches!(kind, Kind::Empty | Kind::Ornament)
                || (text.len() == 5 && text.starts_with("sep="))
        }
    };
    let is_row = matches!(upcoming.kind, Kind::Row(_));
    Ok(if is_nothing {
        Passage::Nothing
    } else if context.last_layout.is_some() && is_progress_section(text) {
        Passage::Progress
    } else if is_log(text, context) {
        Passage::Log
    } else if is_in_list {
        // A line that is no puzzle may be the remains of one, so it is never dropped in silence.
        let is_title = context.repeats_title(text) || is_about_rules(text);
        if !is_row && is_title {
            Passage::Title
        } else {
            Passage::Stray
        }
    } else if let Some(numbers) = numbers_above(upcoming)? {
        Passage::Numbers(numbers)
    } else if !is_row || context.is_in_source {
        Passage::Title
    } else if is_date(upcoming)? {
        Passage::Nothing
    } else {
        Passage::Stray
    })
}

/// The line has been taken.
pub fn pass(
    passage: Passage,
    line: &Line,
    lines: &mut Lines,
    context: &mut Context,
) -> Result<(), ReadError> {
    let text = uncommented(&line.text).trim_matches(is_space);
    let comment = comment(&line.text);
    if comment.contains(char::is_alphabetic) {
        context
            .remarks
            .add_between(line.number, comment, claim::of_comment(comment));
    }
    match passage {
        Passage::Nothing => {}
        Passage::Numbers(numbers) => context.header = numbers,
        Passage::Progress => {
            let mut rows_left = context.last_side().unwrap_or(9);
            while let Some(text) = lines.peek(0)?.map(|line| line.text.trim())
                && !(text.starts_with('[')
                    || (text.is_empty() && rows_left == 0)
                    || !claim::of_line(text).is_empty())
            {
                rows_left = rows_left.saturating_sub(usize::from(!text.is_empty()));
                lines.next()?;
            }
        }
        Passage::Log => context.read_prose(line.number, text)?,
        Passage::Title => {
            let offset = usize::from(lines.peek(0)?.is_some_and(|next| next.text.is_empty()));
            let next = lines.peek(offset)?.map_or("", |next| &next.text);
            context.read_title(line.number, text, next)?;
        }
        Passage::Stray => {
            context
                .remarks
                .add_between(line.number, text, claim::of_comment(text));
            return Err(match context.options.format {
                Some(format) if context.last_layout != Some(Layout::Line) => ReadError::at(
                    line.number,
                    1,
                    message![
                        format!("found {}, which does not fit ", quote(text)),
                        Setting::Format.at(format)
                    ],
                )
                .fatal(),
                _ => one_line::stray(line, context),
            });
        }
    }
    Ok(())
}

/// Whether a line makes a claim, and has too few digits and dots to be the remains of a puzzle.
fn is_about_rules(text: &str) -> bool {
    text.matches(|character: char| character.is_numeric() || character == '.')
        .count()
        < 8
        && !claim::of_line(text).is_empty()
}

/// Whether a line that looks like a row is something else.
pub fn is_no_row(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    Ok(is_log(upcoming.text, upcoming.context)
        || is_date(upcoming)?
        || numbers_above(upcoming)?.is_some())
}

/// A header's numbers, as in `49153`, `9 9` or `3x3`, unless they are as wide as the row below.
fn numbers_above(upcoming: &mut Upcoming) -> Result<Option<Vec<usize>>, ReadError> {
    let (Kind::Row(row), Some(numbers)) = (&upcoming.kind, header_numbers(upcoming.text)) else {
        return Ok(None);
    };
    let width = row.width();
    Ok((width == 1 || upcoming.next_width()?.is_some_and(|next| next != width)).then_some(numbers))
}

pub fn header_numbers(text: &str) -> Option<Vec<usize>> {
    let text = text
        .trim_end_matches(['.', ',', ';', '\t', ' '])
        .trim_matches('"');
    let numbers = text
        .split([' ', '\t', 'x', 'X', '×'])
        .filter(|word| !word.is_empty());
    let is_plain = |word: &str| word == "0" || (!word.starts_with('0') && word.len() <= 8);
    let numbers: Vec<usize> = numbers
        .map(|word| word.parse().ok().filter(|_| is_plain(word)))
        .collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// A date or a time in figures. `23.5.1987` is also a row, if the next is as wide.
fn is_date(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let text = upcoming.text;
    let lengths = |separators: &[char]| Vec::from_iter(text.split(separators).map(str::len));
    let is_figures = text.len() <= 32
        && text
            .bytes()
            .all(|byte| b"0123456789-./:+ ,TZ".contains(&byte));
    if is_figures && text.contains(['/', ':']) {
        return Ok(lengths(&['-', '.', '/', ':', '+', ' ', ',', 'T'])
            .iter()
            .all(|&length| length <= 4));
    }
    Ok(match lengths(&['-', '.'])[..] {
        [4, 2, 2] | [2, 2, 4] if is_figures && (text.contains("19") || text.contains("20")) => true,
        [4, 1..=2, 1..=2] | [1..=2, 1..=2, 2 | 4] if is_figures => upcoming
            .next_width()?
            .is_some_and(|next| next != text.len()),
        _ => false,
    })
}

fn is_progress_section(text: &str) -> bool {
    const WORDS: [&str; 10] = [
        "state",
        "progres",
        "current",
        "pencil",
        "mark",
        "pencilmark",
        "color",
        "colour",
        "move",
        "solution",
    ];
    text.starts_with('[')
        && text.ends_with(']')
        && Words::of(text).has_any(&WORDS)
        && Words::of(text).are_all(&WORDS)
}

/// qqwing's statistics and instructions, and Simple Sudoku's moves, such as `I118`.
fn is_log(text: &str, context: &Context) -> bool {
    const FACTS: &str = "id index no number count author rating difficulty level grade score date time seed symmetry \
        size solution solved unique valid statu technique guesse backtrack round";
    const LONGEST_FIGURE: usize = 15;
    let is_move = context.last_side() == Some(9)
        && text
            .strip_prefix(['I', 'E'])
            .is_some_and(|rest| (3..=6).contains(&rest.len()) && rest.parse::<u32>().is_ok());
    let has_cells = || {
        text.split(separates_cells)
            .any(|word| word.len() > LONGEST_FIGURE && word.contains(['.', '0']))
    };
    let is_fact = || {
        pairs_in(text)
            .first()
            .is_some_and(|(key, _)| Words::of(key).has_any(&Vec::from_iter(FACTS.split(' '))))
    };
    let is_sentence = || {
        text.split(' ').count() > 3 && Words::of(text).has_any(&["solution", "solved", "generated"])
    };
    context.last_layout.is_some() && (is_move || (!has_cells() && (is_fact() || is_sentence())))
}
