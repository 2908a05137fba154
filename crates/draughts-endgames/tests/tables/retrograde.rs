//! Every variant against the generic `Retrograde` of `game-search`, which shares no code with the builder but the rules.

use std::collections::HashSet;

use draughts_endgames::{Builder, Verdict};
use draughts_rules::{Color, GameState, Move, Piece, Position, Setup, Variant};
use game_search::{Game, Limits, Outcome, Retrograde, Score, Side};

/// Draughts with no draw rules.
struct Theory;

impl Game for Theory {
    type State = Position;
    type Move = Move;

    fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.legal_moves_into(moves);
    }

    fn play(&self, position: &mut Position, mv: &Move) {
        position.play_unchecked(*mv);
    }

    fn side_to_move(&self, position: &Position) -> Side {
        side(position.side_to_move())
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        Some(Outcome::win(side(GameState::new(*position).outcome()?.winner()?)))
    }

    fn key(&self, position: &Position) -> Option<u64> {
        Some(position.key())
    }
}

fn side(color: Color) -> Side {
    if color == Color::White { Side::FIRST } else { Side::SECOND }
}

/// A king and a man that is two steps from crowning, against a king. Breakthrough has men far from it instead.
fn start(variant: Variant) -> Position {
    if variant == Variant::Breakthrough {
        return Position::from_fen(variant, "W:W47,49:B3").unwrap();
    }
    let in_row = |row| variant.squares().iter().filter(move |square| square.row() == row);
    let with_king_on = |square| {
        let mut setup = Setup::empty(variant);
        setup.place(in_row(2).next().unwrap(), Some(Piece::Man(Color::White)));
        setup.place(in_row(3).next().unwrap(), Some(Piece::King(Color::White)));
        setup.place(square, Some(Piece::King(Color::Black)));
        setup.set_side_to_move(Color::White);
        Position::from_setup(variant, &setup).unwrap()
    };
    in_row(7).map(with_king_on).find(|position| !position.can_capture()).unwrap()
}

#[test]
fn every_reachable_position_has_the_same_result_and_distance() {
    for &variant in Variant::ALL {
        let (tables, start) = (Builder::new(variant, 3).build().unwrap(), start(variant));
        let twin = Retrograde::new(Theory).solve(&start, Limits::new()).unwrap();
        let (mut seen, mut unvisited) = (HashSet::from([start.key()]), vec![start]);
        while let Some(position) = unvisited.pop() {
            let value = tables.probe(&position).unwrap();
            let score = match value.verdict() {
                Verdict::Win => Score::WinIn(value.plies().unwrap()),
                Verdict::Draw => Score::Draw,
                Verdict::Loss => Score::LossIn(value.plies().unwrap()),
            };
            assert_eq!(Some(score), twin.score(&position), "{position:?}");
            let successors = position.legal_moves().into_iter().map(|mv| position.after(mv));
            unvisited.extend(successors.filter(|next| seen.insert(next.key())));
        }
        assert!(seen.len() > 3_000, "{variant}: {}", seen.len());
    }
}
