//! The variants as compile-time types, which give the fastest code, and [`Variant`], which is any
//! of them chosen at run time.
//!
//! ```
//! use draughts_rules::variants::International;
//! use draughts_rules::{Position, Variant};
//!
//! let position = Position::start(International);
//! assert_eq!(position.to_dynamic(), Position::start(Variant::International));
//! ```

use crate::rule_book::RuleBook;
use crate::rules::sealed::Constants;
use crate::{Rules, VariantVisitor};

mod antidraughts;
mod brazilian;
mod breakthrough;
mod canadian;
mod czech;
mod english;
mod english_regicide;
mod frisian;
mod frysk;
mod international;
mod italian;
mod pool;
mod russian;
mod shared;
mod spanish;
mod thai;
mod turkish;

pub(crate) use shared::Query;

/// Declares the enum `Variant`, and a zero-sized type for each of its values.
macro_rules! variants {
    ($($(#[$doc:meta])* $name:ident: $module:ident in $word:ty,)*) => {
        /// Any variant, chosen at run time.
        ///
        /// ```
        /// use draughts_rules::{Color, Variant};
        ///
        /// let variant: Variant = "international".parse()?;
        /// assert_eq!(variant.squares().len(), 50);
        /// assert_eq!(variant.first_mover(), Color::White);
        /// assert!(variant.kings_fly());
        /// # Ok::<(), draughts_rules::ParseVariantError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$doc])* $name,)*
        }

        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Runs `visitor` with this variant's compile-time type, for hot loops.
            #[inline(always)]
            pub fn dispatch<T: VariantVisitor>(self, visitor: T) -> T::Output {
                match self {
                    $(Self::$name => visitor.visit($name),)*
                }
            }
        }

        /// In the order of `Variant::ALL`.
        pub(crate) const BOOKS: &[&RuleBook] = &[$(&$module::BOOK),*];

        impl Constants for Variant {
            type Word = u128;

            #[inline(always)]
            fn base_variant(&self) -> Variant {
                *self
            }

            fn of_variant(variant: Variant) -> Option<Self> {
                Some(variant)
            }

            #[inline(always)]
            fn book(&self) -> &'static RuleBook {
                match self {
                    $(Self::$name => &$module::BOOK,)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name;

            const _: () =
                assert!($module::BOOK.layout.bit_count().next_multiple_of(64) == <$word>::BITS);

            impl Constants for $name {
                type Word = $word;
                const IS_FIXED: bool = true;

                #[inline(always)]
                fn base_variant(&self) -> Variant {
                    Variant::$name
                }

                fn of_variant(variant: Variant) -> Option<Self> {
                    (variant == Variant::$name).then_some(Self)
                }

                #[inline(always)]
                fn book(&self) -> &'static RuleBook {
                    &$module::BOOK
                }
            }

            impl Rules for $name {
                const FIXED: Option<Variant> = Some(Variant::$name);

                #[inline(always)]
                fn variant(self) -> Variant {
                    Variant::$name
                }
            }
        )*
    };
}

// To add a variant, define its `BOOK` in a new module and append a line here: the order is public,
// through `Variant::ALL` and `Ord`. "Adding a variant" in docs/variants.md has the other steps.
//
// A line is `Type: module in word`. The word is `u64` if the layout's bits fit, and else `u128`.
variants! {
    /// English draughts, or American checkers.
    English: english in u64,
    /// English draughts in which a man that captures a king is crowned at once.
    EnglishRegicide: english_regicide in u64,
    /// International draughts, on 10×10.
    International: international in u64,
    /// Russian draughts, or shashki.
    Russian: russian in u64,
    /// Brazilian draughts: the international rules on 8×8.
    Brazilian: brazilian in u64,
    /// American pool checkers.
    Pool: pool in u64,
    /// Italian draughts.
    Italian: italian in u64,
    /// Spanish draughts.
    Spanish: spanish in u64,
    /// Czech draughts.
    Czech: czech in u64,
    /// Thai draughts, or makhos.
    Thai: thai in u64,
    /// Frisian draughts, with captures in eight directions.
    Frisian: frisian in u64,
    /// Canadian checkers: the international rules on 12×12.
    Canadian: canadian in u128,
    /// Turkish draughts, played along ranks and files.
    Turkish: turkish in u128,
    /// Frysk!: Frisian draughts with five men each.
    Frysk: frysk in u64,
    /// Antidraughts, or losing draughts: International draughts in which a side with no move wins.
    Antidraughts: antidraughts in u64,
    /// Breakthrough: International draughts in which the first king wins.
    Breakthrough: breakthrough in u64,
}

impl Rules for Variant {
    const FIXED: Option<Variant> = None;

    #[inline(always)]
    fn variant(self) -> Self {
        self
    }
}
