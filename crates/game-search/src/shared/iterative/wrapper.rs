//! The public methods that `Expectimax`, `BestReply` and `MaxN` share.

/// Implements them for a tuple struct around a [`Driver`](super::Driver).
macro_rules! wrap_driver {
    ($search:ident) => {
        const _: () = {
            use crate::search::{Answer, Listener};
            use crate::shared::{forward, opaque_debug};
            use crate::{Limits, Request, Search, SearchError, TableHits};

            impl<G: Game, E: Evaluator<G>> $search<G, E> {
                /// What a win is worth in the evaluator's unit, and so what a chance of one is weighed against. A loss is
                /// worth as much below 0.
                ///
                /// By default it is the [evaluator's own](Evaluator::max_value), or else about half more than the greatest
                /// evaluation or margin that the search has met since it was cleared. A greater one always raises it, so no
                /// value is clamped. Until the search meets a value other than 0, it is [`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE).
                pub fn max_value(self, value: u32) -> Self {
                    Self(self.0.with(|settings| settings.max_value = Some(value)))
                }

                /// The size in MiB to which the transposition table can grow: 16 by default, and 0 for none. It needs [`Game::key`].
                pub fn table_mb(self, mebibytes: usize) -> Self {
                    Self(self.0.with(|settings| settings.table_mb = mebibytes))
                }

                /// Which of the table's values may be used. By default, deeper ones too.
                pub fn table_hits(self, hits: TableHits) -> Self {
                    Self(self.0.with(|settings| settings.table_hits = hits))
                }

                /// Finds the best move in `state`. A move of chance counts as a ply, like any other.
                ///
                /// # Errors
                /// As for [`Search::run`].
                pub fn search(&mut self, state: &G::State, limits: Limits) -> Answer<G> {
                    self.run(Request::new(state, limits))
                }
            }

            impl<G: Game, E: Evaluator<G>> Search<G> for $search<G, E> {
                forward! { .0
                    mut start(request: Request<'_, G>) -> Result<(), SearchError>;
                    mut resume_with(nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;
                    mut clear();
                    &game() -> &G;
                }
            }

            opaque_debug! { $search<G, E> }
        };
    };
}
pub(crate) use wrap_driver;
