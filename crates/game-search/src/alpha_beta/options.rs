use crate::value::Value;

/// How a [`Searcher`](crate::Searcher) works.
///
/// By default it skips only what cannot matter. Reductions and pruning guess: they search deeper
/// in the same time and may miss things, so measure them in matches.
///
/// ```
/// use game_search::Options;
///
/// let options = Options::new().table_mb(64).late_move_reductions(true);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) table_bytes: usize,
    pub(crate) table_hits: TableHits,
    pub(crate) aspiration: i32,
    pub(crate) late_move_reductions: bool,
    pub(crate) forward_pruning: Option<i32>,
    pub(crate) static_pruning: Option<i32>,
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
            forward_pruning: None,
            static_pruning: None,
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

    /// Like [`table_mb`](Self::table_mb), in bytes. The smallest table takes 64.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }

    /// Which entries of the table are trusted.
    pub fn table_hits(mut self, hits: TableHits) -> Self {
        self.table_hits = hits;
        self
    }

    /// How far the score is expected to move from one depth to the next, in the evaluator's
    /// unit. It changes only the speed. 20 by default, and 0 to expect nothing.
    pub fn aspiration(mut self, width: u32) -> Self {
        self.aspiration = width.try_into().unwrap_or(i32::MAX);
        self
    }

    /// Searches moves that come late in the order less deeply, unless they surprise.
    pub fn late_move_reductions(mut self, on: bool) -> Self {
        self.late_move_reductions = on;
        self
    }

    /// Leaves a state when a much shallower search puts it `margin` for each ply beyond what
    /// the opponent would allow. A tenth of a pawn or man is a fair first try.
    pub fn forward_pruning(mut self, margin: u32) -> Self {
        self.forward_pruning = Some(margin.try_into().unwrap_or(i32::MAX));
        self
    }

    /// Trusts the evaluator before searching. In the last three plies it leaves a state that is
    /// judged `margin` for each ply beyond what the opponent would allow, and it spends
    /// [`forward_pruning`](Self::forward_pruning) only on states that are `margin` beyond.
    /// It suits a good evaluator. A fifth of a pawn or man is a fair first try.
    pub fn static_pruning(mut self, margin: u32) -> Self {
        self.static_pruning = Some(margin.try_into().unwrap_or(i32::MAX));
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
    /// default. Estimates include it, and a proved draw is still [`Score::Draw`](crate::Score::Draw).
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
    pub(crate) fn prunes(&self) -> bool {
        self.forward_pruning.is_some() || self.static_pruning.is_some()
    }
}
