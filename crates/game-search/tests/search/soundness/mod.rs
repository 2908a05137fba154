//! Whatever a search calls won, lost or drawn is so: under any options, however early it is
//! stopped, and whatever its table holds from other searches. The fuzz target `search` runs these
//! checks too.

pub(crate) mod oracle;
mod problem;
pub(crate) mod random_game;
mod tablebase;

use game_search::{
    BestReply, Expectimax, Game, Limits, MaxN, MonteCarlo, Options, Score, Search, Searcher, Skill,
    Solver, TableHits, minimax,
};

use problem::Problem;
pub(crate) use random_game::Choices;
use random_game::{LyingEvaluator, RandomGame};
pub(crate) use tablebase::a_tablebase_is_true;

/// Every node count below this stops a search once.
const SMALL_NODE_COUNTS: u64 = 24;
/// A cyclic game with no repetition rule has no end.
const AMPLE_NODES: u64 = 3_000;

fn random_options(choices: &mut Choices<'_>) -> Options {
    let mut options = Options::new()
        .table_bytes(choices.pick(&[1 << 12, 0, 64, 1 << 12]))
        .table_hits(choices.pick(&[TableHits::Deeper, TableHits::Deeper, TableHits::EqualDepth]))
        .aspiration(choices.pick(&[20, 0, 1, u32::MAX]))
        .contempt(choices.pick(&[0, 0, 0, 7, -50, i32::MIN]))
        .late_move_reductions(choices.one_in(2))
        .logarithmic_reductions(choices.one_in(2))
        .internal_iterative_reductions(choices.one_in(2))
        .null_move_pruning(choices.one_in(2))
        .late_move_pruning(choices.one_in(3))
        .extensions(choices.one_in(2));
    for with_margin in
        [Options::forward_pruning, Options::static_pruning, Options::futility_pruning]
    {
        if choices.one_in(2) {
            options = with_margin(options, choices.pick(&[0, 1, 20, u32::MAX]));
        }
    }
    if choices.one_in(8) {
        options = options.selective(choices.pick(&[100, 0, 1, u32::MAX]));
    }
    options
}

fn random_searcher(
    game: &RandomGame,
    choices: &mut Choices<'_>,
) -> Searcher<RandomGame, LyingEvaluator> {
    let evaluator = LyingEvaluator { depth: 0, hides_distances: choices.one_in(3) };
    Searcher::with_options(game.clone(), evaluator, random_options(choices))
}

pub(crate) fn alpha_beta_is_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    let mut searcher = random_searcher(&game, choices);
    for problem in Problem::series(&game, choices) {
        let lines = choices.pick(&[1, 1, 2, 3]);
        let request = |nodes| problem.request(Limits::new().nodes(nodes)).lines(lines);
        for nodes in (0..SMALL_NODE_COUNTS).chain([100, AMPLE_NODES]) {
            let request = request(nodes).on_depth(|report| problem.assert_true(report));
            problem.assert_true(&searcher.run(request).unwrap());
        }
        let depth = Limits::new().depth(choices.below(12) as u32).nodes(AMPLE_NODES);
        problem.assert_true(&searcher.run(problem.request(depth).lines(lines)).unwrap());

        searcher.start(request(200)).unwrap();
        let slice = choices.below(8) as u64;
        while let Ok(report) = searcher.resume(slice) {
            problem.assert_true(&report);
        }
        let (nodes, tolerance) = (choices.below(200) as u64, choices.pick(&[0, 10, 5000]));
        let skill = choices.pick(&[Skill::new(nodes, tolerance), Skill::level(2, tolerance)]);
        problem.assert_true(&searcher.run(request(AMPLE_NODES).skill(skill, 1)).unwrap());
        #[cfg(feature = "threads")]
        if choices.one_in(16) {
            searcher = searcher.threads(3);
            searcher.start(request(AMPLE_NODES)).unwrap();
            while let Ok(report) = searcher.resume(choices.pick(&[u64::MAX, 200])) {
                problem.assert_true(&report);
            }
            searcher = searcher.threads(1);
        }
    }
}

/// No guess hides a short win or loss, and its distance is proved.
pub(crate) fn alpha_beta_finds_short_results(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    let mut searcher = random_searcher(&game, choices);
    searcher.evaluator_mut().hides_distances = false;
    for problem in Problem::series(&game, choices) {
        if let Score::WinIn(..=6) | Score::LossIn(..=6) = problem.score()
            && !game.resets_are_reversible
        {
            let report = searcher.run(problem.request(Limits::new().nodes(200_000))).unwrap();
            assert_eq!(report.score(), problem.score(), "at {:?}: {report:?}", problem.root);
            assert!(report.best_line().is_exact(), "at {:?}: {report:?}", problem.root);
        }
    }
}

pub(crate) fn the_solver_is_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    if game.sides() > 2 {
        return;
    }
    let mut solver = Solver::new(game.clone()).table_mb(choices.pick(&[1, 1, 0]));
    #[cfg(feature = "threads")]
    if choices.one_in(4) {
        solver = solver.threads(3);
    }
    for problem in Problem::series(&game, choices) {
        solver.start(problem.request(Limits::new().nodes(200))).unwrap();
        let slice = choices.below(8) as u64;
        while let Ok(report) = solver.resume(slice) {
            problem.assert_true(&report);
        }
        let mut solve = |limits| {
            let solution = solver.solve_request(problem.request(limits)).unwrap();
            problem.assert_bounded_by(&solution);
            solution.score()
        };
        for nodes in (0..SMALL_NODE_COUNTS).chain([AMPLE_NODES]) {
            solve(Limits::new().nodes(nodes));
        }
        solve(Limits::new().depth(choices.below(12) as u32).nodes(AMPLE_NODES));
        if let Score::WinIn(plies @ ..=8) | Score::LossIn(plies @ ..=8) = problem.score() {
            assert_eq!(solve(Limits::new().depth(plies)), Some(problem.score()));
        }
        if problem.is_plain() {
            let limits = Limits::new().nodes(AMPLE_NODES);
            problem.assert_bounded_by(&solver.value(&problem.root, limits).unwrap());
        }
    }
}

pub(crate) fn minimax_is_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    for problem in Problem::series(&game, choices).into_iter().filter(Problem::is_plain) {
        for depth in 1..8 {
            let report = minimax(&game, LyingEvaluator::default(), &problem.root, depth);
            problem.assert_true(&report.unwrap());
        }
    }
}

/// The searches that handle chance, in games with repetition, draw counts and tactics instead.
pub(crate) fn expectimax_and_max_n_are_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    let evaluator = LyingEvaluator { depth: 0, hides_distances: choices.one_in(3) };
    let mut expectimax = Expectimax::new(game.clone(), evaluator.clone()).table_mb(1);
    let mut best_reply = BestReply::new(game.clone(), evaluator.clone()).table_mb(1);
    let mut max_n = MaxN::new(game.clone(), evaluator).table_mb(1);
    for problem in Problem::series(&game, choices) {
        let lines = choices.pick(&[1, 1, 2, 3]);
        let request = |nodes| problem.request(Limits::new().nodes(nodes)).lines(lines);
        for nodes in [0, 2, 5, 11, 30, 1_000] {
            problem.assert_true(&expectimax.run(request(nodes)).unwrap());
            problem.assert_true(&best_reply.run(request(nodes)).unwrap());
            problem.assert_true_of_max_n(&max_n.run(request(nodes)).unwrap());
        }
    }
}

pub(crate) fn monte_carlo_is_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    let mut search = MonteCarlo::new(game.clone(), choices.below(256) as u64)
        .max_playout(choices.pick(&[20, 0, 3]))
        .memory_mb(choices.pick(&[1, 1, 1, 0]))
        .rave(choices.one_in(2))
        .reuse_tree(choices.one_in(2));
    for problem in Problem::series(&game, choices) {
        let limits = Limits::new().depth(choices.pick(&[250, 2, 5])).nodes(300);
        if choices.one_in(3) {
            // It leaves out blunders at the root, which a kept tree has.
            let at_level = problem.request(limits.clone()).skill(Skill::level(2, 10), 1);
            problem.assert_true_of_max_n(&search.run(at_level).unwrap());
        }
        search.start(problem.request(limits).lines(3)).unwrap();
        for playouts in (0..SMALL_NODE_COUNTS).map(|_| 1).chain([300]) {
            let report = search.resume(playouts).unwrap();
            problem.assert_true_of_max_n(&report);
            if report.is_finished() {
                break;
            }
        }
    }
}
