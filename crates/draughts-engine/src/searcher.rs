//! A searcher for a compile-time variant behind run-time types, so that applications choose the variant at
//! run time and the search is still monomorphised.

use draughts_rules::{Draughts, GameState, Move, Rules, Variant, VariantVisitor};
use game_search::{Evaluator, Options, Report, Request, Search, SearchError, Searcher};

use crate::Evaluation;
use crate::evaluation::Model;

pub(crate) type AnySearcher = Box<dyn Search<Draughts> + Send + Sync>;

/// What a searcher is made from.
pub(crate) struct Recipe {
    pub(crate) model: Option<Model>,
    pub(crate) options: Options,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    pub(crate) threads: usize,
    #[cfg(feature = "endgames")]
    pub(crate) tables: Option<crate::Tables>,
}

impl Recipe {
    /// With a compile-time variant, no other's search or weights are linked.
    pub(crate) fn searcher<V: Rules>(self, rules: V) -> AnySearcher {
        if const { V::FIXED.is_some() } { self.visit(rules) } else { self.any(rules.variant()) }
    }

    /// Not generic, so that the searches are compiled once, in this crate.
    #[inline(never)]
    fn any(self, variant: Variant) -> AnySearcher {
        variant.dispatch_shared(self)
    }
}

impl VariantVisitor for Recipe {
    type Output = AnySearcher;

    fn visit<V: Rules>(self, rules: V) -> AnySearcher {
        let evaluation = Evaluation::with_model(rules, self.model);
        #[cfg(feature = "endgames")]
        let evaluation = crate::endgame::TableEvaluator::new(self.tables, evaluation);
        let searcher = Searcher::with_options(Draughts::new(rules), evaluation, self.options);
        #[cfg(feature = "threads")]
        let searcher = searcher.threads(self.threads);
        Box::new(Typed { game: Draughts::new(rules.variant()), searcher })
    }
}

struct Typed<V: Rules, E> {
    game: Draughts,
    searcher: Searcher<Draughts<V>, E>,
}

impl<V: Rules, E: Evaluator<Draughts<V>>> Search<Draughts> for Typed<V, E> {
    fn start(&mut self, request: Request<'_, Draughts>) -> Result<(), SearchError> {
        let rules = self.searcher.game().rules();
        let typed = |state: &GameState| state.with_rules(rules).expect("the variant was matched");
        request.translate(typed, |mv: &Move<V>| mv.to_dynamic(), |it| self.searcher.start(it))
    }

    fn resume_with(
        &mut self,
        nodes: u64,
        mut on_depth: Option<&mut dyn FnMut(&Report<Move>)>,
    ) -> Result<Report<Move>, SearchError> {
        let mut listener = |report: &Report<Move<V>>| {
            on_depth
                .iter_mut()
                .for_each(|listener| listener(&report.clone().map(Move::to_dynamic)));
        };
        Ok(self.searcher.resume_with(nodes, Some(&mut listener))?.map(Move::to_dynamic))
    }

    fn clear(&mut self) {
        self.searcher.clear();
    }

    fn game(&self) -> &Draughts {
        &self.game
    }
}
