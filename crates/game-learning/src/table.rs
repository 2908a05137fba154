//! The features of one window and its images, and the parameters that each is the sum of.
//!
//! Feature factorisation: a pattern's weights are its own plus those of its single cells. What a
//! cell is worth is then learned from every pattern that has it, and a pattern that training
//! never met still has a fair value.

use std::collections::BTreeSet;

use crate::Windows;

/// Bounds the work of listing a window's images. One that slides may have eight on every cell.
pub(crate) fn max_images(windows: &Windows) -> usize {
    if windows.grid.is_some() { 8 * Windows::MAX_CELLS } else { 1 << 10 }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    states: usize,
    /// The cells of each image of the window, the least significant digit first.
    pub(crate) images: Vec<Vec<usize>>,
    /// The first image on each set of cells.
    pub(crate) windows: Vec<Vec<usize>>,
    pub(crate) slides: bool,
    /// For each symmetry that maps the window onto itself: the place value of each digit's image.
    self_images: Vec<Vec<usize>>,
    /// For each digit whose cell has weights of its own here: which of the table's cells that is.
    /// Symmetric cells are one.
    cells: Vec<Option<usize>>,
}

impl Table {
    /// `covered` holds the cells that have weights already, and gains this table's. `None` if there
    /// are more than [`max_images`] images.
    pub(crate) fn new(
        window: &[usize],
        among: &Windows,
        covered: &mut BTreeSet<usize>,
    ) -> Option<Self> {
        let sorted = |cells: &[usize]| cells.iter().copied().collect::<BTreeSet<_>>();
        let (states, images) = (among.states, images(window, among)?);
        let mut distinct = BTreeSet::new();
        let windows: Vec<_> =
            images.iter().filter(|image| distinct.insert(sorted(image))).cloned().collect();
        let digit_of = |cell: &usize| window.iter().position(|other| other == cell);
        let permutations: Vec<Vec<usize>> =
            images.iter().filter_map(|image| image.iter().map(digit_of).collect()).collect();
        let first_equal = |digit: usize| permutations.iter().map(|images| images[digit]).min();
        // Wherever a sliding window goes, its cells would only count the pieces.
        let slides = among.grid.is_some();
        let cells = (0..window.len())
            .map(|digit| {
                first_equal(digit).filter(|_| !slides && !covered.contains(&window[digit]))
            })
            .collect();
        covered.extend(windows.iter().flatten());
        let place_values =
            |digits: &Vec<usize>| digits.iter().map(|&digit| states.pow(digit as u32)).collect();
        let self_images = permutations[1..].iter().map(place_values).collect();
        Some(Self { states, images, windows, slides, self_images, cells })
    }

    pub(crate) fn pattern_count(&self) -> usize {
        self.states.pow(self.cells.len() as u32)
    }

    /// How many parameters its single cells take: one for each state but 0.
    pub(crate) fn cell_parameter_count(&self) -> usize {
        self.cells.len() * (self.states - 1)
    }

    /// Gives `add` numbers that tell this table from any other.
    pub(crate) fn describe(&self, add: &mut dyn FnMut(usize)) {
        let sizes = [self.states, self.cells.len(), self.windows.len(), self.self_images.len()];
        let cells = self.cells.iter().map(|cell| cell.map_or(0, |cell| cell + 1));
        let lists = self.windows.iter().chain(&self.self_images).flatten().copied();
        sizes.into_iter().chain(cells).chain(lists).chain(self.slides.then_some(1)).for_each(add);
    }

    /// Calls `visit` for each pattern in order, with its parameters. Those of the patterns are
    /// numbered from `first_pattern`, and those of the cells from `first_cell`.
    pub(crate) fn for_each_pattern(
        &self,
        first_pattern: usize,
        first_cell: usize,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        let (mut digits, mut parameters) = (vec![0; self.cells.len()], Vec::new());
        for pattern in 0..self.pattern_count() {
            let image = |places: &Vec<usize>| -> usize {
                places.iter().zip(&digits).map(|(place, digit)| place * digit).sum()
            };
            let canonical = self.self_images.iter().map(image).fold(pattern, usize::min);
            parameters.clear();
            parameters.push((first_pattern + canonical) as u32);
            for (cell, &digit) in self.cells.iter().zip(&digits) {
                if let (Some(cell), 1..) = (cell, digit) {
                    parameters.push((first_cell + cell * (self.states - 1) + digit - 1) as u32);
                }
            }
            visit(&parameters);
            for digit in &mut digits {
                *digit += 1;
                if *digit < self.states {
                    break;
                }
                *digit = 0;
            }
        }
    }
}

/// The orbit of `window`, which comes first.
fn images(window: &[usize], among: &Windows) -> Option<Vec<Vec<usize>>> {
    let (mut images, mut next) = (vec![window.to_vec()], 0);
    let mut seen = BTreeSet::from([window.to_vec()]);
    while let Some(cells) = images.get(next).cloned() {
        let image = |symmetry: &Vec<usize>| cells.iter().map(|&cell| symmetry[cell]).collect();
        let shifted = among.grid.into_iter().flat_map(|grid| shifts(&cells, grid));
        let found = among.symmetries.iter().map(image).chain(shifted);
        images.extend(found.filter(|image| seen.insert(image.clone())));
        if images.len() > max_images(among) {
            return None;
        }
        next += 1;
    }
    Some(images)
}

/// `cells` a step to each side, up and down, where all of them stay on the grid.
fn shifts(cells: &[usize], [columns, rows]: [usize; 2]) -> impl Iterator<Item = Vec<usize>> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(move |(right, down)| {
        let shifted = |cell: &usize| {
            let column = (cell % columns).checked_add_signed(right).filter(|&to| to < columns)?;
            let row = (cell / columns).checked_add_signed(down).filter(|&to| to < rows)?;
            Some(row * columns + column)
        };
        cells.iter().map(shifted).collect()
    })
}
