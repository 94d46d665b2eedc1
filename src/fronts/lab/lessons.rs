//! The course, as HTML with buttons for its examples, and the marking of its exercises.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::examples::{Example, Shell};
use super::limits::wording;
use super::text::Text;
use crate::base::error::Error;
use crate::formats::text::Cnf;
use crate::teach::course::{AnswerKind, Attempt, Lesson};

#[derive(Deserialize)]
pub struct Open {
    lesson: String,
}

impl Open {
    pub fn answer(self) -> Result<Value, Error> {
        let lesson = Lesson::find(&self.lesson)?;
        Ok(json!({ "html": to_html(lesson.text()), "answer": lesson.answer_kind() }))
    }
}

/// Each link and button has an attribute `data-go`, with the settings that it changes as JSON.
fn to_html(markdown: &str) -> String {
    let mut shell = Shell::default();
    let mut events = Vec::new();
    // The text so far of the `console` block that is open, if one is.
    let mut transcript: Option<String> = None;
    let mut end_of_link = "";
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match &event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if &**language == "console" =>
            {
                transcript = Some(String::new());
                events.push(event);
            }
            Event::Text(text) if let Some(transcript) = &mut transcript => {
                transcript.push_str(text);
                events.push(event);
            }
            Event::End(TagEnd::CodeBlock) => {
                let examples = shell.run(&transcript.take().unwrap_or_default());
                events.push(event);
                events.push(Event::Html(buttons(&examples).into()));
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                match Lesson::find(dest_url.trim_end_matches(".md")) {
                    Ok(target) => {
                        events.push(Event::InlineHtml(link_to(target).into()));
                        end_of_link = "</a>";
                    }
                    // The other pages of the docs are not in the lab, so links to them become text.
                    Err(_) => end_of_link = "",
                }
            }
            Event::End(TagEnd::Link) => events.push(Event::InlineHtml(end_of_link.into())),
            _ => events.push(event),
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}

fn buttons(examples: &[Example]) -> String {
    let buttons = maud::html! {
        @for example in examples {
            button.example data-go=(json!(example.settings)) { (example.label) }
        }
    };
    buttons.0
}

/// The opening tag of a link to another lesson.
fn link_to(lesson: &Lesson) -> String {
    let number = lesson.number();
    format!(r##"<a href="#view=learn&amp;lesson={number}" data-go='{{"lesson":"{number}"}}'>"##)
}

/// Asks for the mark of an answer to a lesson's exercise.
#[derive(Deserialize)]
pub struct Mark {
    lesson: String,
    answer: Text,
}

impl Mark {
    pub fn answer(self) -> Result<Value, Error> {
        let lesson = Lesson::find(&self.lesson)?;
        let bytes = self.answer.bytes()?;
        let mark = match lesson.answer_kind() {
            AnswerKind::Word => lesson.mark(Attempt::Word(&String::from_utf8_lossy(bytes))),
            AnswerKind::Puzzle => lesson.mark(Attempt::Puzzle(&self.answer.entry()?.puzzle)),
            AnswerKind::Formula => {
                lesson.mark(Attempt::Formula(Cnf::read(bytes, "your answer")?.formula()))
            }
        };
        Ok(json!({ "is_right": mark.is_right, "text": mark.text(&wording()) }))
    }
}
