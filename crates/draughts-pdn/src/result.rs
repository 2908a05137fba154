//! Results, in all their spellings.

use draughts_rules::{Color, Outcome, Variant};

/// How a game ended, according to its file.
///
/// ```
/// use draughts_pdn::{GameResult, Reader};
/// use draughts_rules::Color;
///
/// // Black starts in English draughts, so 1-0 is a win for Black.
/// let mut game = Reader::new("1. 11-15 1-0".as_bytes()).next().unwrap()?;
/// assert_eq!(game.result(), Some(GameResult::Win(Color::Black)));
/// game.set_result(GameResult::Draw)?;
/// assert_eq!(game.tag("Result"), Some("1/2-1/2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither side won.
    Draw,
    /// Both sides lost.
    DoubleForfeit,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl GameResult {
    /// The first figure is that of the side that starts a game: Black, in English draughts.
    pub(crate) fn parse(text: &str, first_mover: Color) -> Option<Self> {
        let text = text.trim();
        Some(match standard_spelling(text).filter(|&(_, length)| length == text.len())?.0 {
            "1-0" | "2-0" => Self::Win(first_mover),
            "0-1" | "0-2" => Self::Win(first_mover.opponent()),
            "0-0" => Self::DoubleForfeit,
            _ => Self::Draw,
        })
    }

    pub(crate) fn spelling(self, variant: Variant, first_mover: Color) -> &'static str {
        let win_scores_two = matches!(
            variant,
            Variant::International
                | Variant::Canadian
                | Variant::Antidraughts
                | Variant::Breakthrough
        );
        let [win, draw, loss] =
            if win_scores_two { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
        match self {
            Self::Win(winner) if winner == first_mover => win,
            Self::Win(_) => loss,
            Self::Draw => draw,
            Self::DoubleForfeit => "0-0",
        }
    }
}

/// If `text` begins with a result, the standard's spelling of it and its length as it stands.
pub(crate) fn standard_spelling(text: &str) -> Option<(&'static str, usize)> {
    let (first, rest) = half_points(text)?;
    let after_dash = rest.trim_start_matches(' ').strip_prefix(['-', ':', '\u{2013}', '\u{2014}']);
    let (second, rest) = match after_dash.and_then(|rest| half_points(rest.trim_start_matches(' ')))
    {
        Some(found) => found,
        // A lone `1/2` is a draw.
        None if first == 1 && after_dash.is_none() => (1, rest),
        None => return None,
    };
    let spelling = match (first, second) {
        (2, 0) => "1-0",
        (0, 2) => "0-1",
        (1, 1) => "1/2-1/2",
        (4, 0) => "2-0",
        (0, 4) => "0-2",
        (2, 2) => "1-1",
        (0, 0) => "0-0",
        _ => return None,
    };
    Some((spelling, text.len() - rest.len()))
}

/// The score that `text` begins with, in half points, and what follows it.
fn half_points(text: &str) -> Option<(u8, &str)> {
    let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("0", 0), ("1", 2), ("2", 4)];
    let (halves, rest) =
        scores.iter().find_map(|&(score, halves)| Some((halves, text.strip_prefix(score)?)))?;
    // Otherwise it is a move, such as 1-18.
    (!rest.starts_with(|next: char| next.is_ascii_digit())).then_some((halves, rest))
}
