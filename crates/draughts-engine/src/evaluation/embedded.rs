//! The weights that come with the engine. Each variant's are unpacked when they are first needed.

use std::sync::OnceLock;

use draughts_rules::{Rules, Variant};
use game_learning::Weights;

use super::Model;
use super::features::family;

struct Embedded {
    file: &'static [u8],
    model: OnceLock<Model>,
}

macro_rules! embedded {
    ($name:literal) => {{
        static EMBEDDED: Embedded = Embedded {
            file: include_bytes!(concat!("../../weights/", $name, ".weights")),
            model: OnceLock::new(),
        };
        &EMBEDDED
    }};
}

const fn embedded(variant: Variant) -> &'static Embedded {
    match family(variant) {
        Variant::English => embedded!("english"),
        Variant::International => embedded!("international"),
        Variant::Russian => embedded!("russian"),
        Variant::Brazilian => embedded!("brazilian"),
        Variant::Pool => embedded!("pool"),
        Variant::Italian => embedded!("italian"),
        Variant::Spanish => embedded!("spanish"),
        Variant::Czech => embedded!("czech"),
        Variant::Thai => embedded!("thai"),
        Variant::Frisian => embedded!("frisian"),
        Variant::Canadian => embedded!("canadian"),
        Variant::Turkish => embedded!("turkish"),
        Variant::Frysk => embedded!("frysk"),
        Variant::Antidraughts => embedded!("antidraughts"),
        Variant::Breakthrough => embedded!("breakthrough"),
        _ => panic!("a variant needs weights"),
    }
}

/// The choice is made at compile time where it can be, so that no other variant's weights are linked.
pub(super) fn model<V: Rules>(rules: V) -> &'static Model {
    let Embedded { file, model } = if const { V::FIXED.is_some() } {
        const { embedded(if let Some(variant) = V::FIXED { variant } else { Variant::English }) }
    } else {
        embedded(rules.variant())
    };
    model.get_or_init(|| {
        let model = Weights::from_bytes(file).and_then(|weights| Model::new(rules, &weights));
        model.expect("a test loads every variant's weights")
    })
}
