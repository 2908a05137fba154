//! One type of rules for many variants, so that a large caller such as a search is compiled once for
//! all of them. Only the small, hot functions, called queries here, are compiled for each variant.

use core::marker::PhantomData;

use board_geometry::Word;

use super::{English, International};
use crate::rule_book::RuleBook;
use crate::rules::sealed::Constants;
use crate::{Position, RuleSet, Rules, Variant, VariantVisitor};

/// Any variant whose bitboards are of the word `W`, except English and International.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shared<W>(Variant, PhantomData<fn() -> W>);

impl<W: Word> Constants for Shared<W> {
    type Word = W;
    const IS_SHARED: bool = true;

    #[inline(always)]
    fn base_variant(&self) -> Variant {
        self.0
    }

    #[inline(always)]
    fn book(&self) -> &'static RuleBook {
        self.0.book()
    }
}

impl<W: Word> Rules for Shared<W> {
    const FIXED: Option<Variant> = None;

    #[inline(always)]
    fn variant(self) -> Variant {
        self.0
    }
}

impl Variant {
    /// Like [`dispatch`](Self::dispatch), but compiles `visitor` 4 times instead of 16, which suits a
    /// large visitor such as a search.
    ///
    /// English and International keep their own types. The other variants share one type for boards
    /// that fit in 64 bits, and one for larger boards. A shared type still generates and plays moves with
    /// each variant's own code, so a search is only about a tenth slower.
    pub fn dispatch_shared<T: VariantVisitor>(self, visitor: T) -> T::Output {
        match self {
            Self::English => visitor.visit(English),
            Self::International => visitor.visit(International),
            _ if self.layout().bit_count() <= u64::BITS => {
                visitor.visit(Shared::<u64>(self, PhantomData))
            }
            _ => visitor.visit(Shared::<u128>(self, PhantomData)),
        }
    }
}

/// A function of a position that is much faster when the rule book is a constant.
pub(crate) trait Query: Sized {
    type Answer;

    /// The function itself.
    fn answer<V: RuleSet>(self, position: &Position<V>) -> Self::Answer;

    /// Calls the fastest copy of `answer` that rules of the type `V` can use.
    #[inline(always)]
    fn ask<V: RuleSet>(self, position: &Position<V>) -> Self::Answer {
        if const { V::IS_FIXED } {
            self.answer(position)
        } else if const { V::IS_SHARED } {
            position.variant().dispatch(OwnCopy(PhantomData))(self, position)
        } else {
            with_looked_up_rules(self, position)
        }
    }
}

/// Never inlined, since code that looks its rules up is large.
#[inline(never)]
fn with_looked_up_rules<V: RuleSet, Q: Query>(query: Q, position: &Position<V>) -> Q::Answer {
    query.answer(position)
}

/// Finds a variant's own copy of the query `Q`. Returning a function, instead of calling it, lets the
/// compiler turn the dispatch into one lookup in a table.
struct OwnCopy<V, Q>(PhantomData<(V, Q)>);

impl<V: RuleSet, Q: Query> VariantVisitor for OwnCopy<V, Q> {
    type Output = fn(Q, &Position<V>) -> Q::Answer;

    #[inline(always)]
    fn visit<Own: Rules>(self, _: Own) -> Self::Output {
        // The test is a constant, so that the copies which are never called are not compiled.
        if const {
            size_of::<Own::Word>() == size_of::<V::Word>()
                && !matches!(Own::FIXED, Some(Variant::English | Variant::International))
        } {
            with_own_type::<V, Q, Own>
        } else {
            |_, _| unreachable!("`dispatch_shared` gives this variant another type")
        }
    }
}

fn with_own_type<V: RuleSet, Q: Query, Own: Rules>(query: Q, position: &Position<V>) -> Q::Answer {
    let rules =
        Own::FIXED.and_then(Own::of_variant).expect("`dispatch` gives a variant's own type");
    query.answer(&position.retyped(rules))
}
