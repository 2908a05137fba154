use crate::board::Board;
use crate::material::{Material, PieceCounts};
use crate::score::Score;
use crate::subsets::ranked;

/// The uncompressed tables that the solver looks moves up in.
pub(crate) struct SolvedTables {
    /// By [`Material::id`].
    tables: Vec<Vec<Score>>,
}

impl SolvedTables {
    pub(crate) fn new() -> Self {
        Self { tables: vec![Vec::new(); Material::IDS] }
    }

    pub(crate) fn table_mut(&mut self, material: Material) -> &mut Vec<Score> {
        &mut self.tables[material.id()]
    }

    /// The block in which the mover has `men` and the other side `other_men`.
    #[inline(always)]
    pub(super) fn block(&self, material: Material, men: u32, other_men: u32) -> &[Score] {
        let block = material.block(ranked(men).rank, ranked(other_men).rank);
        let slots = material.slots_per_block();
        &self.tables[material.id()][block * slots..][..slots]
    }

    /// The scores of `board`, whose mover has no kings, with each set of `kings` added for that
    /// side. They are a column of a block, so this returns a slice and the stride through it.
    #[inline(always)]
    pub(super) fn column(&self, board: Board, kings: usize) -> (&[Score], usize) {
        let (men, other_men) = (ranked(board.mover.men), ranked(board.other.men));
        let other_kings = ranked(board.other.kings);
        let other = PieceCounts { men: other_men.size, kings: other_kings.size };
        let material = Material { mover: PieceCounts { men: men.size, kings }, other };
        let start = material.block(men.rank, other_men.rank) * material.slots_per_block();
        (&self.tables[material.id()][start + other_kings.rank..], other.king_sets())
    }
}
