//! Capture priority, as a key to sort by.

use crate::rule_book::Priority;

/// Only the captures of the greatest rank are legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CaptureRank(pub(super) u64);

/// What a capture has taken so far.
#[derive(Clone, Copy, Default)]
pub(super) struct CaptureTally {
    pieces: u8,
    kings: u8,
    /// A bit for each victim, set for a king, with the first victim highest.
    order: u16,
}

impl CaptureTally {
    #[inline(always)]
    pub(super) fn with_victim(self, king: bool) -> Self {
        Self {
            pieces: self.pieces + 1,
            kings: self.kings + u8::from(king),
            order: self.order << 1 | u16::from(king),
        }
    }

    #[inline(always)]
    pub(super) fn rank(self, priority: Priority, by_king: bool) -> CaptureRank {
        let (pieces, kings, by_king) = (self.pieces.into(), self.kings.into(), by_king.into());
        // Compared lexicographically, in 16 bits each.
        let key: [u64; 4] = match priority {
            Priority::Any => [0; 4],
            Priority::ByKing => [0, 0, 0, by_king],
            Priority::MostPieces => [0, 0, 0, pieces],
            Priority::MostPiecesThenMostKings => [0, 0, pieces, kings],
            Priority::Italian => [pieces, by_king, kings, self.order.into()],
            // A king counts as two men, and at equal counts more pieces win.
            Priority::Frisian => [0, pieces + kings, pieces, by_king],
        };
        CaptureRank(key[0] << 48 | key[1] << 32 | key[2] << 16 | key[3])
    }
}
