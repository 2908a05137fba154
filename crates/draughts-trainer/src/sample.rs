use draughts_engine::training::Board;

/// The fixed-point scale in which targets are stored.
const TARGET_SCALE: f32 = 32_000.0;

/// A training sample: a quiet position, and the expected result that it is fitted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    target: i32,
}

impl Sample {
    pub(crate) fn new(board: Board, target: f32) -> Self {
        Self { board, target: (target * TARGET_SCALE) as i32 }
    }

    pub(crate) fn target(self) -> f32 {
        self.target as f32 / TARGET_SCALE
    }

    pub(crate) fn write_all(samples: &[Self]) -> Vec<u8> {
        let words =
            |&Self { board, target }: &Self| [board.own, board.other, board.kings, target as u32];
        samples.iter().flat_map(words).flat_map(u32::to_le_bytes).collect()
    }

    pub(crate) fn read_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks().0.as_chunks().0.iter().map(|words: &[[u8; 4]; 4]| {
            let [own, other, kings, target] = words.map(u32::from_le_bytes);
            Self { board: Board { own, other, kings }, target: target as i32 }
        })
    }
}
