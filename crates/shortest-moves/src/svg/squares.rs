use std::fmt::Write;

use super::{COLOURS, Drawing, FIXED, MOST_NUMBERED, Point};
use crate::{Grid, Place};

const CHEQUERS: &str = r##"<pattern id="chequers" width="20" height="20" patternUnits="userSpaceOnUse"><path d="M0 0h20v20h-20z" fill="#f0e4cc"/><path d="M10 0h10v10h-20v10h10z" fill="#d9c29a"/></pattern>"##;

fn centre(place: Place) -> Point {
    (10.0 * place.column() as f64 + 5.0, 10.0 * place.row() as f64 + 5.0)
}

impl Drawing {
    /// A grid with a piece on `from`, rings on `goals`, and the moves along `path`.
    pub fn of_grid(grid: &Grid, from: Place, goals: &[Place], path: &[Place]) -> Self {
        let (width, height) = (10 * grid.columns(), 10 * grid.rows());
        let title = format!("A grid of {} rows and {} columns", grid.rows(), grid.columns());
        let mut drawing = Self::new([(0.0, 0.0), (width as f64, height as f64)], title);
        drawing.add(format_args!(
            r#"{CHEQUERS}<rect width="{width}" height="{height}" fill="url(#chequers)"/>"#
        ));
        for row in 0..grid.rows() {
            let squares: Vec<bool> =
                (0..grid.columns()).map(|column| grid.is_free(Place::new(row, column))).collect();
            let (mut obstacles, mut left) = (String::new(), 0);
            for run in squares.chunk_by(bool::eq) {
                if !run[0] {
                    _ = write!(obstacles, "M{left} {}h{}v10H{left}z", 10 * row, 10 * run.len());
                }
                left += 10 * run.len();
            }
            if !obstacles.is_empty() {
                drawing.add(format_args!(r#"<path d="{obstacles}" fill="{FIXED}"/>"#));
            }
        }
        goals.iter().for_each(|&goal| drawing.ring(centre(goal)));
        drawing.disc(centre(from), COLOURS[0]);
        for (number, ends) in (1..).zip(path.windows(2)) {
            let (from, to) = (centre(ends[0]), centre(ends[1]));
            let label = (path.len() - 1 <= MOST_NUMBERED).then_some((number, to));
            drawing.trail(&format!("M{} {}L{} {}", from.0, from.1, to.0, to.1), COLOURS[0], label);
        }
        drawing
    }
}
