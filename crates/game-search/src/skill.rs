use crate::random::Random;
use crate::{Game, Report, Request, Score};

/// How well to play, for [`Searcher::run_with_skill`](crate::Searcher::run_with_skill) and its
/// namesakes in the other searches by depth.
///
/// A weak player looks at few states, and misjudges each good move by a little. So it overlooks
/// deep tactics and makes small errors, as a person does, but never picks a move that it can see is far worse.
/// Since it counts nodes and not time, a level is as strong on any machine.
///
/// ```
/// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Request, Searcher, Side, Skill};
///
/// let mut searcher = Searcher::new(Sticks, even);
/// let request = Request::new(&(3, Side::FIRST), Limits::new());
/// // Even the weakest level takes a win that it has seen.
/// assert_eq!(*searcher.run_with_skill(request, Skill::level(1, 100), 7)?.best(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Skill {
    nodes: u64,
    tolerance: u32,
}

/// The moves that are searched well enough to be chosen.
const CONSIDERED_MOVES: usize = 4;
const FIRST_LEVEL_NODES: u64 = 50;

impl Skill {
    /// The strongest [`level`](Self::level).
    pub const MAX_LEVEL: u32 = 8;

    /// Searches `nodes` states, or as many as it takes to look at every move once, and plays a move
    /// that is at most `tolerance` worse than its best, in the evaluator's unit.
    pub fn new(nodes: u64, tolerance: u32) -> Self {
        Self { nodes, tolerance }
    }

    /// A level from 1 to [`Self::MAX_LEVEL`]; others are clamped. `piece` is what the evaluator
    /// gives for a pawn or man. Level 1 searches 50 states and may err by two such pieces. Each
    /// level searches four times as many and errs half as much, and the last does not err.
    /// The scale suits any game. An engine may have levels of its own, made with [`new`](Self::new).
    pub fn level(level: u32, piece: u32) -> Self {
        let steps = level.clamp(1, Self::MAX_LEVEL) - 1;
        let tolerance = if level < Self::MAX_LEVEL { piece.saturating_mul(2) >> steps } else { 0 };
        Self::new(FIRST_LEVEL_NODES << (2 * steps), tolerance)
    }

    pub(crate) fn restrict<G: Game>(self, mut request: Request<'_, G>) -> Request<'_, G> {
        request.limits.soft_nodes = Some(self.nodes);
        request.lines(if self.tolerance > 0 { CONSIDERED_MOVES } else { 1 })
    }

    /// Keeps the best line after adding random noise to each estimate. `draw` is the value of a
    /// draw to the mover.
    pub(crate) fn choose<M>(
        self,
        mut report: Report<M>,
        draw: i32,
        mut random: Random,
    ) -> Report<M> {
        let mut with_noise = |score| {
            let noise = random.below(u64::from(self.tolerance) + 1).min(i32::MAX as u64) as i32;
            match score {
                Score::Estimate(estimate) => Score::Estimate(estimate.saturating_add(noise)),
                Score::Draw => Score::Estimate(draw.saturating_add(noise)),
                decided => decided,
            }
        };
        // Of equal maxima the last is taken, so the best line goes last.
        let indices = (0..report.lines.len()).rev();
        let index = indices.max_by_key(|&index| with_noise(report.lines[index].score)).unwrap_or(0);
        let mut line = report.lines.swap_remove(index);
        // A report's score speaks of the state, which a better move may win.
        if index > 0 && line.score == Score::Draw {
            line.score = Score::Estimate(draw);
        }
        line.is_exact.0 &= index == 0 || line.score.estimate().is_none();
        report.lines = vec![line];
        report
    }
}
