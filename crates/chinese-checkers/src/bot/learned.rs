//! The evaluation of a game for two, learned by self-play: the handcrafted lead, corrected by the
//! patterns of pieces on the way between the camps. `examples/train_bot.rs` makes its weights.

use std::sync::LazyLock;

use game_learning::{Active, FeatureSet, Features, Network, Patterns, Weights, Windows};

use crate::cost::{Costs, TIP_TO_TIP_ROWS};
use crate::{Hole, Player, Position, Rules};

/// Holes along a side of the rhombus between the two tips.
const SIDE: i32 = 9;
const WINDOW_SIDE: i32 = 3;
/// The rows to go are capped at this. Ten pieces start with 120.
const MAX_ROWS: usize = 127;
const PHASES: usize = 16;

// Where each kind of feature begins. The mover's come before the opponent's.
const ROWS_TO_GO: usize = 0;
const REARMOST: usize = ROWS_TO_GO + 2 * (MAX_ROWS + 1);
const COUNT: usize = REARMOST + 2 * (TIP_TO_TIP_ROWS + 1);

struct Extractor {
    set: FeatureSet,
    pieces: Patterns,
    /// By player.
    costs: [&'static Costs; 2],
}

static EXTRACTOR: LazyLock<Extractor> = LazyLock::new(|| {
    let costs = [0, 1].map(|player| Costs::of(Rules::default(), Player(player)));
    let mut set = FeatureSet::new("chinese-checkers for two", COUNT).buckets(PHASES);
    let pieces = set.add_windows(&windows(costs[0])).expect("a test builds them");
    Extractor { set, pieces, costs }
});

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let weights = Weights::from_bytes(include_bytes!("two_players.weights"));
    weights.and_then(|weights| Network::new(&EXTRACTOR.set, &weights)).expect("a test loads them")
});

/// Small rhombuses that overlap and cover the large one, as the first player sees the board.
fn windows(costs: &Costs) -> Windows {
    let hole_at = |place| costs.places.iter().position(|&other| other == place);
    let mirrored = |hole: usize| {
        let (rows, aside) = costs.places[hole];
        hole_at((rows, -aside)).unwrap_or(hole)
    };
    let mut windows = Windows::new(3).symmetry((0..Hole::COUNT).map(mirrored));
    // The mirror gives the windows on the other side of the centre line.
    for left in 0..=SIDE - WINDOW_SIDE {
        for right in (left..=SIDE - WINDOW_SIDE).step_by(2) {
            let cells = (0..WINDOW_SIDE * WINDOW_SIDE).filter_map(|cell| {
                let (left, right) = (left + cell / WINDOW_SIDE, right + cell % WINDOW_SIDE);
                hole_at((left + right, right - left))
            });
            windows = windows.window(cells);
        }
    }
    windows
}

impl Extractor {
    #[inline]
    fn list(&self, position: &Position, active: &mut Active<'_>) {
        let mover = position.side_to_move().index() % 2;
        let both = [self.costs[mover], self.costs[1 - mover]];
        // Holes are numbered in reading order, so a half turn reverses them.
        let turned = |bits: u128| bits.reverse_bits() >> (u128::BITS as usize - Hole::COUNT);
        let armies = both.map(|costs| position.pieces(costs.player).to_bits());
        active.add_sets(&self.pieces, if mover == 0 { armies } else { armies.map(turned) });
        let rows = both.map(|costs| (costs.rows_to_go(position).max(0) as usize).min(MAX_ROWS));
        for (index, costs) in both.into_iter().enumerate() {
            active.add(ROWS_TO_GO + index * (MAX_ROWS + 1) + rows[index]);
            active
                .add(REARMOST + index * (TIP_TO_TIP_ROWS + 1) + costs.rearmost(position) as usize);
        }
        active.bucket((rows[0] + rows[1]) * PHASES / (2 * MAX_ROWS + 1));
        active.offset(both[1].total(position) - both[0].total(position));
    }
}

pub(super) fn features() -> Features<Position> {
    Features::new(EXTRACTOR.set.clone(), |position, _, active| EXTRACTOR.list(position, active))
}

/// The mover's lead, in the unit of the handcrafted costs, or `None` if the weights were not learned
/// for such a game. The rules on camps and blocking matter too rarely to count.
pub(super) fn evaluator(rules: Rules) -> Option<impl Fn(&Position) -> i32> {
    let standard = Rules::default().blocking(rules.blocking).foreign_camps(rules.foreign_camps);
    (rules == standard).then(|| {
        let (extractor, network) = (&*EXTRACTOR, &*NETWORK);
        move |position: &Position| network.evaluate(|active| extractor.list(position, active))
    })
}
