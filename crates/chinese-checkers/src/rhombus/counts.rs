use board_geometry::binomial;
use game_search::{NumberedGame, Score, Tablebase, Verdict};

use super::{Rhombus, RhombusPosition};

/// The results of all positions of a [`Rhombus`], with either side to move, as Sturtevant counts them.
///
/// ```
/// use chinese_checkers::{Rhombus, RhombusCounts};
/// use game_search::{Limits, Retrograde};
///
/// let table = Retrograde::new(Rhombus::new(7, 1)?).solve_numbered(Limits::new())?;
/// let counts = RhombusCounts::of(&table).unwrap();
/// assert_eq!([counts.positions(), counts.wins(), counts.draws(), counts.illegal()], [4704, 2304, 0, 96]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RhombusCounts {
    positions: u64,
    wins: u64,
    draws: u64,
}

impl RhombusCounts {
    /// The counts from a table that was solved by numbers. `None` for one that was solved by keys,
    /// which lacks the positions that cannot be reached.
    pub fn of(table: &Tablebase<Rhombus>) -> Option<Self> {
        if !table.is_numbered() {
            return None;
        }
        let game = table.game();
        let (holes, men) = (game.board.hole_count(), game.home.len());
        let mut decided = table.count(Verdict::Win) + table.count(Verdict::Loss);
        let mut drawn = table.count(Verdict::Draw);
        if game.board.mirrored(game.home) == game.home {
            // An entry stands for two positions, unless it is its own mirror image.
            (decided, drawn) = (2 * decided, 2 * drawn);
            for position in game.symmetric_positions() {
                let count =
                    if table.score(&position)? == Score::Draw { &mut drawn } else { &mut decided };
                *count -= 1;
            }
        }
        // Swapping the colours makes the first player's losses on his turn his wins on the other's.
        let positions = 2 * binomial(holes, men)? * binomial(holes - men, men)?;
        Some(Self { positions, wins: decided, draws: 2 * drawn })
    }

    /// Every placing of the two armies, once with each side to move.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// The positions that the first player wins, finished ones included. The second player wins as many.
    pub fn wins(self) -> u64 {
        self.wins
    }

    /// The positions that neither player can win by force.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// The positions in which the mover has already won.
    pub fn illegal(self) -> u64 {
        self.positions - 2 * self.wins - self.draws
    }
}

impl Rhombus {
    /// The legal positions that are their own mirror images, with the first player to move.
    fn symmetric_positions(&self) -> Vec<RhombusPosition> {
        let armies = (0..self.armies.slot_count()).filter_map(|slot| self.armies.in_slot(slot));
        let ids: Vec<_> = armies.map(|army| army.id).filter(|id| id.has_image() == 0).collect();
        let against =
            |&waiter| ids.iter().map(move |&mover| RhombusPosition { mover, waiter, ..self.start });
        ids.iter()
            .flat_map(against)
            .filter_map(|position| self.state(self.number_of(&position)))
            .collect()
    }
}
