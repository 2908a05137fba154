//! Where the pieces can go.

use crate::tables::TABLES;
use crate::{Blocking, ForeignCamps, Hole, HoleSet, Move, Player, Position};

/// A piece that has been picked up, and the board as it sees it.
pub(crate) struct Lifted {
    from: Hole,
    /// Every other piece.
    pub(crate) others: HoleSet,
    /// Where it may not land, even in passing.
    pub(crate) closed: HoleSet,
    /// Where it may not end its move.
    pub(crate) no_stopping: HoleSet,
    /// The pieces that it may step onto.
    pub(crate) swappable: HoleSet,
    long_hops: bool,
}

impl Lifted {
    #[inline]
    pub(crate) fn new(position: &Position, owner: Player, from: Hole) -> Self {
        let (rules, others) = (position.rules(), position.occupied() - from.into());
        let foreign = match rules.foreign_camps {
            ForeignCamps::Open => HoleSet::EMPTY,
            _ => {
                let elsewhere = TABLES.points.iter().filter(|point| !point.contains(from));
                let points = elsewhere.fold(HoleSet::EMPTY, |all, &point| all | point);
                points - rules.home(owner) - rules.goal(owner)
            }
        };
        let is_closed = rules.foreign_camps == ForeignCamps::Closed;
        Self {
            from,
            others,
            closed: if is_closed { foreign } else { HoleSet::EMPTY },
            no_stopping: foreign,
            swappable: match rules.blocking {
                Blocking::Swap => rules.goal(owner) & (others - position.pieces(owner)),
                _ => HoleSet::EMPTY,
            },
            long_hops: rules.long_hops,
        }
    }

    #[inline]
    fn steps(&self) -> HoleSet {
        TABLES.neighbours[self.from.index()] - (self.others - self.swappable)
    }

    /// Where one hop from `at` can land.
    #[inline]
    fn hops(&self, at: Hole) -> HoleSet {
        let tables = &*TABLES;
        let behind = |over: Hole| tables.landings[at.index()][over.index()];
        let landings: HoleSet = if self.long_hops {
            let landing = |ray| {
                let mut pieces = Iterator::filter(ray, |&hole: &Hole| self.others.contains(hole));
                let landing = behind(pieces.next()?)?;
                // Numbers rise or fall all along a ray, so they tell which hole is farther.
                let is_farther = |next: Hole| next.0.abs_diff(at.0) > landing.0.abs_diff(at.0);
                pieces.next().is_none_or(is_farther).then_some(landing)
            };
            tables.rays(at).into_iter().filter_map(landing).collect()
        } else {
            (tables.neighbours[at.index()] & self.others).into_iter().filter_map(behind).collect()
        };
        landings - self.others - self.closed
    }

    /// The holes that one hop reaches, then those that need two, and so on.
    #[inline]
    fn waves(&self) -> impl Iterator<Item = HoleSet> {
        let (mut reached, mut wave) = (HoleSet::from(self.from), HoleSet::from(self.from));
        std::iter::from_fn(move || {
            wave = wave.into_iter().fold(HoleSet::EMPTY, |next, at| next | self.hops(at)) - reached;
            reached = reached | wave;
            (!wave.is_empty()).then_some(wave)
        })
    }

    /// Where it could go if it might stop anywhere.
    #[inline]
    pub(crate) fn reach(&self) -> HoleSet {
        self.waves().fold(self.steps(), |all, wave| all | wave)
    }

    #[inline]
    fn destinations(&self) -> HoleSet {
        self.reach() - self.no_stopping
    }

    /// The step to `to`, or else a chain with the fewest hops. `to` must be within reach.
    fn route(&self, to: Hole) -> Vec<Hole> {
        let mut route = vec![to];
        if !self.steps().contains(to) {
            let earlier: Vec<HoleSet> =
                self.waves().take_while(|wave| !wave.contains(to)).collect();
            // A hop can be made backwards.
            for &wave in earlier.iter().rev() {
                route.extend((self.hops(route[route.len() - 1]) & wave).into_iter().next());
            }
        }
        route.push(self.from);
        route.reverse();
        route
    }
}

impl Position {
    /// Where the piece on `from` can move, whoever's turn it is and even if the game is over.
    pub fn destinations(&self, from: Hole) -> HoleSet {
        self.lift(from).map_or(HoleSet::EMPTY, |piece| piece.destinations())
    }

    /// The start of `mv` and each hole that it lands on, by the fewest hops. It is `None` for a
    /// pass, or if the piece cannot go there.
    pub fn route(&self, mv: Move) -> Option<Vec<Hole>> {
        let (from, to) = mv.ends()?;
        let piece = self.lift(from)?;
        piece.destinations().contains(to).then(|| piece.route(to))
    }

    /// Every legal move, in the order of the holes. It is a lone [`Move::PASS`] if no piece can
    /// move, and empty once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.winner().is_none() {
            self.push_moves(&mut moves);
        }
        moves
    }

    /// Fills an empty list, for a game that is not over.
    #[inline]
    pub(crate) fn push_moves(&self, moves: &mut Vec<Move>) {
        for from in self.pieces(self.side_to_move()) {
            let destinations = Lifted::new(self, self.side_to_move(), from).destinations();
            moves.extend(destinations.into_iter().map(|to| Move::new(from, to)));
        }
        if moves.is_empty() {
            moves.push(Move::PASS);
        }
    }

    fn lift(&self, from: Hole) -> Option<Lifted> {
        self.piece_at(from).map(|owner| Lifted::new(self, owner, from))
    }
}
