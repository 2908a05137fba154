#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bit_set;
mod direction;
mod drawing;
mod hex;
mod layout;
#[cfg(feature = "serde")]
mod serialization;
mod square;
mod star;
mod subsets;
mod symmetry;
mod wide;

pub use bit_set::{BitSet, Bits, Word};
pub use direction::{Direction, HexDirection};
pub use drawing::draw_hexes;
pub use hex::{Hex, ParseHexError};
pub use layout::Layout;
pub use square::{ParseSquareError, Square};
pub use star::{Star, StarSizeError};
pub use subsets::{Subsets, binomial};
pub use symmetry::{HexSymmetry, SquareSymmetry};
pub use wide::Wide;
