//! The traits of rules, whether they are chosen at compile time or at run time, and the methods of
//! `Variant`. The variants themselves are declared in `variants`.

use alloc::string::String;
use core::fmt::{self, Debug};
use core::hash::Hash;
use core::str::FromStr;

use board_geometry::{BitSet, Direction, Layout};

use crate::rule_book::Notation;
use crate::{Color, SquareSet, Variant};

/// Any rules that a game can be played by: a named variant, which is also [`Rules`], or
/// [`HouseRules`](crate::HouseRules). Sealed.
///
/// ```
/// use draughts_rules::{HouseRules, Position, RuleSet, Variant};
///
/// fn first_moves<V: RuleSet>(rules: V) -> usize {
///     Position::start(rules).legal_moves().len()
/// }
///
/// assert_eq!(first_moves(Variant::English), 7);
/// assert_eq!(first_moves(HouseRules::new(Variant::English).optional_capture(true)), 7);
/// ```
pub trait RuleSet: Constants + Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<V: Constants + Copy + Debug + Eq + Hash + Send + Sync + 'static> RuleSet for V {}

/// A named variant of draughts. Sealed.
///
/// Each type in [`variants`](crate::variants) is one variant, known at compile time, and gives
/// the fastest code. [`Variant`] is any of them, chosen at run time. Both work everywhere.
///
/// ```
/// use draughts_rules::{Position, Rules, Variant, variants::English};
///
/// fn first_moves<V: Rules>(rules: V) -> usize {
///     Position::start(rules).legal_moves().len()
/// }
///
/// assert_eq!(first_moves(English), 7);
/// assert_eq!(first_moves(Variant::International), 9);
/// assert_eq!(English.variant(), Variant::English);
/// ```
pub trait Rules: RuleSet + Constants + Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The variant, if the type fixes it. Code that is chosen by this in a `const` block is linked
    /// only for that variant.
    const FIXED: Option<Variant>;

    /// Which variant this is.
    fn variant(self) -> Variant;
}

pub(crate) mod sealed {
    use crate::rule_book::RuleBook;

    #[doc(hidden)]
    pub trait Constants: Sized {
        type Word: board_geometry::Word;
        /// Whether [`shape`](Self::shape) is known at compile time.
        const HAS_FIXED_SHAPE: bool = false;
        #[cfg(feature = "serde")]
        fn of_variant(_: crate::Variant) -> Option<Self> {
            None
        }
        /// The variant that these rules are, or that they start from.
        fn base_variant(&self) -> crate::Variant;
        fn book(&self) -> &'static RuleBook;
        /// A book with the same size, shifts and directions. Its other rules may differ.
        #[inline(always)]
        fn shape(&self) -> &'static RuleBook {
            self.book()
        }
        fn home_rows(&self) -> core::ops::Range<u8> {
            self.book().home_rows.clone()
        }
    }
}

use sealed::Constants;

/// A bitboard in the word (`u64` or `u128`) that the variant needs.
pub(crate) type Bits<V> = BitSet<<V as Constants>::Word>;

/// Code that [`Variant::dispatch`] runs with a variant's compile-time type.
///
/// ```
/// use draughts_rules::{Position, Rules, Variant, VariantVisitor};
///
/// struct CountFirstMoves;
///
/// impl VariantVisitor for CountFirstMoves {
///     type Output = usize;
///     fn visit<V: Rules>(self, rules: V) -> usize {
///         Position::start(rules).legal_moves().len()
///     }
/// }
///
/// assert_eq!(Variant::International.dispatch(CountFirstMoves), 9);
/// ```
pub trait VariantVisitor {
    /// What the code returns.
    type Output;
    /// The code.
    fn visit<V: Rules>(self, rules: V) -> Self::Output;
}

impl Variant {
    /// The name that [`FromStr`] reads and `Display` writes, such as `english-regicide`.
    pub fn name(self) -> &'static str {
        self.book().name
    }

    /// The name for people, such as `English draughts with regicide`.
    pub fn title(self) -> &'static str {
        self.book().title
    }

    /// The board: its size, its numbering, and the bit of each square.
    #[inline]
    pub fn layout(self) -> &'static Layout {
        &self.book().layout
    }

    /// Every playing square.
    pub fn squares(self) -> SquareSet {
        SquareSet::from_bits(self, u128::MAX)
    }

    /// Who moves first.
    pub fn first_mover(self) -> Color {
        self.book().first_mover
    }

    /// Whether squares are written as `c3` and not as `22`. Up to 10×10, both are read.
    pub fn is_algebraic(self) -> bool {
        self.book().notation == Notation::Algebraic
    }

    /// The directions in which White's men step. Black's are the opposite ones.
    #[inline]
    pub fn man_steps(self) -> &'static [Direction] {
        self.book().man_steps
    }

    /// The directions in which White's men capture. Black's are the opposite ones.
    #[inline]
    pub fn man_captures(self) -> &'static [Direction] {
        self.book().man_captures
    }

    /// Whether a king moves any distance.
    #[inline]
    pub fn kings_fly(self) -> bool {
        self.book().kings_fly()
    }

    /// Whether a piece leaves the board as it is jumped, and not when the move ends.
    pub fn removes_at_once(self) -> bool {
        self.book().removal == crate::rule_book::Removal::AtOnce
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = ParseVariantError;

    /// Reads a [`name`](Self::name) in any case, with a space or `_` for the hyphen if need be.
    fn from_str(text: &str) -> Result<Self, ParseVariantError> {
        let name = text.trim().replace([' ', '_'], "-");
        let found = Self::ALL.iter().find(|variant| variant.name().eq_ignore_ascii_case(&name));
        found.copied().ok_or_else(|| ParseVariantError { text: crate::notation::excerpt(text) })
    }
}

/// Text that names no [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a variant; choose from {}", crate::notation::list(Variant::ALL, "or"))]
pub struct ParseVariantError {
    text: String,
}

impl ParseVariantError {
    /// A stable error code for programs to act on: `bad-variant`.
    ///
    /// ```
    /// use draughts_rules::Variant;
    ///
    /// assert_eq!("chess".parse::<Variant>().unwrap_err().code(), "bad-variant");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-variant"
    }
}
