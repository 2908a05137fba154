//! The driver of a transfer: it holds the best solution so far, runs the bidirectional beam search,
//! and calls the exact search.

use super::Transfer;
use super::army::ArmyEncoding;
use super::beam_heuristic::BeamHeuristic;
use super::exact::ExactSearch;
use super::expander::ArmyExpander;
use super::initial_solution::steps_only_solution;
use super::lower_bound::best_axis;
use super::meet_in_the_middle::{MeetInTheMiddle, Solution};
use crate::budget::Monitor;
use crate::puzzles::anytime::AnytimeSearch;
use crate::puzzles::holes::{Content, HoleCosts, Occupancy, Rows};
use crate::puzzles::layers::Layers;
use crate::{Answer, HoleMove, Stop};

/// The work allowed to each beam of the fast mode, as width × depth × men × words in an army.
const FAST_WORK: usize = 24_000_000;
/// The greatest widths of the fast mode's two beams. The first shortens the initial solution, and that length
/// tells how wide a second beam the work allows.
const FAST_BEAM_WIDTHS: [usize; 2] = [256, 20_000];

#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// Beam searches only.
    Fast,
    /// Beam and exact searches, until the solution is proved shortest.
    Exact,
}

struct Search<'a> {
    problem: &'a Transfer,
    encoding: &'a ArmyEncoding<'a>,
    rows: &'a Rows,
    /// For the beam from the start, and for the one from the goal.
    hole_costs: [HoleCosts; 2],
    exact: Option<ExactSearch<'a>>,
    best: Solution,
}

pub(super) fn run(
    problem: &Transfer,
    mode: Mode,
    mut monitor: Monitor<'_>,
) -> Answer<Vec<HoleMove>> {
    let Transfer { board, start, goal } = problem;
    let Some(best) = steps_only_solution(problem) else { return Answer::Unreachable };
    let (lower_bound, rows) = &best_axis(problem);
    monitor.record_solution(best.len());
    monitor.raise_lower_bound(*lower_bound);
    let hole_costs =
        [(start, goal), (goal, start)].map(|(from, to)| HoleCosts::new(board, from, to));
    let encoding = &ArmyEncoding::new(problem, rows);
    let mut search = Search { problem, encoding, rows, hole_costs, exact: None, best };
    let result = match mode {
        Mode::Fast => search.run_fast(&mut monitor),
        Mode::Exact => search.run_anytime(&mut monitor),
    };
    let mut occupancy = Occupancy::new(board);
    occupancy.fill(start, Content::Piece);
    let moves = search.best.iter().map(|&(from, to)| occupancy.play(from, to)).collect();
    monitor.answer(Some(moves), result)
}

impl Search<'_> {
    fn run_fast(&mut self, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        for widest in FAST_BEAM_WIDTHS {
            let affordable = FAST_WORK
                / (self.encoding.width * self.problem.start.len() * self.best.len()).max(1);
            self.beam_search(widest.min(affordable), monitor)?;
        }
        Err(Stop::NoProofAsked)
    }

    fn keep_if_shorter(&mut self, solution: Option<Solution>, monitor: &mut Monitor<'_>) {
        if let Some(moves) = solution
            && monitor.record_solution(moves.len())
        {
            self.best = moves;
        }
    }
}

impl AnytimeSearch for Search<'_> {
    fn beam_search(&mut self, width: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let (encoding, exact_bytes) =
            (self.encoding, self.exact.as_ref().map_or(0, ExactSearch::bytes));
        let width = width.min(Layers::max_beam_width(encoding.width, 2 * self.best.len(), monitor));
        // In a reversible problem, the beam from the start also stands for the one from the goal.
        let side_count = if encoding.is_reversible() { 1 } else { 2 };
        let roots = [&self.problem.start, &self.problem.goal].into_iter().take(side_count);
        let mut sides: Vec<Layers> =
            roots.map(|men| Layers::new(&encoding.pack(men))).collect::<Result<_, _>>()?;
        for end in (0..sides.len()).cycle() {
            let is_too_deep = sides[end].depth() + 1 >= self.best.len();
            if monitor.is_proved() || is_too_deep || sides[end].frontier_len() == 0 || width == 0 {
                break;
            }
            monitor.reserved_bytes = exact_bytes + sides.get(1 - end).map_or(0, Layers::bytes);

            sides[end].expand_beam_layer(
                &|| ArmyExpander::boxed(encoding, BeamHeuristic::new(&self.hole_costs[end])),
                width,
                monitor,
            )?;
            let join = MeetInTheMiddle { encoding, from_start: &sides[0], from_goal: sides.get(1) };
            let solution = join.shortest_through((&sides[end], sides[end].depth()), &monitor.pool);
            self.keep_if_shorter(solution, monitor);
        }
        Ok(())
    }

    fn exact_search(&mut self, limit: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let exact = match self.exact.take() {
            Some(exact) => exact,
            None => ExactSearch::new(self.problem, self.encoding, self.rows, monitor.memory())?,
        };
        let solution = self.exact.insert(exact).search(limit, monitor)?;
        self.keep_if_shorter(solution, monitor);
        monitor.raise_lower_bound((limit + 1).min(self.best.len()));
        Ok(())
    }
}
