//! Othello on bitboards. A side that cannot place a disc passes, and that is a move like any other.
//! It has no `Game::pass`, since to have the move is often a burden.

use game_search::{Game, Outcome, Side};

/// What the evaluation gives for a lead that is worth about as much as a pawn is in chess.
pub const UNIT: u32 = 100;
const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The squares diagonally next to the corners.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each direction's shift, and where a disc can be outflanked along it.
const LINES: [(u32, u64); 4] =
    [(1, INNER_FILES), (8, u64::MAX), (7, INNER_FILES), (9, INNER_FILES)];

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Othello;

/// Bit 0 is a1, and bit 7 is h1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// The mover's discs.
    pub own: u64,
    /// The opponent's discs.
    pub other: u64,
    mover: Side,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// Puts a disc on this square.
    Place(u8),
    /// For a side that cannot place one.
    Pass,
}

impl Board {
    /// The start.
    pub const START: Self =
        Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36, mover: Side::FIRST };
}

/// The unbroken run of `discs` that begins next to `from`, and the square beyond it. `step` moves a set
/// so many squares in one direction. A run has at most six discs, which take two single steps and two double ones.
#[inline(always)]
fn run(from: u64, discs: u64, step: impl Fn(u64, u32) -> u64) -> (u64, u64) {
    let pairs = discs & step(discs, 1);
    let mut run = step(from, 1) & discs;
    run |= step(run, 1) & discs;
    run |= step(run, 2) & pairs;
    run |= step(run, 2) & pairs;
    (run, step(run, 1))
}

/// Calls `visit` with the [`run`] in each of the eight directions.
#[inline(always)]
fn each_run(from: u64, discs: u64, mut visit: impl FnMut((u64, u64))) {
    for (shift, inner) in LINES {
        visit(run(from, discs & inner, |set, squares| set << (squares * shift)));
        visit(run(from, discs & inner, |set, squares| set >> (squares * shift)));
    }
}

/// Where the side with `own` may place a disc.
#[inline]
pub fn placements(own: u64, other: u64) -> u64 {
    let mut squares = 0;
    each_run(own, other, |(_, beyond)| squares |= beyond);
    squares & !(own | other)
}

impl Game for Othello {
    type State = Board;
    type Move = Move;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<Move>) {
        let mut squares = placements(board.own, board.other);
        if squares == 0 {
            moves.push(Move::Pass);
        }
        while squares != 0 {
            moves.push(Move::Place(squares.trailing_zeros() as u8));
            squares &= squares - 1;
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, mv: &Move) {
        let Board { mut own, other, mover } = *board;
        if let Move::Place(square) = mv {
            own |= 1 << square;
            each_run(1 << square, other, |(run, beyond)| {
                own |= if beyond & board.own != 0 { run } else { 0 }
            });
        }
        *board = Board { own: other & !own, other: own, mover: mover.opponent() };
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }

    #[inline]
    fn outcome(&self, &Board { own, other, mover }: &Board) -> Option<Outcome> {
        let is_over = placements(own, other) == 0 && placements(other, own) == 0;
        is_over.then(|| match own.count_ones().cmp(&other.count_ones()) {
            std::cmp::Ordering::Greater => Outcome::win(mover),
            std::cmp::Ordering::Equal => Outcome::DRAW,
            std::cmp::Ordering::Less => Outcome::loss(mover),
        })
    }

    /// The state takes 129 bits, so the key is a hash.
    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Some(crate::hash_of(board.mover.index() as u64, &[board.own, board.other]))
    }

    #[inline]
    fn move_priority(&self, _: &Board, mv: &Move) -> i32 {
        let Move::Place(square) = mv else { return 0 };
        (CORNERS >> square & 1) as i32 - (X_SQUARES >> square & 1) as i32
    }

    #[inline]
    fn move_id(&self, _: &Board, mv: &Move) -> Option<usize> {
        let Move::Place(square) = mv else { return None };
        Some(usize::from(*square))
    }
}

/// Corners and mobility count for a side. Discs next to empty squares, and above all those that
/// give an empty corner away, count against it.
#[inline]
pub fn evaluate(&Board { own, other, .. }: &Board) -> i32 {
    let empty = !(own | other);
    let next_to = |set: u64| {
        let sideways =
            set | (set << 1 & !0x0101_0101_0101_0101) | (set >> 1 & !0x8080_8080_8080_8080);
        sideways | sideways << 8 | sideways >> 8
    };
    let (frontier, by_empty_corner) = (next_to(empty), next_to(empty & CORNERS));
    let total = |own: u64, other: u64| {
        let count = |set: u64| set.count_ones() as i32;
        300 * count(own & CORNERS) + 25 * count(placements(own, other))
            - 12 * count(own & frontier)
            - 40 * count(own & by_empty_corner)
            - 80 * count(own & by_empty_corner & X_SQUARES)
    };
    total(own, other) - total(other, own)
}
