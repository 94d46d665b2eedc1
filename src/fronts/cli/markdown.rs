//! A lesson's Markdown as text for a terminal. It keeps the page's own line breaks.

use anstyle::Style;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub fn for_terminal(markdown: &str, has_colour: bool) -> String {
    let bold = if has_colour {
        Style::new().bold()
    } else {
        Style::new()
    };
    let mut text = String::new();
    let mut is_in_code = false;
    // For each open list, its next number if it has numbers.
    let mut lists: Vec<Option<u64>> = Vec::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => text += &bold.to_string(),
            Event::End(TagEnd::Heading(_)) => text += &format!("{bold:#}\n\n"),
            Event::End(TagEnd::Paragraph) => text += "\n\n",
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => {
                text += "\n";
                is_in_code = false;
            }
            Event::Text(code) if is_in_code => {
                for line in code.lines() {
                    let style = if line.starts_with("$ ") {
                        bold
                    } else {
                        Style::new()
                    };
                    text += &format!("    {style}{line}{style:#}\n");
                }
            }
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::Start(Tag::Item) => match lists.last_mut() {
                Some(Some(number)) => {
                    text += &format!("{number}. ");
                    *number += 1;
                }
                _ => text += "- ",
            },
            Event::End(TagEnd::Item) => text += "\n",
            Event::End(TagEnd::List(_)) => {
                lists.pop();
                text += "\n";
            }
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak | Event::HardBreak => {
                text += &format!("\n{}", "  ".repeat(lists.len()))
            }
            // Emphasis and links show as their words.
            _ => {}
        }
    }
    text.trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_go_and_code_stays_as_it_is() {
        let page = "# Title\n\nA **bold** `a**b`\n[link](x.md).\n\n1. one\n   more\n2. two\n\n```console\n$ ls **\n\n# out\n```\n\n- end";
        let text = "Title\n\nA bold `a**b`\nlink.\n\n1. one\n  more\n2. two\n\n    $ ls **\n    \n    # out\n\n- end";
        assert_eq!(for_terminal(page, false), text);
        assert!(for_terminal(page, true).starts_with("\x1b[1mTitle\x1b[0m\n"));
    }
}
