//! One compile-time type for all the variants that move alike on one board.

use core::marker::PhantomData;

use super::{Canadian, Czech, English, Frisian, International, Russian, Turkish};
use crate::rule_book::RuleBook;
use crate::rules::sealed::Constants;
use crate::{Rules, Variant, VariantVisitor};

/// A variant that has the shape of `B`. Its shifts are constants, and its other rules are looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ShapedLike<B>(Variant, PhantomData<B>);

impl<B: Rules + Default> Constants for ShapedLike<B> {
    type Word = B::Word;
    const HAS_FIXED_SHAPE: bool = true;

    #[inline(always)]
    fn base_variant(&self) -> Variant {
        self.0
    }

    #[inline(always)]
    fn book(&self) -> &'static RuleBook {
        self.0.book()
    }

    #[inline(always)]
    fn shape(&self) -> &'static RuleBook {
        B::default().book()
    }
}

impl<B: Rules + Default> Rules for ShapedLike<B> {
    const FIXED: Option<Variant> = None;

    #[inline(always)]
    fn variant(self) -> Variant {
        self.0
    }
}

impl Variant {
    /// Like [`dispatch`](Self::dispatch), but compiles `visitor` 8 times and not 16. English and
    /// International keep their own types. Variants whose pieces move in the same directions on a
    /// board of the same size share one, which looks their other rules up at run time.
    ///
    /// That suits code which does more than generate moves, such as reading game files.
    pub fn dispatch_by_board<T: VariantVisitor>(self, visitor: T) -> T::Output {
        match self {
            Self::English => visitor.visit(English),
            Self::International => visitor.visit(International),
            Self::Canadian => visitor.visit(Canadian),
            Self::Turkish => visitor.visit(Turkish),
            Self::EnglishRegicide | Self::Italian | Self::Spanish | Self::Czech | Self::Thai => {
                visitor.visit(ShapedLike::<Czech>(self, PhantomData))
            }
            Self::Russian | Self::Brazilian | Self::Pool => {
                visitor.visit(ShapedLike::<Russian>(self, PhantomData))
            }
            Self::Antidraughts | Self::Breakthrough => {
                visitor.visit(ShapedLike::<International>(self, PhantomData))
            }
            Self::Frisian | Self::Frysk => visitor.visit(ShapedLike::<Frisian>(self, PhantomData)),
        }
    }
}
