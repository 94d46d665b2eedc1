//! Lines and points between two axes.

use maud::{Markup, html};

use super::axis::Axis;
use super::drawing::{
    Drawing, Key, LINE_HEIGHT, LINE_LENGTH, Look, RING, WIDTH, round, text_block, wrapped,
};
use crate::compare::report::analysis::Row;

const LEFT: f64 = 82.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 270.0;

pub struct Series {
    pub name: String,
    pub look: Look,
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
    /// The time limit. A scatter has it on both axes, with the line of equal times.
    pub limit: f64,
    pub is_scatter: bool,
}

impl Chart {
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    pub fn draw(&self) -> Drawing {
        let x_label = wrapped(&self.x.label, LINE_LENGTH - 6, 2);
        let body = html! {
            (self.frame(&x_label))
            @for (position, series) in self.series.iter().enumerate() { g data-series=(position) { (self.marks(series)) } }
        };
        let mut legend = Vec::from_iter(self.series.iter().map(|Series { name, look, .. }| Key {
            sample: html! { @if !self.is_scatter { (line(*look, "0,0 28,0")) } path d={ "M14 0" (look.marker()) } fill=(look.colour()) {} },
            text: name.clone(),
        }));
        legend.extend(self.points().any(|point| point.has_unfinished).then(|| Key {
            sample: html! { path d={ "M14 0" (RING) } fill="none" stroke="currentColor" {} },
            text: "a run timed out, or otherwise did not finish".into(),
        }));
        Drawing {
            title: self.title.clone(),
            height: BOTTOM + 28.0 + LINE_HEIGHT * x_label.len() as f64,
            body,
            legend,
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            round(LEFT + self.x.share(x) * (RIGHT - LEFT)),
            round(BOTTOM - self.y.share(y) * (BOTTOM - TOP)),
        )
    }

    fn frame(&self, x_label: &[String]) -> Markup {
        let (limit_x, limit_y) = self.place((self.limit, self.limit));
        let columns = Vec::from_iter(
            self.x
                .ticks
                .iter()
                .map(|(value, label)| (self.place((*value, 1.0)).0, label)),
        );
        let rows = Vec::from_iter(
            self.y
                .ticks
                .iter()
                .map(|(value, label)| (self.place((1.0, *value)).1, label)),
        );
        html! {
            g stroke="currentColor" fill="none" {
                path stroke-opacity="0.14" d={
                    @for (x, _) in &columns { "M" (x) " " (TOP) "V" (BOTTOM) }
                    @for (y, _) in &rows { "M" (LEFT) " " (y) "H" (RIGHT) }
                } {}
                path stroke-opacity="0.6" d={
                    "M" (LEFT) " " (TOP) "H" (RIGHT) "V" (BOTTOM) "H" (LEFT) "Z"
                    @if self.is_scatter { "M" (LEFT) " " (BOTTOM) "L" (RIGHT) " " (TOP) }
                } {}
                @if limit_y > TOP {
                    path stroke-opacity="0.6" stroke-dasharray="4 4" d={
                        "M" (LEFT) " " (limit_y) "H" (RIGHT)
                        @if self.is_scatter { "M" (limit_x) " " (TOP) "V" (BOTTOM) }
                    } {}
                }
            }
            @if limit_y > TOP { text x=(LEFT + 6.0) y=(limit_y + 14.0) opacity="0.75" { "time limit" } }
            g text-anchor="end" { @for (y, label) in &rows { text x=(LEFT - 5.0) y=(y + 4.0) { (label) } } }
            g text-anchor="middle" {
                @for (x, label) in &columns { text x=(x) y=(BOTTOM + 17.0) { (label) } }
                (text_block(x_label, (LEFT + RIGHT) / 2.0, BOTTOM + 36.0))
                g transform={ "translate(13 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } { (text_block(&wrapped(&self.y.label, 40, 2), 0.0, 0.0)) }
            }
        }
    }

    fn marks(
        &self,
        Series {
            look,
            line: corners,
            points,
            ..
        }: &Series,
    ) -> Markup {
        let corners = String::from_iter(
            corners
                .iter()
                .map(|&corner| self.place(corner))
                .map(|(x, y)| format!("{x},{y} ")),
        );
        let move_to = |point: &Point| {
            let (x, y) = self.place(point.at);
            format!("M{x} {y}")
        };
        let rings = String::from_iter(
            points
                .iter()
                .filter(|point| point.has_unfinished)
                .map(|point| move_to(point) + RING),
        );
        html! {
            @if !corners.is_empty() { (line(*look, &corners)) }
            @if !rings.is_empty() { path d=(rings) fill="none" stroke=(look.colour()) stroke-width="1.3" {} }
            g.points fill=(look.colour()) fill-opacity=(if self.is_scatter { 0.75 } else { 1.0 }) {
                @for point in points {
                    path d={ (move_to(point)) (look.marker()) } tabindex="-1" data-row=[point.row.map(|row| row.0)] { title { (point.label) } }
                }
            }
        }
    }
}

fn line(look: Look, corners: &str) -> Markup {
    html! { polyline points=(corners) fill="none" stroke=(look.colour()) stroke-width="1.8" stroke-dasharray=(look.dash()) {} }
}
