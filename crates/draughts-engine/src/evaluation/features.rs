//! Feature extraction. Weights files depend on every index here, so none may change.

use draughts_rules::board_geometry::{BitSet, Direction, Layout};
use draughts_rules::{Position, Rules, Variant, VariantVisitor};
use game_learning::{Active, FeatureSet, Patterns};

use super::board::{Bits, Board};
use super::{mobility, windows};

// The material that the learned part is added to, in hundredths of a man.
const MAN: i32 = 100;
const SHORT_KING: i32 = 130;
const FLYING_KING: i32 = 250;

// Greater counts are clamped to these.
const MAX_MEN: usize = 30;
const MAX_KINGS: usize = 4;
const MAX_PIECES: usize = 2 * MAX_MEN;
const MAX_LEAD: usize = 6;
const KING_COUNTS: usize = (MAX_KINGS + 1) * (MAX_KINGS + 1);
/// For each side: no king has moved lately, or one has made up to three moves.
const KING_RUNS: usize = 4;

// Where each kind of feature begins.
const MATERIAL: usize = 0;
const LEAD: usize = MATERIAL + (MAX_MEN + 1) * (MAX_MEN + 1) * KING_COUNTS;
const OPPOSITION: usize = LEAD + (2 * MAX_LEAD + 1) * KING_COUNTS;
const MOBILITY: usize = OPPOSITION + 2 * (MAX_PIECES + 1);
const KING_RUN: usize = MOBILITY + mobility::CLASSES;
const KING_PAIRS: usize = KING_RUN + KING_RUNS * KING_RUNS;

const PHASES: usize = 10;
/// By phase, by which sides have a king, and by which has more pieces.
const BUCKETS: usize = PHASES * 4 * 3;

/// The windows of a variant.
#[derive(Clone, Debug)]
pub(super) struct Extractor {
    men: Patterns,
    /// Only where kings are short. A flying king matters little to the squares around it.
    pieces: Option<Patterns>,
}

/// The variant whose weights `variant` uses. Regicide plays no better with weights of its own.
pub(super) const fn family(variant: Variant) -> Variant {
    if matches!(variant, Variant::EnglishRegicide) { Variant::English } else { variant }
}

impl Extractor {
    pub(super) fn new(variant: Variant) -> (Self, FeatureSet) {
        let layout = variant.layout();
        let king_pairs = 2 * 4 * (layout.bit_count() as usize).pow(2);
        let name = format!("draughts-engine {}", family(variant));
        let mut set = FeatureSet::new(name, KING_PAIRS + king_pairs).buckets(BUCKETS);
        let mut add = |windows| set.add_windows(&windows).expect("a test builds every variant's");
        let men = add(windows::of_men(layout));
        let pieces = (!variant.kings_fly()).then(|| add(windows::of_pieces(layout)));
        (Self { men, pieces }, set)
    }

    /// Like `list`, with the code of the position's compile-time variant, which is much faster.
    /// Without the `training` feature it is inline, so that only a program that calls it compiles it.
    #[cfg_attr(not(feature = "training"), inline)]
    pub(super) fn list_any(&self, position: &Position, active: &mut Active<'_>) {
        struct List<'a, 'b>(&'a Extractor, &'a Position, &'a mut Active<'b>);

        impl VariantVisitor for List<'_, '_> {
            type Output = ();

            fn visit<V: Rules>(self, rules: V) {
                self.0.list(
                    &self.1.with_rules(rules).expect("its own variant was dispatched"),
                    self.2,
                );
            }
        }

        position.variant().dispatch(List(self, position, active));
    }

    /// Adds the features of `position`, which is of this extractor's variant.
    #[inline(always)]
    pub(super) fn list<V: Rules>(&self, position: &Position<V>, active: &mut Active<'_>) {
        if position.variant().layout().bit_count() <= u64::BITS {
            self.list_board(position.variant(), Board::<u64>::of(position), active);
        } else {
            self.list_board(position.variant(), Board::<u128>::of(position), active);
        }
        let mover = position.side_to_move();
        let run = |color| {
            position.king_run(color).map_or(0, |(_, moves)| usize::from(moves).min(KING_RUNS - 1))
        };
        if let runs @ 1.. = run(mover) * KING_RUNS + run(mover.opponent()) {
            active.add(KING_RUN + runs);
        }
    }

    #[inline(always)]
    fn list_board<W: Bits>(&self, variant: Variant, board: Board<W>, active: &mut Active<'_>) {
        active.add_sets(&self.men, [board.own.men.word(), board.other.men.word()]);
        let mut counts = [board.own.men.len() as usize, board.other.men.len() as usize, 0, 0];
        if !(board.own.kings | board.other.kings).is_empty() {
            (counts[2], counts[3]) =
                (board.own.kings.len() as usize, board.other.kings.len() as usize);
            if let Some(pieces) = self.pieces.as_ref().filter(|_| !variant.kings_fly()) {
                active.add_sets(pieces, board.kinds().map(BitSet::word));
            }
            king_pairs(variant.layout(), board, active);
        }
        material(variant, counts, active);
        let pieces = counts.iter().sum::<usize>().min(MAX_PIECES);
        active.add(OPPOSITION + 2 * pieces + opposition(variant.layout(), board));
        active.add(MOBILITY + mobility::class(variant, board));
    }
}

/// Adds what follows from the numbers of the four kinds of piece.
#[inline(always)]
fn material(variant: Variant, counts: [usize; 4], active: &mut Active<'_>) {
    let [own_men, other_men, own_kings, other_kings] = counts;
    let [men_lead, king_lead] =
        [own_men as i32 - other_men as i32, own_kings as i32 - other_kings as i32];
    // In antidraughts a piece is neither plainly good nor plainly bad.
    if variant != Variant::Antidraughts {
        active.offset(
            MAN * men_lead + king_lead * if variant.kings_fly() { FLYING_KING } else { SHORT_KING },
        );
    }

    let kings = own_kings.min(MAX_KINGS) * (MAX_KINGS + 1) + other_kings.min(MAX_KINGS);
    let men = own_men.min(MAX_MEN) * (MAX_MEN + 1) + other_men.min(MAX_MEN);
    let lead = (men_lead + MAX_LEAD as i32).clamp(0, 2 * MAX_LEAD as i32) as usize;
    active.add(MATERIAL + men * KING_COUNTS + kings);
    active.add(LEAD + lead * KING_COUNTS + kings);

    // The 8×8 board starts with up to 32 pieces, the 10×10 with 40, and the 12×12 with 60.
    let pieces_per_phase =
        usize::from(variant.layout().size()) - 5 - usize::from(variant.layout().size() > 8);
    let phase = (counts.iter().sum::<usize>() / pieces_per_phase).min(PHASES - 1);
    let who_has_kings = 2 * usize::from(own_kings > 0) + usize::from(other_kings > 0);
    active.bucket((phase * 4 + who_has_kings) * 3 + ((men_lead + king_lead).signum() + 1) as usize);
}

/// King-piece pairs, since a king matters across the whole board. A king is also paired with itself.
#[inline(always)]
fn king_pairs<W: Bits>(layout: &Layout, board: Board<W>, active: &mut Active<'_>) {
    let bits = layout.bit_count() as usize;
    for (owner, kings) in [board.own.kings, board.other.kings].into_iter().enumerate() {
        for king in kings {
            let first = KING_PAIRS + (owner * bits + king as usize) * 4 * bits;
            for (kind, pieces) in board.kinds().into_iter().enumerate() {
                for piece in pieces {
                    active.add(first + kind * bits + piece as usize);
                }
            }
        }
    }
}

/// Who has the opposition: the parity of the pieces on every other rank. A sum of other features cannot
/// express a parity, so it is a feature of its own.
#[inline(always)]
fn opposition<W: Bits>(layout: &Layout, board: Board<W>) -> usize {
    let two_ranks_down = layout.shift(Direction::SouthEast) + layout.shift(Direction::SouthWest);
    let mut ranks = layout.top_row();
    for _ in 1..layout.size() / 2 {
        ranks |= ranks.shifted(two_ranks_down);
    }
    (board.occupied() & ranks).len() as usize % 2
}
