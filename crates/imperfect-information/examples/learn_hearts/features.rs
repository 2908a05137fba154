use example_games::hearts::{HEARTS, Hearts, POINT, QUEEN, Table, suit_of};
use game_learning::{FeatureSet, Features};
use game_search::{Game, Side};

/// Each kind of feature has a block of this many numbers, in which its parts are digits.
const BLOCK: usize = 2_048;
const QUEEN_CARD: u8 = 36;

fn count(cards: u64, most: usize) -> usize {
    (cards.count_ones() as usize).min(most)
}

/// Only what `side` can see. A card is known by how many of the others' cards are below and above it.
pub(crate) fn features() -> Features<Table> {
    let set = FeatureSet::new("hearts", 7 * BLOCK).buckets(14);
    Features::new(set, |table: &Table, side, active| {
        let (hand, played, trick) = (table.hand(side), table.played(), table.trick());
        let (others, seat) = (!(hand | played), |step| Side::new((side.index() + step) % 4));
        let lacks = |step: usize, card: u8| table.voids(seat(step)) >> (card / 13) & 1 == 1;
        let above = |card: u8| count(others & suit_of(card) & u64::MAX << card, 7);
        let below = |card: u8| count(others & suit_of(card) & !(u64::MAX << card), 7);
        // Suits differ only by their points: 1 has the queen in this hand, 2 has it in another, and 3 is hearts.
        let queen = count(hand & QUEEN, 1) + 2 * count(others & QUEEN, 1);
        let kind = |card: u8| [0, 0, queen, 3][usize::from(card / 13)];
        let mut add = |block: usize, index: usize| active.add(block * BLOCK + index);

        for two in [0, 13, 26, 39] {
            let (own, out) = (hand & suit_of(two), count(others & suit_of(two), 13));
            let voids = (1..4).filter(|&step| lacks(step, two)).count();
            add(0, ((kind(two) * 4 + voids) * 8 + count(own, 7)) * 14 + out);
            for (guards, card) in (two..two + 13).filter(|card| own >> card & 1 == 1).enumerate() {
                let is_at_risk = kind(card) % 3 != 0 && card >= QUEEN_CARD;
                let risk = if is_at_risk { 3 + usize::from(card > QUEEN_CARD) * 2 } else { 0 };
                add(
                    1,
                    (((kind(card) + risk) * 4 + guards.min(3)) * 8 + below(card)) * 8 + above(card),
                );
            }
        }

        let (size, mover) = (count(trick, 3), Hearts.side_to_move(table).index());
        let mut waiting = (mover..mover + 4 - size).map(|next| (4 + next - side.index()) % 4);
        let turn = 4 * size + (4 + side.index() - mover) % 4;
        add(2, (turn * 3 + queen) * 2 + count(played & HEARTS, 1));
        if let Some((best, taker)) = table.best() {
            let voids = waiting.clone().filter(|&step| step > 0 && lacks(step, best)).count();
            let own = hand & suit_of(best);
            let role = match waiting.any(|step| step == 0) {
                true => 2 + count(own, 1) + count(own & !(u64::MAX << best), 1),
                false => usize::from(taker != side),
            };
            let (role, stake) =
                (3 * role + size - 1, count(trick & HEARTS, 3) + 4 * count(trick & QUEEN, 1));
            add(3, (role * 8 + stake) * 8 + above(best));
            add(4, ((role * 4 + kind(best)) * 3 + queen) * 11 + count(others & suit_of(best), 10));
            add(5, ((role * 4 + voids) * 3 + queen) * 8 + below(best));
        }

        // A side can shoot the moon only while it has all the points.
        let points = [0, 1, 2, 3].map(|step| usize::from(table.points(seat(step))));
        let total: usize = points.iter().sum();
        add(6, if points.contains(&total) { total + 32 * points[0].min(1) } else { 64 });
        active.bucket(played.count_ones() as usize / 4);
        active.offset(-POINT * points[0] as i32);
    })
}
