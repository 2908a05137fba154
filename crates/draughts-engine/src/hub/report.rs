//! A search's report as the `info` and `done` lines of the protocol.

use draughts_rules::Move;
use game_search::{Report, Score};

use super::message::quoted;
use super::notation::{write_move, write_moves};

/// Hub's score for a win in no plies, in hundredths of a man. Each ply takes one off.
const WIN: i32 = 10_000;
/// Clients read any score above this as a win with a distance.
const WIN_OF_UNKNOWN_DISTANCE: i32 = 9_000;
const MAX_PLIES: u32 = (WIN - WIN_OF_UNKNOWN_DISTANCE - 1) as u32;
const MAX_ESTIMATE: i32 = WIN_OF_UNKNOWN_DISTANCE - 1;

pub(super) fn info(report: &Report<Move>) -> String {
    let (depth, nodes, seconds) = (report.depth(), report.nodes(), report.elapsed().as_secs_f64());
    let men = f64::from(hundredths(report.score())) / 100.0;
    let million_nps = nodes as f64 / seconds.max(1e-6) / 1e6;
    let line = write_moves(report.best_line().moves().iter().copied());
    // Like Scan, it quotes only a value with spaces. Draughtsnet cannot read one move in quotes.
    let line = if line.contains(' ') { quoted(&line) } else { line };
    format!(
        "info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={million_nps:.1} pv={line}"
    )
}

/// `score` in hundredths of a man. Hub has no mate scores, so wins are the largest numbers.
fn hundredths(score: Score) -> i32 {
    match score {
        Score::Estimate(estimate) => estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        Score::Draw => 0,
        Score::WinIn(plies) => WIN - plies.min(MAX_PLIES) as i32,
        Score::Win => WIN_OF_UNKNOWN_DISTANCE,
        Score::LossIn(_) | Score::Loss => -hundredths(-score),
    }
}

/// The best move, and the expected reply to ponder on.
pub(super) fn done(report: &Report<Move>) -> String {
    let best = write_move(*report.best());
    match report.best_line().moves().get(1) {
        Some(&reply) => format!("done move={best} ponder={}", write_move(reply)),
        None => format!("done move={best}"),
    }
}
