use draughts_engine::training::Board;

const OUTLOOK_UNIT: f32 = 32_000.0;

/// A quiet position of a game, and how the game looked to be going from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    outlook: i32,
}

impl Sample {
    pub(crate) fn new(board: Board, outlook: f32) -> Self {
        Self { board, outlook: (outlook * OUTLOOK_UNIT) as i32 }
    }

    pub(crate) fn outlook(self) -> f32 {
        self.outlook as f32 / OUTLOOK_UNIT
    }

    pub(crate) fn write_all(samples: &[Self]) -> Vec<u8> {
        let words =
            |&Self { board, outlook }: &Self| [board.own, board.other, board.kings, outlook as u32];
        samples.iter().flat_map(words).flat_map(u32::to_le_bytes).collect()
    }

    pub(crate) fn read_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks().0.as_chunks().0.iter().map(|words: &[[u8; 4]; 4]| {
            let [own, other, kings, outlook] = words.map(u32::from_le_bytes);
            Self { board: Board { own, other, kings }, outlook: outlook as i32 }
        })
    }
}
