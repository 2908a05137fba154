//! The embedded weights, and others at run time.

use std::fs;

use draughts_engine::{Engine, Evaluation, Limits, Weights};
use draughts_rules::{History, Position, Variant};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/weights");

#[test]
fn the_files_fit_a_published_crate() {
    let sizes: Vec<_> =
        fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).collect();
    // Regicide has none of its own.
    assert_eq!(sizes.len(), Variant::ALL.len() - 1);
    assert!(sizes.iter().all(|&size| size <= 4 << 20), "{sizes:?}");
    assert!(sizes.iter().sum::<u64>() < 9_800_000, "{sizes:?}");
}

#[test]
fn each_variant_takes_its_own_file_and_no_other() {
    let open = |name: &str| Weights::open(format!("{FOLDER}/{name}.weights")).unwrap();
    let thai = open("thai");
    for &variant in Variant::ALL {
        let own = open(variant.name().trim_end_matches("-regicide"));
        let start = Position::start(variant);
        assert_eq!(
            Evaluation::with_weights(variant, &own).unwrap().of(&start),
            Evaluation::new(variant).of(&start)
        );
        let refusal = Evaluation::with_weights(variant, &thai).err().map(|error| error.code());
        assert_eq!(refusal, (variant != Variant::Thai).then_some("other-features"));
    }
}

#[test]
fn weights_at_run_time_replace_those_of_one_variant() {
    let counts_material = Weights::from_bytes(include_bytes!("thai-untrained-1.weights")).unwrap();
    let score = |engine: &mut Engine, variant, fen| {
        let game = History::new(Position::from_fen(variant, fen).unwrap());
        engine.analyze(&game, Limits::new().depth(1)).unwrap().score().estimate().unwrap()
    };
    let (mut embedded, fen) = (Engine::new().table_mb(0), "W:W25-32:B1-6");
    assert_ne!(score(&mut embedded, Variant::Thai, fen), 200);
    let english = score(&mut embedded, Variant::English, fen);
    score(&mut embedded, Variant::Thai, fen);

    let mut replaced =
        embedded.evaluation(Evaluation::with_weights(Variant::Thai, &counts_material).unwrap());
    assert_eq!(score(&mut replaced, Variant::Thai, fen), 200);
    assert_eq!(score(&mut replaced, Variant::English, fen), english);
}
