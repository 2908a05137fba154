use super::Cell;

/// A BFS queue and its visited set, with a branchless push. On a random board, whether a cell is
/// accepted cannot be predicted, so the cell is always written and the length grows by 0 or 1.
pub(super) struct BranchlessQueue {
    /// By cell: whether it may still be pushed.
    is_unvisited: Vec<bool>,
    cells: Vec<Cell>,
    length: usize,
}

impl BranchlessQueue {
    pub(super) fn new(is_unvisited: Vec<bool>) -> Self {
        let capacity = is_unvisited.iter().filter(|&&is_unvisited| is_unvisited).count() + 1;
        Self { is_unvisited, cells: vec![0; capacity], length: 0 }
    }

    /// Pushes `cell` and marks it visited, if `condition` holds and it is unvisited.
    #[inline]
    pub(super) fn push_if(&mut self, cell: Cell, condition: bool) {
        let is_unvisited = &mut self.is_unvisited[cell as usize];
        self.cells[self.length] = cell;
        self.length += usize::from(*is_unvisited & condition);
        *is_unvisited &= !condition;
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells[..self.length]
    }

    pub(super) fn into_cells(mut self) -> Vec<Cell> {
        self.cells.truncate(self.length);
        self.cells
    }

    /// More than it can ever hold.
    pub(super) fn capacity(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Drops the later cells, which stay visited.
    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        self.length = length;
    }
}
