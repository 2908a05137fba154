//! Keys and numbers that do not tell states apart.

use game_search::{
    Game, Limits, NumberedGame, Outcome, Random, Retrograde, Score, Side, Tablebase, check,
};

/// Nim with three heaps, from which one to `most` can be taken.
#[derive(Clone, Copy)]
struct Nim {
    most: u8,
    key_bits: u32,
    is_symmetric: bool,
    fault: &'static str,
}

type Heaps = ([u8; 3], Side);

const NIM: Nim = Nim { most: 3, key_bits: 64, is_symmetric: false, fault: "" };
/// Half a million states can be reached from here.
const LARGE: Heaps = ([63; 3], Side::FIRST);
const SMALL: Heaps = ([15; 3], Side::FIRST);

impl Game for Nim {
    type State = Heaps;
    type Move = (usize, u8);

    fn legal_moves(&self, (heaps, _): &Heaps, moves: &mut Vec<(usize, u8)>) {
        let takes = |heap: usize| (1..=self.most.min(heaps[heap])).map(move |take| (heap, take));
        moves.extend((0..3).flat_map(takes));
    }
    fn play(&self, (heaps, side): &mut Heaps, &(heap, take): &(usize, u8)) {
        (heaps[heap], *side) = (heaps[heap] - take, side.opponent());
    }
    fn side_to_move(&self, &(_, side): &Heaps) -> Side {
        side
    }
    fn outcome(&self, &(heaps, side): &Heaps) -> Option<Outcome> {
        let ending = if self.fault == "misère" { Outcome::win } else { Outcome::loss };
        (heaps == [0; 3]).then(|| ending(side))
    }
    fn key(&self, &([a, b, c], side): &Heaps) -> Option<u64> {
        let seed = u32::from_le_bytes([a, b, c, side.index() as u8]);
        Some(Random::new(seed.into()).below(u64::MAX) >> (64 - self.key_bits))
    }
    fn symmetric_key(&self, &(mut heaps, side): &Heaps) -> Option<u64> {
        if self.is_symmetric {
            heaps.sort_unstable();
        }
        self.key(&(heaps, side))
    }
}

impl NumberedGame for Nim {
    fn state_count(&self) -> u64 {
        1 << 12
    }
    fn number(&self, &([a, b, c], _): &Heaps) -> Option<u64> {
        let c = if self.fault == "shared" && c == 5 { 4 } else { c };
        Some(u64::from(a) << 8 | u64::from(b) << 4 | u64::from(c))
    }
    fn state(&self, number: u64) -> Option<Heaps> {
        Some(([8, 4, 0].map(|shift| (number >> shift & 15) as u8), Side::FIRST))
    }
    fn predecessors(&self, &([a, b, c], side): &Heaps, states: &mut Vec<Heaps>) {
        if self.fault == "predecessor" && a < 12 {
            states.push(([a + 4, b, c], side.opponent()));
        }
    }
}

#[test]
fn the_checker_reports_a_hash_of_32_bits() {
    let fault = check(&Nim { key_bits: 32, ..NIM }, &LARGE).unwrap_err();
    assert!(fault.to_string().contains("have the same key"), "{fault}");
    check(&NIM, &LARGE).unwrap();
}

#[test]
fn retrograde_analysis_notices_keys_that_collide() {
    for is_symmetric in [false, true] {
        let solve = |key_bits| {
            Retrograde::new(Nim { key_bits, is_symmetric, ..NIM }).solve(&SMALL, Limits::new())
        };
        assert!(solve(16).unwrap_err().to_string().contains("have the same key"));
        // Bouton's rule, with each heap taken modulo 4.
        let table = solve(64).unwrap();
        for [a, b, c] in (0..4096).map(|number| NIM.state(number).unwrap().0) {
            let score = [Side::FIRST, Side::SECOND].map(|side| table.score(&([a, b, c], side)));
            assert_eq!(score[0].or(score[1]).map(Score::is_win), Some((a ^ b ^ c) % 4 != 0));
        }
    }
}

#[test]
fn a_false_predecessor_or_a_wrongly_shared_number_gives_no_table() {
    for fault in ["predecessor", "shared"] {
        let analysis = Retrograde::new(Nim { fault, ..NIM }).distances(false);
        let error = analysis.solve_numbered(Limits::new()).unwrap_err();
        assert!(error.to_string().contains("does not follow from its moves"), "{error}");
    }
}

#[test]
fn a_tablebase_is_refused_after_the_rules_have_changed() {
    let analysis = || Retrograde::new(NIM);
    let tables = [
        analysis().solve(&SMALL, Limits::new()),
        analysis().solve_numbered(Limits::new()),
        analysis().distances(false).solve_numbered(Limits::new()),
    ];
    for table in tables.map(Result::unwrap) {
        let mut file = Vec::new();
        table.save("nim", &mut file).unwrap();
        let load = |game| match table.is_numbered() {
            true => Tablebase::load_numbered(game, "nim", &file[..]),
            false => Tablebase::load(game, &SMALL, "nim", &file[..]),
        };
        assert_eq!(load(NIM).unwrap().score(&SMALL), table.score(&SMALL));
        for changed in
            [Nim { most: 2, ..NIM }, Nim { most: 4, ..NIM }, Nim { fault: "misère", ..NIM }]
        {
            assert!(load(changed).unwrap_err().to_string().contains("other rules"));
        }
    }
}
