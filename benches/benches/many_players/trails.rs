//! Light trails, a game of direct conflict: four sides step in turn on an 8×8 board, and no cell can be
//! entered twice. A side that cannot step is out, and the last one left wins.

use game_search::{Evaluator, Game, Outcome, Side};

const SIDES: usize = 4;
const LEFT_FILE: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
pub(crate) struct Trails;

#[derive(Clone, Copy)]
pub(crate) struct Arena {
    free: u64,
    /// By side: its cell, or 0 once it is out.
    heads: [u64; SIDES],
    mover: usize,
}

impl Arena {
    pub(crate) const START: Self = {
        let heads = [1 << 9, 1 << 14, 1 << 54, 1 << 49];
        Self { free: !(heads[0] | heads[1] | heads[2] | heads[3]), heads, mover: 0 }
    };

    fn is_over(&self) -> bool {
        self.heads.iter().filter(|&&head| head != 0).count() == 1
    }
}

fn neighbours(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !LEFT_FILE) >> 1 | (cells << 1 & !LEFT_FILE)
}

impl Game for Trails {
    type State = Arena;
    type Move = u64;

    fn legal_moves(&self, arena: &Arena, moves: &mut Vec<u64>) {
        let mut steps = neighbours(arena.heads[arena.mover]) & arena.free;
        while steps != 0 {
            moves.push(1 << steps.trailing_zeros());
            steps &= steps - 1;
        }
    }

    fn play(&self, arena: &mut Arena, &cell: &u64) {
        (arena.heads[arena.mover], arena.free) = (cell, arena.free & !cell);
        loop {
            arena.mover = (arena.mover + 1) % SIDES;
            if arena.is_over() || neighbours(arena.heads[arena.mover]) & arena.free != 0 {
                return;
            }
            arena.heads[arena.mover] = 0;
        }
    }

    fn side_to_move(&self, arena: &Arena) -> Side {
        Side::new(arena.mover)
    }

    fn outcome(&self, arena: &Arena) -> Option<Outcome> {
        let survivor = arena.heads.iter().position(|&head| head != 0)?;
        arena.is_over().then(|| Outcome::win(Side::new(survivor)))
    }

    fn sides(&self) -> usize {
        SIDES
    }

    fn move_priority(&self, arena: &Arena, cell: &u64) -> i32 {
        let mut after = *arena;
        self.play(&mut after, cell);
        Territory.evaluate_for(self, &after, Side::new(arena.mover))
    }
}

/// The cells that a side reaches first, less those of its best rival.
#[derive(Clone, Copy)]
pub(crate) struct Territory;

impl Evaluator<Trails> for Territory {
    fn evaluate(&mut self, game: &Trails, arena: &Arena) -> i32 {
        self.evaluate_for(game, arena, Side::new(arena.mover))
    }

    fn evaluate_for(&mut self, _: &Trails, arena: &Arena, side: Side) -> i32 {
        let (mut free, mut fronts, mut cells) = (arena.free, arena.heads, [0; SIDES]);
        while fronts != [0; SIDES] {
            for index in (0..SIDES).map(|turn| (arena.mover + turn) % SIDES) {
                fronts[index] = neighbours(fronts[index]) & free;
                free &= !fronts[index];
                cells[index] += fronts[index].count_ones() as i32;
            }
        }
        if arena.heads[side.index()] == 0 {
            return -64;
        }
        let own = std::mem::take(&mut cells[side.index()]);
        own - cells.into_iter().max().unwrap_or(0)
    }
}
