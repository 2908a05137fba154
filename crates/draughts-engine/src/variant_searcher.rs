//! Type erasure for a searcher's compile-time variant, so that applications choose the variant at
//! run time and the search is still monomorphised.

use draughts_rules::{Draughts, GameState, Move, Rules, Variant, VariantVisitor};
use game_search::{Evaluator, Limits, Options, Report, Request, SearchError, Searcher, Skill};

use crate::Evaluation;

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
    pub(crate) on_depth: &'a mut dyn FnMut(&Report<Move>),
}

pub(crate) trait VariantSearcher: Send + Sync {
    fn search(&mut self, task: Task<'_>) -> Result<Report<Move>, SearchError>;
    fn clear(&mut self);
}

pub(crate) fn new(variant: Variant, options: Options) -> Box<dyn VariantSearcher> {
    struct Build(Options);

    impl VariantVisitor for Build {
        type Output = Box<dyn VariantSearcher>;

        fn visit<V: Rules>(self, rules: V) -> Self::Output {
            Box::new(Searcher::with_options(Draughts::new(rules), Evaluation::new(rules), self.0))
        }
    }

    variant.dispatch(Build(options))
}

#[cfg(feature = "endgames")]
pub(crate) fn with_tables(tables: crate::Tables, options: Options) -> Box<dyn VariantSearcher> {
    Box::new(Searcher::with_options(
        Draughts::default(),
        crate::endgame::TableEvaluator::new(tables),
        options,
    ))
}

impl<V, E> VariantSearcher for Searcher<Draughts<V>, E>
where
    V: Rules,
    E: Evaluator<Draughts<V>> + Clone + Send + Sync,
{
    fn search(&mut self, task: Task<'_>) -> Result<Report<Move>, SearchError> {
        let rules = self.game().rules();
        let typed = |state: &GameState| state.with_rules(rules);
        let state = typed(task.state).expect("the engine matched the variant");
        let earlier: Vec<_> = task.earlier.iter().filter_map(typed).collect();
        let request = Request::new(&state, task.limits)
            .history(&earlier)
            .only(|mv: &Move<V>| {
                task.root_moves.is_none_or(|moves| moves.contains(&mv.to_dynamic()))
            })
            .lines(task.lines)
            .on_depth(|report| (task.on_depth)(&report.clone().map(Move::to_dynamic)));
        let report = match task.skill {
            Some((skill, seed)) => self.run_with_skill(request, skill, seed),
            #[cfg(feature = "threads")]
            None if task.threads > 1 => self.run_parallel(request, task.threads),
            None => self.run(request),
        };
        Ok(report?.map(Move::to_dynamic))
    }

    fn clear(&mut self) {
        Searcher::clear(self);
    }
}
