//! The page around a player.

use maud::{PreEscaped, html};
use serde_json::Value;

use crate::formats::browser;
use crate::formats::html::{data, shell};

/// The last of the `modules` finds the recording in `#data`, and puts its player into `main`.
pub fn page(title: &str, name: &str, recording: &Value, modules: &[&str], style: &str) -> String {
    let body = html! {
        p.note { (name) }
        main {}
        noscript { "This page needs JavaScript to play." }
        (data(recording))
        script { (PreEscaped(browser::script(modules))) }
    };
    let style = [browser::STYLE, include_str!("page.css"), style].concat();
    shell(title, &style, &body)
}
