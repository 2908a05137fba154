//! Move generation.

use crate::tables::TABLES;
use crate::{Blocking, ForeignCamps, Hole, HoleSet, Move, Player, Position};

/// The piece that is moving, and the masks that limit it. Its start counts as empty.
pub(crate) struct MovingPiece {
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

impl MovingPiece {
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
        let landings = if self.long_hops {
            self.long_landings(at)
        } else {
            TABLES.short_hops[at.index()].over(self.others)
        };
        landings - self.others - self.closed
    }

    /// The holes as far behind the nearest piece of each line as `at` is before it, if the way is clear.
    fn long_landings(&self, at: Hole) -> HoleSet {
        let tables = &*TABLES;
        let landing = |(direction, &ray): (usize, &HoleSet)| {
            let pieces = (ray & self.others).to_bits();
            // Hole numbers rise or fall all along a ray, so the nearest piece is the lowest or the highest.
            let is_rising = ray.to_bits() >> at.0 != 0;
            let nearest =
                if is_rising { pieces.trailing_zeros() } else { pieces.checked_ilog2()? };
            let landing = (*tables.landings[at.index()].get(nearest as usize)?)?;
            let on_the_way = (ray & self.others) - tables.rays[landing.index()][direction];
            (on_the_way.to_bits() == 1 << nearest).then_some(landing)
        };
        tables.rays[at.index()].iter().enumerate().filter_map(landing).collect()
    }

    /// BFS layers: the holes that one hop reaches, then those that need two, and so on.
    #[inline]
    fn hop_layers(&self) -> impl Iterator<Item = HoleSet> {
        let (mut reached, mut layer) = (HoleSet::from(self.from), HoleSet::from(self.from));
        std::iter::from_fn(move || {
            layer =
                layer.into_iter().fold(HoleSet::EMPTY, |next, at| next | self.hops(at)) - reached;
            reached = reached | layer;
            (!layer.is_empty()).then_some(layer)
        })
    }

    /// Where it could go if it were allowed to stop in foreign camps.
    #[inline]
    pub(crate) fn reachable(&self) -> HoleSet {
        self.hop_layers().fold(self.steps(), |all, layer| all | layer)
    }

    #[inline]
    pub(crate) fn destinations(&self) -> HoleSet {
        self.reachable() - self.no_stopping
    }

    /// The step to `to`, or else a chain with the fewest hops. `to` must be reachable.
    fn route(&self, to: Hole) -> Vec<Hole> {
        let mut route = vec![to];
        if !self.steps().contains(to) {
            let earlier: Vec<HoleSet> =
                self.hop_layers().take_while(|layer| !layer.contains(to)).collect();
            // A hop can be made backwards.
            for &layer in earlier.iter().rev() {
                route.extend((self.hops(route[route.len() - 1]) & layer).into_iter().next());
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
        self.moving_piece(from).map_or(HoleSet::EMPTY, |piece| piece.destinations())
    }

    /// The start of `mv` and each hole that it lands on, by the fewest hops. It is `None` for a
    /// pass, or if the piece cannot go there.
    pub fn route(&self, mv: Move) -> Option<Vec<Hole>> {
        let (from, to) = mv.ends()?;
        let piece = self.moving_piece(from)?;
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
            let destinations = MovingPiece::new(self, self.side_to_move(), from).destinations();
            moves.extend(destinations.into_iter().map(|to| Move::new(from, to)));
        }
        if moves.is_empty() {
            moves.push(Move::PASS);
        }
    }

    fn moving_piece(&self, from: Hole) -> Option<MovingPiece> {
        self.piece_at(from).map(|owner| MovingPiece::new(self, owner, from))
    }
}
