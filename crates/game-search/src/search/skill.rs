use crate::shared::{Path, chance, is_sole_win, list_moves};
use crate::{Game, Random, Report, Score, Verdict};

/// How well to play, for [`Request::skill`](crate::Request::skill).
///
/// A weak player looks at few states, and misjudges each good move by a little. So it overlooks
/// deep tactics and makes small errors, as a person does, but never picks a move that it can see is far worse.
/// Since it counts nodes and not time, a level is as strong on any machine.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Request, Search, Searcher, Side, Skill};
///
/// let request = Request::new(&(3, Side::FIRST), Limits::new()).skill(Skill::level(1, 100), 7);
/// // Even the weakest level takes a win that it has seen.
/// assert_eq!(*Searcher::new(Sticks, even).run(request)?.best(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Skill {
    nodes: u64,
    tolerance: u32,
    /// 0 if it is not one of the levels.
    level: u32,
}

/// The moves that are searched well enough to be chosen.
const CONSIDERED_MOVES: usize = 4;
const FIRST_LEVEL_NODES: u64 = 50;
/// A level gets its nodes once more for each `MORE_MOVES` plausible moves beyond the usual.
const USUAL_MOVES: usize = 40;
const MORE_MOVES: usize = 8;
/// Bounds the look for blunders, whose cost grows with the square of the moves.
const MAX_REPLIES: usize = 1 << 20;

impl Skill {
    /// The strongest [`level`](Self::level).
    pub const MAX_LEVEL: u32 = 8;

    /// Searches `nodes` states, or as many as it takes to look at every move once, and plays a move
    /// that is at most `tolerance` worse than its best, in the evaluator's unit.
    pub fn new(nodes: u64, tolerance: u32) -> Self {
        Self { nodes, tolerance, level: 0 }
    }

    /// A level from 1 to [`Self::MAX_LEVEL`]; others are clamped. `piece` is what the evaluator
    /// gives for a pawn or man; for `MonteCarlo` without one, 100 will do. Level 1 searches 50 states and may err by two such pieces. Each
    /// level searches four times as many and errs half as much, and the last does not err.
    /// From level 2 on, it never allows a win in one that it can avoid, in games of up to 1,000 moves.
    ///
    /// The scale suits any game: with 48 plausible moves or more, a level gets more nodes and deepens only the moves that look
    /// best. An engine may have levels of its own, made with [`new`](Self::new), to which none of this applies.
    pub fn level(level: u32, piece: u32) -> Self {
        let steps = level.clamp(1, Self::MAX_LEVEL) - 1;
        let tolerance = if level < Self::MAX_LEVEL { piece.saturating_mul(2) >> steps } else { 0 };
        Self { level: steps + 1, ..Self::new(FIRST_LEVEL_NODES << (2 * steps), tolerance) }
    }

    pub(super) fn is_level(self) -> bool {
        self.level > 0
    }

    pub(super) fn nodes_at<G: Game>(self, game: &G, state: &G::State) -> u64 {
        let plausible = if self.is_level() { list_moves(game, state, &mut Vec::new()) } else { 0 };
        self.nodes_for(plausible)
    }

    pub(super) fn nodes_for(self, moves: usize) -> u64 {
        let more = if self.is_level() { moves.saturating_sub(USUAL_MOVES) / MORE_MOVES } else { 0 };
        self.nodes * (1 + more) as u64
    }

    /// Leaves out the moves that lose at once or let the next side win at once, unless all do.
    pub(super) fn drop_blunders<G: Game>(
        self,
        game: &G,
        path: &mut Path<G>,
        moves: &mut Vec<G::Move>,
    ) {
        if self.level < 2 {
            return;
        }
        let (mover, mut replies, mut tried) = (game.side_to_move(path.state()), Vec::new(), 0);
        let is_safe = |mv: &&G::Move| {
            path.push(game, mv);
            let (replier, end) = (game.side_to_move(path.state()), path.outcome(game));
            replies.clear();
            if tried < MAX_REPLIES
                && replier != mover
                && end.is_none()
                && !chance::moves_next(game, path.state())
            {
                game.legal_moves(path.state(), &mut replies);
                tried += replies.len();
            }
            let loses = replies.iter().any(|reply| {
                path.push(game, reply);
                let end = game.outcome(path.state());
                path.pop(game, reply);
                end.is_some_and(|end| {
                    end.verdict(mover) == Verdict::Loss && is_sole_win(end, replier, game.sides())
                })
            });
            path.pop(game, mv);
            !loses && end.is_none_or(|end| end.verdict(mover) != Verdict::Loss)
        };
        let safe: Vec<_> = moves.iter().filter(is_safe).cloned().collect();
        if !safe.is_empty() {
            *moves = safe;
        }
    }

    pub(super) fn lines(self) -> usize {
        if self.tolerance > 0 { CONSIDERED_MOVES } else { 1 }
    }
}

/// A request's skill, if it has one, and the generator for its mistakes.
#[derive(Clone)]
pub(crate) struct Handicap(pub(crate) Option<(Skill, Random)>);

impl Handicap {
    /// Keeps the best line after adding random noise to each estimate. `draw` is the value of a
    /// draw to the mover.
    pub(crate) fn choose<M>(&self, mut report: Report<M>, draw: i32) -> Report<M> {
        let Some((skill, mut random)) = self.0.clone() else { return report };
        // Monte Carlo search ranks by visits, and a move with few of them may have a lucky mean.
        let cap = match report.score() {
            Score::Draw => draw,
            best => best.estimate().unwrap_or(i32::MAX),
        };
        let mut with_noise = |score| {
            let noise = random.below(u64::from(skill.tolerance) + 1).min(i32::MAX as u64) as i32;
            match score {
                Score::Estimate(value) => Score::Estimate(value.min(cap).saturating_add(noise)),
                Score::Draw => Score::Estimate(draw.saturating_add(noise)),
                decided => decided,
            }
        };
        // Of equal maxima the last is taken, so the best line goes last.
        let indices = (0..report.lines.len()).rev();
        let index = indices.max_by_key(|&index| with_noise(report.lines[index].score)).unwrap_or(0);
        let mut line = report.lines.swap_remove(index);
        // A report's score is that of the state, which is not drawn if a better move may win.
        if index > 0 && line.score == Score::Draw {
            line.score = Score::Estimate(draw);
        }
        line.is_exact &= index == 0 || line.score.estimate().is_none();
        Report { lines: vec![line], ..report }
    }
}
