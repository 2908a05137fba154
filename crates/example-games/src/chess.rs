//! Chess, with the rules from `cozy-chess`. It uses each hook that a selective search gains from.

pub use cozy_chess::{self, Board, Move};
use cozy_chess::{
    BitBoard, Color, GameStatus, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};
use game_search::{Game, Outcome, Side};

/// What the evaluation gives for a pawn.
pub const PAWN: u32 = 100;
const PLIES_OF_FIFTY_MOVES: u32 = 100;

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Chess;

impl Game for Chess {
    type State = Board;
    type Move = Move;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<Move>) {
        board.generate_moves(|of_piece| {
            moves.extend(of_piece);
            false
        });
    }

    #[inline]
    fn play(&self, board: &mut Board, mv: &Move) {
        board.play_unchecked(*mv);
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        Side::new(board.side_to_move() as usize)
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        match board.status() {
            GameStatus::Won => Some(Outcome::loss(self.side_to_move(board))),
            GameStatus::Drawn => Some(Outcome::DRAW),
            GameStatus::Ongoing => None,
        }
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        Some(board.hash())
    }

    /// Captures that look sound come first, the most valuable victim by the least valuable
    /// attacker (MVV-LVA). Those that look unsound come last.
    #[inline]
    fn move_priority(&self, board: &Board, mv: &Move) -> i32 {
        let Some(attacker) = board.piece_on(mv.from) else { return 0 };
        match gain(board, *mv) {
            0 => 0,
            gain if gain < worth(attacker) && is_defended(board, *mv) => gain - worth(attacker),
            gain => gain - attacker as i32,
        }
    }

    /// Captures have none, since a capture that worked says little about the same move elsewhere.
    #[inline]
    fn move_id(&self, board: &Board, mv: &Move) -> Option<usize> {
        let is_capture = board.colors(!board.side_to_move()).has(mv.to);
        (!is_capture).then_some(Square::NUM * mv.from as usize + mv.to as usize)
    }

    #[inline]
    fn tactical_moves(&self, board: &Board, moves: &mut Vec<Move>) {
        let mover = board.side_to_move();
        board.generate_moves(|mut of_piece| {
            let promotions = match of_piece.piece {
                Piece::Pawn => Rank::Eighth.relative_to(mover).bitboard(),
                _ => BitBoard::EMPTY,
            };
            of_piece.to &= board.colors(!mover) | promotions;
            moves.extend(of_piece.into_iter().filter(|mv| self.move_priority(board, mv) > 0));
            false
        });
    }

    #[inline]
    fn is_forced(&self, board: &Board) -> bool {
        !board.checkers().is_empty()
    }

    /// With only pawns, to have the move is too often a burden (zugzwang).
    #[inline]
    fn pass(&self, board: &mut Board) -> bool {
        let pieces = !(board.pieces(Piece::Pawn) | board.pieces(Piece::King));
        let has_pieces = !(board.colors(board.side_to_move()) & pieces).is_empty();
        match board.null_move() {
            Some(passed) if has_pieces => *board = passed,
            _ => return false,
        }
        true
    }

    #[inline]
    fn repetition_limit(&self) -> Option<u32> {
        Some(3)
    }

    #[inline]
    fn reversible_plies(&self, board: &Board) -> usize {
        board.halfmove_clock().into()
    }

    #[inline]
    fn plies_to_draw(&self, board: &Board) -> Option<u32> {
        Some(PLIES_OF_FIFTY_MOVES.saturating_sub(board.halfmove_clock().into()))
    }
}

#[inline]
fn worth(piece: Piece) -> i32 {
    [PAWN as i32, 320, 320, 500, 950, 0][piece as usize]
}

/// The material that `mv` wins at once, counting only promotions to a queen.
#[inline]
fn gain(board: &Board, mv: Move) -> i32 {
    // Castling is written as a move onto the king's own rook.
    let is_capture = board.colors(!board.side_to_move()).has(mv.to);
    let victim = if is_capture { board.piece_on(mv.to).map_or(0, worth) } else { 0 };
    match mv.promotion {
        None => victim,
        Some(Piece::Queen) => victim + worth(Piece::Queen),
        Some(_) => 0,
    }
}

/// Whether the opponent attacks the square that `mv` goes to.
#[inline]
fn is_defended(board: &Board, Move { from, to, .. }: Move) -> bool {
    let (mover, blockers) = (board.side_to_move(), board.occupied() ^ from.bitboard());
    let queens = board.pieces(Piece::Queen);
    let attackers = get_pawn_attacks(to, mover) & board.pieces(Piece::Pawn)
        | get_knight_moves(to) & board.pieces(Piece::Knight)
        | get_bishop_moves(to, blockers) & (board.pieces(Piece::Bishop) | queens)
        | get_rook_moves(to, blockers) & (board.pieces(Piece::Rook) | queens)
        | get_king_moves(to) & board.pieces(Piece::King);
    !(attackers & board.colors(!mover)).is_empty()
}

/// Material, and a little for good squares.
#[inline]
pub fn evaluate(board: &Board) -> i32 {
    let is_ending = board.pieces(Piece::Queen).is_empty() || board.occupied().len() < 14;
    let total = |color: Color| -> i32 {
        let of_kind = |piece| {
            let squares = board.colored_pieces(color, piece).into_iter();
            squares
                .map(|at| worth(piece) + placement(piece, at.relative_to(color), is_ending))
                .sum::<i32>()
        };
        Piece::ALL.into_iter().map(of_kind).sum()
    };
    total(board.side_to_move()) - total(!board.side_to_move())
}

/// For a piece whose home is the first rank.
#[inline]
fn placement(piece: Piece, square: Square, is_ending: bool) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let from_side = file.min(7 - file);
    let centrality = from_side + rank.min(7 - rank);
    match piece {
        Piece::Pawn if is_ending => 2 * rank * rank,
        Piece::Pawn => 2 * rank * (1 + from_side),
        Piece::Knight => 8 * centrality,
        Piece::Bishop => 5 * centrality,
        Piece::Rook | Piece::Queen => 2 * centrality,
        Piece::King if is_ending => 10 * centrality,
        Piece::King => -20 * rank - 10 * from_side,
    }
}
