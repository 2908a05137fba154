//! 2048 with a score, and its features. A beginner never makes the goal tile, so wins alone would teach
//! nothing.

use game_learning::{FeatureError, FeatureSet, Features, Windows};
use game_search::{Game, Outcome, Side};

use example_games::twenty_forty_eight::{Action, Grid, TwentyFortyEight};

const RULES: TwentyFortyEight = TwentyFortyEight { goal: 15 };

/// Played until no slide is left. The margin is the sum of the tiles.
#[derive(Clone, Copy)]
pub(crate) struct Scored;

fn exponent(grid: &Grid, cell: usize) -> usize {
    (grid.tiles >> (4 * cell) & 15) as usize
}

fn sum_of_tiles(grid: &Grid) -> i32 {
    (0..16).map(|cell| 1 << exponent(grid, cell) & !1).sum()
}

impl Game for Scored {
    type State = Grid;
    type Move = Action;

    fn legal_moves(&self, grid: &Grid, moves: &mut Vec<Action>) {
        RULES.legal_moves(grid, moves);
    }
    fn chance_moves(&self, grid: &Grid, moves: &mut Vec<(Action, u32)>) {
        RULES.chance_moves(grid, moves);
    }
    fn play(&self, grid: &mut Grid, action: &Action) {
        RULES.play(grid, action);
    }
    fn side_to_move(&self, _: &Grid) -> Side {
        Side::FIRST
    }
    fn outcome(&self, grid: &Grid) -> Option<Outcome> {
        RULES.outcome(grid)
    }
    fn sides(&self) -> usize {
        1
    }
    fn key(&self, grid: &Grid) -> Option<u64> {
        RULES.key(grid)
    }
    fn margin(&self, grid: &Grid, _: Side) -> Option<i32> {
        Some(sum_of_tiles(grid))
    }
    /// Only grids that await their new tile are evaluated (afterstates), so there is half as much to learn.
    fn is_forced(&self, grid: &Grid) -> bool {
        grid.due == 0
    }
}

/// The usual four windows of six cells: two bent rows and two rectangles. Their 67 million patterns get a plain table.
pub(crate) fn features() -> Result<Features<Grid>, FeatureError> {
    let shapes = [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];
    let windows = shapes.into_iter().fold(Windows::new(16).square_symmetries(4), Windows::window);
    let mut set = FeatureSet::new("2048", 0);
    let tiles = set.add_windows(&windows)?;
    Ok(Features::new(set, move |grid, _, active| {
        active.add_cells(&tiles, |cell| exponent(grid, cell));
        active.offset(sum_of_tiles(grid));
    }))
}
