use super::Cell;

/// A list that takes each of some cells once. On a random board, whether it takes one cannot be
/// predicted, so it always writes the cell and only then counts it or not.
pub(super) struct Frontier {
    /// By cell.
    is_wanted: Vec<bool>,
    cells: Vec<Cell>,
    length: usize,
}

impl Frontier {
    pub(super) fn new(is_wanted: Vec<bool>) -> Self {
        let room = is_wanted.iter().filter(|&&is_wanted| is_wanted).count() + 1;
        Self { is_wanted, cells: vec![0; room], length: 0 }
    }

    /// Adds `cell` if it `is_reached` and still wanted.
    #[inline]
    pub(super) fn offer(&mut self, cell: Cell, is_reached: bool) {
        let is_wanted = &mut self.is_wanted[cell as usize];
        self.cells[self.length] = cell;
        self.length += usize::from(*is_wanted & is_reached);
        *is_wanted &= !is_reached;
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
    pub(super) fn room(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Drops the later cells, which stay unwanted.
    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        self.length = length;
    }
}
