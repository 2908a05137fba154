use shortest_moves::{Hex, Star};

/// Larger stars are wider than a terminal.
const LARGEST_DRAWN: u32 = 12;

/// The star with seat 0 at the top, or nothing if it is too large.
pub(crate) fn star(star: Star, symbol: impl Fn(Hex) -> char) -> String {
    if star.size() > LARGEST_DRAWN {
        return String::new();
    }
    let size = star.size() as i32;
    let mut rows = vec![String::new(); 4 * size as usize + 1];
    for hole in star.holes() {
        let row = &mut rows[(hole.x() + hole.y()) as usize];
        let column = (2 + 3 * size + hole.x() - hole.y()) as usize;
        row.extend(std::iter::repeat_n(' ', column - row.len()).chain([symbol(hole)]));
    }
    rows.join("\n") + "\n"
}
