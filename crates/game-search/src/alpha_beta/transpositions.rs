//! What the search stores in the transposition table, and when it may rely on an entry.

use super::TableHits;
use super::finding::Finding;
use super::node::Node;
use super::table::{Bound, Entry, Trust};
use super::worker::{Mode, Worker};
use crate::shared::{Basis, Window, combine, mix};
use crate::{Evaluator, Game, Limits};

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(super) fn table_key(&self) -> Option<u64> {
        let key = self.workspace.path.key()?;
        // With contempt, or in a paranoid search, values depend on the root's side.
        Some(if self.has_two_sides_at_most() && self.options.contempt == 0 {
            mix(key)
        } else {
            combine(key, self.workspace.root_side.index() as u64)
        })
    }

    pub(super) fn is_proving_with_table(&self) -> bool {
        self.workspace.mode == Mode::DistanceProof && self.table.exists()
    }

    /// A second key that includes the draw count, for when the count can change the value: it may run out
    /// within the depth, or a distance is being proved.
    #[inline(always)]
    fn key_with_count(&self, key: u64, depth: i32) -> Option<u64> {
        let count = self.game.plies_to_draw(self.state())?;
        (i64::from(count) <= i64::from(depth) || self.workspace.mode == Mode::DistanceProof)
            .then(|| self.workspace.path.with_counts(self.game, key, count))
    }

    /// The state's entry, and the answer for `node` if the table has one.
    #[inline(always)]
    pub(super) fn probe(&self, node: &Node) -> (Option<Entry>, Option<Finding>) {
        let Some(key) = node.key else { return (None, None) };
        let entry = self.table.probe(key, self.workspace.context);
        match self.key_with_count(key, node.depth) {
            None => {
                (entry, entry.and_then(|entry| self.table_cutoff(entry, node, self.may_guess())))
            }
            Some(key) => self.probe_with_count(key, entry, node.depth, node.window),
        }
    }

    #[inline(never)]
    fn probe_with_count(
        &self,
        key: u64,
        for_any_count: Option<Entry>,
        depth: i32,
        window: Window,
    ) -> (Option<Entry>, Option<Finding>) {
        let node = &Node::new(depth, window);
        let for_this_count = self.table.probe(key, self.workspace.context);
        let cutoff = for_any_count.and_then(|entry| self.table_cutoff(entry, node, false));
        let cutoff = cutoff.or_else(|| {
            let Finding { value, basis } =
                self.table_cutoff(for_this_count?, node, self.may_guess())?;
            Some(Finding { value, basis: basis | Basis::COUNT })
        });
        (for_this_count.or(for_any_count), cutoff)
    }

    /// The table answers null windows only, so that the principal variation is searched whole.
    #[inline(always)]
    fn table_cutoff(&self, entry: Entry, node: &Node, may_guess: bool) -> Option<Finding> {
        let (window, value) = (node.window, entry.value.rebased(-(self.ply() as i32)));
        if !window.is_null() || !entry.bound.settles(value, window) {
            return None;
        }
        let (proof_counts, guess_counts) = match self.options.table_hits {
            TableHits::Deeper => (true, i32::from(entry.depth) >= node.depth),
            TableHits::EqualDepth => {
                let is_equal = i32::from(entry.depth) == node.depth;
                (is_equal, is_equal)
            }
        };
        let guess = |value| (guess_counts && may_guess).then_some(Finding::guess(value));
        let basis = if window.shows_result(value) {
            let plies = entry.value.plies().unwrap_or(u32::MAX);
            if plies > self.workspace.path.longest_reusable_result(self.game) {
                // On this path a draw may come before the stored result, so that is only a guess.
                let edge = if value.is_win() { window.beta } else { window.alpha };
                return guess(edge).filter(|_| !edge.is_decisive());
            }
            Basis::PROOF
        } else {
            match entry.trust {
                Trust::Estimate => return guess(value),
                Trust::ProofOfResult => Basis::UNKNOWN_DISTANCE,
                Trust::Proof => Basis::PROOF,
            }
        };
        proof_counts.then_some(Finding { value, basis })
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node) {
        let (Some(key), Finding { value, basis }) = (node.key, node.best) else { return };
        let shows_result = node.window.shows_result(value);
        if self.workspace.mode == Mode::MateSearch && !shows_result {
            return;
        }
        let holds_for_any_count =
            shows_result || !basis.includes(Basis::ESTIMATE | Basis::PATH | Basis::COUNT);
        let (key, unproved) = match self.key_with_count(key, node.depth) {
            Some(key) if !holds_for_any_count => (key, Basis::ESTIMATE | Basis::PATH),
            _ => (key, Basis::ESTIMATE | Basis::PATH | Basis::COUNT),
        };
        let trust = match basis {
            _ if basis.includes(unproved) => Trust::Estimate,
            _ if basis.includes(Basis::UNKNOWN_DISTANCE) => Trust::ProofOfResult,
            _ => Trust::Proof,
        };
        let entry = Entry {
            value: value.rebased(self.ply() as i32),
            bound: Bound::of(value, node.window),
            // Extensions can leave more depth than the path has room for.
            depth: node.depth.min(Limits::MAX_DEPTH as i32 - self.ply() as i32) as u8,
            trust,
            best: node.best_move,
        };
        self.table.store(key, self.workspace.context, entry);
    }
}
