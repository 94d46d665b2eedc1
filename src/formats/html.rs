//! What the report and the player share. Each is one HTML file that needs nothing else. The `html!`
//! macro of maud escapes every value that is put into it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::formats::browser::THEME;

/// The browser may run the page's own styles and scripts, and load nothing else.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A page that may load nothing from anywhere.
pub fn shell(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(THEME)) (PreEscaped(style)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// Data for a page's script. With no `<` in it, nothing can end the element early.
pub fn data(value: &serde_json::Value) -> Markup {
    let json = value.to_string().replace('<', "\\u003c");
    html! { script #data type="application/json" { (PreEscaped(json)) } }
}

/// An engine's name, marked so that a line may break after each of its keys.
pub fn breakable(text: &str) -> Markup {
    html! {
        @for (position, piece) in text.split_inclusive(',').enumerate() {
            @if position > 0 && !piece.starts_with(' ') { wbr; }
            (piece)
        }
    }
}
