//! Pictures of a board with a path on it.

mod holes;
mod squares;

use std::fmt::{self, Write};

/// A point, in units of a tenth of the way between two neighbours.
type Point = (f64, f64);

const BACKGROUND: &str = "#faf7f0";
const GOAL: &str = "#2e9e5b";
const FIXED: &str = "#55504a";
/// For each player. The first is also the colour of a lone piece or an army.
const COLOURS: [&str; 6] = ["#d1442e", "#2f6fd0", "#c98a00", "#8a4fc0", "#0f8f96", "#c2478f"];
/// A longer path is drawn without the numbers of its moves.
const MAX_NUMBERED_MOVES: usize = 99;
/// Strokes thicken in proportion once a picture is larger than this many units.
const THIN_STROKE_EXTENT: f64 = 400.0;
/// The longer side of the image is at most this many pixels.
const MAX_PIXELS: f64 = 1200.0;
const MAX_PIXELS_PER_UNIT: f64 = 5.0;

/// A picture of a board with a path on it. It prints as an SVG file.
///
/// ```
/// use shortest_moves::{BishopPuzzle, Square};
///
/// let puzzle = BishopPuzzle::parse(&format!("*{}o", ".".repeat(62)), "a1")?;
/// let path: Vec<Square> = puzzle.solve().into_path().unwrap_or_default();
/// assert!(puzzle.drawing(&path).to_string().starts_with("<svg"));
/// # Ok::<(), shortest_moves::BishopError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "SVG")]
pub struct Drawing {
    /// The top left and the bottom right.
    corners: [Point; 2],
    /// How many times as thick as usual the path is, so that it shows on a large board.
    stroke_scale: f64,
    title: String,
    shapes: String,
    /// What lies above all shapes.
    labels: String,
}

impl Drawing {
    fn new(corners: [Point; 2], title: String) -> Self {
        let [(left, top), (right, bottom)] = corners;
        let extent = (right - left).max(bottom - top);
        let stroke_scale = (extent / THIN_STROKE_EXTENT).max(1.0);
        Self { corners, stroke_scale, title, shapes: String::new(), labels: String::new() }
    }

    /// Replaces the title, which viewers show as a tool tip and read aloud.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Tiles `earlier` and then this picture, all of one size, in rows.
    fn tile_after(self, earlier: Vec<Self>) -> Self {
        let [(left, top), (right, bottom)] = self.corners;
        let (width, height, count) = (right - left + 14.0, bottom - top + 18.0, earlier.len() + 1);
        let columns = ((count as f64 * height / width).sqrt().ceil() as usize).min(count);
        let offset = |column: usize, row: usize| (column as f64 * width, row as f64 * height);
        let (across, down) = offset(columns - 1, (count - 1) / columns);
        let mut sheet = Self {
            stroke_scale: 1.0,
            ..Self::new([(left, top), (right + across, bottom + down)], self.title.clone())
        };
        for (index, frame) in earlier.iter().chain([&self]).enumerate() {
            let (x, y) = offset(index % columns, index / columns);
            sheet.add(format_args!(
                r#"<g transform="translate({x:.1} {y:.1})">{}{}</g>"#,
                frame.shapes, frame.labels
            ));
        }
        sheet
    }

    fn add(&mut self, shape: fmt::Arguments<'_>) {
        _ = writeln!(self.shapes, "{shape}");
    }

    fn add_piece(&mut self, (x, y): Point, colour: &str) {
        let radius = 3.4 * self.stroke_scale;
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#
        ));
    }

    fn add_goal(&mut self, (x, y): Point) {
        let (radius, width) = (4.1 * self.stroke_scale, 0.7 * self.stroke_scale);
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="none" stroke="{GOAL}" stroke-width="{width:.1}"/>"#
        ));
    }

    /// One move, as the commands of a path, and its number where it ends.
    fn add_move(&mut self, commands: &str, colour: &str, label: Option<(usize, Point)>) {
        let (width, size) = (0.8 * self.stroke_scale, 3.0 * self.stroke_scale);
        self.add(format_args!(r#"<path class="move" d="{commands}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#));
        if let Some((number, (x, y))) = label {
            _ = writeln!(
                self.labels,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="{colour}" stroke="{BACKGROUND}" stroke-width="0.3"/><text x="{x:.1}" y="{:.1}" font-size="{size:.1}" fill="white">{number}</text>"#,
                0.8 * size,
                y + 0.36 * size
            );
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = 8.0 * self.stroke_scale;
        let [(left, top), (right, bottom)] = self.corners;
        let (left, top, width, height) =
            (left - margin, top - margin, right - left + 2.0 * margin, bottom - top + 2.0 * margin);
        let scale = (MAX_PIXELS / width.max(height)).min(MAX_PIXELS_PER_UNIT);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{:.0}" height="{:.0}" viewBox="{left:.1} {top:.1} {width:.1} {height:.1}" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" text-anchor="middle">"#,
            width * scale,
            height * scale
        )?;
        // XML has no way to write most control characters.
        let title = self
            .title
            .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        writeln!(
            f,
            "<title>{}</title>",
            title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        )?;
        writeln!(
            f,
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{BACKGROUND}"/>"#
        )?;
        writeln!(f, "{}{}</svg>", self.shapes, self.labels)
    }
}
