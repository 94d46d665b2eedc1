//! The course, as HTML with buttons for its examples, and the marking of its exercises.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::examples::Shell;
use super::limits::wording;
use super::sheet::Text;
use crate::base::error::Error;
use crate::formats::text::Cnf;
use crate::teach::course::{AnswerKind, Attempt, Lesson};

#[derive(Deserialize)]
pub struct Open {
    lesson: String,
}

impl Open {
    /// A link or a button has the address's settings that it changes, as JSON in `data-go`.
    pub fn answer(self) -> Result<Value, Error> {
        let (lesson, mut shell) = (Lesson::find(&self.lesson)?, Shell::default());
        let (mut events, mut transcript, mut closing) = (Vec::new(), None::<String>, "");
        for event in Parser::new_ext(lesson.text(), Options::ENABLE_TABLES) {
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
                    let buttons = maud::html! {
                        @for example in examples { button.example data-go=(json!(example.settings)) { (example.label) } }
                    };
                    events.extend([event, Event::Html(buttons.0.into())]);
                }
                // The other pages of the docs are not in the lab, so links to them become text.
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let target = Lesson::find(dest_url.trim_end_matches(".md")).ok();
                    closing = if target.is_some() { "</a>" } else { "" };
                    events.extend(target.map(|target| {
                        let number = target.number();
                        let link = format!(r##"<a href="#view=learn&amp;lesson={number}" data-go='{{"lesson":"{number}"}}'>"##);
                        Event::InlineHtml(link.into())
                    }));
                }
                Event::End(TagEnd::Link) => events.push(Event::InlineHtml(closing.into())),
                _ => events.push(event),
            }
        }
        let mut page = String::new();
        html::push_html(&mut page, events.into_iter());
        Ok(json!({ "html": page, "answer": lesson.answer_kind() }))
    }
}

#[derive(Deserialize)]
pub struct Mark {
    lesson: String,
    answer: Text,
}

impl Mark {
    pub fn answer(self) -> Result<Value, Error> {
        let (lesson, bytes) = (Lesson::find(&self.lesson)?, self.answer.bytes()?);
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
