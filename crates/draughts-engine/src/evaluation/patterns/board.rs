use draughts_rules::{Color, Position, Rules};

const MAN: i32 = 100;
const KING: i32 = 130;

/// An English board relative to the side to move, so that both colours share their weights.
///
/// Each set has a bit for each square, and the mover's men start on the lowest twelve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The mover's pieces.
    pub own: u32,
    /// The opponent's pieces.
    pub other: u32,
    /// The kings of both sides.
    pub kings: u32,
}

impl Board {
    /// `position` must be on the English board.
    #[inline(always)]
    pub fn of<V: Rules>(position: &Position<V>) -> Self {
        let mover = position.side_to_move();
        let kings = position.kings(mover) | position.kings(mover.opponent());
        let sets = [position.pieces(mover), position.pieces(mover.opponent()), kings];
        let sets = sets.map(|set| without_ghosts(set.to_bits() as u64));
        let [own, other, kings] =
            if mover == Color::Black { sets } else { sets.map(u32::reverse_bits) };
        Self { own, other, kings }
    }

    /// The mover's men, the opponent's men, the mover's kings and the opponent's kings.
    #[inline(always)]
    pub(super) fn kinds(self) -> [u32; 4] {
        let Self { own, other, kings } = self;
        [own & !kings, other & !kings, own & kings, other & kings]
    }

    /// How many pieces there are of each of the four kinds.
    #[inline(always)]
    pub(super) fn counts(self) -> [usize; 4] {
        self.kinds().map(|set| set.count_ones() as usize)
    }

    /// The mover's lead in material, to which the learned terms are added.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        let [own_men, other_men, own_kings, other_kings] = self.counts().map(|count| count as i32);
        MAN * (own_men - other_men) + KING * (own_kings - other_kings)
    }
}

/// Two rows are a byte, and `draughts-rules` keeps a ghost bit after each.
#[inline(always)]
fn without_ghosts(bits: u64) -> u32 {
    u32::from_le_bytes([0, 9, 18, 27].map(|shift| (bits >> shift) as u8))
}

#[inline(always)]
pub(super) fn with_ghosts(set: u32) -> u64 {
    let [a, b, c, d] = set.to_le_bytes().map(u64::from);
    a | b << 9 | c << 18 | d << 27
}
