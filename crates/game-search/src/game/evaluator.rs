use crate::shared::{forward, widening};
use crate::{Game, Score, Side};

/// A guess at how good a state is, for where a search stops. Any `FnMut(&State) -> i32` is one.
///
/// An evaluator that updates itself move by move overrides [`start`](Self::start),
/// [`push`](Self::push) and [`pop`](Self::pop), and [`push_pass`](Self::push_pass) and
/// [`pop_pass`](Self::pop_pass) if the game can [pass](Game::pass). One that is chosen at run time goes in a
/// `Box<dyn Evaluator<G>>`.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Evaluator, Limits, Score, Searcher, Side};
///
/// /// Knows that a multiple of four is lost.
/// struct Theory;
///
/// impl Evaluator<Sticks> for Theory {
///     fn evaluate(&mut self, _: &Sticks, &(sticks, _): &(u32, Side)) -> i32 {
///         if sticks % 4 == 0 { -100 } else { 100 }
///     }
/// }
///
/// let report = Searcher::new(Sticks, Theory).search(&(99, Side::FIRST), Limits::new().depth(1))?;
/// assert_eq!((*report.best(), report.score()), (3, Score::Estimate(100)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait Evaluator<G: Game> {
    /// How good `state` is for the side to move, in any unit, with 0 as good as a draw. Values
    /// are clamped to ±[`Score::MAX_ESTIMATE`], so a guess never passes for a win.
    fn evaluate(&mut self, game: &G, state: &G::State) -> i32;

    /// How good `state` is for `side`. Asked in games of more than two sides, which should
    /// override it or use [`PerSide`]: the default takes what is good for the mover to be bad for all others.
    fn evaluate_for(&mut self, game: &G, state: &G::State, side: Side) -> i32 {
        let for_mover = self.evaluate(game, state);
        if side == game.side_to_move(state) { for_mover } else { for_mover.saturating_neg() }
    }

    /// What it gives for a game that is as good as won, if it knows. The searches that average values take
    /// that as their [`max_value`](crate::Expectimax::max_value), and otherwise find one as they go.
    fn max_value(&self) -> Option<u32> {
        None
    }

    /// `value` on a scale on which values can be averaged, as `MonteCarlo` does. An evaluator of a lead with no bound
    /// should give the expected result, from minus to plus its [`max_value`](Self::max_value).
    fn expected_value(&self, value: i32) -> i32 {
        value
    }

    /// A policy: pushes a logit for each of `moves` onto `logits`, which is empty. The chance that a move is best is
    /// taken to be in proportion to e to the power of its logit. The moves are the [plausible](Game::is_plausible) ones of `state`.
    ///
    /// The searches then try likely moves first, search unlikely ones less deeply, and leave those out near the
    /// leaves. `MonteCarlo` takes the chances as priors. A poor policy costs strength, but never makes a result false.
    /// `game-learning` learns a policy, and [`OnePly`] makes one of any evaluator.
    #[doc(alias("priors", "move_ordering"))]
    fn policy(&mut self, game: &G, state: &G::State, moves: &[G::Move], logits: &mut Vec<f32>) {}

    /// What is known for certain about `state` for the side to move, as from an endgame table.
    /// The search goes no deeper there. Asked in games for two, of every state but the root.
    ///
    /// A distance must be exact. It must mind any [draw count](Game::plies_to_draw), but not
    /// repetition: where the game so far could spoil a win or loss, the search goes on, and at its
    /// leaves takes it as an estimate near [`Score::MAX_ESTIMATE`].
    fn known_score(&mut self, game: &G, state: &G::State) -> Option<Score> {
        None
    }

    /// A search begins at `root`.
    fn start(&mut self, game: &G, root: &G::State) {}

    /// `mv` is about to be played in `state`.
    fn push(&mut self, game: &G, state: &G::State, mv: &G::Move) {}

    /// The last move pushed has been taken back.
    fn pop(&mut self) {}

    /// The mover in `state` has been allowed to [pass](Game::pass). `state` is as it was before.
    fn push_pass(&mut self, game: &G, state: &G::State) {}

    /// The last pass has been taken back.
    fn pop_pass(&mut self) {}
}

impl<G: Game, F: FnMut(&G::State) -> i32> Evaluator<G> for F {
    #[inline]
    fn evaluate(&mut self, _game: &G, state: &G::State) -> i32 {
        self(state)
    }
}

/// No evaluation: every state is as good as a draw.
impl<G: Game> Evaluator<G> for () {
    #[inline]
    fn evaluate(&mut self, _: &G, _: &G::State) -> i32 {
        0
    }
}

/// Makes an [`Evaluator`] for three or more sides from a closure that values a state for any side.
///
/// ```
/// # use example_games::pig::*;
/// use game_search::{Evaluator, PerSide, Side};
///
/// let mut evaluator = PerSide::new(|_: &Table, side: Side| 10 + side.index() as i32);
/// let game = Pig::to(100).players(3);
/// assert_eq!(evaluator.evaluate(&game, &Table::START), 10);
/// assert_eq!(evaluator.evaluate_for(&game, &Table::START, Side::new(2)), 12);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PerSide<F>(F);

impl<F> PerSide<F> {
    /// From a `FnMut(&State, Side) -> i32`.
    pub fn new(evaluate: F) -> Self {
        Self(evaluate)
    }
}

impl<G: Game, F: FnMut(&G::State, Side) -> i32> Evaluator<G> for PerSide<F> {
    #[inline]
    fn evaluate(&mut self, game: &G, state: &G::State) -> i32 {
        self.0(state, game.side_to_move(state))
    }

    #[inline]
    fn evaluate_for(&mut self, _: &G, state: &G::State, side: Side) -> i32 {
        self.0(state, side)
    }
}

/// Gives an evaluator a [policy](Evaluator::policy): the moves are ranked by the evaluation of the states that
/// they lead to, so a search deepens mostly the best few. It costs one evaluation for each move.
///
/// ```
/// # use example_games::othello::*;
/// use game_search::{Limits, OnePly, Searcher};
///
/// let limits = Limits::new().nodes(5_000);
/// let full_width = Searcher::new(Othello, evaluate).search(&Board::START, limits.clone())?;
/// let narrow = Searcher::new(Othello, OnePly::new(evaluate)).search(&Board::START, limits)?;
/// assert!(narrow.depth() > full_width.depth());
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("move_filter", "beam"))]
pub struct OnePly<E>(E);

impl<E> OnePly<E> {
    /// With the values of `evaluator`. The evaluations that rank the moves do not count as nodes.
    pub fn new(evaluator: E) -> Self {
        Self(evaluator)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, E: Evaluator<G>> Evaluator<G> for OnePly<E> {
    fn policy(&mut self, game: &G, state: &G::State, moves: &[G::Move], logits: &mut Vec<f32>) {
        widening::one_ply_policy(game, &mut self.0, state, moves, logits);
    }

    forward! { .0
        mut evaluate(game: &G, state: &G::State) -> i32;
        mut evaluate_for(game: &G, state: &G::State, side: Side) -> i32;
        &max_value() -> Option<u32>;
        &expected_value(value: i32) -> i32;
        mut known_score(game: &G, state: &G::State) -> Option<Score>;
        mut start(game: &G, root: &G::State);
        mut push(game: &G, state: &G::State, mv: &G::Move);
        mut pop();
        mut push_pass(game: &G, state: &G::State);
        mut pop_pass();
    }
}
