//! Plain minimax: the definition that the faster searches are held to.

use crate::search::Answer;
use crate::shared::{Budget, Path, Value, chance};
use crate::{Evaluator, Game, Limits, Line, Report, Request, SearchError, Side};

/// Searches every line `depth` plies deep, and then to the end of its tactics, with no pruning
/// and no table.
///
/// The mover maximises and all other sides minimise. It is slow and cannot be stopped, and is
/// here to be read and to be compared with. A [`Searcher`](crate::Searcher) with
/// [`TableHits::EqualDepth`](crate::TableHits::EqualDepth) finds the same value much sooner.
///
/// # Errors
/// If the game is over, has no move, or has [chance](Game::chance_moves) within the depth.
///
/// # Examples
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Score, Side, minimax};
///
/// let report = minimax(&Sticks, even, &(6, Side::FIRST), 3)?;
/// assert_eq!((*report.best(), report.score()), (2, Score::WinIn(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimax<G: Game, E: Evaluator<G>>(
    game: &G,
    mut evaluator: E,
    state: &G::State,
    depth: u32,
) -> Answer<G> {
    let mut budget = Budget::start(Limits::new());
    budget.count_nodes(1);
    let request = Request::new(state, Limits::new().depth(depth));
    let depth = request.limits.max_depth();
    let (path, moves) = request.root_without_chance(game)?;
    evaluator.start(game, state);
    let maximiser = game.side_to_move(state);
    let mut search =
        Minimax { game, evaluator, path, maximiser, budget, deepest: 0, guessed: false };
    let (value, moves) = search.best_of(moves, depth, None)?;
    let is_exact = !search.guessed || value.plies().is_some_and(|plies| plies <= depth);
    let line = Line::new(moves, value.score(!search.guessed), is_exact);
    Ok(Report::new(vec![line], (depth, search.deepest as u32), &search.budget, true))
}

struct Minimax<'a, G: Game, E> {
    game: &'a G,
    evaluator: E,
    path: Path<G>,
    maximiser: Side,
    budget: Budget,
    deepest: usize,
    guessed: bool,
}

/// A value for the maximiser, and the moves that lead to it.
type Choice<M> = (Value, Vec<M>);

impl<G: Game, E: Evaluator<G>> Minimax<'_, G, E> {
    fn search(&mut self, depth: u32) -> Result<Choice<G::Move>, SearchError> {
        if let Some(value) = self.terminal_value()? {
            return Ok((value, Vec::new()));
        }
        let (game, state, mut moves) = (self.game, self.path.state(), Vec::new());
        if depth > 0 || game.is_forced(state) {
            game.legal_moves(state, &mut moves);
            self.best_of(moves, depth, None)
        } else {
            game.tactical_moves(state, &mut moves);
            let declined = self.evaluate();
            self.best_of(moves, depth, Some((declined, Vec::new())))
        }
    }

    /// Counts the node, and gives its value if no move is to be searched.
    fn terminal_value(&mut self) -> Result<Option<Value>, SearchError> {
        self.budget.count_nodes(1);
        let (game, state, ply) = (self.game, self.path.state(), self.path.ply());
        self.deepest = self.deepest.max(ply);
        if let Some(outcome) = game.outcome(state) {
            return Ok(Some(Value::of_verdict(outcome.verdict(self.maximiser), ply)));
        }
        if chance::moves_next(game, state) {
            return Err(SearchError::HasChance);
        }
        if self.path.repetition(game).is_some() {
            return Ok(Some(Value::DRAW));
        }
        Ok((ply >= Limits::MAX_DEPTH as usize).then(|| self.evaluate()))
    }

    fn best_of(
        &mut self,
        moves: Vec<G::Move>,
        depth: u32,
        mut best: Option<Choice<G::Move>>,
    ) -> Result<Choice<G::Move>, SearchError> {
        let maximising = self.game.side_to_move(self.path.state()) == self.maximiser;
        for mv in moves {
            self.evaluator.push(self.game, self.path.state(), &mv);
            self.path.push(self.game, &mv);
            let (value, mut line) = self.search(depth.saturating_sub(1))?;
            self.path.pop(self.game, &mv);
            self.evaluator.pop();
            let beats = |best: Value| if maximising { value > best } else { value < best };
            if best.as_ref().is_none_or(|best| beats(best.0)) {
                line.insert(0, mv);
                best = Some((value, line));
            }
        }
        Ok(best.unwrap_or_else(|| (self.evaluate(), Vec::new())))
    }

    fn evaluate(&mut self) -> Value {
        self.guessed = true;
        Value::estimate(self.evaluator.evaluate_for(self.game, self.path.state(), self.maximiser))
    }
}
