//! Plain expectimax: the definition that the pruned search is held to.

use super::finding::{Average, Finding};
use crate::search::Answer;
use crate::shared::iterative::Ranked;
use crate::shared::{Budget, Distribution, Path, ValueRange};
use crate::{Evaluator, Game, Limits, Line, Report, Request, SearchError, Side};

/// Searches every move and every roll `depth` plies deep, and then to the end of the tactics, with
/// no pruning and no table. A win is worth [`max_value`](crate::Expectimax::max_value).
///
/// The mover maximises, all other sides minimise, and chance averages. It is slow and cannot be
/// stopped, and is here to be read and to be compared with. [`Expectimax`](crate::Expectimax) with
/// [`TableHits::EqualDepth`](crate::TableHits::EqualDepth) finds the same value much sooner.
///
/// # Errors
/// If the game is over or has no move, if chance moves next, or if the search meets bad weights.
///
/// # Examples
/// ```
/// # use example_games::pig::*;
/// use game_search::{Score, expectimax};
///
/// // Five rolls in six reach 100, and this evaluator calls all else even.
/// let report = expectimax(&Pig::to(100), |_: &Table| 0, &Table::new([98, 0], 0), 2, 600)?;
/// assert_eq!((*report.best(), report.score()), (Action::Roll, Score::Estimate(500)));
/// # Ok::<(), game_search::SearchError>(())
/// ```
pub fn expectimax<G: Game, E: Evaluator<G>>(
    game: &G,
    mut evaluator: E,
    state: &G::State,
    depth: u32,
    max_value: u32,
) -> Answer<G> {
    let mut budget = Budget::start(Limits::new());
    budget.count_nodes(1);
    let request = Request::new(state, Limits::new().depth(depth));
    let (depth, range) = (request.limits.max_depth(), ValueRange::new(Some(max_value)));
    let (path, moves) = request.root(game)?;
    evaluator.start(game, state);
    let maximiser = game.side_to_move(state);
    let mut search = Plain { game, evaluator, path, maximiser, range, budget, deepest: 0 };
    let mut choice = search.best_of(moves.clone(), depth, None)?;
    if search.range.widen() {
        choice = search.best_of(moves, depth, None)?;
    }
    let (finding, moves) = choice;
    let summary = finding.summary(depth, search.range.max);
    let line = Line::new(moves, summary.score, summary.is_exact);
    Ok(Report::new(vec![line], (depth, search.deepest as u32), &search.budget, true))
}

struct Plain<'a, G: Game, E> {
    game: &'a G,
    evaluator: E,
    path: Path<G>,
    maximiser: Side,
    range: ValueRange,
    budget: Budget,
    deepest: usize,
}

/// A value for the maximiser, and the moves that lead to it.
type Choice<M> = (Finding, Vec<M>);

impl<G: Game, E: Evaluator<G>> Plain<'_, G, E> {
    fn search(&mut self, depth: u32) -> Result<Choice<G::Move>, SearchError> {
        self.budget.count_nodes(1);
        let (game, state, ply) = (self.game, self.path.state(), self.path.ply());
        self.deepest = self.deepest.max(ply);
        if let Some(outcome) = game.outcome(state) {
            let end = Finding::of_end(game, (state, outcome), self.maximiser, ply, &mut self.range);
            return Ok((end, Vec::new()));
        }
        if self.path.repetitions.is_at_limit(game, state) {
            return Ok((Finding::DRAW, Vec::new()));
        }
        let (mut moves, mut rolls) = (Vec::new(), Distribution::new());
        let (is_chance, is_leaf) = (rolls.fill(game, state)?, depth == 0 && !game.is_forced(state));
        if ply >= Limits::MAX_DEPTH as usize || (is_leaf && is_chance) {
            Ok(self.evaluate())
        } else if is_leaf {
            game.tactical_moves(state, &mut moves);
            let declined = self.evaluate();
            self.best_of(moves, depth, Some(declined))
        } else if is_chance {
            self.average_of(&rolls, depth)
        } else {
            game.legal_moves(state, &mut moves);
            self.best_of(moves, depth, None)
        }
    }

    fn average_of(
        &mut self,
        rolls: &Distribution<G::Move>,
        depth: u32,
    ) -> Result<Choice<G::Move>, SearchError> {
        let (mut average, max) = (Average::EMPTY, self.range.max.get().into());
        for (index, (roll, _)) in rolls.moves.iter().enumerate() {
            average.add(rolls.probability(index), self.after(roll, depth)?.0, max);
        }
        Ok((average.finding(max), Vec::new()))
    }

    fn best_of(
        &mut self,
        moves: Vec<G::Move>,
        depth: u32,
        mut best: Option<Choice<G::Move>>,
    ) -> Result<Choice<G::Move>, SearchError> {
        let sign =
            if self.game.side_to_move(self.path.state()) == self.maximiser { 1.0 } else { -1.0 };
        for mv in moves {
            let (finding, rest) = self.after(&mv, depth)?;
            let line = std::iter::once(mv).chain(rest).collect();
            match &mut best {
                None => best = Some((finding, line)),
                Some((best, best_line)) => {
                    if sign * finding.value > sign * best.value {
                        (best.value, *best_line) = (finding.value, line);
                    }
                    best.basis = best.basis | finding.basis;
                }
            }
        }
        Ok(best.unwrap_or_else(|| self.evaluate()))
    }

    fn after(&mut self, mv: &G::Move, depth: u32) -> Result<Choice<G::Move>, SearchError> {
        self.evaluator.push(self.game, self.path.state(), mv);
        self.path.push(self.game, mv);
        let choice = self.search(depth.saturating_sub(1));
        self.path.pop(self.game, mv);
        self.evaluator.pop();
        choice
    }

    fn evaluate(&mut self) -> Choice<G::Move> {
        let estimate = self.evaluator.evaluate_for(self.game, self.path.state(), self.maximiser);
        (Finding::estimate(self.range.admit(estimate)), Vec::new())
    }
}
