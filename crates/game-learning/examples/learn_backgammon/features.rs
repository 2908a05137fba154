use example_games::backgammon::{BAR, Board, OFF};
use game_learning::{FeatureSet, Features};

// Where each kind of a side's features begins, after its five real-valued ones.
const STACKS: usize = 5;
const REARMOST: usize = STACKS + 26 * 8;
const PRIME: usize = REARMOST + 26;
const HOME: usize = PRIME + 7;
const PER_SIDE: usize = HOME + 7 * 3;

/// For each set of distances up to 12: how many rolls it is that `counts`, given the set's test and the dice.
fn rolls(counts: fn(&dyn Fn(u32) -> bool, u32, u32) -> bool) -> Vec<f32> {
    let count = |set: u32| {
        (0..36).filter(move |roll| counts(&|at| set >> at & 1 == 1, 1 + roll / 6, 1 + roll % 6))
    };
    (0..1 << 13).map(|set| count(set).count() as f32 / 18.0).collect()
}

/// The checkers on each point, and the things that every player counts.
pub(crate) fn features() -> Features<Board> {
    let hitting =
        rolls(|at, a, b| at(a) || at(b) || at(a + b) || a == b && (at(3 * a) || at(4 * a)));
    let blocked = rolls(|at, a, b| at(a + b) || at(a) && at(b));
    Features::new(
        FeatureSet::new("backgammon", 2 * PER_SIDE + 1),
        move |board: &Board, _, active| {
            let (mine, theirs) = (&board.own, &board.other);
            for (first, own, other) in [(0, mine, theirs), (PER_SIDE, theirs, mine)] {
                let ahead = |points: u32, from: u8| (points >> (BAR - from)) as usize & 0x1ffe;
                let (mut pips, mut shooters, mut pips_at_risk) = (0, 0, 0.0);
                for (point, count) in own.stacks() {
                    active.add(first + STACKS + 8 * usize::from(point) + usize::from(count.min(7)));
                    pips += u32::from(point) * u32::from(count);
                }
                for blot in own.blots() {
                    let before = hitting[shooters];
                    shooters |= ahead(other.held(), blot);
                    pips_at_risk += (hitting[shooters] - before) * f32::from(BAR - blot);
                }
                active.add_real(first, f32::from(own.on(OFF)) / 8.0);
                active.add_real(first + 1, pips as f32 / 50.0 - 2.0);
                active.add_real(first + 2, hitting[shooters]);
                active.add_real(first + 3, pips_at_risk / 12.0);
                active.add_real(first + 4, blocked[ahead(other.made(), own.rearmost())]);
                active.add(first + STACKS + usize::from(own.on(OFF).min(7)));
                active.add(first + REARMOST + usize::from(own.rearmost()));
                let home_points = (own.made() & 0b111_1110).count_ones() as usize;
                active.add(first + HOME + 3 * home_points + usize::from(other.on(BAR).min(2)));
                let primes = (0..6)
                    .scan(own.made(), |made, _| Some(std::mem::replace(made, *made & *made >> 1)));
                active.add(first + PRIME + primes.filter(|&starts| starts != 0).count());
            }
            if board.is_race() {
                active.add(2 * PER_SIDE);
            }
        },
    )
}
