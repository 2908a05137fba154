//! Any legal play: pieces are accounted for, each move reads back, and undo restores the game.
#![no_main]

use draughts_pdn::{Game, Reader};
use draughts_rules::{History, Position, Variant};

libfuzzer_sys::fuzz_target!(|input: (u8, &[u8])| {
    let variant = Variant::ALL[usize::from(input.0) % Variant::ALL.len()];
    let mut game = History::new(Position::start(variant));
    for &choice in input.1.iter().take(400) {
        let (before, moves) = (*game.state(), game.position().legal_moves());
        let position = before.position();
        assert_eq!(position.has_moves(), !moves.is_empty());
        if game.outcome().is_some() {
            break;
        }
        let mv = moves[usize::from(choice) % moves.len()];
        assert!(moves.iter().all(|other| other.is_capture() == position.must_capture()));
        assert_eq!(position.parse_move(&position.route(mv).unwrap().to_string()), Ok(mv));

        game.play(mv).unwrap();
        let (after, mover) = (*game.position(), position.side_to_move());
        assert_eq!(after.pieces(mover).len(), position.pieces(mover).len());
        assert_eq!(
            after.kings(mover).len(),
            position.kings(mover).len() + usize::from(mv.crowns())
        );
        assert_eq!(
            after.pieces(mover.opponent()),
            position.pieces(mover.opponent()) - mv.captured()
        );
        let read = Position::from_fen(variant, &after.to_string()).unwrap();
        assert_eq!((read, read.key()), (after, after.key()));

        assert_eq!((game.undo(), game.state()), (Some(mv), &before));
        game.play(mv).unwrap();
    }
    let text = Game::from(&game).to_string();
    let read = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(read.history(), Some(game), "{text}");
});
