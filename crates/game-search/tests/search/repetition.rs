//! Draws that depend on the way to a state: repetition, and counts that the key leaves out.

use game_search::{
    Game, Limits, Options, Outcome, Request, Score, Search, SearchError, Searcher, Side,
};

/// The sides take turns to move a token along a corridor. Whoever reaches the far end wins, but
/// only the first side may go forwards, and the second may only wait.
#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    pub(crate) length: u32,
    /// The game is drawn at this ply.
    pub(crate) last_ply: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Token {
    pub(crate) place: u32,
    pub(crate) ply: u32,
}

impl Game for Corridor {
    type State = Token;
    type Move = i32;

    fn legal_moves(&self, token: &Token, moves: &mut Vec<i32>) {
        moves.push(0);
        if self.side_to_move(token) == Side::FIRST {
            moves.extend([1].into_iter().chain((token.place > 0).then_some(-1)));
        }
    }
    fn play(&self, token: &mut Token, mv: &i32) {
        *token = Token { place: token.place.wrapping_add_signed(*mv), ply: token.ply + 1 };
    }
    fn side_to_move(&self, token: &Token) -> Side {
        Side::new(token.ply as usize % 2)
    }
    fn outcome(&self, token: &Token) -> Option<Outcome> {
        let won = (token.place == self.length).then_some(Outcome::win(Side::FIRST));
        won.or((token.ply >= self.last_ply).then_some(Outcome::DRAW))
    }
    fn key(&self, token: &Token) -> Option<u64> {
        Some((2 * token.place + token.ply % 2).into())
    }
    fn repetition_limit(&self) -> Option<u32> {
        Some(3)
    }
    fn plies_to_draw(&self, token: &Token) -> Option<u32> {
        Some(self.last_ply.saturating_sub(token.ply))
    }
}

fn score(
    searcher: &mut Searcher<Corridor, fn(&Token) -> i32>,
    token: Token,
    earlier: &[Token],
) -> Result<Score, SearchError> {
    searcher.run(Request::new(&token, Limits::new()).history(earlier)).map(|report| report.score())
}

fn searcher() -> Searcher<Corridor, fn(&Token) -> i32> {
    // A draw that the table recalls may be of another path, and so would not count as proved.
    Searcher::with_options(
        Corridor { length: 4, last_ply: u32::MAX },
        |_| 1,
        Options::new().table_mb(0),
    )
}

#[test]
fn a_state_seen_twice_before_is_a_draw_and_one_seen_once_is_not() {
    let (start, on_the_way) = (Token { place: 0, ply: 0 }, Token { place: 2, ply: 0 });
    assert_eq!(score(&mut searcher(), start, &[on_the_way]), Ok(Score::WinIn(7)));
    assert_eq!(score(&mut searcher(), start, &[on_the_way; 2]), Ok(Score::Draw));
    assert_eq!(score(&mut searcher(), start, &[start]), Ok(Score::WinIn(7)));
    assert_eq!(
        score(&mut searcher(), start, &[start; 2]),
        Err(SearchError::GameOver(Outcome::DRAW))
    );
}

#[test]
fn a_history_of_ten_thousand_plies_is_minded() {
    let mut earlier: Vec<_> = (0..10_000).map(|ply| Token { place: 100 + ply, ply }).collect();
    let start = Token { place: 0, ply: 10_000 };
    assert_eq!(score(&mut searcher(), start, &earlier), Ok(Score::WinIn(7)));
    (earlier[0], earlier[5000]) = (Token { place: 3, ply: 0 }, Token { place: 3, ply: 0 });
    assert_eq!(score(&mut searcher(), start, &earlier), Ok(Score::Draw));
}

#[test]
fn what_was_found_under_one_count_is_not_trusted_under_another() {
    let mut searcher: Searcher<_, fn(&Token) -> i32> =
        Searcher::new(Corridor { length: 6, last_ply: 100 }, |_| 1);
    for (ply, expected) in [
        (0, Score::WinIn(11)),
        (90, Score::Draw),
        (88, Score::WinIn(11)),
        (96, Score::Draw),
        (0, Score::WinIn(11)),
    ] {
        assert_eq!(
            score(&mut searcher, Token { place: 0, ply }, &[]),
            Ok(expected),
            "at ply {ply}"
        );
    }
}
