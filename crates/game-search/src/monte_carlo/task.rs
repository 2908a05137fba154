//! One search: how its root is set up, and how it is reported.

use std::cmp::Reverse;

use super::amaf::PlayedMoves;
use super::expansion::start_amaf;
use super::node::{Edge, Header, Kind, MAX_PLAYOUTS};
use super::playout::PlayoutLengths;
use super::reuse::extend_history;
use super::selection::Span;
use super::tree::{Child, Tree};
use super::win::Win;
use super::worker::{Worker, Workspace, prove_from_children};
use super::{Model, MonteCarlo, PlayoutPolicy, Query, noise};
use crate::search::Handicap;
use crate::shared::{Budget, list_moves};
use crate::{Evaluator, Game, Line, Random, Report, Request, Score, SearchError, Side, Verdict};

/// For limits that set no budget.
pub const DEFAULT_PLAYOUTS: u64 = 100_000;

pub(super) struct Task<G: Game> {
    pub(super) tree: Tree,
    pub(super) workspace: Workspace<G>,
    /// A key for the game up to the root.
    pub(super) history: u64,
    pub(super) lines: usize,
    pub(super) temperature: f64,
    /// The random fraction that picks the move under a temperature.
    pub(super) ticket: f64,
    /// A win that an earlier search has proved, and that holds at this root.
    pub(super) known_win: Option<Win>,
    pub(super) handicap: Handicap,
    pub(super) is_finished: bool,
}

impl<G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> MonteCarlo<G, P, E, M> {
    pub(super) fn prepare(&mut self, request: &Request<'_, G>) -> Result<Task<G>, SearchError> {
        let earlier = self.task.take();
        let (game, root) = (&self.game, request.state);
        let (path, root_moves) = request.root(game)?;
        let limits = request.limits.clone().stopping_at_time_target();
        // Even the weakest skill gets a playout for each move.
        let for_skill =
            request.nodes_for_skill(game).map(|nodes| nodes.max(root_moves.len() as u64));
        let playouts = limits.nodes.into_iter().chain(for_skill).min();
        let playouts =
            playouts.unwrap_or(if limits.has_budget() { u64::MAX } else { DEFAULT_PLAYOUTS });
        let budget = Budget::start(limits.nodes(playouts.min(MAX_PLAYOUTS)));
        if let Some(seed) = request.seed {
            self.variety = Random::new(!seed);
        }
        let states = request.history.iter().chain([root]);
        let known_win = self.win.as_ref().and_then(|win| win.rest_for(game, &path, &root_moves));
        let mut task = Task {
            tree: Tree::new(0, Header { kind: Kind::Uct, mover: Side::FIRST, edges: 0, value: 0 }),
            workspace: Workspace {
                root: root.clone(),
                root_moves,
                plausible_root_moves: 0,
                kept_visits: 0,
                path,
                budget,
                random: Random::new(request.seed.unwrap_or(self.seed)),
                span: self.settings.max_value.map_or(Span::EMPTY, Span::of),
                win_value: self.settings.win_value(),
                lengths: PlayoutLengths::default(),
                depth: 0,
                played: PlayedMoves::new(self.settings.uses_rave()),
            },
            history: states.fold(0, |history, state| extend_history(game, history, state)),
            lines: request.lines_wanted(),
            temperature: self.settings.temperature,
            ticket: self.variety.fraction(),
            known_win,
            handicap: request.handicap(game),
            is_finished: false,
        };
        let (header, mut priors) = self.describe_root(&mut task)?;
        task.tree = Tree::new(self.settings.memory_mb, header);
        // No playout has shown the range of values yet, so it is taken to be that of a win and a loss.
        let span = Span::of(self.settings.win_value());
        start_amaf(task.tree.root(), &self.game, root, &task.workspace.root_moves, span);
        if let Some(earlier) = earlier {
            self.take_over(earlier, request, &mut task);
        }
        if let Some((alpha, share)) = self.settings.root_noise {
            noise::add_dirichlet(&mut priors, alpha, share, &mut self.variety);
        }
        // A kept tree has tried its moves in another order, so the root's priors are not ranked.
        task.tree.root().edges().zip(priors).for_each(|(edge, prior)| edge.set_prior(prior, None));
        Ok(task)
    }

    /// The root's header, and its priors if it has any.
    fn describe_root(&mut self, task: &mut Task<G>) -> Result<(Header, Vec<f32>), SearchError> {
        let Self { game, settings, guides, .. } = self;
        let mut worker = Worker::new(game, settings, guides, &task.tree, &mut task.workspace);
        worker.moves.clone_from(&worker.workspace.root_moves);
        let header = worker.describe_choice(!settings.has_model);
        let Workspace { root, plausible_root_moves, .. } = worker.workspace;
        *plausible_root_moves = worker.doubts.plausible;
        if !settings.has_model {
            return Ok((header, std::mem::take(&mut worker.priors)));
        }
        let mut batch =
            [Query::new(game, root.clone(), worker.moves.clone(), *plausible_root_moves)];
        worker.guides.model.predict(game, &mut batch);
        let [mut query] = batch;
        worker.value_query(&mut query)?;
        Ok((Header { value: worker.values[header.mover.index()], ..header }, query.priors))
    }

    /// Gives `task` what an `earlier` search has found below its root, if anything.
    fn take_over(&self, mut earlier: Task<G>, request: &Request<'_, G>, task: &mut Task<G>) {
        let (game, Some(is_same)) = (&self.game, self.is_same_state) else { return };
        let Some(node) = earlier.find(game, task, is_same) else { return };
        let mut legal = Vec::new();
        list_moves(game, request.state, &mut legal);
        let allowed = node.edges().zip(&legal).filter(|(_, mv)| request.allows(mv));
        if allowed.clone().count() != task.workspace.root_moves.len() {
            // A skill level has left out moves too.
            return;
        }
        for (edge, (old, _)) in task.tree.root().edges().zip(allowed) {
            edge.copy_from(old);
            task.workspace.kept_visits += old.visits();
        }
        std::mem::swap(&mut task.tree, &mut earlier.tree);
        task.tree.compact_under(earlier.tree);
        (task.workspace.span, task.workspace.win_value) =
            (earlier.workspace.span, earlier.workspace.win_value);
        prove_from_children(&task.tree, task.tree.root(), game.sides());
    }
}

impl<G: Game> Task<G> {
    pub(super) fn report(&self, game: &G) -> Report<G::Move> {
        let Workspace { root_moves, budget, depth, .. } = &self.workspace;
        let visits = self.tree.root().edges().map(Edge::visits);
        let report = Report::new(self.best_lines(game), (*depth, *depth), budget, self.is_finished);
        let visits = root_moves.iter().cloned().zip(visits).collect();
        self.handicap.choose(Report { visits, ..report }, 0)
    }

    /// Of the wins that are proved at the root, the one with the shortest proof.
    pub(super) fn fastest_win(&self) -> Option<Win> {
        let found = Win::shortest_at(&self.tree, self.tree.root());
        self.known_win.clone().into_iter().chain(found).min_by_key(|win| win.plies)
    }

    fn verdict(&self, edge: Edge<'_>, mover: Side) -> Option<Verdict> {
        self.tree.child(edge).proof().map(|outcome| outcome.verdict(mover))
    }

    /// The best move is a proved win, or else the most tried one that is not a proved loss. Of those
    /// tried equally often, it is the one that has done best.
    fn rank(&self, edge: Edge<'_>, mover: Side) -> (Verdict, u64, i64) {
        (self.verdict(edge, mover).unwrap_or(Verdict::Draw), edge.visits(), edge.total())
    }

    fn best_lines(&self, game: &G) -> Vec<Line<G::Move>> {
        let (root, Workspace { root: state, root_moves, .. }) = (self.tree.root(), &self.workspace);
        let Header { mover, kind, .. } = root.header();
        let mut order: Vec<usize> = (0..root_moves.len()).collect();
        order.sort_by_cached_key(|&index| {
            let prior = if kind.has_priors() { root.edge(index).prior() } else { 0.0 };
            let priority = game.move_priority(state, &root_moves[index]);
            Reverse((self.rank(root.edge(index), mover), prior.to_bits(), priority))
        });
        let ranks: Vec<_> = order.iter().map(|&index| self.rank(root.edge(index), mover)).collect();
        let win = self.fastest_win();
        if let Some(win) = &win {
            order.sort_by_cached_key(|&index| index != win.index);
        } else if self.temperature > 0.0 {
            let equals = ranks.iter().take_while(|rank| rank.0 == ranks[0].0);
            let visits: Vec<u64> = equals.map(|rank| rank.1).collect();
            order[..=noise::sample(&visits, self.temperature, self.ticket)].rotate_right(1);
        }
        if self.handicap.0.is_some() {
            // A skill level must not choose a move that has no score.
            let first = order[0];
            order.retain(|&index| index == first || root.edge(index).visits() > 0);
        }
        let mut lines: Vec<_> =
            order.into_iter().take(self.lines).map(|index| self.line(game, index)).collect();
        if win.is_some() {
            lines[0].score = Score::Win;
        }
        // The best line's score speaks of the state, which a move that is not proved may win.
        if lines[0].score == Score::Draw
            && root.edges().any(|edge| self.verdict(edge, mover).is_none())
        {
            lines[0].score = Score::Estimate(0);
        }
        lines
    }

    /// The root's move at `index`, followed by the best replies that were tried.
    fn line(&self, game: &G, index: usize) -> Line<G::Move> {
        let (root, mut state) = (self.tree.root(), self.workspace.root.clone());
        let (mut edge, mut moves) =
            (root.edge(index), vec![self.workspace.root_moves[index].clone()]);
        let score = match self.verdict(edge, root.header().mover) {
            Some(Verdict::Win) => Score::Win,
            Some(Verdict::Draw) => Score::Draw,
            Some(Verdict::Loss) => Score::Loss,
            None => Score::Estimate((edge.total() / edge.visits().max(1) as i64) as i32),
        };
        while let Child::Node(node) = self.tree.child(edge)
            && node.header().kind != Kind::Chance
        {
            let mut replies = Vec::new();
            game.play(&mut state, &moves[moves.len() - 1]);
            list_moves(game, &state, &mut replies);
            let tried = node.edges().zip(replies).filter(|(edge, _)| edge.visits() > 0);
            let best = tried.min_by_key(|&(edge, _)| Reverse(self.rank(edge, node.header().mover)));
            let Some((next, mv)) = best else { break };
            edge = next;
            moves.push(mv);
        }
        Line::new(moves, score, false)
    }
}
