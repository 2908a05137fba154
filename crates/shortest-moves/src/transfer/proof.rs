//! Searching every solution up to a length.
//!
//! Such a solution has a *middle*: an army within half that length of either end. If the middle is
//! past the halfway row on average, it is unusually advanced for its distance from the start, and a
//! bound on reaching such an army cuts the search down hard. The few middles that are found then
//! guide a search from the goal. A middle short of halfway is found likewise, the ends swapped.

use super::Transfer;
use super::army::{Armies, Marshal};
use super::bound::{Bound, Waypoint};
use super::census::Census;
use super::meeting::{Meeting, Solution};
use super::row_table::RowTable;
use crate::Stop;
use crate::budget::Meter;
use crate::holes::Rows;
use crate::layers::{Layers, Packed};

/// Arrays of two are by end: the start and then the goal.
pub(super) struct Prover<'a, const W: usize> {
    armies: &'a Armies<'a, W>,
    roots: [Packed<W>; 2],
    /// To the other end.
    bounds: [Bound; 2],
    /// The distances of profiles from each end, if there are few enough profiles.
    tables: Option<(Census, [RowTable; 2])>,
}

/// The bound at the start along the axis where it is best, and that view of the board.
pub(super) fn best_axis(problem: &Transfer) -> (usize, Rows) {
    let bounds = Rows::along_each_axis(&problem.board)
        .map(|rows| Bound::new(&problem.board, rows, &problem.goal));
    let rated = bounds.map(|bound| (bound.of(&problem.start), bound.rows));
    rated.min_by_key(|&(moves, _)| std::cmp::Reverse(moves)).expect("there are four axes")
}

impl<'a, const W: usize> Prover<'a, W> {
    pub(super) fn new(
        problem: &Transfer,
        armies: &'a Armies<'a, W>,
        rows: &Rows,
        memory: usize,
    ) -> Self {
        let bounds =
            [&problem.goal, &problem.start].map(|to| Bound::new(&problem.board, rows.clone(), to));
        let tables = Census::new(rows, problem.start.len(), memory / 12).map(|census| {
            let ends = [1, 0].map(|other| census.number(&bounds[other].goal_counts));
            let tables = ends.map(|end| RowTable::new(&census, [end].into_iter()));
            (census, tables)
        });
        Self {
            armies,
            roots: [&problem.start, &problem.goal].map(|men| armies.pack(men)),
            bounds,
            tables,
        }
    }

    /// The bytes that are kept from one search to the next.
    pub(super) fn bytes(&self) -> usize {
        self.tables.iter().flat_map(|(_, tables)| tables).map(RowTable::bytes).sum()
    }

    /// The shortest solution, if it has at most `limit` moves. Otherwise perhaps a longer one.
    pub(super) fn search(
        &mut self,
        limit: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Solution>, Stop> {
        let depths = [limit.div_ceil(2), limit / 2];
        if depths[0] > RowTable::MAX_DEPTH {
            self.tables = None;
        }
        if let Some((census, tables)) = &mut self.tables {
            for end in [0, 1] {
                meter.held = tables[1 - end].bytes();
                tables[end].spread(
                    (census, &self.bounds[0].rows),
                    depths[end],
                    |_, _| true,
                    meter,
                )?;
            }
        }
        let Some((census, tables)) = &self.tables else {
            return self.search_plainly(depths, meter);
        };
        let is_symmetric = self.armies.is_reversible() && depths[0] == depths[1];
        let mut solutions = Vec::new();
        for end in 0..if is_symmetric { 1 } else { 2 } {
            solutions.extend(self.search_middles_far_from(end, (census, tables), depths, meter)?);
        }
        Ok(solutions.into_iter().min_by_key(Vec::len))
    }

    fn search_plainly(
        &self,
        depths: [usize; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Solution>, Stop> {
        meter.held = 0;
        let from_start = &self.layers(0, depths, None, meter)?;
        meter.held = from_start.bytes();
        let from_goal = (!self.armies.is_reversible())
            .then(|| self.layers(1, depths, None, meter))
            .transpose()?;
        let meeting = Meeting { armies: self.armies, from_start, from_goal: from_goal.as_ref() };
        Ok(meeting.solution(from_start.states()))
    }

    fn search_middles_far_from(
        &self,
        end: usize,
        (census, tables): (&Census, &[RowTable; 2]),
        depths: [usize; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Solution>, Stop> {
        let (rows, other) = (&self.bounds[0].rows, 1 - end);
        let (mut men, mut counts) = (Vec::new(), vec![0; rows.len()]);

        let is_far = self.far_side(end, depths);
        let is_middle =
            |profile: u32| (0..2).all(|end| tables[end].distance(profile) <= depths[end]);
        let far_profiles = tables[end].reached.iter().copied().filter(|&profile| {
            is_middle(profile) && {
                census.unnumber(profile, rows, &mut counts);
                is_far(&counts)
            }
        });

        // The armies from an end that might still have one of a table's profiles in time.
        let layers_towards =
            |mut table: RowTable, end: usize, held: usize, meter: &mut Meter<'_>| {
                let is_in_time =
                    |profile, distance| tables[end].distance(profile) + distance <= depths[end];
                meter.held = self.bytes() + held;
                table.spread((census, rows), depths[end], is_in_time, meter)?;
                meter.held += table.bytes();
                self.layers(
                    end,
                    depths,
                    Some(Waypoint { census, table: &table, beyond: depths[1 - end] }),
                    meter,
                )
            };
        let first = layers_towards(RowTable::new(census, far_profiles), end, 0, meter)?;

        let mut profile_of = |army: &Packed<W>| {
            self.armies.unpack(army, &mut men);
            rows.count(&men, &mut counts);
            is_far(&counts).then(|| census.number(&counts))
        };
        let middles: Vec<&Packed<W>> =
            first.states().filter(|army| profile_of(army).is_some_and(is_middle)).collect();
        let to_middles = RowTable::new(census, middles.iter().copied().filter_map(profile_of));
        let second =
            layers_towards(to_middles, other, first.bytes() + size_of_val(&middles[..]), meter)?;

        let (from_start, from_goal) = if end == 0 { (&first, &second) } else { (&second, &first) };
        Ok(Meeting { armies: self.armies, from_start, from_goal: Some(from_goal) }
            .solution(middles.into_iter()))
    }

    /// Whether a profile has come at least its share of the way from `end`, by the sum of its rows.
    fn far_side(&self, end: usize, depths: [usize; 2]) -> impl Fn(&[usize]) -> bool {
        let sum =
            |counts: &[usize]| (0..).zip(counts).map(|(row, &men)| row * men as i64).sum::<i64>();
        let [here, there] = [1 - end, end].map(|other| sum(&self.bounds[other].goal_counts));
        let (share, whole) = (depths[end] as i64, (depths[0] + depths[1]) as i64);
        move |counts| {
            (there - here).signum() * (whole * (sum(counts) - here) - share * (there - here)) >= 0
        }
    }

    fn layers(
        &self,
        end: usize,
        depths: [usize; 2],
        waypoint: Option<Waypoint<'_>>,
        meter: &mut Meter<'_>,
    ) -> Result<Layers<W>, Stop> {
        let mut layers = Layers::new(self.roots[end])?;
        let marshal = || Marshal::new(self.armies, self.bounds[end].guide(waypoint));
        for depth in 1..=depths[end] {
            layers.grow(marshal, (depths[0] + depths[1] - depth) as u32, meter)?;
        }
        Ok(layers)
    }
}
