//! The two ways to choose among a node's moves. Each is given the `places` of the legal ones among all `edges`.

use std::hint::select_unpredictable;

use game_search::{Random, logarithm};

use crate::rules::draw_from;

/// The greatest share of regret matching's choices that are uniform, so that every move keeps being tried.
const UNIFORM_SHARE: f32 = 0.2;
/// Regrets from the means alone have little noise, but circle round an equilibrium. So a payoff's residual, its difference from the mean, counts for more
/// as the node's visits grow, and in full from this many for each move.
const FULL_WEIGHT_VISITS: f32 = 400.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) visits: u32,
    /// Of the mover's payoffs.
    pub(super) mean: f32,
    inverse_root_visits: f32,
    /// How often the move was legal when its node was reached.
    availability: u32,
    regret: f32,
    /// The average strategy: the sum of the probabilities that regret matching has given it, of which the later count more.
    pub(super) weight: f32,
}

impl Edge {
    #[inline]
    pub(super) fn add(&mut self, payoff: f32) {
        self.visits = self.visits.saturating_add(1);
        let share = 1.0 / self.visits as f32;
        (self.mean, self.inverse_root_visits) =
            (self.mean + share * (payoff - self.mean), share.sqrt());
    }
}

/// UCB1, where `exploration` is in the payoffs' unit. A random one of the untried moves comes first.
#[inline(always)]
pub(super) fn upper_confidence(
    edges: &mut [Edge],
    places: &[u32],
    exploration: f32,
    random: &mut Random,
) -> usize {
    let (mut best, mut untried) = ((0, f32::MIN), 0);
    for (index, &place) in places.iter().enumerate() {
        let edge = &mut edges[place as usize];
        edge.availability = edge.availability.saturating_add(1);
        untried += u64::from(edge.visits == 0);
        let bound = edge.mean
            + exploration * logarithm(edge.availability.into()).sqrt() * edge.inverse_root_visits;
        best = select_unpredictable(bound > best.1, (index, bound), best);
    }
    if untried == 0 {
        return best.0;
    }
    let mut indices = (0..places.len()).filter(|&index| edges[places[index] as usize].visits == 0);
    indices.nth(random.below(untried) as usize).unwrap_or(0)
}

/// Regret matching at one node.
struct Matching {
    per_regret: f32,
    /// The probability of each move if none has a regret.
    base: f32,
    /// What exploring adds to each move's probability, and what it leaves to the regrets.
    explored: (f32, f32),
}

impl Matching {
    #[inline]
    fn new(edges: &[Edge], places: &[u32]) -> Self {
        let total: f32 = places.iter().map(|&place| edges[place as usize].regret.max(0.0)).sum();
        let (moves, visits) = (places.len() as f32, edges[places[0] as usize].availability as f32);
        let (per_regret, base) = if total > 0.0 { (1.0 / total, 0.0) } else { (0.0, 1.0 / moves) };
        // The other sides adapt to the exploring, so it has to die away.
        let uniform = UNIFORM_SHARE.min(2.0 * (moves / visits).sqrt());
        Self { per_regret, base, explored: (uniform / moves, 1.0 - uniform) }
    }

    #[inline]
    fn probability(&self, edge: &Edge) -> f32 {
        edge.regret.max(0.0) * self.per_regret + self.base
    }

    #[inline]
    fn with_exploring(&self, edge: &Edge) -> f32 {
        self.explored.0 + self.explored.1 * self.probability(edge)
    }
}

/// Draws a move by regret matching.
#[inline]
pub(super) fn match_regrets(edges: &[Edge], places: &[u32], random: &mut Random) -> usize {
    let matching = Matching::new(edges, places);
    let weights =
        places.iter().map(|&place| matching.with_exploring(&edges[place as usize]).into());
    draw_from(1.0, weights, random)
}

/// Adds what each move would have gained over the strategy. Only the `chosen` move's payoff is known, so the
/// others get their means, and its residual is divided by its probability (importance sampling).
#[inline]
pub(super) fn add_regrets(edges: &mut [Edge], places: &[u32], chosen: usize, payoff: f32) {
    let (matching, own) = (Matching::new(edges, places), edges[chosen]);
    let ramp = (own.availability as f32 / (places.len() as f32 * FULL_WEIGHT_VISITS)).min(1.0);
    let residual = ramp * ramp * (payoff - own.mean) / matching.with_exploring(&own);
    let legal = places.iter().map(|&place| &edges[place as usize]);
    let expected = legal.map(|edge| matching.probability(edge) * edge.mean).sum::<f32>()
        + matching.probability(&own) * residual;
    for &place in places {
        let edge = &mut edges[place as usize];
        edge.availability = edge.availability.saturating_add(1);
        edge.weight += edge.availability as f32 * matching.probability(edge);
        edge.regret += edge.mean - expected;
    }
    edges[chosen].regret += residual;
}
