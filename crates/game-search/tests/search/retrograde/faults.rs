//! Limits, and games that cannot be analysed.

use game_search::{
    Cancel, Game, Limits, NumberedGame, Outcome, Retrograde, RetrogradeError, Score, SearchError,
    Side,
};

/// The sides count down by one in turn, and whoever finds 0 has lost.
#[derive(Clone, Copy)]
pub(super) struct Countdown {
    pub(super) count: u64,
    /// What is wrong at 7.
    pub(super) fault: &'static str,
}

impl Countdown {
    fn has(&self, fault: &str, n: u64) -> bool {
        self.fault == fault && n == 7
    }
}

impl Game for Countdown {
    type State = u64;
    type Move = ();

    fn legal_moves(&self, &n: &u64, moves: &mut Vec<()>) {
        assert!(!self.has("panic", n));
        moves.extend((!self.has("stuck", n)).then_some(()));
    }
    fn play(&self, n: &mut u64, (): &()) {
        *n -= 1;
    }
    fn side_to_move(&self, &n: &u64) -> Side {
        Side::new(n as usize % 2)
    }
    fn outcome(&self, &n: &u64) -> Option<Outcome> {
        let both_win = Outcome::win(Side::FIRST).with(Side::SECOND, game_search::Verdict::Win);
        (n == 0)
            .then_some(Outcome::loss(Side::FIRST))
            .or(self.has("both win", n).then_some(both_win))
    }
    fn chance_moves(&self, &n: &u64, moves: &mut Vec<((), u32)>) {
        moves.extend(self.has("chance", n).then_some(((), 1)));
    }
    fn key(&self, &n: &u64) -> Option<u64> {
        (!self.has("no key", n)).then_some(n)
    }
    fn plies_to_draw(&self, &n: &u64) -> Option<u32> {
        self.has("count", n).then_some(50)
    }
    fn accepts(&self, &n: &u64) -> bool {
        n != u64::MAX
    }
}

impl NumberedGame for Countdown {
    fn state_count(&self) -> u64 {
        self.count
    }
    fn number(&self, &n: &u64) -> Option<u64> {
        let number = if self.has("range", n) { 1000 } else { n };
        let number = number + u64::from(self.fault == "off by one");
        (!self.has("no number", n)).then_some(number)
    }
    fn state(&self, n: u64) -> Option<u64> {
        (!self.has("no state", n)).then_some(n)
    }
    fn predecessors(&self, &n: &u64, states: &mut Vec<u64>) {
        states.extend((self.fault == "none" && n + 1 < self.count).then_some(n + 1));
    }
}

fn sound(count: u64) -> Retrograde<'static, Countdown> {
    Retrograde::new(Countdown { count, fault: "none" }).distances(false)
}

#[test]
fn each_fault_is_named() {
    let analysis = |fault| Retrograde::new(Countdown { count: 20, fault });
    let by_keys = |fault| analysis(fault).solve(&19, Limits::new()).unwrap_err().to_string();
    let by_numbers = |fault| {
        let [results, distances] = [false, true].map(|distances| {
            analysis(fault).distances(distances).solve_numbered(Limits::new()).unwrap_err()
        });
        assert_eq!(results, distances);
        results.to_string()
    };
    for (fault, message) in
        [("stuck", "no legal move"), ("chance", "use Expectimax"), ("both win", "reverse")]
    {
        assert!(by_keys(fault).contains(message) && by_numbers(fault).contains(message), "{fault}");
    }
    assert!(by_keys("no key").contains("implement Game::key"));
    assert!(by_numbers("count").contains("draw count"));
    assert_eq!(by_numbers("range"), "a state has the number 1000, but state_count is 20");
    assert!(by_numbers("no number").contains("from state 8 leads to an unfinished state"));
    assert!(by_numbers("off by one").contains("state(1) gives none"));
    assert!(by_numbers("no state").contains("state(7) gives none"));
    assert_eq!(
        sound(0).solve(&u64::MAX, Limits::new()).err(),
        Some(SearchError::OtherRules.into())
    );
}

#[test]
fn a_distance_is_stored_whole_or_refused() {
    let solve = |count| sound(count).distances(true).solve_numbered(Limits::new());
    assert_eq!(solve(16_383).unwrap().score(&16_382), Some(Score::LossIn(16_382)));
    assert_eq!(solve(16_384).err(), Some(RetrogradeError::TooLong));
    let keyed = sound(0).solve(&100_001, Limits::new()).unwrap();
    assert_eq!(keyed.score(&100_001), Some(Score::WinIn(100_001)));
}

#[test]
fn a_table_takes_two_bits_a_state_and_a_larger_one_is_refused_at_once() {
    let solve = |count, mebibytes| sound(count).memory_mb(mebibytes).solve_numbered(Limits::new());
    assert_eq!(solve(4 << 20, 1).unwrap().score(&4_000_001), Some(Score::Win));
    assert_eq!(solve(0, 0).unwrap().score(&1), None);
    let message = |count, mebibytes| solve(count, mebibytes).unwrap_err().to_string();
    assert_eq!(
        message((4 << 20) + 1, 1),
        "the analysis needs at least 2 MiB, and its budget is 1 MiB"
    );
    assert!(message(u64::MAX, usize::MAX).contains("the system refuses"));
}

#[test]
fn limits_stop_it_and_progress_rises_within_a_pass() {
    let nodes = || Limits::new().nodes(1000);
    assert_eq!(sound(0).solve(&5000, nodes()).err(), Some(RetrogradeError::Stopped));
    assert_eq!(sound(5000).solve_numbered(nodes()).err(), Some(RetrogradeError::Stopped));

    let (cancel, mut reports) = (Cancel::new(), Vec::new());
    let analysis = sound(1 << 20).on_progress(|pass, done, total| {
        reports.push((pass, done));
        assert!(done <= total);
        if pass == 2 {
            cancel.cancel();
        }
    });
    let result = analysis.solve_numbered(Limits::new().cancel(&cancel));
    assert_eq!(result.err(), Some(RetrogradeError::Stopped));
    assert!(reports.is_sorted() && reports.len() >= 16);
    assert_eq!(reports[reports.len() - 2].0, 1);
}

#[test]
fn a_fault_or_a_panic_on_one_thread_stops_the_others() {
    let solve = |fault| {
        Retrograde::new(Countdown { count: 1 << 24, fault })
            .distances(false)
            .threads(4)
            .solve_numbered(Limits::new())
    };
    assert_eq!(solve("stuck").err(), Some(SearchError::Stuck.into()));
    assert!(std::panic::catch_unwind(|| solve("panic").is_ok()).is_err());
}
