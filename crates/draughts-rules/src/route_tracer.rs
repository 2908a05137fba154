//! Follows a piece's captures with the generator, and builds the squares of each route.

use smallvec::{SmallVec, smallvec};

use crate::generate::{self, CaptureRank, ChainSink, RouteClass, walk_chains};
use crate::rule_book::RuleBook;
use crate::rules::Bits;
use crate::rules::sealed::Constants;
use crate::{Move, MoveList, Position, Route, RuleSet, Square, Variant};

/// Which of a flying king's landing squares between two captures on one line give a route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landings {
    /// Those that [`Routes::Distinct`](crate::Routes::Distinct) counts.
    Counted,
    Every,
}

/// One type for any rules, so that tracing routes is compiled once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AnyRules(Variant, &'static RuleBook);

impl Constants for AnyRules {
    type Word = u128;

    fn base_variant(&self) -> Variant {
        self.0
    }

    fn book(&self) -> &'static RuleBook {
        self.1
    }
}

struct RouteTracer<'a> {
    landings: Landings,
    route: Route,
    class: &'a dyn Fn(&Route) -> RouteClass,
    visit: &'a mut dyn FnMut(Move<AnyRules>, &Route, CaptureRank),
}

impl RouteTracer<'_> {
    #[inline(never)]
    fn trace(mut self, position: &Position<AnyRules>) {
        walk_chains(position, Bits::<AnyRules>::single(self.route.squares[0].bit()), &mut self);
    }
}

impl ChainSink<AnyRules> for RouteTracer<'_> {
    fn wants_every_landing(&self) -> bool {
        self.landings == Landings::Every
    }

    fn route_class(&self) -> RouteClass {
        (self.class)(&self.route)
    }

    fn enter(&mut self, victim: Bits<AnyRules>, landing: Bits<AnyRules>) {
        let variant = self.route.squares[0].variant();
        let square = |bit| Square::at_bit(variant, bit);
        self.route.captured.extend(victim.first().map(square));
        self.route.squares.extend(landing.first().map(square));
    }

    fn leave(&mut self) {
        self.route.captured.pop();
        self.route.squares.pop();
    }

    fn finish(&mut self, mv: Move<AnyRules>, rank: CaptureRank) {
        (self.visit)(mv, &self.route, rank);
    }
}

impl<V: RuleSet> Position<V> {
    /// The legal moves, and the least rank of a legal route. Two routes of one move can differ in rank,
    /// where the order of the victims matters.
    pub(crate) fn legal_moves_and_rank(&self) -> (MoveList<V>, CaptureRank) {
        let mut moves = MoveList::default();
        let rank = generate::collect(self, &mut moves.0, None);
        (moves, rank)
    }

    /// Calls `visit` with the complete capture routes of the mover's piece on `from`, of `least_rank` or more.
    ///
    /// Partial routes that reach the same square with the same victims and the same `class` are
    /// transpositions, and the search may continue only the first. So `class` must differ for any two
    /// partial routes that `visit` would treat differently.
    pub(crate) fn trace_captures(
        &self,
        from: Square,
        landings: Landings,
        least_rank: CaptureRank,
        class: impl Fn(&Route) -> RouteClass,
        mut visit: impl FnMut(Move<V>, &Route),
    ) {
        let route = Route { squares: smallvec![from], captured: SmallVec::new() };
        let visit = &mut |mv: Move<AnyRules>, route: &Route, rank| {
            if rank >= least_rank {
                visit(mv.retyped(self.rules), route);
            }
        };
        let tracer = RouteTracer { landings, route, class: &class, visit };
        tracer.trace(&self.retyped(AnyRules(self.variant(), self.rules.book())));
    }
}
