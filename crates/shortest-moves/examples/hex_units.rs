//! Units on a hex map with terrain: a movement range, a goal that is walled off, and a flow field that
//! leads every unit to the nearest town.

use std::collections::HashMap;

use shortest_moves::board_geometry::{Hex, HexDirection, draw_hexes};
use shortest_moves::{AStar, Budget, CostError, Dijkstra, Workspace};

/// Plain, forest, hill, water and towns. The town in the lake cannot be reached.
const TERRAIN: &str = "\
. . . f f . . . ^ ^ . . . T
 . . f f f . ~ . . ^ . f . .
. . . f . . ~ . . . . f f .
 . ^ . . . ~ ~ . . ~ ~ . . .
. ^ ^ . . . . . . ~ T ~ . .
 . . ^ . f . ~ . . ~ ~ . ^ .
T . . . f f ~ . . . . . . .";
const POINTS: u64 = 4;

struct Map(HashMap<Hex, char>);

/// The hex at a place in [`TERRAIN`], whose odd rows are shifted to the right.
fn at(row: i32, column: i32) -> Hex {
    Hex::new(column + (row + 1) / 2, row / 2 - column)
}

impl Map {
    fn new() -> Self {
        let rows = (0..).zip(TERRAIN.lines());
        let symbols = |line: &'static str| (0..).zip(line.chars().filter(|&symbol| symbol != ' '));
        Self(
            rows.flat_map(|(row, line)| {
                symbols(line).map(move |(column, symbol)| (at(row, column), symbol))
            })
            .collect(),
        )
    }

    /// What it costs to enter `hex`, if a unit can.
    fn cost(&self, hex: Hex) -> Option<u64> {
        match self.0.get(&hex)? {
            '~' => None,
            '^' => Some(3),
            'f' => Some(2),
            _ => Some(1),
        }
    }

    fn moves(&self, from: Hex) -> impl Iterator<Item = (HexDirection, Hex, u64)> + use<'_> {
        from.steps().into_iter().filter_map(|(direction, to)| Some((direction, to, self.cost(to)?)))
    }

    /// The hexes from which `to` can be entered. Each such move costs what `to` does, and not what they do.
    fn moves_into(&self, to: Hex) -> impl Iterator<Item = (Hex, u64)> + use<'_> {
        self.moves(to).filter_map(move |(_, from, _)| Some((from, self.cost(to)?)))
    }

    /// Where two marks share a hex, the first is drawn.
    fn draw(&self, marks: impl IntoIterator<Item = (Hex, char)>) -> String {
        draw_hexes(marks.into_iter().chain(self.0.iter().map(|(&hex, &symbol)| (hex, symbol))))
    }
}

fn range(map: &Map, unit: Hex) -> Result<String, CostError> {
    let range = Dijkstra::new(unit, |&hex| map.moves(hex)).distances_within(POINTS)?;
    Ok(map.draw(range.iter().map(|(&hex, cost)| (hex, char::from(b'0' + cost as u8)))))
}

fn approach(map: &Map, unit: Hex, goal: Hex) -> Result<String, CostError> {
    let search = AStar::new(unit, |&hex| map.moves(hex), |hex| hex.distance(goal));
    let path = search.path_or_closest(|&hex| hex == goal)?;
    let end = if path.reaches_goal() { "the goal" } else { "the closest hex" };
    Ok(format!(
        "{} points lead to {end}.\n{}",
        path.cost(),
        map.draw(path.states().iter().map(|&hex| (hex, '*')))
    ))
}

/// Each frame goes on with the search, and once that is done, moves every unit by one hex.
fn march(map: &Map, mut units: Vec<Hex>, towns: &[Hex]) -> Result<String, CostError> {
    let (mut workspace, mut tracks, mut frames) = (Workspace::new(), Vec::new(), 0);
    let map_version = 0;
    loop {
        let search = Dijkstra::new(towns[0], |&hex| map.moves_into(hex)).also_from(towns);
        let slice = search.budget(Budget::new().states(30)).resume(&mut workspace, map_version);
        let field = slice.distances_until_stopped()?;
        if field.stop().is_none() {
            if units.iter().all(|unit| field.towards_start(unit).is_none()) {
                return Ok(format!("All are there after {frames} frames.\n{}", map.draw(tracks)));
            }
            for (unit, name) in units.iter_mut().zip('a'..) {
                if let Some(&next) = field.towards_start(unit) {
                    tracks.push((std::mem::replace(unit, next), name));
                }
            }
        }
        frames += 1;
    }
}

fn main() -> Result<(), CostError> {
    let (map, towns) = (Map::new(), [at(0, 13), at(6, 0), at(4, 10)]);
    println!("Where a unit can go with {POINTS} points:\n{}", range(&map, at(3, 3))?);
    println!("The town in the lake: {}", approach(&map, at(3, 3), towns[2])?);
    println!(
        "Three units go to the nearest town. {}",
        march(&map, vec![at(0, 4), at(2, 7), at(6, 9)], &towns)?
    );
    Ok(())
}

#[test]
fn the_drawings_show_the_map_and_its_paths() {
    let map = Map::new();
    assert_eq!(map.draw([]).trim_end(), TERRAIN);
    // The way along the middle row has five plains, and ends on the shore.
    assert!(
        approach(&map, at(3, 3), at(4, 10))
            .unwrap()
            .starts_with("5 points lead to the closest hex")
    );
    // The town is three plains from the unit, and the search takes two frames before its last.
    let drawing = march(&map, vec![at(6, 3)], &[at(6, 0)]).unwrap();
    assert!(
        drawing.starts_with("All are there after 5 frames") && drawing.contains("T a a a f"),
        "{drawing}"
    );
}
