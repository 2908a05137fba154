use example_games::backgammon::{BAR, Board, OFF};
use game_learning::{FeatureSet, Features};

// Where each kind of a side's features begins. The first two are real-valued.
const BORNE_OFF: usize = 0;
const PIPS: usize = 1;
const STACKS: usize = 2;
const REARMOST: usize = STACKS + 26 * 8;
const PRIME: usize = REARMOST + 26;
const HOME: usize = PRIME + 7;
const PER_SIDE: usize = HOME + 7 * 3;

/// The checkers on each point, and a few things that every player counts.
pub(crate) fn features() -> Features<Board> {
    Features::new(FeatureSet::new("backgammon", 2 * PER_SIDE + 1), |board: &Board, _, active| {
        for (first, own, other) in
            [(0, &board.own, &board.other), (PER_SIDE, &board.other, &board.own)]
        {
            let (mut pips, mut made) = (0, own.made());
            for (point, count) in own.stacks() {
                active.add(first + STACKS + 8 * usize::from(point) + usize::from(count.min(7)));
                pips += u32::from(point) * u32::from(count);
            }
            active.add(first + STACKS + usize::from(own.on(OFF).min(7)));
            active.add_real(first + BORNE_OFF, f32::from(own.on(OFF)) / 8.0);
            active.add_real(first + PIPS, pips as f32 / 50.0 - 2.0);
            active.add(first + REARMOST + usize::from(own.rearmost()));
            let home_points = (made & 0b111_1110).count_ones() as usize;
            active.add(first + HOME + 3 * home_points + usize::from(other.on(BAR).min(2)));
            let mut prime = 0;
            for _ in 0..6 {
                prime += usize::from(made != 0);
                made &= made >> 1;
            }
            active.add(first + PRIME + prime);
        }
        if board.is_race() {
            active.add(2 * PER_SIDE);
        }
    })
}
