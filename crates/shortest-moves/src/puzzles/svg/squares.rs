use std::fmt::Write;

use super::{COLOURS, Drawing, FIXED, MAX_NUMBERED_MOVES, Point};
use crate::{Grid, Place};

const CHEQUERS: &str = r##"<pattern id="chequers" width="20" height="20" patternUnits="userSpaceOnUse"><path d="M0 0h20v20h-20z" fill="#f0e4cc"/><path d="M10 0h10v10h-20v10h10z" fill="#d9c29a"/></pattern>"##;

/// How many unnumbered moves share one `<path>`.
const MOVES_PER_PATH_ELEMENT: usize = 10_000;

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
        goals.iter().for_each(|&goal| drawing.add_goal(centre(goal)));
        drawing.add_piece(centre(from), COLOURS[0]);
        // Moves that get no number of their own are drawn together, which keeps the file small.
        let is_numbered = path.len() <= MAX_NUMBERED_MOVES + 1;
        let length = if is_numbered { 1 } else { MOVES_PER_PATH_ELEMENT };
        for (number, first) in (1..).zip((0..path.len().saturating_sub(1)).step_by(length)) {
            let stops = path[first..].iter().take(length + 1).map(|&place| centre(place));
            let commands: String = stops.map(|(x, y)| format!(" {x} {y}")).collect();
            drawing.add_move(
                &format!("M{commands}"),
                COLOURS[0],
                is_numbered.then(|| (number, centre(path[first + 1]))),
            );
        }
        drawing
    }
}
