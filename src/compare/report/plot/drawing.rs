//! A picture with its title and legend: as a file that stands alone, and as a part of a page.
//!
//! It is narrow, so that its text can still be read on a phone. Ink is `currentColor`, so that it
//! can be light on a dark page.

use maud::{Markup, html};

use crate::formats::html::breakable;

pub const WIDTH: f64 = 440.0;
pub const LINE_HEIGHT: f64 = 16.0;
/// The characters that fit in a line.
pub const LINE_LENGTH: usize = 58;

/// The first seven follow Okabe and Ito's, which colour-blind readers can tell apart. All show on
/// black and on white.
const COLOURS: [&str; 10] = [
    "#1880c8",
    "#d55e00",
    "#009e73",
    "currentColor",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
    "#9467e0",
    "#8c8c2a",
    "#e0356b",
];
/// SVG paths for a disc, a square, a triangle, a diamond and an upturned triangle.
const MARKERS: [&str; 5] = [
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m0-4.5l4 4.5-4 4.5-4-4.5z",
    "m0 4l4-7h-8z",
];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
/// The path of a ring, which is drawn round a point that stands for an unfinished run.
pub const RING: &str = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";

/// A colour, with a marker and a dash for print in grey. An engine has the same one in every plot.
#[derive(Clone, Copy, Debug)]
pub struct Look(pub usize);

impl Look {
    pub fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn marker(self) -> &'static str {
        MARKERS[(self.0 + self.0 / COLOURS.len()) % MARKERS.len()]
    }

    pub fn dash(self) -> &'static str {
        DASHES[self.0 % DASHES.len()]
    }
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub title: String,
    pub height: f64,
    pub body: Markup,
    pub legend: Vec<Key>,
}

/// A line of a legend.
#[derive(Clone, Debug)]
pub struct Key {
    /// 28 wide, and centred on y = 0.
    pub sample: Markup,
    pub text: String,
}

impl Drawing {
    /// The drawing as an SVG file: on white, in plain fonts, with its title and legend.
    pub fn file(&self) -> Markup {
        let title = wrapped(&self.title, LINE_LENGTH - 6, 3);
        let top = LINE_HEIGHT * (title.len() as f64 + 0.5);
        let mut bottom = top + self.height;
        let mut legend = Vec::new();
        for key in &self.legend {
            let lines = wrapped(&key.text, LINE_LENGTH, 4);
            legend.push(html! {
                g transform={ "translate(10 " (bottom + 8.0) ")" } {
                    (key.sample)
                    (text_block(&lines, 36.0, 4.0))
                }
            });
            bottom += LINE_HEIGHT * lines.len() as f64 + 2.0;
        }
        let height = bottom + 6.0;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } width=(1.25 * WIDTH) height=(1.25 * height)
                role="img" color="#1a1a1a" fill="currentColor" font-family="Helvetica, Arial, sans-serif" font-size="13" {
                title { (self.title) }
                rect width="100%" height="100%" fill="white" {}
                g text-anchor="middle" font-weight="bold" { (text_block(&title, WIDTH / 2.0, 18.0)) }
                g transform={ "translate(0 " (top) ")" } { (self.body) }
                @for key in &legend { (key) }
            }
        }
    }

    /// The title and the legend are the page's own text, which wraps to any width.
    pub fn inline(&self) -> Markup {
        html! {
            h3 { (self.title) }
            div.plot {
                svg viewBox={ "0 0 " (WIDTH) " " (self.height) } role="group" aria-label=(self.title) fill="currentColor" font-size="13" {
                    (self.body)
                }
                ul.legend {
                    @for (position, Key { sample, text }) in self.legend.iter().enumerate() {
                        li data-series=(position) { svg viewBox="0 -8 28 16" aria-hidden="true" { (sample) } span { (breakable(text)) } }
                    }
                }
            }
        }
    }
}

pub fn text_block(lines: &[String], x: f64, first_y: f64) -> Markup {
    html! {
        @for (number, line) in lines.iter().enumerate() {
            text x=(x) y=(first_y + LINE_HEIGHT * number as f64) { (line) }
        }
    }
}

/// Breaks after spaces and commas where it can. Engines' names often differ only at the end, so
/// they are not cut.
pub fn wrapped(text: &str, length: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split_inclusive([' ', ',']) {
        let characters: Vec<char> = word.chars().collect();
        for piece in characters.chunks(length) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() <= length => line.extend(piece),
                _ => lines.push(piece.to_vec()),
            }
        }
    }
    if lines.len() > most_lines {
        lines.truncate(most_lines);
        lines[most_lines - 1].push('…');
    }
    lines.into_iter().map(String::from_iter).collect()
}

/// One decimal is finer than a pixel, and keeps files small.
pub fn round(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
