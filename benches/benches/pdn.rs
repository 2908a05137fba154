//! Reading International games with every move checked, and writing them.
//!
//! `CROWNHEAD_PDN_FILE` may name a file to use instead of seeded random games.
//! `CROWNHEAD_PDN_PEER` may name a command that takes a file, and prints the plies of its main
//! lines and the seconds that it took to read them.

use std::io::Read;

use crownhead_benches::{
    OutsidePeer, PeakAlloc, compare, compare_reported, cost, criterion, is_selected, timed,
};
use draughts_pdn::{Game, Reader, Tag};
use draughts_rules::{History, Position, Variant};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn random_games() -> String {
    let mut random = fastrand::Rng::with_seed(20);
    let game = |round: u32| {
        let mut history = History::new(Position::start(Variant::International));
        while history.outcome().is_none() && history.moves().len() < 100 {
            history.play(random.choice(history.position().legal_moves()).unwrap()).unwrap();
        }
        let mut game = Game::from(&history);
        for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
            game.set_tag(Tag::new(name, format!("{name} {round}")).unwrap()).unwrap();
        }
        format!("{game}\n")
    };
    (0..500).map(game).collect()
}

fn checked_plies(source: impl Read) -> usize {
    Reader::new(source)
        .map(|game| game.unwrap().plies().filter(|ply| ply.legal().is_some()).count())
        .sum()
}

fn main() {
    let text = std::env::var("CROWNHEAD_PDN_FILE")
        .map_or_else(|_| random_games(), |path| std::fs::read_to_string(path).unwrap());
    let games: Vec<Game> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    let mut criterion = criterion();
    criterion.bench_function("pdn/read", |bencher| bencher.iter(|| checked_plies(text.as_bytes())));
    criterion.bench_function("pdn/syntax-only", |bencher| {
        bencher.iter(|| Reader::new(text.as_bytes()).syntax_only(true).count())
    });
    criterion.bench_function("pdn/write", |bencher| {
        bencher.iter(|| games.iter().map(|game| game.to_string().len()).sum::<usize>())
    });
    criterion.final_summary();

    let (large, huge) = (text.repeat(10), text.repeat(100));
    compare(
        "scale/a-tenth-of-the-file",
        9,
        || 10 * checked_plies(large.as_bytes()),
        || checked_plies(huge.as_bytes()),
    );
    for file in [&large, &huge].into_iter().filter(|_| is_selected("scale")) {
        let (plies, _, heap) = cost(1, || checked_plies(file.as_bytes()));
        println!(
            "scale: {} kB and {plies} plies take {} kB of heap",
            file.len() / 1000,
            heap / 1000
        );
    }

    let Some(peer) = OutsidePeer::named_by("CROWNHEAD_PDN_PEER") else { return };
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("international.pdn");
    std::fs::write(&path, &text).unwrap();
    let theirs = || {
        let printed = peer.run(&[path.to_str().unwrap()]);
        let (plies, seconds) = printed.split_once(' ').unwrap();
        (plies.parse().unwrap(), seconds.parse().unwrap())
    };
    compare_reported(
        "peer/read",
        9,
        || timed(|| checked_plies(std::fs::File::open(&path).unwrap())),
        theirs,
    );
}
