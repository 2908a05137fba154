#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod cfr;
mod determinized;
mod ismcts;
mod rules;

pub use cfr::{Assessment, Cfr, CfrError, Progress, Strategy};
pub use determinized::Determinized;
pub use game_search;
pub use ismcts::Ismcts;
