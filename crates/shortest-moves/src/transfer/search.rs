//! A transfer being solved: the best solution so far, and the searches that improve on it.

use super::Transfer;
use super::army::{Armies, Marshal};
use super::meeting::{Meeting, Solution};
use super::proof::{Prover, best_axis};
use super::pull::Pull;
use super::walk::walk;
use crate::budget::Meter;
use crate::holes::{Content, Pegs, Rows};
use crate::layers::Layers;
use crate::squeeze::Squeeze;
use crate::{Answer, HoleMove, Stop};

/// The work of a fast search, as men moved times the words of an army.
const FAST_WORK: usize = 24_000_000;

#[derive(Clone, Copy)]
pub(super) enum Effort {
    Find,
    Prove,
}

struct Search<'a, const W: usize> {
    problem: &'a Transfer,
    armies: &'a Armies<'a, W>,
    rows: &'a Rows,
    /// To the goal, and to the start.
    pulls: [Pull; 2],
    prover: Option<Prover<'a, W>>,
    best: Solution,
}

pub(super) fn run<const W: usize>(
    problem: &Transfer,
    effort: Effort,
    mut meter: Meter<'_>,
) -> Answer<Vec<HoleMove>> {
    let Transfer { board, start, goal } = problem;
    let Some(best) = walk(problem) else { return Answer::Unreachable };
    let (lower_bound, rows) = &best_axis(problem);
    meter.improve(best.len());
    meter.raise_bound(*lower_bound);
    let pulls = [(start, goal), (goal, start)].map(|(from, to)| Pull::new(board, from, to));
    let armies = &Armies::<W>::new(problem, rows);
    let mut search = Search { problem, armies, rows, pulls, prover: None, best };
    let ended = match effort {
        Effort::Find => search.find(&mut meter),
        Effort::Prove => search.squeeze(&mut meter),
    };
    let mut pegs = Pegs::new(board);
    pegs.fill(start, Content::Piece);
    meter.answer(Some(search.best.iter().map(|&(from, to)| pegs.play(from, to)).collect()), ended)
}

impl<const W: usize> Search<'_, W> {
    fn find(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        // The narrow beam shortens the first solution, which tells how wide a beam can be afforded.
        for widest in [256, 20_000] {
            let affordable = FAST_WORK / (W * self.problem.start.len() * self.best.len()).max(1);
            self.beam(widest.min(affordable), meter)?;
        }
        Err(Stop::NoProofAsked)
    }

    fn offer(&mut self, solution: Option<Solution>, meter: &mut Meter<'_>) {
        if let Some(moves) = solution
            && meter.improve(moves.len())
        {
            self.best = moves;
        }
    }
}

impl<const W: usize> Squeeze for Search<'_, W> {
    fn beam(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (armies, kept) = (self.armies, self.prover.as_ref().map_or(0, Prover::bytes));
        let width = width.min(Layers::<W>::widest_beam(2 * self.best.len(), meter));
        let roots = [&self.problem.start, &self.problem.goal]
            .into_iter()
            .take(if armies.is_reversible() { 1 } else { 2 });
        let mut ends: Vec<Layers<W>> =
            roots.map(|men| Layers::new(armies.pack(men))).collect::<Result<_, _>>()?;
        for end in (0..ends.len()).cycle() {
            let is_too_deep = ends[end].depth() + 1 >= self.best.len();
            if meter.is_proved() || is_too_deep || ends[end].frontier_len() == 0 || width == 0 {
                break;
            }
            meter.held = kept + ends.get(1 - end).map_or(0, Layers::bytes);

            ends[end].grow_beam(|| Marshal::new(armies, self.pulls[end].guide()), width, meter)?;
            let meeting = Meeting { armies, from_start: &ends[0], from_goal: ends.get(1) };
            self.offer(meeting.solution(ends[end].frontier()), meter);
        }
        Ok(())
    }

    fn exhaust(&mut self, limit: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let new = || Prover::new(self.problem, self.armies, self.rows, meter.memory());
        let solution = self.prover.get_or_insert_with(new).search(limit, meter)?;
        self.offer(solution, meter);
        meter.raise_bound((limit + 1).min(self.best.len()));
        Ok(())
    }
}
