//! What the benchmarks share: timing two programs in turn, so that both meet the same noise.

use std::fmt::Debug;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::Criterion;
pub use peak_alloc::PeakAlloc;

/// Criterion with short runs, and the command line's settings.
pub fn criterion() -> Criterion {
    let quick = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    quick.measurement_time(Duration::from_secs(1)).configure_from_args()
}

/// Whether the command line's filter, if there is one, is a part of `name`.
pub fn is_selected(name: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    std::env::args().any(|argument| argument == "--bench")
        && filter.is_none_or(|filter| name.contains(&filter))
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed().as_secs_f64())
}

/// The least, the median and the greatest.
pub fn spread(mut samples: Vec<f64>) -> [f64; 3] {
    samples.sort_by(f64::total_cmp);
    [samples[0], samples[samples.len() / 2], samples[samples.len() - 1]]
}

/// Runs ours and the peer in turn, `rounds` times, and prints how many times as fast ours is.
/// Panics unless they give the same answer.
pub fn compare<T: PartialEq + Debug>(
    name: &str,
    rounds: usize,
    mut ours: impl FnMut() -> T,
    mut peer: impl FnMut() -> T,
) {
    compare_reported(name, rounds, || timed(&mut ours), || timed(&mut peer));
}

/// Like [`compare`], for programs that report their own seconds.
pub fn compare_reported<T: PartialEq + Debug>(
    name: &str,
    rounds: usize,
    mut ours: impl FnMut() -> (T, f64),
    mut peer: impl FnMut() -> (T, f64),
) {
    if !is_selected(name) {
        return;
    }
    let mut round = |_| {
        let ((our_answer, our_time), (peer_answer, peer_time)) = (ours(), peer());
        assert_eq!(our_answer, peer_answer, "{name}");
        (our_time, peer_time)
    };
    let times: Vec<(f64, f64)> = (0..rounds).map(&mut round).collect();
    let spread_of = |pick: fn(&(f64, f64)) -> f64| spread(times.iter().map(pick).collect());
    let [least, median, most] = spread_of(|(ours, peer)| peer / ours);
    let [ours, peer] = [spread_of(|time| time.0), spread_of(|time| time.1)]
        .map(|time| Duration::from_secs_f64(time[1]));
    println!(
        "{name}: {median:.2}x as fast ({least:.2} to {most:.2} in {rounds} rounds); ours {ours:.3?}, peer {peer:.3?}"
    );
}

/// The result of `work`, its median seconds, and the most heap that it used. The benchmark must
/// have [`PeakAlloc`] as its allocator.
pub fn cost<T>(rounds: usize, mut work: impl FnMut() -> T) -> (T, f64, usize) {
    let before = PeakAlloc.current_usage();
    PeakAlloc.reset_peak_usage();
    let (mut results, seconds): (Vec<T>, Vec<f64>) = (0..rounds).map(|_| timed(&mut work)).unzip();
    (results.swap_remove(0), spread(seconds)[1], PeakAlloc.peak_usage() - before)
}

/// Prints how the time and the memory of `solve` grow from each size to the next.
pub fn scaling<S: Copy + Debug, P, T>(
    name: &str,
    sizes: [S; 3],
    problem: impl Fn(S) -> P,
    solve: impl Fn(&P) -> T,
) {
    if !is_selected(name) {
        return;
    }
    let costs = sizes.map(problem).map(|problem| cost(15, || solve(&problem)));
    for (costs, sizes) in costs.windows(2).zip(sizes.windows(2)) {
        let (time, memory) = (costs[1].1 / costs[0].1, costs[1].2 as f64 / costs[0].2 as f64);
        println!(
            "{name} from {:?} to {:?}: {time:.1}x the time, {memory:.1}x the memory",
            sizes[0], sizes[1]
        );
    }
}

/// A peer that is not a Rust crate, and so is built elsewhere and named by an environment variable.
#[derive(Debug)]
pub struct OutsidePeer(String);

impl OutsidePeer {
    /// The peer whose command is in `variable`. If there is none, says that it is skipped.
    pub fn named_by(variable: &str) -> Option<Self> {
        let command = std::env::var(variable)
            .inspect_err(|_| println!("{variable} is not set, so that peer is skipped"));
        command.ok().map(Self)
    }

    /// Runs it with `arguments`, and returns what it prints.
    pub fn run(&self, arguments: &[&str]) -> String {
        self.run_with_input(arguments, "")
    }

    /// Like [`run`](Self::run), with `input`, which must fit a pipe, on its standard input.
    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> String {
        let mut words = self.0.split_whitespace();
        let program = words.next().expect("the peer's command is empty");
        let mut command = Command::new(program);
        command
            .args(words)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().expect("the peer does not start");
        child
            .stdin
            .take()
            .map(|mut pipe| pipe.write_all(input.as_bytes()))
            .transpose()
            .expect("the peer does not read");
        let output = child.wait_with_output().expect("the peer is lost");
        assert!(
            output.status.success(),
            "the peer failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/search.md")]
struct Search;

#[cfg(doctest)]
#[doc = include_str!("../../docs/chance.md")]
struct Chance;

#[cfg(doctest)]
#[doc = include_str!("../../docs/monte-carlo.md")]
struct MonteCarlo;

#[cfg(doctest)]
#[doc = include_str!("../../docs/retrograde.md")]
struct Retrograde;

#[cfg(doctest)]
#[doc = include_str!("../../docs/shortest-moves.md")]
struct ShortestMoves;

#[cfg(doctest)]
#[doc = include_str!("../../docs/variants.md")]
struct Variants;

#[cfg(doctest)]
#[doc = include_str!("../../docs/hidden-information.md")]
struct HiddenInformation;
