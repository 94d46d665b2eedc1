//! What the report and the player share: one file that needs nothing else. maud escapes every value put into it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A page that may load nothing from anywhere.
pub fn shell(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(crate::formats::browser::THEME)) (PreEscaped(style)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// Data for a page's script. With no `<` in it, nothing can end the element early.
pub fn data(value: &serde_json::Value) -> Markup {
    html! { script #data type="application/json" { (PreEscaped(value.to_string().replace('<', "\\u003c"))) } }
}

/// An engine's name may break between its keys.
pub fn breakable(text: &str) -> Markup {
    html! {
        @for (position, piece) in text.split_inclusive(',').enumerate() {
            @if position > 0 && !piece.starts_with(' ') { wbr; }
            (piece)
        }
    }
}
