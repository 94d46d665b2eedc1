//! The page, as one file. `pack/` includes this too, so it uses only `std` and `browser`.

use crate::formats::browser;

/// The scripts, each after those that it imports.
const MODULES: [&str; 17] = [
    include_str!("library.js"),
    include_str!("store.js"),
    include_str!("task.js"),
    include_str!("fields.js"),
    include_str!("forms.js"),
    include_str!("files.js"),
    include_str!("sheet.js"),
    include_str!("verdict.js"),
    include_str!("editor.js"),
    include_str!("puzzle-view.js"),
    include_str!("rules-view.js"),
    include_str!("race-view.js"),
    include_str!("clauses-view.js"),
    include_str!("files-view.js"),
    include_str!("steps-view.js"),
    include_str!("learn-view.js"),
    include_str!("main.js"),
];

/// `library` is the elements that hold the library as WebAssembly. Without them the page asks its server.
pub fn page(library: &str) -> String {
    let style = [browser::THEME, browser::STYLE, include_str!("lab.css")].concat();
    let sources = if library.is_empty() {
        "; connect-src 'self'"
    } else {
        " 'wasm-unsafe-eval'; worker-src blob:"
    };
    include_str!("index.html")
        .replace("/* style */", &style)
        .replace(" MORE-SOURCES", sources)
        .replace(
            "<!-- scripts -->",
            &format!("{library}<script>{}</script>", browser::script(&MODULES)),
        )
}
