//! Plays a change to the search on five games, since what gains in one can lose in the next.
//! Both players get the same time for each move.
//!
//! To measure an idea, put it behind an option, and add that to `CHANGES` or `TECHNIQUES`.

use std::time::Duration;

use crownhead_benches::is_selected;
use draughts_engine::Evaluation;
use draughts_rules::variants::{English, International};
use draughts_rules::{Draughts, Position, Rules};
use example_games::chess;
use example_games::kalah;
use example_games::othello;
use game_search::{Evaluator, Game, Limits, Match, Options, Searcher, Searching, Tally};

const TIME_PER_MOVE: Duration = Duration::from_millis(1);
const GAMES_PER_CHANGE: u64 = 400;
const PAIRS_FOR_TECHNIQUES: u64 = 600;
/// What each evaluation gives for a pawn, a man, or a lead like it.
const PIECE: u32 = 100;
const SEEDS_PER_PIECE: u32 = 4;

type Setting = fn(Options) -> Options;

/// Each plays against the default options.
const CHANGES: [(&str, Setting); 1] = [("selective", |options| options.selective(PIECE))];

/// The parts of `selective`, besides plain late move reductions.
const TECHNIQUES: [(&str, Setting); 8] = [
    ("logarithmic reductions", |options| options.logarithmic_reductions(true)),
    ("internal iterative reductions", |options| options.internal_iterative_reductions(true)),
    ("extensions", |options| options.extensions(true)),
    ("reverse futility pruning", |options| options.static_pruning(PIECE / 2)),
    ("ProbCut", |options| options.forward_pruning(PIECE / 10)),
    ("null-move pruning", |options| options.null_move_pruning(true)),
    ("late move pruning", |options| options.late_move_pruning(true)),
    ("futility pruning", |options| options.futility_pruning(PIECE * 4 / 5)),
];

/// The options with the techniques whose bits are set in `choice`.
fn with_techniques(choice: u64) -> Options {
    let chosen = TECHNIQUES.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1);
    chosen.fold(Options::new().late_move_reductions(true), |options, (_, (_, set))| set(options))
}

struct Contest<G: Game, E> {
    name: &'static str,
    game: G,
    evaluator: E,
    start: G::State,
}

impl<G: Game<Move: PartialEq> + Clone, E: Evaluator<G> + Clone> Contest<G, E> {
    fn play(&self, first: Options, second: Options, first_pair: u64, games: u64) -> Tally {
        let player = |options: Options| {
            let (game, evaluator) = (self.game.clone(), self.evaluator.clone());
            let searcher = Searcher::with_options(game, evaluator, options.table_mb(1));
            Searching::new(searcher, Limits::new().time(TIME_PER_MOVE))
        };
        let settings = Match::new(&self.game, self.start.clone()).random_plies(6).max_plies(200);
        let settings = settings.first_pair(first_pair).games(games);
        settings.play(player(first), player(second), |_| {}).unwrap()
    }

    fn run(&self) {
        for (change, set) in CHANGES {
            let name = format!("{}/{change}", self.name);
            if is_selected(&name) {
                let tally = self.play(set(Options::new()), Options::new(), 0, GAMES_PER_CHANGE);
                println!("{name}: {tally}");
            }
        }
        if is_selected(&format!("{}/techniques", self.name)) {
            self.measure_techniques();
        }
    }

    /// A factorial experiment: for each pair of games, every technique goes to one of the two
    /// players at random. So all the games count towards the score of each technique.
    fn measure_techniques(&self) {
        let mut random = fastrand::Rng::with_seed(1);
        let play_pair = |pair| {
            let choice = random.u64(..);
            let tally = self.play(with_techniques(choice), with_techniques(!choice), pair, 2);
            (choice, tally.share() - 0.5)
        };
        let leads: Vec<(u64, f64)> = (0..PAIRS_FOR_TECHNIQUES).map(play_pair).collect();
        let pairs = leads.len() as f64;
        let error = leads.iter().map(|(_, lead)| lead * lead).sum::<f64>().sqrt() / pairs;
        for (bit, (technique, _)) in TECHNIQUES.iter().enumerate() {
            let for_holder =
                |&(choice, lead): &(u64, f64)| if choice >> bit & 1 == 1 { lead } else { -lead };
            let score = 0.5 + leads.iter().map(for_holder).sum::<f64>() / pairs;
            println!("{}/{technique}: {:.1}% ± {:.1}", self.name, 100.0 * score, 196.0 * error);
        }
    }
}

fn draughts<V: Rules>(name: &'static str, rules: V) {
    let start = Position::start(rules).into();
    Contest { name, game: Draughts::new(rules), evaluator: Evaluation::new(rules), start }.run();
}

fn main() {
    assert_eq!(with_techniques(u64::MAX), Options::new().selective(PIECE));
    assert_eq!([chess::PAWN, othello::UNIT], [PIECE; 2]);

    let start = cozy_chess::Board::default();
    Contest { name: "chess", game: chess::Chess, evaluator: chess::evaluate, start }.run();
    let start = othello::Board::START;
    Contest { name: "othello", game: othello::Othello, evaluator: othello::evaluate, start }.run();
    let game = kalah::Kalah::new(6);
    let evaluator =
        |board: &kalah::Board| game.lead_in_store(board) * (PIECE / SEEDS_PER_PIECE) as i32;
    Contest { name: "kalah", game, evaluator, start: game.start(6) }.run();
    draughts("english", English);
    draughts("international", International);
}
