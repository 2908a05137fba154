//! One game's code behind the traits of all three crates.

use std::cell::RefCell;
use std::marker::PhantomData;

use game_search::{Game, Outcome, Side, Verdict};

/// Rules that are a constant, as `minimax` needs.
pub(crate) trait Constant: Copy + Default + Send + Sync + 'static {
    type Rules: Game<State: Copy + Send + Sync, Move: Copy + Send + Sync>;
    const RULES: Self::Rules;
    fn start() -> State<Self>;
}

type State<C> = <<C as Constant>::Rules as Game>::State;
type Move<C> = <<C as Constant>::Rules as Game>::Move;

/// It has only the methods that the peers can use too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shared<C>(PhantomData<C>);

impl<C: Constant> Game for Shared<C> {
    type State = State<C>;
    type Move = Move<C>;

    fn legal_moves(&self, state: &State<C>, moves: &mut Vec<Move<C>>) {
        C::RULES.legal_moves(state, moves);
    }
    fn chance_moves(&self, state: &State<C>, moves: &mut Vec<(Move<C>, u32)>) {
        C::RULES.chance_moves(state, moves);
    }
    fn play(&self, state: &mut State<C>, mv: &Move<C>) {
        C::RULES.play(state, mv);
    }
    fn side_to_move(&self, state: &State<C>) -> Side {
        C::RULES.side_to_move(state)
    }
    fn outcome(&self, state: &State<C>) -> Option<Outcome> {
        C::RULES.outcome(state)
    }
}

impl<C: Constant> minimax::Game for Shared<C> {
    type S = State<C>;
    type M = Move<C>;

    fn generate_moves(state: &State<C>, moves: &mut Vec<Move<C>>) -> Option<minimax::Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            C::RULES.legal_moves(state, moves);
        }
        winner
    }
    fn apply(state: &mut State<C>, mv: Move<C>) -> Option<State<C>> {
        let mut after = *state;
        C::RULES.play(&mut after, &mv);
        Some(after)
    }
    fn get_winner(state: &State<C>) -> Option<minimax::Winner> {
        Some(match C::RULES.outcome(state)?.verdict(C::RULES.side_to_move(state)) {
            Verdict::Win => minimax::Winner::PlayerToMove,
            Verdict::Draw => minimax::Winner::Draw,
            Verdict::Loss => minimax::Winner::PlayerJustMoved,
        })
    }
}

pub(crate) fn with_minimax<C: Constant>(playouts: u32, threads: usize) {
    use minimax::Strategy;
    // Its default would cut off the playouts of a large Hex board.
    let options =
        minimax::MCTSOptions::default().with_num_threads(threads).with_max_rollout_depth(1000);
    let mut search = minimax::MonteCarloTreeSearch::<Shared<C>>::new(options);
    search.set_max_rollouts(playouts);
    search.choose_move(&C::start()).expect("the game is not over");
}

#[derive(Clone)]
pub(crate) struct Wrapped<C: Constant>(State<C>);

impl<C: Constant> treant::GameState for Wrapped<C> {
    type Move = Move<C>;
    type Player = Side;
    type MoveList = Vec<Move<C>>;

    fn current_player(&self) -> Side {
        C::RULES.side_to_move(&self.0)
    }
    fn available_moves(&self) -> Vec<Move<C>> {
        let mut moves = Vec::new();
        if C::RULES.outcome(&self.0).is_none() && self.chance_outcomes().is_none() {
            C::RULES.legal_moves(&self.0, &mut moves);
        }
        moves
    }
    fn make_move(&mut self, mv: &Move<C>) {
        C::RULES.play(&mut self.0, mv);
    }
    fn chance_outcomes(&self) -> Option<Vec<(Move<C>, f64)>> {
        let mut rolls = Vec::new();
        C::RULES.chance_moves(&self.0, &mut rolls);
        let probability = 1.0 / rolls.len() as f64;
        (!rolls.is_empty())
            .then(|| rolls.into_iter().map(|(roll, _)| (roll, probability)).collect())
    }
}

/// `treant` leaves playouts to its user. These take no lock, and every die in these games is fair.
fn play_out<C: Constant>(mut state: State<C>) -> Outcome {
    thread_local!(static SEEDS: RefCell<fastrand::Rng> = RefCell::new(fastrand::Rng::new()));
    let mut random = SEEDS.with_borrow_mut(fastrand::Rng::fork);
    let (mut moves, mut rolls) = (Vec::with_capacity(128), Vec::new());
    loop {
        if let Some(outcome) = C::RULES.outcome(&state) {
            return outcome;
        }
        rolls.clear();
        C::RULES.chance_moves(&state, &mut rolls);
        let mv = if rolls.is_empty() {
            moves.clear();
            C::RULES.legal_moves(&state, &mut moves);
            moves[random.usize(..moves.len())]
        } else {
            rolls[random.usize(..rolls.len())].0
        };
        C::RULES.play(&mut state, &mv);
    }
}

impl<C: Constant> treant::Evaluator<Self> for Shared<C> {
    type StateEvaluation = Outcome;

    fn evaluate_new_state(
        &self,
        state: &Wrapped<C>,
        moves: &Vec<Move<C>>,
        _: Option<treant::SearchHandle<Self>>,
    ) -> (Vec<()>, Outcome) {
        (vec![(); moves.len()], play_out::<C>(state.0))
    }
    fn evaluate_existing_state(
        &self,
        state: &Wrapped<C>,
        _: &Outcome,
        _: treant::SearchHandle<Self>,
    ) -> Outcome {
        play_out::<C>(state.0)
    }
    fn interpret_evaluation_for_player(&self, outcome: &Outcome, side: &Side) -> i64 {
        outcome.verdict(*side) as i64 - 1
    }
}

impl<C: Constant> treant::MCTS for Shared<C> {
    type State = Wrapped<C>;
    type Eval = Self;
    type NodeData = ();
    type ExtraThreadData = ();
    type TreePolicy = treant::tree_policy::UCTPolicy;
    type TranspositionTable = ();

    fn closed_loop_chance(&self) -> bool {
        true
    }
}

pub(crate) fn with_treant<C: Constant>(playouts: u32, threads: usize) {
    // It explores by `2c * sqrt(ln N / n)` on results from -1 to 1, so this matches our default.
    let (spec, policy) = (Shared::<C>::default(), treant::tree_policy::UCTPolicy::new(1.0));
    let mut search = treant::MCTSManager::new(Wrapped(C::start()), spec, spec, policy, ());
    if threads == 1 {
        search.playout_n(playouts.into())
    } else {
        search.playout_n_parallel(playouts, threads)
    }
}
