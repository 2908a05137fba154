//! Type erasure for a searcher's compile-time variant, so that applications choose the variant at
//! run time and the search is still monomorphised.

use draughts_rules::{Draughts, GameState, Move, Rules, Variant, VariantVisitor};
use game_search::{Evaluator, Limits, Options, Report, Request, SearchError, Searcher, Skill};

use crate::Evaluation;
use crate::evaluation::Model;

/// A search request in run-time types.
pub(crate) struct Task<'a> {
    /// The root, which must be of the searcher's variant.
    pub(crate) state: &'a GameState,
    pub(crate) earlier: &'a [GameState],
    /// The moves to search at the root, or `None` for all.
    pub(crate) root_moves: Option<&'a [Move]>,
    pub(crate) limits: Limits,
    /// A handicap, and the random seed for its mistakes.
    pub(crate) skill: Option<(Skill, u64)>,
    pub(crate) lines: usize,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    pub(crate) threads: usize,
}

pub(crate) trait VariantSearcher: Send + Sync {
    fn search(
        &mut self,
        task: Task<'_>,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError>;
    fn start(&mut self, task: Task<'_>) -> Result<(), SearchError>;
    fn resume(&mut self, nodes: u64) -> Option<Report<Move>>;
    fn clear(&mut self);
}

/// With a compile-time variant, no other's search or weights are linked.
pub(crate) fn new<V: Rules>(
    rules: V,
    model: Option<Model>,
    options: Options,
) -> Box<dyn VariantSearcher> {
    let build = Build { model, options };
    if const { V::FIXED.is_some() } { build.visit(rules) } else { build.any(rules.variant()) }
}

struct Build {
    model: Option<Model>,
    options: Options,
}

impl Build {
    /// Not generic, so that the searches are compiled once, in this crate.
    #[inline(never)]
    fn any(self, variant: Variant) -> Box<dyn VariantSearcher> {
        variant.dispatch_shared(self)
    }
}

impl VariantVisitor for Build {
    type Output = Box<dyn VariantSearcher>;

    fn visit<V: Rules>(self, rules: V) -> Self::Output {
        let evaluation = Evaluation::with_model(rules, self.model);
        Box::new(Searcher::with_options(Draughts::new(rules), evaluation, self.options))
    }
}

#[cfg(feature = "endgames")]
pub(crate) fn with_tables(
    tables: crate::Tables,
    model: Option<Model>,
    options: Options,
) -> Box<dyn VariantSearcher> {
    let evaluation = Evaluation::with_model(draughts_rules::variants::English, model);
    let evaluator = crate::endgame::TableEvaluator::new(tables, evaluation);
    Box::new(Searcher::with_options(Draughts::default(), evaluator, options))
}

impl Task<'_> {
    /// The root and the states before it.
    fn states<V: Rules>(&self, rules: V) -> (GameState<V>, Vec<GameState<V>>) {
        let typed = |state: &GameState| state.with_rules(rules);
        (
            typed(self.state).expect("the engine matched the variant"),
            self.earlier.iter().filter_map(typed).collect(),
        )
    }

    fn request<'a, V: Rules>(
        &'a self,
        (state, earlier): &'a (GameState<V>, Vec<GameState<V>>),
    ) -> Request<'a, Draughts<V>> {
        Request::new(state, self.limits.clone())
            .history(earlier)
            .only(|mv: &Move<V>| {
                self.root_moves.is_none_or(|moves| moves.contains(&mv.to_dynamic()))
            })
            .lines(self.lines)
    }
}

impl<V, E> VariantSearcher for Searcher<Draughts<V>, E>
where
    V: Rules,
    E: Evaluator<Draughts<V>> + Clone + Send + Sync,
{
    fn search(
        &mut self,
        task: Task<'_>,
        on_depth: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let states = task.states(self.game().rules());
        let request = task
            .request(&states)
            .on_depth(|report| on_depth(&report.clone().map(Move::to_dynamic)));
        let report = match task.skill {
            Some((skill, seed)) => self.run_with_skill(request, skill, seed),
            #[cfg(feature = "threads")]
            None if task.threads > 1 => self.run_parallel(request, task.threads),
            None => self.run(request),
        };
        Ok(report?.map(Move::to_dynamic))
    }

    fn start(&mut self, task: Task<'_>) -> Result<(), SearchError> {
        let states = task.states(self.game().rules());
        match task.skill {
            Some((skill, seed)) => self.start_with_skill(task.request(&states), skill, seed),
            None => Searcher::start(self, task.request(&states)),
        }
    }

    fn resume(&mut self, nodes: u64) -> Option<Report<Move>> {
        Some(Searcher::resume(self, nodes)?.map(Move::to_dynamic))
    }

    fn clear(&mut self) {
        Searcher::clear(self);
    }
}
