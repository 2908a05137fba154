use std::collections::HashMap;
use std::fmt::Write;

use board_geometry::Hex;

use super::{COLOURS, Drawing, FIXED, MAX_NUMBERED_MOVES, Point};
use crate::{Board, FixedPieces, HoleMove, Relay, RelayRun, ShortestGame, Transfer};

/// A move with its number and its colour.
type NumberedMove<'a> = (usize, usize, &'a HoleMove);

/// An army on a larger board is drawn as one picture, not as a frame for each move.
const MAX_HOLES_IN_A_FRAME: usize = 256;

/// Where a hole is drawn: as `draw_hexes` has it, on a hexagonal or a square lattice.
fn projection(board: &Board) -> impl Fn(Hex) -> Point + use<> {
    let is_hexagonal = board.directions().count() == 6;
    let (across, down) =
        if is_hexagonal { (5.0, 75f64.sqrt()) } else { (50f64.sqrt(), 50f64.sqrt()) };
    move |hex| {
        let (x, y) = (f64::from(hex.x()), f64::from(hex.y()));
        (across * (x - y), down * (x + y))
    }
}

impl Drawing {
    fn of_board(board: &Board, title: &str) -> Self {
        let project = projection(board);
        let widen = |[low, high]: [Point; 2], (x, y): Point| {
            [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
        };
        let corners =
            board.holes().map(&project).fold([(f64::MAX, f64::MAX), (f64::MIN, f64::MIN)], widen);
        let mut drawing = Self::new(corners, title.into());
        drawing.add_dots(board.holes(), &project, "#ddd3bf");
        drawing
    }

    /// A frame for each move, if they are few and the board is small. Each man comes with his colour.
    fn of_armies(
        board: &Board,
        title: &str,
        (mut men, goals): (Vec<(usize, Hex)>, &[Hex]),
        moves: &[NumberedMove<'_>],
    ) -> Self {
        let frame = |men: &[(usize, Hex)], moves: &[NumberedMove<'_>]| {
            let mut drawing = Self::of_board(board, title);
            drawing.add_pieces_and_goals(board, men.iter().copied(), goals.iter().copied());
            drawing.add_moves(board, moves);
            drawing
        };
        if moves.len() > MAX_NUMBERED_MOVES || board.hole_count() > MAX_HOLES_IN_A_FRAME {
            return frame(&men, moves);
        }
        let mut frames = Vec::new();
        for &numbered @ (_, _, mv) in moves {
            frames.push(frame(&men, &[numbered]));
            men.iter_mut().filter(|(_, man)| *man == mv.from()).for_each(|(_, man)| *man = mv.to());
        }
        frame(&men, &[]).tile_after(frames)
    }

    /// Draws each straight run of holes as one dotted line, which keeps a large board's file small.
    fn add_dots(
        &mut self,
        holes: impl Iterator<Item = Hex>,
        project: impl Fn(Hex) -> Point,
        colour: &str,
    ) {
        let holes: Vec<Hex> = holes.collect();
        for runs in holes.chunk_by(|a, b| a.y() == b.y()) {
            let mut commands = String::new();
            for run in runs.chunk_by(|&a, &b| b - a == Hex::new(1, 0)) {
                let (first, last) = (project(run[0]), project(run[run.len() - 1]));
                // The line runs on a little, so that rounding cannot drop its last dot.
                let beyond = project(Hex::new(1, 0));
                _ = write!(
                    commands,
                    "M{:.1} {:.1}L{:.1} {:.1}",
                    first.0,
                    first.1,
                    last.0 + beyond.0 / 4.0,
                    last.1 + beyond.1 / 4.0
                );
            }
            self.add(format_args!(r#"<path d="{commands}" stroke="{colour}" stroke-width="6" stroke-dasharray="0 10"/>"#));
        }
    }

    /// Draws each move in its player's colour, a hop as an arc.
    fn add_moves(&mut self, board: &Board, moves: &[NumberedMove<'_>]) {
        let (project, is_numbered) = (projection(board), moves.len() <= MAX_NUMBERED_MOVES);
        let mut visits = HashMap::new();
        for &(number, player, mv) in moves {
            let (x, y) = project(mv.from());
            let mut commands = format!("M{x:.1} {y:.1}");
            for (x, y) in mv.holes()[1..].iter().map(|&hole| project(hole)) {
                _ = write!(
                    commands,
                    "{}{x:.1} {y:.1}",
                    if mv.hops() > 0 { "A16 16 0 0 1 " } else { "L" }
                );
            }
            // A hole where several moves end has their numbers side by side.
            let earlier = *visits.entry(mv.to()).and_modify(|count| *count += 1.0).or_insert(0.0);
            let (x, y) = project(mv.to());
            let label = is_numbered.then_some((number, (x + 3.4 * earlier, y + 1.4 * earlier)));
            self.add_move(&commands, COLOURS[player % COLOURS.len()], label);
        }
    }

    fn add_pieces_and_goals(
        &mut self,
        board: &Board,
        pieces: impl Iterator<Item = (usize, Hex)>,
        goals: impl Iterator<Item = Hex>,
    ) {
        let project = projection(board);
        goals.for_each(|goal| self.add_goal(project(goal)));
        pieces.for_each(|(player, piece)| self.add_piece(project(piece), COLOURS[player]));
    }
}

fn numbered(moves: &[HoleMove]) -> Vec<NumberedMove<'_>> {
    (1..).zip(moves).map(|(number, mv)| (number, 0, mv)).collect()
}

impl FixedPieces<'_> {
    /// A picture of the fixed pieces, a piece on `from`, rings on `goals`, and `moves`.
    pub fn drawing(&self, from: Hex, goals: &[Hex], moves: &[HoleMove]) -> Drawing {
        let board = self.board();
        let mut drawing = Drawing::of_board(board, "One piece among fixed pieces");
        drawing.add_dots(
            board.holes().filter(|&hole| self.has_piece(hole)),
            projection(board),
            FIXED,
        );
        drawing.add_pieces_and_goals(board, [(0, from)].into_iter(), goals.iter().copied());
        drawing.add_moves(board, &numbered(moves));
        drawing
    }
}

impl Transfer {
    /// A picture of the army before each of `moves`, and at the end. A long solution, or one on a
    /// large board, is drawn all in one.
    pub fn drawing(&self, moves: &[HoleMove]) -> Drawing {
        let (men, goal) = (self.start().map(|man| (0, man)).collect(), Vec::from_iter(self.goal()));
        let moves = Vec::from_iter((1..).zip(moves).map(|(number, mv)| (number, 1, mv)));
        Drawing::of_armies(self.board(), "An army's transfer", (men, &goal), &moves)
    }
}

impl ShortestGame {
    /// A picture of the board before each of `moves`, and at the end. The first player is red. A long
    /// game, or one on a large board, is drawn all in one.
    pub fn drawing(&self, moves: &[HoleMove]) -> Drawing {
        let men =
            (0..2).flat_map(|player| self.army(player).map(move |man| (player, man))).collect();
        let moves =
            Vec::from_iter((1..).zip(moves).map(|(number, mv)| (number, (number - 1) % 2, mv)));
        Drawing::of_armies(self.board(), "The shortest game", (men, &[]), &moves)
    }
}

impl Relay {
    /// A picture of the pieces at their start, rings on the goals, and the moves of `run`. The
    /// runner is red, and each move has the number of its round.
    pub fn drawing(&self, run: Option<&RelayRun>) -> Drawing {
        let players = self.pieces().len();
        let colour = |player: usize| (player + players - self.runner()) % players;
        let mut drawing = Drawing::of_board(self.board(), "A relay");
        drawing.add_pieces_and_goals(
            self.board(),
            self.pieces().enumerate().map(|(player, piece)| (colour(player), piece)),
            self.goals(),
        );
        let turns = run.map_or(&[][..], RelayRun::turns).iter().enumerate();
        let moves = turns.filter_map(|(ply, turn)| {
            Some((ply / players + 1, colour(turn.player()), turn.hole_move()?))
        });
        drawing.add_moves(self.board(), &Vec::from_iter(moves));
        drawing
    }
}
