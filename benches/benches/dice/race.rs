//! A small relative of backgammon, with its wide choice after each roll: two dice, six men a side on a
//! track of twelve points, and a lone man that is landed on starts again.

use game_search::{Game, Outcome, Side};

const POINTS: usize = 12;
const MEN: u8 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Race;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Track {
    /// By side, and by its own count of the points: 0 is the start, and the last is home.
    men: [[u8; POINTS + 2]; 2],
    mover: Side,
    dice: Option<[u8; 2]>,
}

/// The two dice where chance moves, and else the points that they are played from.
type Pair = [u8; 2];

impl Track {
    pub(crate) const START: Self = {
        let mut men = [0; POINTS + 2];
        men[0] = MEN;
        Self { men: [men; 2], mover: Side::FIRST, dice: None }
    };

    fn advance(&mut self, from: u8, die: u8) {
        let (side, to) = (self.mover.index(), usize::from(from + die).min(POINTS + 1));
        if usize::from(from) <= POINTS {
            self.men[side][usize::from(from)] -= 1;
            self.men[side][to] += 1;
        }
        let other = &mut self.men[1 - side];
        if to <= POINTS && other[POINTS + 1 - to] == 1 {
            (other[POINTS + 1 - to], other[0]) = (0, other[0] + 1);
        }
    }

    /// The points that have the mover's men, or home if all are there.
    fn starts(self) -> impl Iterator<Item = u8> {
        let men = self.men[self.mover.index()];
        (0..=POINTS as u8 + 1).filter(move |&point| match usize::from(point) {
            point if point <= POINTS => men[point] > 0,
            home => men[home] == MEN,
        })
    }
}

impl Game for Race {
    type State = Track;
    type Move = Pair;

    fn legal_moves(&self, track: &Track, moves: &mut Vec<Pair>) {
        for first in track.starts() {
            let mut after = *track;
            after.advance(first, track.dice.map_or(0, |dice| dice[0]));
            moves.extend(after.starts().map(|second| [first, second]));
        }
    }

    fn chance_moves(&self, track: &Track, moves: &mut Vec<(Pair, u32)>) {
        for high in (1..=6).filter(|_| track.dice.is_none()) {
            moves.extend((1..=high).map(|low| ([high, low], if low == high { 1 } else { 2 })));
        }
    }

    fn play(&self, track: &mut Track, &pair: &Pair) {
        let Some(dice) = track.dice.take() else { return track.dice = Some(pair) };
        track.advance(pair[0], dice[0]);
        track.advance(pair[1], dice[1]);
        track.mover = track.mover.opponent();
    }

    fn side_to_move(&self, track: &Track) -> Side {
        track.mover
    }

    fn outcome(&self, track: &Track) -> Option<Outcome> {
        (track.men[track.mover.opponent().index()][POINTS + 1] == MEN)
            .then(|| Outcome::loss(track.mover))
    }

    fn key(&self, track: &Track) -> Option<u64> {
        // Each man is a 1 and each point a 0, which takes 20 bits a side.
        let men = track.men.as_flattened().iter().fold(0, |key, &men| ((key + 1) << men << 1) - 2);
        let [high, low] = track.dice.unwrap_or_default().map(u64::from);
        Some(men << 7 | high << 4 | low << 1 | track.mover.index() as u64)
    }

    fn move_priority(&self, track: &Track, pair: &Pair) -> i32 {
        let mut after = *track;
        self.play(&mut after, pair);
        -evaluate(&after)
    }
}

/// The lead in pips, at 25 each.
pub(crate) fn evaluate(track: &Track) -> i32 {
    let pips = |side: Side| {
        (0..).zip(track.men[side.index()]).map(|(point, men)| point * i32::from(men)).sum::<i32>()
    };
    25 * (pips(track.mover) - pips(track.mover.opponent()) + 4)
}
