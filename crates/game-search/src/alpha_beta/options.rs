use crate::shared::Value;

/// How a [`Searcher`](crate::Searcher) works.
///
/// By default it skips only what cannot matter, and what [`Game::is_plausible`](crate::Game::is_plausible) or a
/// [policy](crate::Evaluator::policy) advises against. Reductions and pruning guess: they search deeper
/// in the same time and may miss things, but a win, loss or draw that is reported is still true.
/// [`selective`](Self::selective) turns them all on. To tune further, measure them in matches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) table_bytes: usize,
    pub(crate) table_hits: TableHits,
    pub(crate) aspiration: i32,
    pub(crate) late_move_reductions: bool,
    pub(crate) logarithmic_reductions: bool,
    pub(crate) forward_pruning: Option<i32>,
    pub(crate) static_pruning: Option<i32>,
    pub(crate) null_move_pruning: bool,
    pub(crate) late_move_pruning: bool,
    pub(crate) futility_pruning: Option<i32>,
    pub(crate) internal_iterative_reductions: bool,
    pub(crate) extensions: bool,
    pub(crate) contempt: i32,
}

/// Which entries of the table may stand in for a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableHits {
    /// Those searched at least as deep. Strongest, but a deeper entry rightly changes a value.
    #[default]
    Deeper,
    /// Only those searched exactly as deep, so that the value is that of plain minimax.
    EqualDepth,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            table_bytes: 16 << 20,
            table_hits: TableHits::Deeper,
            aspiration: 20,
            late_move_reductions: false,
            logarithmic_reductions: false,
            forward_pruning: None,
            static_pruning: None,
            null_move_pruning: false,
            late_move_pruning: false,
            futility_pruning: None,
            internal_iterative_reductions: false,
            extensions: false,
            contempt: 0,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the transposition table in MiB, at 16 bytes an entry. 16 by default, and 0
    /// for none. If the system refuses that much, it takes at most half of what can be had.
    pub fn table_mb(self, mebibytes: usize) -> Self {
        self.table_bytes(mebibytes.saturating_mul(1 << 20))
    }

    /// Like [`table_mb`](Self::table_mb), in bytes, for a table that must be quick to clear. The smallest takes 64.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }

    /// Which entries of the table are trusted.
    pub fn table_hits(mut self, hits: TableHits) -> Self {
        self.table_hits = hits;
        self
    }

    /// Turns on every technique that guesses, with margins that suit an evaluation in which a pawn
    /// or man is worth `piece`. In a game without pieces, give a lead that is clear but not yet
    /// decisive, and compare half and twice that in a [`Match`](crate::Match). Later calls
    /// override single settings. The choice may change with any release.
    ///
    /// It gains most in a game that has [`key`](crate::Game::key), [`move_id`](crate::Game::move_id)
    /// and [`move_priority`](crate::Game::move_priority), and [`pass`](crate::Game::pass) where
    /// that is safe.
    ///
    /// ```
    /// # use example_games::sticks::*;
    /// use game_search::{Limits, Options, Score, Searcher, Side};
    ///
    /// let options = Options::new().selective(100).extensions(false);
    /// let report = Searcher::with_options(Sticks, even, options).search(&(10, Side::FIRST), Limits::new())?;
    /// assert_eq!(report.score(), Score::WinIn(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn selective(self, piece: u32) -> Self {
        self.late_move_reductions(true)
            .logarithmic_reductions(true)
            .internal_iterative_reductions(true)
            .extensions(true)
            .static_pruning(piece.div_ceil(2))
            .forward_pruning(piece.div_ceil(10))
            .null_move_pruning(true)
            .late_move_pruning(true)
            .futility_pruning(piece - piece / 5)
            .aspiration(piece.div_ceil(5))
    }

    /// The width of the aspiration window: how far the score is expected to move from one depth to
    /// the next, in the evaluator's unit. It changes only the speed. 20 by default, and 0 for none.
    pub fn aspiration(mut self, width: u32) -> Self {
        self.aspiration = saturated(width);
        self
    }

    /// Searches moves that come late in the order a ply or two less deeply, unless they turn out to
    /// beat the best so far.
    #[doc(alias = "lmr")]
    pub fn late_move_reductions(mut self, on: bool) -> Self {
        self.late_move_reductions = on;
        self
    }

    /// Where [late move reductions](Self::late_move_reductions) are on, makes them grow with the
    /// depth and with the move's number, and shrink for a move that has done well elsewhere.
    pub fn logarithmic_reductions(mut self, on: bool) -> Self {
        self.logarithmic_reductions = on;
        self
    }

    /// Searches a state one ply less deeply if the table has no move for it.
    #[doc(alias = "iir")]
    pub fn internal_iterative_reductions(mut self, on: bool) -> Self {
        self.internal_iterative_reductions = on;
        self
    }

    /// `ProbCut`: leaves a state when a much shallower search puts it `margin` for each ply beyond
    /// what the opponent would allow. A tenth of a pawn or man is a fair first try.
    #[doc(alias = "probcut")]
    pub fn forward_pruning(mut self, margin: u32) -> Self {
        self.forward_pruning = Some(saturated(margin));
        self
    }

    /// Turns [`forward_pruning`](Self::forward_pruning) off, as after [`selective`](Self::selective).
    pub fn without_forward_pruning(mut self) -> Self {
        self.forward_pruning = None;
        self
    }

    /// Reverse futility pruning: in the last three plies, leaves a state that is evaluated `margin`
    /// for each ply beyond what the opponent would allow. It also spends
    /// [`forward_pruning`](Self::forward_pruning) only on states that are `margin` beyond.
    /// Half a pawn or man is a fair first try, and less with a good evaluator.
    #[doc(alias = "reverse_futility_pruning")]
    pub fn static_pruning(mut self, margin: u32) -> Self {
        self.static_pruning = Some(saturated(margin));
        self
    }

    /// Turns [`static_pruning`](Self::static_pruning) off, as after [`selective`](Self::selective).
    pub fn without_static_pruning(mut self) -> Self {
        self.static_pruning = None;
        self
    }

    /// Leaves a state that is more than the opponent would allow even if the mover passes. It needs
    /// [`Game::pass`](crate::Game::pass), and where that passes it takes the place of
    /// [`forward_pruning`](Self::forward_pruning).
    pub fn null_move_pruning(mut self, on: bool) -> Self {
        self.null_move_pruning = on;
        self
    }

    /// Near the leaves, skips the quiet moves that come late. A move is quiet if its
    /// [priority](crate::Game::move_priority) is no more than the median and it is not
    /// [forcing](crate::Game::is_forcing). So with the default priority, every move is.
    #[doc(alias = "lmp")]
    pub fn late_move_pruning(mut self, on: bool) -> Self {
        self.late_move_pruning = on;
        self
    }

    /// In the last five plies, skips the quiet moves of a state that is evaluated `margin` for each
    /// ply below what the mover can already get. A little under a pawn or man is a fair first try.
    pub fn futility_pruning(mut self, margin: u32) -> Self {
        self.futility_pruning = Some(saturated(margin));
        self
    }

    /// Turns [`futility_pruning`](Self::futility_pruning) off, as after [`selective`](Self::selective).
    pub fn without_futility_pruning(mut self) -> Self {
        self.futility_pruning = None;
        self
    }

    /// Searches lone moves and [forcing](crate::Game::is_forcing) ones a ply deeper. A side that
    /// [is threatened](crate::Game::is_threatened) where the search would stop gets one more move.
    pub fn extensions(mut self, on: bool) -> Self {
        self.extensions = on;
        self
    }

    /// How much worse than an even game a draw is for the side that searches, in the evaluator's
    /// unit. With a positive value it avoids draws, and with a negative one it seeks them. 0 by
    /// default. Estimates include it, and a proved draw is still
    /// [`Score::Draw`](crate::Score::Draw), which among several lines is ranked at that value.
    pub fn contempt(mut self, contempt: i32) -> Self {
        self.contempt = Value::estimate(contempt).0;
        self
    }

    /// The value of a draw to the root's side.
    #[inline]
    pub(crate) fn draw_value(&self) -> Value {
        Value(-self.contempt)
    }

    /// Whether some moves may go unsearched.
    #[inline]
    pub(crate) fn prunes(&self) -> bool {
        self.forward_pruning.is_some() || self.prunes_by_evaluation()
    }

    #[inline]
    pub(crate) fn prunes_by_evaluation(&self) -> bool {
        self.static_pruning.is_some()
            || self.null_move_pruning
            || self.late_move_pruning
            || self.futility_pruning.is_some()
    }
}

fn saturated(margin: u32) -> i32 {
    margin.try_into().unwrap_or(i32::MAX)
}
