//! A pattern database for small armies: the plies that are left if only each army's *profile*
//! mattered, which is its number of men in each row. Every real move is a move between profiles.

use std::collections::VecDeque;

use super::ShortestGame;
use crate::Stop;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::memory::{release, try_enqueue, try_filled};
use crate::puzzles::holes::{IncrementalRank, ProfileIndex, Rows};

const UNVISITED: u8 = u8::MAX;

pub(super) struct ProfileDatabase {
    pub(super) index: ProfileIndex,
    pub(super) rows: Rows,
    /// By the winner's profile, the helper's, and whether it is the winner's turn.
    plies: Vec<u8>,
}

impl ProfileDatabase {
    /// One that has yet to be [filled](Self::fill), or `None` if it would have more than `max_entries`.
    pub(super) fn new(game: &ShortestGame, max_entries: usize) -> Option<Self> {
        let rows = Rows::along_each_axis(&game.board).next()?;
        let max_profiles = (max_entries.min(u32::MAX as usize) / 2).isqrt();
        Some(Self {
            index: ProfileIndex::new(&rows, game.armies[0].len(), max_profiles)?,
            rows,
            plies: Vec::new(),
        })
    }

    pub(super) fn entry_count(&self) -> usize {
        2 * self.index.profile_count().pow(2)
    }

    #[inline(always)]
    fn entry(&self, [winner, helper]: [u32; 2], is_winners_turn: bool) -> usize {
        2 * (winner as usize * self.index.profile_count() + helper as usize)
            + usize::from(is_winners_turn)
    }

    /// A backward BFS from every entry in which the winner has just got the goal's profile.
    pub(super) fn fill(
        &mut self,
        game: &ShortestGame,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (index, rows, profiles) = (&self.index, &self.rows, self.index.profile_count());
        let mut counts = [Vec::new(), vec![0; rows.len()]];
        rows.count(&game.armies[1], &mut counts[0]);
        let goal = index.rank(&counts[0]);
        let mut plies = try_filled(self.entry_count(), UNVISITED)?;
        let mut queue: VecDeque<u32> =
            (0..profiles as u32).map(|helper| self.entry([goal, helper], false) as u32).collect();
        queue.iter().for_each(|&entry| plies[entry as usize] = 0);

        let (mut ranks, mut origins, mut expanded) = (IncrementalRank::default(), Vec::new(), 0);
        while let Some(entry) = queue.pop_front().map(|entry| entry as usize) {
            let armies = [entry / 2 / profiles, entry / 2 % profiles].map(|rank| rank as u32);
            let last_mover = entry % 2;
            (0..2).for_each(|player| index.unrank(armies[player], rows, &mut counts[player]));
            ranks.set_parent(index, &counts[last_mover]);
            for to in (0..rows.len()).filter(|&row| counts[last_mover][row] > 0) {
                let others = |row: usize| counts[0][row] + counts[1][row] - usize::from(row == to);
                rows.destinations(to, others, &mut origins);
                // A man can also move within his row.
                for &from in origins.iter().chain([&to]) {
                    let mut before = armies;
                    before[last_mover] = ranks.after(to, from);
                    let earlier = self.entry(before, last_mover == 0);
                    if plies[earlier] == UNVISITED {
                        plies[earlier] = (plies[entry] + 1).min(UNVISITED - 1);
                        try_enqueue(&mut queue, earlier as u32)?;
                    }
                }
            }
            expanded += 1;
            if expanded % CHECKPOINT_INTERVAL == 0 {
                monitor.checkpoint(
                    CHECKPOINT_INTERVAL,
                    plies.len() + size_of::<u32>() * queue.capacity(),
                )?;
            }
        }
        release(&mut queue.into());
        self.plies = plies;
        Ok(())
    }

    pub(super) fn is_filled(&self) -> bool {
        !self.plies.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.plies.len()
    }

    /// For the ranks of the winner's profile and the helper's.
    #[inline(always)]
    pub(super) fn plies_left(&self, ranks: [u32; 2], is_winners_turn: bool) -> u32 {
        self.plies[self.entry(ranks, is_winners_turn)].into()
    }
}
