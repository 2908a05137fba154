//! Input at and beyond the stated limits.

use draughts_pdn::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TOKEN_BYTES};

use crate::{assert_round_trips, codes, movetext, read};

fn followed_by_a_game(text: &str) -> String {
    let games = read(format!("[Event \"a\"]\n{text}\n\n[Event \"b\"]\n[Site \"c\"]\n1. 9-13 *"));
    let [first, second] = &games[..] else { panic!("{} games", games.len()) };
    assert_eq!(
        (second.tags().len(), movetext(second).as_str(), codes(second).as_str()),
        (3, "1. 9-13", "")
    );
    assert_round_trips(&games);
    codes(first)
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("11-15 {}{} *", "(9-13 ".repeat(depth), ")".repeat(depth));
    assert_eq!(followed_by_a_game(&nested(MAX_NESTING)), "");
    assert_eq!(followed_by_a_game(&nested(MAX_NESTING + 1)), "!beyond-limit");
    assert_eq!(followed_by_a_game(&"(".repeat(1_000_000)), "!beyond-limit");
}

#[test]
fn tokens_are_limited() {
    let letters = |count| "a".repeat(count);
    assert_eq!(followed_by_a_game(&format!("11-15 {{{}}} *", letters(MAX_TOKEN_BYTES - 2))), "");
    for (before, after) in [
        ("11-15 {", "} *"),
        ("[Site \"", "\"]\n[Date \"\"]\n11-15 *"),
        ("11-15 ", " *"),
        ("11-15 %", "\n*"),
    ] {
        assert_eq!(
            followed_by_a_game(&format!("{before}{}{after}", letters(MAX_TOKEN_BYTES + 1))),
            "!beyond-limit",
            "{before}"
        );
    }
}

#[test]
fn a_games_size_is_limited() {
    let tags: String = (0..MAX_TAGS + 5).map(|number| format!("[Tag{number} \"\"]\n")).collect();
    assert_eq!(followed_by_a_game(&format!("{tags}*")), "!beyond-limit");
    let comments = format!("{{{}}}\n", "a".repeat(1000)).repeat(MAX_GAME_BYTES as usize / 1000);
    let games = read(format!("11-15 {comments}*\n[Event \"b\"] *"));
    assert_eq!(games.iter().map(codes).collect::<Vec<_>>(), ["!beyond-limit", ""]);
}

#[test]
fn a_very_long_game_is_read() {
    let game =
        crate::read_one(&format!("[FEN \"B:WK32:BK1\"] {}", "1-5 32-28 5-1 28-32 ".repeat(25_000)));
    assert_eq!((game.main_line().count(), codes(&game).as_str()), (100_000, ""));
    assert_eq!(game.history().unwrap().moves().len(), 100_000);
}
