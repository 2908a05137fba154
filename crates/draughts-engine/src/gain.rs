use std::cmp::Ordering;
use std::fmt;

use draughts_rules::{Move, Position, Rules, Variant};
use game_search::{Line, Score};

use crate::Evaluation;

/// How many plies of a line are trusted to show the material that it wins and loses.
const HORIZON: usize = 6;
/// A difference of score that a player would notice, in hundredths of a man.
const NOTICEABLE: i32 = 40;

/// A hint for a player: what a line of play gains for the side that begins it. It prints as the end
/// of a sentence that begins "It", and is true of the line's [first moves](Self::moves_counted).
///
/// ```
/// use draughts_engine::{Engine, Gain, Limits};
/// use draughts_rules::{History, Position, Variant};
///
/// let game = History::new(Position::from_fen(Variant::English, "B:W14,23,29:B1,9")?);
/// let report = Engine::new().analyze(&game, Limits::new().depth(4))?;
/// assert_eq!(Gain::of(game.position(), report.best_line()).to_string(), "takes 2 pieces for nothing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "hint")]
#[non_exhaustive]
pub enum Gain {
    /// The game is won.
    #[non_exhaustive]
    Win {
        /// Within this many of the side's own moves, if that is known.
        moves: Option<u32>,
    },
    /// The game is lost against best play, but this line lasts longest.
    Delay,
    /// A draw is proved, and nothing better is possible.
    Draw,
    /// Pieces are captured in the next few moves.
    #[non_exhaustive]
    Exchange {
        /// How many pieces the opponent loses.
        taken: usize,
        /// How many pieces the side itself loses.
        given: usize,
    },
    /// A man is crowned in the next few moves.
    Crown,
    /// Nothing is captured soon.
    #[non_exhaustive]
    Position {
        /// The line's score, in hundredths of a man.
        estimate: i32,
    },
}

impl Gain {
    /// What `line`, the best that a search found in `position`, gains.
    pub fn of<V: Rules>(position: &Position<V>, line: &Line<Move<V>>) -> Self {
        let estimate = match line.score() {
            Score::WinIn(plies) => return Self::Win { moves: Some(plies.div_ceil(2)) },
            Score::Win => return Self::Win { moves: None },
            Score::LossIn(_) | Score::Loss => return Self::Delay,
            Score::Draw => return Self::Draw,
            // In antidraughts, taking a piece is no gain.
            Score::Estimate(estimate) if position.variant() == Variant::Antidraughts => {
                return Self::Position { estimate };
            }
            Score::Estimate(estimate) => estimate,
        };
        let moves = Self::moves_counted(position, line);
        let [taken, given] = [0, 1].map(|first| {
            moves.iter().skip(first).step_by(2).map(|mv| mv.captured().len()).sum::<usize>()
        });
        // A change of material that the score does not reflect is only temporary.
        let swing = estimate.saturating_sub(Evaluation::new(position.rules()).of(position));
        let is_real = match taken.cmp(&given) {
            Ordering::Greater => swing >= NOTICEABLE,
            Ordering::Less => swing <= -NOTICEABLE,
            Ordering::Equal => taken > 0,
        };
        let crowns = moves.iter().step_by(2).any(|mv| mv.crowns());
        if crowns && (taken == given || !is_real) {
            Self::Crown
        } else if is_real {
            Self::Exchange { taken, given }
        } else {
            Self::Position { estimate }
        }
    }

    /// The first moves of `line`, over which [`of`](Self::of) counts the captures. Show them beside the
    /// hint. If there is more than one, they never end in the middle of an exchange.
    pub fn moves_counted<'a, V: Rules>(
        position: &Position<V>,
        line: &'a Line<Move<V>>,
    ) -> &'a [Move<V>] {
        let (moves, mut current, mut length) = (line.moves(), *position, line.moves().len().min(1));
        for (ply, &mv) in (1..).zip(moves) {
            if length >= HORIZON || current.play(mv).is_err() {
                break;
            }
            if !current.must_capture() {
                length = ply;
            }
        }
        &moves[..length]
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = |count| if count == 1 { "a piece".into() } else { format!("{count} pieces") };
        match *self {
            Self::Win { moves: Some(1) } => f.write_str("wins the game at once"),
            Self::Win { moves: Some(moves) } => write!(f, "wins the game within {moves} moves"),
            Self::Win { moves: None } => f.write_str("wins the game by force"),
            Self::Delay => f.write_str("holds out longest in a lost game"),
            Self::Draw => f.write_str("holds the draw"),
            Self::Exchange { taken, given: 0 } => write!(f, "takes {} for nothing", pieces(taken)),
            Self::Exchange { taken: 0, given } => {
                write!(f, "gives up {}, and is still the best", pieces(given))
            }
            Self::Exchange { taken, given } if taken == given => {
                write!(f, "trades {} each", pieces(taken))
            }
            Self::Exchange { taken, given } => {
                write!(f, "takes {} and gives up {}", pieces(taken), pieces(given))
            }
            Self::Crown => f.write_str("leads to a new king"),
            Self::Position { estimate: NOTICEABLE.. } => f.write_str("keeps the upper hand"),
            Self::Position { estimate } if estimate <= -NOTICEABLE => {
                f.write_str("makes the best of a worse position")
            }
            Self::Position { .. } => f.write_str("keeps the game level"),
        }
    }
}
