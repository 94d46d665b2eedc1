//! What the pages share: colours, the board, and the player of searches.
//!
//! `fronts/lab/pack` includes this file, so it uses only `std`.

pub const THEME: &str = include_str!("theme.css");
pub const STYLE: &str = concat!(include_str!("board.css"), include_str!("player.css"));

const SHARED: [&str; 5] = [
    include_str!("dom.js"),
    include_str!("board.js"),
    include_str!("graph.js"),
    include_str!("board-panel.js"),
    include_str!("player.js"),
];

/// Joins the shared modules and these into one script, since a page is one file. Their `import` lines and
/// `export` keywords are dropped, so each must come after those that it imports, and no two may
/// declare the same name.
pub fn script(modules: &[&str]) -> String {
    let mut script = String::from("'use strict';\n");
    // An import may run over several lines, up to its semicolon.
    let mut is_importing = false;
    let all_modules = SHARED.iter().chain(modules);
    for line in all_modules.flat_map(|module| module.lines()) {
        if is_importing || line.starts_with("import ") {
            is_importing = !line.ends_with(';');
        } else {
            script.extend([line.trim_start_matches("export "), "\n"]);
        }
    }
    format!("(() => {{\n{script}}})();")
}
