//! Lines and points between two axes, drawn in SVG.
//!
//! In an SVG path, `M x y` moves the pen, `H x` and `V y` draw a horizontal and a vertical line,
//! and `L x y` draws any other. The y coordinate grows downwards.

use maud::{Markup, html};

use super::axis::Axis;
use super::drawing::{
    Drawing, Key, LINE_HEIGHT, LINE_LENGTH, Look, RING, WIDTH, round, text_block, wrapped,
};
use crate::compare::report::analysis::Row;

// The edges of the frame, within the drawing.
const LEFT: f64 = 82.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 270.0;

/// The marks of one colour: those of one engine, or in a scatter those of one set.
pub struct Series {
    pub name: String,
    pub look: Look,
    /// The corners of its line, in the axes' units.
    pub line: Vec<(f64, f64)>,
    pub points: Vec<Point>,
}

pub struct Point {
    pub at: (f64, f64),
    /// Shown when it is pointed at.
    pub label: String,
    /// The puzzle, if it stands for just one.
    pub row: Option<Row>,
    pub has_unfinished: bool,
}

pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// The time limit, which is drawn as a dashed line.
    pub limit: f64,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Only the vertical axis is a time.
    Lines,
    /// Both axes are times, so both show the limit, and a diagonal marks equal times.
    Scatter,
}

impl Chart {
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    pub fn draw(&self) -> Drawing {
        let x_label = wrapped(&self.x.label, LINE_LENGTH - 6, 2);
        let body = html! {
            (self.frame(&x_label))
            @for (position, series) in self.series.iter().enumerate() {
                g data-series=(position) { (self.marks(series)) }
            }
        };
        Drawing {
            title: self.title.clone(),
            height: BOTTOM + 28.0 + LINE_HEIGHT * x_label.len() as f64,
            body,
            legend: self.legend(),
        }
    }

    fn legend(&self) -> Vec<Key> {
        let mut legend = Vec::new();
        for series in &self.series {
            let sample = html! {
                @if self.style == Style::Lines { (line(series.look, "0,0 28,0")) }
                path d={ "M14 0" (series.look.marker()) } fill=(series.look.colour()) {}
            };
            legend.push(Key {
                sample,
                text: series.name.clone(),
            });
        }
        if self.points().any(|point| point.has_unfinished) {
            legend.push(Key {
                sample: html! { path d={ "M14 0" (RING) } fill="none" stroke="currentColor" {} },
                text: "a run timed out, or otherwise did not finish".into(),
            });
        }
        legend
    }

    /// Where a value on the horizontal axis lies in the drawing.
    fn place_x(&self, value: f64) -> f64 {
        round(LEFT + self.x.share(value) * (RIGHT - LEFT))
    }

    fn place_y(&self, value: f64) -> f64 {
        round(BOTTOM - self.y.share(value) * (BOTTOM - TOP))
    }

    /// The grid lines, the border, the time limit and the axes' labels.
    fn frame(&self, x_label: &[String]) -> Markup {
        let is_scatter = self.style == Style::Scatter;
        let limit_y = self.place_y(self.limit);
        let limit_is_in_view = limit_y > TOP;
        html! {
            g stroke="currentColor" fill="none" {
                path stroke-opacity="0.14" d={
                    @for tick in &self.x.ticks { "M" (self.place_x(tick.value)) " " (TOP) "V" (BOTTOM) }
                    @for tick in &self.y.ticks { "M" (LEFT) " " (self.place_y(tick.value)) "H" (RIGHT) }
                } {}
                path stroke-opacity="0.6" d={
                    "M" (LEFT) " " (TOP) "H" (RIGHT) "V" (BOTTOM) "H" (LEFT) "Z"
                    @if is_scatter { "M" (LEFT) " " (BOTTOM) "L" (RIGHT) " " (TOP) }
                } {}
                @if limit_is_in_view {
                    path stroke-opacity="0.6" stroke-dasharray="4 4" d={
                        "M" (LEFT) " " (limit_y) "H" (RIGHT)
                        @if is_scatter { "M" (self.place_x(self.limit)) " " (TOP) "V" (BOTTOM) }
                    } {}
                }
            }
            @if limit_is_in_view {
                text x=(LEFT + 6.0) y=(limit_y + 14.0) opacity="0.75" { "time limit" }
            }
            g text-anchor="end" {
                @for tick in &self.y.ticks {
                    text x=(LEFT - 5.0) y=(self.place_y(tick.value) + 4.0) { (tick.label) }
                }
            }
            g text-anchor="middle" {
                @for tick in &self.x.ticks {
                    text x=(self.place_x(tick.value)) y=(BOTTOM + 17.0) { (tick.label) }
                }
                (text_block(x_label, (LEFT + RIGHT) / 2.0, BOTTOM + 36.0))
                g transform={ "translate(13 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } {
                    (text_block(&wrapped(&self.y.label, 40, 2), 0.0, 0.0))
                }
            }
        }
    }

    fn marks(&self, series: &Series) -> Markup {
        let look = series.look;
        let mut corners = String::new();
        for &(x, y) in &series.line {
            corners += &format!("{},{} ", self.place_x(x), self.place_y(y));
        }
        let mut rings = String::new();
        for point in &series.points {
            if point.has_unfinished {
                rings += &self.move_to(point);
                rings += RING;
            }
        }
        let opacity = match self.style {
            Style::Lines => 1.0,
            Style::Scatter => 0.75,
        };
        html! {
            @if !corners.is_empty() { (line(look, &corners)) }
            @if !rings.is_empty() { path d=(rings) fill="none" stroke=(look.colour()) stroke-width="1.3" {} }
            g.points fill=(look.colour()) fill-opacity=(opacity) {
                @for point in &series.points {
                    @let row = point.row.map(|row| row.0);
                    path d={ (self.move_to(point)) (look.marker()) } tabindex="-1" data-row=[row] {
                        title { (point.label) }
                    }
                }
            }
        }
    }

    fn move_to(&self, point: &Point) -> String {
        let (x, y) = point.at;
        format!("M{} {}", self.place_x(x), self.place_y(y))
    }
}

fn line(look: Look, corners: &str) -> Markup {
    html! { polyline points=(corners) fill="none" stroke=(look.colour()) stroke-width="1.8" stroke-dasharray=(look.dash()) {} }
}
