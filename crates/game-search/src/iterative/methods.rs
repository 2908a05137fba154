//! The public methods of a type that wraps a `Driver`.

/// Implements them for `$search<G, E>`.
macro_rules! iterative_methods {
    ($search:ident) => {
        impl<G: $crate::Game, E: $crate::Evaluator<G>> $search<G, E> {
            /// What a win is worth in the evaluator's unit, and so what a chance of one is weighed
            /// against. A loss is worth as much below 0.
            ///
            /// By default it is the [evaluator's own](crate::Evaluator::max_value), or else a little more than
            /// the greatest evaluation or margin that the search has met since it was cleared. It rises
            /// in that way in any case, so no value is clamped. While all that it has met is 0, it is
            /// [`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE).
            pub fn max_value(mut self, value: u32) -> Self {
                self.0.settings.max_value = Some(value);
                self.0.clear();
                self
            }

            /// The size of the transposition table in MiB, or 0 for none. 16 by default. It needs
            /// [`Game::key`](crate::Game::key).
            pub fn table_mb(mut self, mebibytes: usize) -> Self {
                self.0.settings.table_bytes = mebibytes.saturating_mul(1 << 20);
                self
            }

            /// Which of the table's values may be used. By default, deeper ones too.
            pub fn table_hits(mut self, hits: $crate::TableHits) -> Self {
                self.0.settings.table_hits = hits;
                self
            }

            /// The rules.
            pub fn game(&self) -> &G {
                &self.0.game
            }

            /// The evaluator.
            pub fn evaluator(&self) -> &E {
                &self.0.evaluator
            }

            /// The evaluator, to change it. This [clears](Self::clear) the search, whose table holds its old values.
            pub fn evaluator_mut(&mut self) -> &mut E {
                self.clear();
                &mut self.0.evaluator
            }

            /// Forgets what earlier searches have found, as for a new game.
            pub fn clear(&mut self) {
                self.0.clear();
            }

            /// Finds the best move in `state`. There is always one, however early the search is stopped.
            /// A move of chance counts as a ply, like any other.
            ///
            /// # Errors
            /// If the game is over or has no move, if chance moves next, or if the search meets bad weights.
            pub fn search(
                &mut self,
                state: &G::State,
                limits: $crate::Limits,
            ) -> Result<$crate::Report<G::Move>, $crate::SearchError> {
                self.0.run($crate::Request::new(state, limits))
            }

            /// Like [`search`](Self::search), with all that a [`Request`](crate::Request) can ask.
            ///
            /// # Errors
            /// As for `search`, or if the request allows no move.
            pub fn run(
                &mut self,
                request: $crate::Request<'_, G>,
            ) -> Result<$crate::Report<G::Move>, $crate::SearchError> {
                self.0.run(request)
            }

            /// Like [`run`](Self::run), but plays only as well as `skill` allows. The report has the
            /// one line that was chosen.
            ///
            /// # Errors
            /// As for `run`.
            pub fn run_with_skill(
                &mut self,
                request: $crate::Request<'_, G>,
                skill: $crate::Skill,
                seed: u64,
            ) -> Result<$crate::Report<G::Move>, $crate::SearchError> {
                self.0.run_with_skill(request, skill, seed)
            }

            /// Sets up a search for [`resume`](Self::resume), as
            /// [`Searcher::start`](crate::Searcher::start) does.
            ///
            /// # Errors
            /// As for [`run`](Self::run). Bad weights that come later are a [`failure`](Self::failure).
            pub fn start(
                &mut self,
                request: $crate::Request<'_, G>,
            ) -> Result<(), $crate::SearchError> {
                self.0.start(&request)
            }

            /// Searches `nodes` more nodes and reports the best so far, or `None` if no search has been
            /// [started](Self::start). The slices add up to the search that [`run`](Self::run) makes.
            pub fn resume(&mut self, nodes: u64) -> Option<$crate::Report<G::Move>> {
                self.0.resume(nodes)
            }

            /// Why the search in slices has finished early, if it has: it met bad weights.
            pub fn failure(&self) -> Option<$crate::SearchError> {
                self.0.failure()
            }
        }

        impl<G: $crate::Game, E> std::fmt::Debug for $search<G, E> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($search))
                    .field("settings", &self.0.settings)
                    .finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use iterative_methods;
