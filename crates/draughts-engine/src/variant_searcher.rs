//! Hides a searcher's compile-time variant, so that applications choose at run time and the
//! search still runs at full speed.

use draughts_rules::{Draughts, GameState, History, Move, Rules, Variant, VariantVisitor};
use game_search::{Limits, Options, Report, Request, SearchError, Searcher};

use crate::Evaluation;

pub(crate) struct Task<'a> {
    /// Of the searcher's variant.
    pub(crate) game: &'a History,
    pub(crate) limits: Limits,
    pub(crate) lines: usize,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    pub(crate) threads: usize,
    pub(crate) on_depth: &'a mut dyn FnMut(&Report<Move>),
}

pub(crate) trait VariantSearcher: Send + Sync {
    fn search(&mut self, task: Task<'_>) -> Result<Report<Move>, SearchError>;
    fn clear(&mut self);
}

pub(crate) fn new(variant: Variant, table_mb: usize) -> Box<dyn VariantSearcher> {
    struct Build(Options);

    impl VariantVisitor for Build {
        type Output = Box<dyn VariantSearcher>;

        fn visit<V: Rules>(self, rules: V) -> Self::Output {
            Box::new(Searcher::with_options(Draughts::new(rules), Evaluation::new(rules), self.0))
        }
    }

    variant.dispatch(Build(Options::new().table_mb(table_mb)))
}

impl<V: Rules> VariantSearcher for Searcher<Draughts<V>, Evaluation<V>> {
    fn search(&mut self, task: Task<'_>) -> Result<Report<Move>, SearchError> {
        let rules = self.game().rules();
        let typed =
            |state: &GameState| state.with_rules(rules).expect("the engine matched the variant");
        let state = typed(task.game.state());
        let earlier: Vec<_> = task.game.earlier_states().iter().map(typed).collect();
        let request = Request::new(&state, task.limits)
            .history(&earlier)
            .lines(task.lines)
            .on_depth(|report| (task.on_depth)(&report.clone().map(Move::to_dynamic)));
        #[cfg(feature = "threads")]
        let report = self.run_parallel(request, task.threads);
        #[cfg(not(feature = "threads"))]
        let report = self.run(request);
        Ok(report?.map(Move::to_dynamic))
    }

    fn clear(&mut self) {
        Searcher::clear(self);
    }
}
