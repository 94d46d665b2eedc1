//! Axes, marks and legends in SVG. A chart stands alone as a file, on white, in plain fonts.

use maud::{Markup, html};

use crate::wording::{duration, thousands};

/// Okabe and Ito's colours, which colour-blind readers can tell apart. Each series also has a
/// marker and a dash of its own, for print in grey.
pub const COLOURS: [&str; 7] = ["#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9"];
const MARKERS: [&str; 5] = [
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m0-4.5l4 4.5-4 4.5-4-4.5z",
    "m0 4l4-7h-8z",
];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

pub const WIDTH: f64 = 640.0;
const LEFT: f64 = 74.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 350.0;
pub const GREY: &str = "#595959";

pub struct Axis {
    label: String,
    is_logarithmic: bool,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole decades round these times.
    pub fn time(label: &str, times: impl Iterator<Item = f64>) -> Self {
        let (low, high) = times
            .fold((f64::MAX, f64::MIN), |(low, high), time| (low.min(time.log10()), high.max(time.log10())));
        let (low, high) =
            if low <= high { (low.floor().max(-9.0), high.min(12.0) + 0.2) } else { (-3.0, 0.0) };
        let high = high.max(low + 1.0);
        let tick = |power: i32| {
            (
                10_f64.powi(power),
                duration(10_f64.powi(power)).replace(".00 ", " ").replace(".0 ", " ").replace("0.10", "0.1"),
            )
        };
        Self {
            label: label.into(),
            is_logarithmic: true,
            low,
            high,
            ticks: (low as i32..=high.floor() as i32).map(tick).collect(),
        }
    }

    /// From 0, with round ticks.
    pub fn count(label: &str, most: f64) -> Self {
        let rough = (most / 6.0).max(1.0);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(rough);
        let ticks =
            (0..=(most / step) as u32).map(|i| f64::from(i) * step).map(|value| (value, thousands(value)));
        Self {
            label: label.into(),
            is_logarithmic: false,
            low: 0.0,
            high: most.max(1.0) * 1.02,
            ticks: ticks.collect(),
        }
    }

    /// With a tick at each of these ascending values.
    pub fn at(label: &str, values: &[f64]) -> Self {
        let (low, high) = (values[0], values[values.len() - 1]);
        let margin = ((high - low) * 0.04).max(0.5);
        let ticks = values
            .iter()
            .step_by(values.len().div_ceil(16))
            .map(|&value| (value, value.to_string()))
            .collect();
        Self { label: label.into(), is_logarithmic: false, low: low - margin, high: high + margin, ticks }
    }

    fn share(&self, value: f64) -> f64 {
        ((if self.is_logarithmic { value.log10() } else { value } - self.low) / (self.high - self.low))
            .clamp(0.0, 1.0)
    }
}

pub struct Series {
    pub name: String,
    /// Picks the colour, marker and dash, so that an engine looks the same in every plot.
    pub look: usize,
    pub points: Vec<(f64, f64)>,
}

pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// The time limit. A scatter has it on both axes, with the line of equal times.
    pub limit: f64,
    pub is_scatter: bool,
}

/// One decimal is finer than a pixel, and keeps files small.
pub fn round(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn document(title: &str, height: f64, body: &Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {height}")) width=(WIDTH) height=(height)
            role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" {
            title { (title) }
            rect width="100%" height="100%" fill="white" {}
            text x=(WIDTH / 2.0) y="22" text-anchor="middle" font-size="14" font-weight="bold" { (shortened(title, 76)) }
            (body)
        }
    }
}

pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

impl Chart {
    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (round(LEFT + self.x.share(x) * (RIGHT - LEFT)), round(BOTTOM - self.y.share(y) * (BOTTOM - TOP)))
    }

    /// Points that would cover one another are drawn once; `grain` is how close that is, in pixels.
    pub fn draw(&self, grain: f64) -> Markup {
        let height = BOTTOM + 56.0 + 18.0 * self.series.len().div_ceil(2) as f64;
        let body = html! {
            (self.frame())
            @for (position, series) in self.series.iter().enumerate() {
                (self.marks(series, grain))
                (self.legend_entry(series, position))
            }
        };
        document(&self.title, height, &body)
    }

    fn frame(&self) -> Markup {
        let (limit_x, limit_y) = self.place((self.limit, self.limit));
        html! {
            @for (value, label) in &self.x.ticks {
                @let x = self.place((*value, 1.0)).0;
                path d=(format!("M{x} {TOP}V{BOTTOM}")) stroke="#e4e4e4" {}
                text x=(x) y=(BOTTOM + 16.0) text-anchor="middle" { (label) }
            }
            @for (value, label) in &self.y.ticks {
                @let y = self.place((1.0, *value)).1;
                path d=(format!("M{LEFT} {y}H{RIGHT}")) stroke="#e4e4e4" {}
                text x=(LEFT - 6.0) y=(y + 4.0) text-anchor="end" { (label) }
            }
            rect x=(LEFT) y=(TOP) width=(RIGHT - LEFT) height=(BOTTOM - TOP) fill="none" stroke=(GREY) {}
            text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 34.0) text-anchor="middle" { (shortened(&self.x.label, 80)) }
            text transform=(format!("translate(16 {}) rotate(-90)", (TOP + BOTTOM) / 2.0)) text-anchor="middle" { (shortened(&self.y.label, 52)) }
            @if self.is_scatter {
                path d=(format!("M{LEFT} {BOTTOM}L{RIGHT} {TOP}")) stroke=(GREY) {}
                text x=(RIGHT - 30.0) y=(BOTTOM - 8.0) text-anchor="end" fill=(GREY) { "below the line, " (shortened(&self.y.label, 40)) " is faster" }
            }
            @if limit_y > TOP {
                path d=(format!("M{LEFT} {limit_y}H{RIGHT}")) stroke=(GREY) stroke-dasharray="4 4" {}
                text x=(LEFT + 6.0) y=(limit_y + 14.0) fill=(GREY) { "time limit" }
                @if self.is_scatter { path d=(format!("M{limit_x} {TOP}V{BOTTOM}")) stroke=(GREY) stroke-dasharray="4 4" {} }
            }
        }
    }

    fn marks(&self, series: &Series, grain: f64) -> Markup {
        let mut taken = std::collections::HashSet::new();
        let places = series.points.iter().map(|&point| self.place(point));
        let mut places: Vec<(f64, f64)> =
            places.filter(|(x, y)| taken.insert(((x / grain) as i32, (y / grain) as i32))).collect();
        let line: String = places.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        if !self.is_scatter && places.len() > 20 {
            // A long curve gets a few markers, counted from its end.
            places = places.iter().rev().step_by(places.len() / 6).copied().collect();
        }
        let markers: String =
            places.iter().map(|(x, y)| format!("M{x} {y}{}", MARKERS[series.look % MARKERS.len()])).collect();
        self.strokes(series, &line, &markers)
    }

    fn strokes(&self, series: &Series, line: &str, markers: &str) -> Markup {
        let colour = COLOURS[series.look % COLOURS.len()];
        html! {
            @if !self.is_scatter {
                polyline points=(line) fill="none" stroke=(colour) stroke-width="1.8" stroke-dasharray=(DASHES[series.look % DASHES.len()]) {}
            }
            path d=(markers) fill=(colour) fill-opacity=(if self.is_scatter { 0.7 } else { 1.0 }) {}
        }
    }

    fn legend_entry(&self, series: &Series, position: usize) -> Markup {
        let (x, y) = (LEFT + (position % 2) as f64 * 280.0, BOTTOM + 54.0 + 18.0 * (position / 2) as f64);
        html! {
            (self.strokes(series, &format!("{x},{y} {},{y}", x + 28.0), &format!("M{} {y}{}", x + 14.0, MARKERS[series.look % MARKERS.len()])))
            text x=(x + 34.0) y=(y + 4.0) { (shortened(&series.name, 42)) }
        }
    }
}
