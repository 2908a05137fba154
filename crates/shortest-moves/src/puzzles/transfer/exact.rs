//! The exact search: a bidirectional BFS for any solution within a depth limit, which prunes each
//! army whose depth plus lower bound exceeds the limit (breadth-first heuristic search).
//!
//! Such a solution has a *midpoint*: an army within half the limit of either end. If the midpoint's
//! mean row is past halfway, it is unusually advanced for its distance from the start, so a pattern
//! database of distances to such armies prunes the search hard. The few midpoints that are found
//! then become the targets of a search from the goal. A midpoint short of halfway is found in the
//! same way, with the ends swapped.
//!
//! An `end` is 0 for the start and 1 for the goal, and indexes every array of two.

use std::collections::BTreeSet;

use super::Transfer;
use super::army::ArmyEncoding;
use super::expander::ArmyExpander;
use super::lower_bound::{LowerBound, MidpointBound};
use super::meet_in_the_middle::{MeetInTheMiddle, Solution};
use super::pattern_database::PatternDatabase;
use crate::Stop;
use crate::budget::Monitor;
use crate::puzzles::holes::{Cell, ProfileIndex, Rows};
use crate::puzzles::layers::Layers;

/// The pattern databases are used only if the memory budget has this many bytes for each profile.
/// Up to three exist at once, with a byte for each profile, so they take a quarter of the budget.
const BUDGET_BYTES_PER_PROFILE: usize = 12;

/// What the exact search keeps from one depth limit to the next.
pub(super) struct ExactSearch<'a> {
    encoding: &'a ArmyEncoding<'a>,
    roots: [Vec<u64>; 2],
    /// For the search from each end: the lower bound on the moves to the other.
    bounds: [LowerBound; 2],
    /// The distances of profiles from each end, if there are few enough profiles.
    databases: Option<(ProfileIndex, [PatternDatabase; 2])>,
}

impl<'a> ExactSearch<'a> {
    pub(super) fn new(
        problem: &Transfer,
        encoding: &'a ArmyEncoding<'a>,
        rows: &Rows,
        memory: usize,
    ) -> Result<Self, Stop> {
        let bounds = [&problem.goal, &problem.start]
            .map(|to| LowerBound::new(&problem.board, rows.clone(), to));
        let max_profiles = memory / BUDGET_BYTES_PER_PROFILE;
        let mut databases = None;
        if let Some(index) = ProfileIndex::new(rows, problem.start.len(), max_profiles) {
            let [from_start, from_goal] = [&bounds[1], &bounds[0]]
                .map(|bound| PatternDatabase::new(&index, [index.rank(&bound.goal_counts)]));
            databases = Some((index, [from_start?, from_goal?]));
        }
        let roots = [&problem.start, &problem.goal].map(|men| encoding.pack(men));
        Ok(Self { encoding, roots, bounds, databases })
    }

    /// The bytes that are kept from one search to the next.
    pub(super) fn bytes(&self) -> usize {
        self.databases.iter().flat_map(|(_, databases)| databases).map(PatternDatabase::bytes).sum()
    }

    /// The shortest solution, if it has at most `limit` moves. Otherwise `None` or a longer one.
    pub(super) fn search(
        &mut self,
        limit: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Solution>, Stop> {
        let depths = [limit.div_ceil(2), limit / 2];
        if depths[0] > PatternDatabase::MAX_DEPTH {
            self.databases = None;
        }
        if let Some((index, databases)) = &mut self.databases {
            for end in [0, 1] {
                monitor.reserved_bytes = databases[1 - end].bytes();
                databases[end].extend_to(
                    (index, &self.bounds[0].rows),
                    depths[end],
                    |_, _| true,
                    monitor,
                )?;
            }
        }
        let Some((index, databases)) = &self.databases else {
            return self.search_without_databases(depths, monitor);
        };
        // In a symmetric problem, the search from the goal would mirror the one from the start.
        let is_symmetric = self.encoding.is_reversible() && depths[0] == depths[1];
        let mut solutions = Vec::new();
        let end_count = if is_symmetric { 1 } else { 2 };
        for end in 0..end_count {
            solutions.extend(self.search_via_midpoints(
                end,
                (index, databases),
                depths,
                monitor,
            )?);
        }
        Ok(solutions.into_iter().min_by_key(Vec::len))
    }

    /// Bidirectional search pruned by the leapfrog and misplaced-men bounds alone.
    fn search_without_databases(
        &self,
        depths: [usize; 2],
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Solution>, Stop> {
        monitor.reserved_bytes = 0;
        let from_start = &self.layers(0, depths, None, monitor)?;
        monitor.reserved_bytes = from_start.bytes();
        let from_goal = if self.encoding.is_reversible() {
            None
        } else {
            Some(self.layers(1, depths, None, monitor)?)
        };
        let join =
            MeetInTheMiddle { encoding: self.encoding, from_start, from_goal: from_goal.as_ref() };
        Ok(join.shortest_through((from_start, 0), &monitor.pool))
    }

    /// The shortest solution whose midpoint is past halfway as seen from `end`.
    fn search_via_midpoints(
        &self,
        end: usize,
        (index, databases): (&ProfileIndex, &[PatternDatabase; 2]),
        depths: [usize; 2],
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Solution>, Stop> {
        let (rows, other) = (&self.bounds[0].rows, 1 - end);
        let mut counts = vec![0; rows.len()];

        let is_past_halfway = self.past_halfway_test(end, depths);
        let is_midpoint =
            |profile: u32| (0..2).all(|end| databases[end].distance(profile) <= depths[end]);
        let midpoint_profiles = databases[end].reached.iter().copied().filter(|&profile| {
            is_midpoint(profile) && {
                index.unrank(profile, rows, &mut counts);
                is_past_halfway(&counts)
            }
        });

        // Searches from an end, keeping the armies that can reach one of the database's source
        // profiles within that end's depth.
        let layers_towards = |mut database: PatternDatabase,
                              end: usize,
                              reserved_bytes: usize,
                              monitor: &mut Monitor<'_>| {
            let is_in_time =
                |profile, distance| databases[end].distance(profile) + distance <= depths[end];
            monitor.reserved_bytes = self.bytes() + reserved_bytes;
            database.extend_to((index, rows), depths[end], is_in_time, monitor)?;
            monitor.reserved_bytes += database.bytes();
            self.layers(
                end,
                depths,
                Some(MidpointBound { index, database: &database, moves_after: depths[1 - end] }),
                monitor,
            )
        };
        let first =
            layers_towards(PatternDatabase::new(index, midpoint_profiles)?, end, 0, monitor)?;

        type Part = (BTreeSet<u32>, Vec<Cell>, Vec<usize>);
        let parts =
            first.fold_parts(0, &monitor.pool, |(profiles, men, counts): &mut Part, army| {
                self.encoding.unpack(army, men);
                rows.count(men, counts);
                let profile = is_past_halfway(counts).then(|| index.rank(counts));
                profiles.extend(profile.filter(|&profile| is_midpoint(profile)));
            });
        let to_midpoints = PatternDatabase::new(index, parts.into_iter().flat_map(|part| part.0))?;
        let second = layers_towards(to_midpoints, other, first.bytes(), monitor)?;

        let (from_start, from_goal) = if end == 0 { (&first, &second) } else { (&second, &first) };
        Ok(MeetInTheMiddle { encoding: self.encoding, from_start, from_goal: Some(from_goal) }
            .shortest_through((&second, 0), &monitor.pool))
    }

    /// A test of whether a profile has come at least `end`'s share of the way, measured by the sum
    /// of its men's rows. The share is a half, or nearly so if the limit is odd.
    fn past_halfway_test(
        &self,
        end: usize,
        depths: [usize; 2],
    ) -> impl Fn(&[usize]) -> bool + Sync {
        let sum =
            |counts: &[usize]| (0..).zip(counts).map(|(row, &men)| row * men as i64).sum::<i64>();
        // The bound of each end has the profile of the other as its goal.
        let origin = sum(&self.bounds[1 - end].goal_counts);
        let span = sum(&self.bounds[end].goal_counts) - origin;
        let (share, whole) = (depths[end] as i64, (depths[0] + depths[1]) as i64);
        move |counts| {
            // `advance / span >= share / whole`, without division.
            let advance = sum(counts) - origin;
            span.signum() * (whole * advance - share * span) >= 0
        }
    }

    /// The BFS layers from `end` to its depth, without the armies that cannot finish within the
    /// limit.
    fn layers(
        &self,
        end: usize,
        depths: [usize; 2],
        midpoint: Option<MidpointBound<'_>>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Layers, Stop> {
        let mut layers = Layers::new(&self.roots[end])?;
        let new_expander =
            || ArmyExpander::boxed(self.encoding, self.bounds[end].heuristic(midpoint));
        for depth in 1..=depths[end] {
            let moves_left = depths[0] + depths[1] - depth;
            layers.expand_layer(&new_expander, moves_left as u32, monitor)?;
        }
        Ok(layers)
    }
}
