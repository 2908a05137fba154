//! What a game is: its rules, its sides and outcomes, its dice, and the evaluation of its states.

mod evaluator;
mod outcome;
mod random;
mod side;

use std::ops::RangeInclusive;

pub use evaluator::{Evaluator, OnePly, PerSide};
pub use outcome::{Outcome, Verdict};
pub use random::Random;
pub use side::Side;

use crate::Score;

/// The rules of a turn-based game.
///
/// **If a side cannot see all of the state, as with cards in a hand or moves that are made at the same time, say so with
/// [`information_key`](Self::information_key) and [`determinize`](Self::determinize).** Otherwise every search and
/// player looks at the hidden cards and bids, and proves results that no honest player can get.
///
/// Four methods are required, and the others have safe defaults. They come in three groups:
///
/// - **The rules**, from [`legal_moves`](Self::legal_moves) to [`plies_to_draw`](Self::plies_to_draw), define the game.
/// - **Exact knowledge**, from [`key`](Self::key) to [`undo`](Self::undo), saves work. Proofs rest on it, so it must be
///   right, and [`check`](crate::check) tests it.
/// - **Hints**, from [`move_priority`](Self::move_priority) to [`playout`](Self::playout), guide a search. A poor hint costs
///   strength, but never makes a reported win, loss or draw false.
///
/// The rules are a value, so a board size or a house rule can be chosen at run time. The state
/// says who moves, so a side may move twice running. A pass that the rules allow is a move like
/// any other, and so is a [roll of the dice](Self::chance_moves).
/// Large rules can be lent or shared: `&G`, `Box<G>`, `Rc<G>` and `Arc<G>` are games too.
///
/// ```
/// use game_search::{Game, Limits, Outcome, Score, Side, Solver};
///
/// /// Add 1 or 2 to a total. Whoever reaches `goal` wins.
/// struct Race { goal: u32 }
///
/// impl Game for Race {
///     type State = (u32, Side);
///     type Move = u32;
///
///     fn legal_moves(&self, _: &(u32, Side), moves: &mut Vec<u32>) {
///         moves.extend([1, 2]);
///     }
///     fn play(&self, (total, side): &mut (u32, Side), add: &u32) {
///         (*total, *side) = (*total + add, side.opponent());
///     }
///     fn side_to_move(&self, &(_, side): &(u32, Side)) -> Side {
///         side
///     }
///     fn outcome(&self, &(total, side): &(u32, Side)) -> Option<Outcome> {
///         (total >= self.goal).then(|| Outcome::loss(side))
///     }
///     // Optional. Without it there is no table, and this proof would take years.
///     fn key(&self, &(total, side): &(u32, Side)) -> Option<u64> {
///         Some(2 * u64::from(total) + side.index() as u64)
///     }
/// }
///
/// let solution = Solver::new(Race { goal: 200 }).solve(&(0, Side::FIRST), Limits::new())?;
/// assert_eq!(solution.score(), Some(Score::WinIn(133)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait Game {
    /// Everything that decides how the game can go on.
    type State: Clone;
    /// One turn's action.
    type Move: Clone;

    // The rules.

    /// Pushes every legal move onto `moves`, which is empty. Equal states must give the same
    /// moves in the same order. Searches ask only where [`outcome`](Self::outcome) is `None`
    /// and chance does not move, and then there must be a move.
    fn legal_moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// Plays a legal move.
    fn play(&self, state: &mut Self::State, mv: &Self::Move);

    /// Whose turn it is. Where chance moves, it is the side that an evaluator speaks for, such as the
    /// one that rolls. Once the game is over, any side will do.
    fn side_to_move(&self, state: &Self::State) -> Side;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// How many sides play, from 1 to [`Side::MAX_COUNT`].
    fn sides(&self) -> usize {
        2
    }

    /// Where chance moves next, as when a die is rolled or a tile appears: pushes each move that it
    /// can make onto `moves`, which is empty, with its weight. [`play`](Self::play) plays them.
    /// Where a side chooses, it pushes nothing. It is asked only in unfinished states.
    ///
    /// A move's probability is its weight over their sum, which must be from 1 to `u32::MAX`. Equal
    /// states must give the same list, and the [`key`](Self::key) must tell a state before a roll
    /// from one in which a side chooses.
    ///
    /// [`Expectimax`](crate::Expectimax), [`MonteCarlo`](crate::MonteCarlo), [`MaxN`](crate::MaxN)
    /// and [`BestReply`](crate::BestReply) search such games.
    #[doc(alias("dice", "stochastic", "chance_node"))]
    fn chance_moves(&self, state: &Self::State, moves: &mut Vec<(Self::Move, u32)>) {}

    /// In place of [`chance_moves`](Self::chance_moves), where they are too many to list, as in a deal: draws one
    /// from `random`. It gives `None` where a side chooses or the moves are listed, whatever `random` is.
    /// The move can simply hold a number from which [`play`](Self::play) shuffles the cards.
    ///
    /// Matches and Monte Carlo searches handle such chance. The searches that list every move refuse it.
    #[doc(alias("deal", "shuffle"))]
    fn sample_chance(&self, state: &Self::State, random: &mut Random) -> Option<Self::Move> {
        None
    }

    /// In a game with hidden information: a number that is the same for the states that `side` cannot tell apart
    /// (its information set), and differs otherwise. It covers what the side sees, and what it should remember.
    /// Give it for every state or for none. It is asked only in unfinished states in which some side chooses.
    ///
    /// Write simultaneous moves as turns: the first side's move waits in the state, and the others cannot see it yet.
    ///
    /// The searches of this crate refuse such a game, since they would see all of it. Use those of the crate
    /// `imperfect-information`. A [match](crate::Match) shows each player only what its side may know.
    #[doc(alias("information_set", "observation", "hidden", "simultaneous"))]
    fn information_key(&self, state: &Self::State, side: Side) -> Option<u64> {
        None
    }

    /// With [`information_key`](Self::information_key), and where that is asked: draws anew all that `side` cannot see, such
    /// as the other hands or a waiting bid. The result must depend only on `random` and on what the side
    /// sees, so put hidden cards into a fixed order before you shuffle them.
    #[doc(alias("resample", "redeal"))]
    fn determinize(&self, state: &mut Self::State, side: Side, random: &mut Random) {}

    /// What a finished game is worth to `side`, where it matters by how much: a gammon, or a final
    /// score. It is in the evaluator's unit. Give it for every finished state or for none. A draw by
    /// repetition is worth 0.
    ///
    /// The searches that handle chance then play for the greatest expected margin, and report it as
    /// an estimate. [`Searcher`](crate::Searcher) and [`Solver`](crate::Solver) mind only the
    /// [`outcome`](Self::outcome).
    #[doc(alias("payoff", "utility", "reward", "final_score"))]
    fn margin(&self, state: &Self::State, side: Side) -> Option<i32> {
        None
    }

    /// Whether `state` is one of these rules, where states carry rules of their own. A search
    /// refuses any other.
    fn accepts(&self, state: &Self::State) -> bool {
        true
    }

    /// `Some(3)` if the third occurrence of a [`key`](Self::key) draws the game.
    fn repetition_limit(&self) -> Option<u32> {
        None
    }

    /// For a rule such as the fifty-move rule, whose count [`key`](Self::key) leaves out: how
    /// many plies remain until [`outcome`](Self::outcome) calls a draw, if nothing resets the
    /// count. A search then does not reuse results that were found under another count. Where several counts run
    /// at once, give the nearest, and let [`symmetric_key`](Self::symmetric_key) cover the others.
    fn plies_to_draw(&self, state: &Self::State) -> Option<u32> {
        None
    }

    // Exact knowledge.

    /// A number that tells this state from all others, side to move included. It is the hash key for
    /// the transposition table and for repetition. It need not look random: the library mixes it.
    #[doc(alias("hash", "zobrist"))]
    fn key(&self, state: &Self::State) -> Option<u64> {
        None
    }

    /// Like [`key`](Self::key), but the same for states that are mirror images, or have the same
    /// value for the mover for any other reason. The [`Solver`](crate::Solver) uses it.
    fn symmetric_key(&self, state: &Self::State) -> Option<u64> {
        self.key(state)
    }

    /// The worst and the best that the mover can get if both sides play perfectly from this
    /// unfinished state. `Score::WinIn(1)..=Score::WinIn(1)` announces a winning move, and
    /// `Score::LossIn(4)..=Score::WinIn(3)` says that nothing is decided sooner. Used only by
    /// `Searcher` and `Solver`, in games for two. It need not mind repetition.
    fn bounds(&self, state: &Self::State) -> RangeInclusive<Score> {
        Score::LossIn(1)..=Score::WinIn(1)
    }

    /// Like [`legal_moves`](Self::legal_moves), less any moves that provably lose. A best move
    /// must stay, so where all lose, keep one that loses most slowly. Used where `bounds` is, and for
    /// [candidate playouts](crate::MonteCarlo::candidate_playouts).
    fn candidate_moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>) {
        self.legal_moves(state, moves);
    }

    /// How many of the latest plies might be repeated, such as those since the last capture.
    /// It only shortens the look for repetitions.
    fn reversible_plies(&self, state: &Self::State) -> usize {
        usize::MAX
    }

    /// Whether searches should call [`undo`](Self::undo) instead of copying the state before
    /// each move. Worth it when the state is large.
    fn can_undo(&self) -> bool {
        false
    }

    /// Takes back `mv`, the last move played. Called only if [`can_undo`](Self::can_undo).
    fn undo(&self, state: &mut Self::State, mv: &Self::Move) {}

    // Hints.

    /// How promising `mv` looks. Higher is tried sooner. Values are clamped to ±32,767. A move that
    /// is above the median of its state is never pruned, so give captures more than quiet moves.
    fn move_priority(&self, state: &Self::State, mv: &Self::Move) -> i32 {
        0
    }

    /// Whether `mv` is worth a look, in a game with many moves of which most are hopeless. In Gomoku, it is
    /// whether a stone is near. Every search begins with the plausible moves, and takes in the others as its budget
    /// grows, or when all the plausible ones lose. So a win needs only one move, but a loss or a draw is proved against all.
    ///
    /// It is asked of every move, so it should be quick. Equal states must give the same answers.
    #[doc(alias("progressive_widening", "beam", "selective"))]
    fn is_plausible(&self, state: &Self::State, mv: &Self::Move) -> bool {
        true
    }

    /// A number that is the same for the same move in different states, such as
    /// `64 * from + to`. It lets a search try first what worked elsewhere (killer and history
    /// ordering). It is also what [RAVE](crate::MonteCarlo::rave) knows a move by. It is taken modulo
    /// 16,384, and a clash makes no result wrong.
    fn move_id(&self, state: &Self::State, mv: &Self::Move) -> Option<usize> {
        None
    }

    /// Pushes the moves that the mover may decline but that change the evaluation sharply, as
    /// captures do in chess. Quiescence search follows them past the depth limit. They must run out.
    /// What it pushes where chance moves is ignored.
    #[doc(alias = "quiescence")]
    fn tactical_moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>) {}

    /// Whether the mover cannot decline the tactics: a capture is due in draughts, or the king
    /// is in check in chess. A search does not stop at such a state; it tries every legal move.
    /// Where chance moves, it tries every roll, so this also keeps such states from the evaluator.
    fn is_forced(&self, state: &Self::State) -> bool {
        false
    }

    /// Whether `mv` makes a threat that must be answered. Such a move is never reduced or pruned,
    /// and is searched deeper under [`Options::extensions`](crate::Options::extensions).
    fn is_forcing(&self, state: &Self::State, mv: &Self::Move) -> bool {
        false
    }

    /// Whether the opponent has a tactic ready that the mover must answer, so that an evaluation
    /// is not to be trusted. Asked only under [`Options::extensions`](crate::Options::extensions)
    /// and [`Options::static_pruning`](crate::Options::static_pruning).
    fn is_threatened(&self, state: &Self::State) -> bool {
        false
    }

    /// For null-move pruning under [`Options::selective`](crate::Options::selective): hands the turn
    /// over, though the rules do not allow it, and returns true. The key must change as usual.
    ///
    /// The search takes it that some move is at least as good as passing. Where that is unsafe, as
    /// in zugzwang, return false. It is called on a copy, never in a [forced](Self::is_forced) or
    /// finished state, and never twice running.
    ///
    /// Draw counts may go on or stand still, since no proof rests on a pass. An evaluator that
    /// updates itself move by move needs [`push_pass`](crate::Evaluator::push_pass) too.
    #[doc(alias = "null_move")]
    fn pass(&self, state: &mut Self::State) -> bool {
        false
    }

    /// Plays a whole playout for [`MonteCarlo`](crate::MonteCarlo) from this unfinished state, and gives its outcome, where the game has a
    /// quicker or a better way than one random move after another. Hex fills the board, and only then looks who has won.
    ///
    /// For RAVE, push the side and the [`move_id`](Self::move_id) of each move onto `played`. `state` is a copy, which
    /// is asked only for its [`margin`](Self::margin) afterwards. With `None`, the search plays on from `state` itself.
    #[doc(alias("rollout", "simulation"))]
    fn playout(
        &self,
        state: &mut Self::State,
        random: &mut Random,
        played: &mut Vec<(Side, usize)>,
    ) -> Option<Outcome> {
        None
    }
}
