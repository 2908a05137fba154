//! One search: what it is asked, its workers, and its report.

use game_search::{
    DEFAULT_PLAYOUTS, Game, LimitTracker, Report, Root, SearchError, Side, Simulator,
};

use super::bandits::Edge;
use super::tree::Tree;
use super::worker::Worker;
use super::{Settings, simultaneous};
use crate::rules::{SetKey, draw, set_key};

/// A mixed strategy leaves out the moves that may owe their weight to noise. As a share of the likeliest move's weight,
/// the threshold is the number of moves over the square root of the simulations, and at most this.
const MAX_THRESHOLD: f64 = 0.6;

const CHOICE_STREAM: u64 = 0;
const SURVEY_STREAM: u64 = 1;
const FIRST_WORKER_STREAM: u64 = 2;

/// What all the workers share.
pub(super) struct Problem<G: Game> {
    pub(super) root: Root<G>,
    pub(super) key: SetKey,
    /// The state before the unobserved moves that have led to the root, if there are any.
    pub(super) before_unobserved: Option<G::State>,
    /// Whether the mover's is one of several simultaneous moves.
    pub(super) is_mixed: bool,
    /// By side: whether its nodes are the root side's information sets, in place of its own.
    pub(super) is_pooled: Vec<bool>,
    pub(super) settings: Settings,
}

pub(super) struct Task<G: Game> {
    pub(super) problem: Problem<G>,
    pub(super) workers: Vec<Worker<G>>,
    /// Of all the workers.
    tracker: LimitTracker,
}

impl<G: Game<Move: PartialEq>> Task<G> {
    pub(super) fn new(game: &G, root: Root<G>, settings: Settings) -> Result<Self, SearchError> {
        let (key, limits) = (set_key(game, root.state())?, root.limits());
        let simulations =
            limits.node_limit().or((!limits.has_budget()).then_some(DEFAULT_PLAYOUTS));
        let threads = settings.threads as u64;
        let worker = |number| {
            let share = simulations
                .map_or(u64::MAX, |all| all / threads + u64::from(number < all % threads));
            let tree = Tree::new(
                root.moves(),
                settings.memory_mb.saturating_mul(1 << 20) / settings.threads,
            );
            Worker::new(
                tree,
                Simulator::new(game, root.state(), root.repeatable_history()),
                LimitTracker::start(limits.clone().nodes(share)),
                root.random(FIRST_WORKER_STREAM + number),
            )
        };
        let (workers, tracker) =
            ((0..threads).map(worker).collect(), LimitTracker::start(limits.clone()));
        let before_unobserved = simultaneous::before_unobserved_moves(game, &root, key);
        let is_mixed =
            before_unobserved.is_some() || simultaneous::is_unobserved(game, root.state());
        let is_pooled =
            if is_mixed { vec![false; game.sides()] } else { have_many_sets(game, &root, key.0) };
        Ok(Self {
            problem: Problem { root, key, before_unobserved, is_mixed, is_pooled, settings },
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
            let noise = weights.len() as f64 / (self.tracker.nodes() as f64).sqrt();
            let least = noise.min(MAX_THRESHOLD) * weights.iter().copied().fold(0.0, f64::max);
            draw(
                weights.iter().map(|&weight| if weight < least { 0.0 } else { weight }),
                &mut root.random(CHOICE_STREAM),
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

/// By side: whether it could be in so many information sets, for all that `observer` knows, that a search would seldom meet one twice.
fn have_many_sets<G: Game>(game: &G, root: &Root<G>, observer: Side) -> Vec<bool> {
    const WORLDS: usize = 16;
    /// So many of the worlds are distinct if there are about 25 sets.
    const MAX_DISTINCT: usize = 12;
    let (mut keys, mut random) = (vec![Vec::new(); game.sides()], root.random(SURVEY_STREAM));
    for _ in 0..WORLDS {
        let mut world = root.state().clone();
        game.determinize(&mut world, observer, &mut random);
        for (side, keys) in (0..).map(Side::new).zip(&mut keys) {
            keys.extend(game.information_key(&world, side).filter(|key| !keys.contains(key)));
        }
    }
    keys.iter().map(|keys| keys.len() > MAX_DISTINCT).collect()
}
