//! PUCT's iterations: leaves are gathered under virtual losses, and the model values them together.

use super::node::{Header, Kind};
use super::worker::{Leaf, Step, Worker};
use super::{Model, PlayoutPolicy, Query, priors};
use crate::shared::list_moves;
use crate::{Evaluator, Game, Limits, SearchError};

impl<'a, G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> Worker<'a, G, P, E, M> {
    /// The caller has already counted the batch's first node. A search pauses only between batches.
    pub(super) fn search_batch(&mut self) -> Result<(), SearchError> {
        let mut queries = Vec::new();
        // For each query: the way to it, and whether its state is the one that the last edge leads to.
        let mut ways: Vec<(Vec<Step<'a>>, bool)> = Vec::new();
        for attempt in 0..self.settings.batch {
            if attempt > 0
                && (self.tree.root().proof().is_some() || !self.workspace.budget.may_go_on())
            {
                break;
            }
            let leaf = self.descend()?;
            let last_edge = |steps: &[Step<'a>]| steps[steps.len() - 1].edge;
            if ways.iter().any(|(steps, _)| last_edge(steps).is(last_edge(&self.steps))) {
                self.steps
                    .iter()
                    .for_each(|step| step.edge.cancel_visit(step.virtual_loss.unwrap_or(0)));
                break;
            }
            if attempt > 0 {
                self.workspace.budget.count_nodes(1);
            }
            let query = if let Leaf::Open = leaf { self.next_choice()? } else { None };
            match query {
                Some(query) => {
                    ways.push((self.steps.clone(), self.workspace.path.ply() == self.steps.len()));
                    queries.push(query);
                }
                None => self.backpropagate(),
            }
        }
        if !queries.is_empty() {
            self.guides.model.predict(self.game, &mut queries);
        }
        for (query, (steps, is_at_edge)) in queries.iter_mut().zip(ways) {
            self.steps = steps;
            self.take_answer(query, is_at_edge)?;
        }
        Ok(())
    }

    /// The model is asked only where a side chooses, so beyond the tree this first rolls any dice.
    /// `None` if that has settled the values.
    fn next_choice(&mut self) -> Result<Option<Query<G>>, SearchError> {
        let game = self.game;
        for _ in 0..Limits::MAX_DEPTH {
            let (path, random) = (&mut self.workspace.path, &mut self.workspace.random);
            let Some(roll) = self.rolls.roll(game, path.state(), random)? else {
                let mut moves = Vec::new();
                let plausible = list_moves(game, path.state(), &mut moves);
                if moves.is_empty() {
                    break;
                }
                return Ok(Some(Query::new(game, path.state().clone(), moves, plausible)));
            };
            path.advance(game, roll);
            if let Some(outcome) = path.outcome(game) {
                self.value_end(outcome);
                return Ok(None);
            }
        }
        self.play_out().map(|()| None)
    }

    /// Checks the model's answer and sets `values` by it, or by a playout if it has none.
    pub(super) fn value_query(&mut self, query: &mut Query<G>) -> Result<(), SearchError> {
        query.normalise()?;
        if query.read_values(&mut self.values, self.settings.win_value()) {
            self.workspace.span.include_all(self.settings.win_value());
            return Ok(());
        }
        self.workspace.path.restart(&query.state);
        self.play_out()
    }

    fn take_answer(&mut self, query: &mut Query<G>, is_at_edge: bool) -> Result<(), SearchError> {
        self.value_query(query)?;
        if is_at_edge && self.may_expand(self.steps.len()) {
            let (mover, edges) = (query.mover, query.moves.len());
            let header =
                Header { kind: Kind::Puct, mover, edges, value: self.values[mover.index()] };
            self.tree.expand(self.steps[self.steps.len() - 1].edge, header, |node| {
                priors::write(node, &query.priors)
            });
        }
        self.backpropagate();
        Ok(())
    }
}
