//! Which holes hold a piece, and move generation for one of them.

use super::{Board, Cell, HoleMove};
use crate::{Bfs, Budget};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    NoHole,
    Empty,
    Piece,
}

#[derive(Clone)]
pub(crate) struct Occupancy<'a> {
    pub(crate) board: &'a Board,
    /// By cell.
    contents: Vec<Content>,
    /// A reused buffer for [`destinations`](Self::destinations).
    reached: Vec<Cell>,
}

impl<'a> Occupancy<'a> {
    /// The board with no piece on it.
    pub(crate) fn new(board: &'a Board) -> Self {
        let content = |&is_hole| if is_hole { Content::Empty } else { Content::NoHole };
        Self { board, contents: board.is_hole.iter().map(content).collect(), reached: Vec::new() }
    }

    #[inline]
    pub(crate) fn content(&self, cell: Cell) -> Content {
        self.contents[cell as usize]
    }

    /// By cell: whether it is an empty hole.
    pub(crate) fn empty_holes(&self) -> Vec<bool> {
        self.contents.iter().map(|&content| content == Content::Empty).collect()
    }

    #[inline]
    pub(crate) fn fill(&mut self, cells: &[Cell], content: Content) {
        cells.iter().for_each(|&cell| self.contents[cell as usize] = content);
    }

    /// Where one hop from `cell` can land.
    #[inline]
    fn hops(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'_, 'a> {
        self.board.steps.iter().filter_map(move |&step| {
            let (over, landing) =
                (cell.wrapping_add_signed(step), cell.wrapping_add_signed(2 * step));
            let is_open =
                (self.content(over) == Content::Piece) & (self.content(landing) == Content::Empty);
            is_open.then_some(landing)
        })
    }

    /// Where the piece on `from` can end a move, each once.
    #[inline]
    pub(crate) fn destinations(&mut self, from: Cell) -> &[Cell] {
        let (steps, contents) = (&self.board.steps[..], &mut self.contents[..]);
        // Whatever is reached counts as no hole until the end, so that it is not reached again.
        contents[from as usize] = Content::NoHole;
        let (mut length, mut expanded, mut cell) = (0, 0, from);
        loop {
            if self.reached.len() < length + 2 * steps.len() {
                self.reached.resize(2 * (length + steps.len()), 0);
            }
            // Branchless, since which hops are open cannot be predicted.
            let reached = &mut self.reached[..];
            for &step in steps {
                let (over, landing) =
                    (cell.wrapping_add_signed(step), cell.wrapping_add_signed(2 * step));
                let found = contents[landing as usize];
                let is_open =
                    (contents[over as usize] == Content::Piece) & (found == Content::Empty);
                contents[landing as usize] =
                    std::hint::select_unpredictable(is_open, Content::NoHole, found);
                reached[length] = landing;
                length += usize::from(is_open);
            }
            if expanded == length {
                break;
            }
            (cell, expanded) = (reached[expanded], expanded + 1);
        }
        let reached = &mut self.reached[..];
        for &step in steps {
            reached[length] = from.wrapping_add_signed(step);
            length += usize::from(contents[reached[length] as usize] == Content::Empty);
        }
        reached[..expanded].iter().for_each(|&cell| contents[cell as usize] = Content::Empty);
        contents[from as usize] = Content::Piece;
        &reached[..length]
    }

    /// The step between two empty cells, or else a chain with the fewest hops. There must be one.
    pub(crate) fn move_between(&self, from: Cell, to: Cell) -> HoleMove {
        let is_step = self.board.adjacent(from).any(|next| next == to);
        let cells = if is_step {
            vec![from, to]
        } else {
            let search =
                Bfs::new(from, |&cell| self.hops(cell)).budget(Budget::new().memory_mb(usize::MAX));
            search.path(|&cell| cell == to).into_path().expect("the move was generated")
        };
        HoleMove {
            holes: cells.into_iter().map(|cell| self.board.mailbox.hex(cell)).collect(),
            hops: !is_step,
        }
    }

    /// Moves the piece on `from` to one of its destinations.
    pub(crate) fn play(&mut self, from: Cell, to: Cell) -> HoleMove {
        self.fill(&[from], Content::Empty);
        let mv = self.move_between(from, to);
        self.fill(&[to], Content::Piece);
        mv
    }
}
