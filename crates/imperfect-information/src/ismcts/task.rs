//! One search: what it is asked, its workers, and its report.

use game_search::{Game, LimitTracker, Report, Root, SearchError};

use super::tree::{Edge, Tree};
use super::worker::Worker;
use super::{Settings, simultaneous};
use crate::rules::{SetKey, draw, set_key};

const DEFAULT_SIMULATIONS: u64 = 100_000;
/// A mixed strategy leaves out the moves that have less than this share of the likeliest one's weight. They are
/// mostly what is left of the first, random simulations.
const MIN_SHARE: f64 = 0.3;

/// What all the workers share.
pub(super) struct Problem<G: Game> {
    pub(super) root: Root<G>,
    pub(super) key: SetKey,
    /// The state before the unseen moves that have led to the root, if there are any.
    pub(super) before_unseen: Option<G::State>,
    /// Whether the mover's is one of several simultaneous moves.
    pub(super) is_mixed: bool,
    pub(super) settings: Settings,
}

pub(super) struct Task<G: Game> {
    pub(super) problem: Problem<G>,
    pub(super) workers: Vec<Worker<G>>,
    /// Of all the workers.
    tracker: LimitTracker,
}

impl<G: Game> Task<G> {
    pub(super) fn new(game: &G, root: Root<G>, settings: Settings) -> Result<Self, SearchError> {
        let (key, limits) = (set_key(game, root.state())?, root.limits());
        let simulations =
            limits.node_limit().or((!limits.has_budget()).then_some(DEFAULT_SIMULATIONS));
        let threads = settings.threads as u64;
        let worker = |number| {
            let share = simulations
                .map_or(u64::MAX, |all| all / threads + u64::from(number < all % threads));
            let tree = Tree::new(
                key,
                root.moves().len(),
                settings.memory_mb.saturating_mul(1 << 20) / settings.threads,
            );
            Worker::new(
                tree,
                LimitTracker::start(limits.clone().nodes(share)),
                root.random(1 + number),
            )
        };
        let (workers, tracker) =
            ((0..threads).map(worker).collect(), LimitTracker::start(limits.clone()));
        let before_unseen = simultaneous::before_unseen_moves(game, &root, key);
        let is_mixed = before_unseen.is_some() || simultaneous::is_unseen(game, root.state());
        Ok(Self {
            problem: Problem { root, key, before_unseen, is_mixed, settings },
            workers,
            tracker,
        })
    }

    pub(super) fn simulations(&self) -> u64 {
        self.workers.iter().map(|worker| worker.tracker.nodes()).sum()
    }

    pub(super) fn report(&mut self) -> Report<G::Move> {
        self.tracker.add(self.simulations() - self.tracker.nodes());
        let Problem { root, is_mixed, .. } = &self.problem;
        let sums = |part: fn(&Edge) -> f64| -> Vec<f64> {
            let sum =
                |index| self.workers.iter().map(|worker| part(&worker.tree.root()[index])).sum();
            (0..root.moves().len()).map(sum).collect()
        };
        let (visits, totals) = (
            sums(|edge| edge.visits.into()),
            sums(|edge| f64::from(edge.visits) * f64::from(edge.mean)),
        );
        let means: Vec<_> = totals
            .iter()
            .zip(&visits)
            .map(|(total, visits)| (total / visits.max(1.0)).round() as i32)
            .collect();
        let visits: Vec<_> = visits.into_iter().map(|visits| visits as u64).collect();
        let chosen = if *is_mixed {
            let weights = sums(|edge| edge.weight.into());
            let least = MIN_SHARE * weights.iter().copied().fold(0.0, f64::max);
            draw(
                weights.iter().map(|&weight| if weight < least { 0.0 } else { weight }),
                &mut root.random(0),
            )
        } else {
            (0..visits.len()).rev().max_by_key(|&index| (visits[index], means[index])).unwrap_or(0)
        };
        let depth = self.workers.iter().map(|worker| worker.depth).max().unwrap_or(0);
        root.report_visits(
            (chosen, &means, &visits),
            &self.tracker,
            depth,
            self.workers[0].is_finished,
        )
    }
}
