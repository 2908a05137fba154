//! Asks `draughts-rules` for the moves of armies. The solver knows no other rule of movement or capture.

use std::sync::OnceLock;

use draughts_rules::{Color, Rules, Variant, VariantVisitor};

use super::lines::Lines;
use crate::army::{Army, BITS, Squares, position};
use crate::index::Index;
use crate::material::{Force, MAX_PIECES};

/// An army with its force and its number.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    pub(super) force: Force,
    pub(super) number: u32,
}

/// A quiet move on an otherwise empty board.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) after: Numbered,
}

/// A route of a lone piece against an army, as [`draughts_rules::Position::for_each_threat`] gives it.
pub(super) struct Threat<'a> {
    pub(super) remnant: Numbered,
    pub(super) ends_as_king: bool,
    pub(super) priority: u64,
    /// As the victim sees them.
    pub(super) squares: &'a [u8],
}

/// Hides the type of the rules, so that the solver is compiled once.
pub(super) trait Moves: Sync {
    fn steps(&self, index: &Index, army: Army, visit: &mut dyn FnMut(Step));
    fn threats(
        &self,
        index: &Index,
        victim: Army,
        by_king: bool,
        visit: &mut dyn FnMut(Threat<'_>),
    );
    /// Visits what each legal capture leaves of the victim and of the captor.
    fn captures(
        &self,
        index: &Index,
        victim: Army,
        captor: Army,
        visit: &mut dyn FnMut([Numbered; 2]),
    );
}

#[inline(always)]
fn numbered(index: &Index, army: Army) -> Numbered {
    let force = army.force();
    Numbered { force, number: index.number(army, index.shape(force)) }
}

impl<V: Rules> Moves for V {
    fn steps(&self, index: &Index, army: Army, visit: &mut dyn FnMut(Step)) {
        let alone = position(*self, army, Army::default(), Color::Black);
        for &mv in &alone.legal_moves() {
            let after = numbered(index, Army::of(&alone.after(mv), Color::Black));
            visit(Step { from: mv.from().bit() as u8, to: mv.to().bit() as u8, after });
        }
    }

    fn threats(
        &self,
        index: &Index,
        victim: Army,
        by_king: bool,
        visit: &mut dyn FnMut(Threat<'_>),
    ) {
        let alone = position(*self, victim, Army::default(), Color::White);
        // A flying king's routes to different landings follow each other, and leave the same remnant.
        let mut last = None;
        alone.for_each_threat(by_king, |after, priority, squares| {
            let left = after.pieces(Color::Black);
            let remnant = match last {
                Some((last_left, remnant)) if last_left == left => remnant,
                _ => last.insert((left, numbered(index, Army::of(&after, Color::Black)))).1,
            };
            let ends_as_king = !after.kings(Color::White).is_empty();
            visit(Threat { remnant, ends_as_king, priority, squares });
        });
    }

    fn captures(
        &self,
        index: &Index,
        victim: Army,
        captor: Army,
        visit: &mut dyn FnMut([Numbered; 2]),
    ) {
        let before = position(*self, victim, captor, Color::White);
        for &mv in &before.legal_moves() {
            let after = before.after(mv);
            let side = |color| numbered(index, Army::of(&after, color));
            visit([side(Color::Black), side(Color::White)]);
        }
    }
}

/// A variant's moves, and the tables that go with them.
pub(crate) struct Generator {
    pub(crate) index: &'static Index,
    pub(super) moves: Box<dyn Moves>,
    pub(super) lines: Lines,
    /// The distinct sets of squares that a quiet move needs empty.
    pub(super) paths: Vec<Squares>,
    /// By the start and the end of a quiet move, its place in `paths`.
    pub(super) path_numbers: Vec<[u16; BITS]>,
    /// For men and for kings, by their number.
    sets: [[OnceLock<Vec<Squares>>; MAX_PIECES]; 2],
    /// For men and for kings, by their number and by a square.
    insertions: Vec<OnceLock<Vec<u32>>>,
}

impl Generator {
    pub(crate) fn new(variant: Variant) -> Self {
        struct Boxed;

        impl VariantVisitor for Boxed {
            type Output = Box<dyn Moves>;

            fn visit<V: Rules>(self, rules: V) -> Self::Output {
                Box::new(rules)
            }
        }

        let (index, moves, lines) =
            (Index::of(variant), variant.dispatch_shared(Boxed), Lines::new(variant));
        let (mut paths, mut path_numbers) = (Vec::new(), vec![[0; BITS]; BITS]);
        let men =
            index.sets(1, false, 0..BITS).into_iter().map(|men| Army { men, ..Army::default() });
        let kings =
            index.sets(1, true, 0..BITS).into_iter().map(|kings| Army { kings, ..Army::default() });
        for piece in men.chain(kings) {
            moves.steps(index, piece, &mut |Step { from, to, .. }| {
                let path = lines.segment(from, to);
                let number = paths.iter().position(|&other| other == path).unwrap_or_else(|| {
                    paths.push(path);
                    paths.len() - 1
                });
                path_numbers[usize::from(from)][usize::from(to)] = number as u16;
            });
        }
        let insertions = vec![OnceLock::new(); 2 * MAX_PIECES * BITS];
        Self { index, moves, lines, paths, path_numbers, sets: Default::default(), insertions }
    }

    /// Every set of `size` men or kings, by rank.
    pub(super) fn sets(&self, size: u8, are_kings: bool) -> &[Squares] {
        let sets = &self.sets[usize::from(are_kings)][usize::from(size)];
        sets.get_or_init(|| self.index.sets(size, are_kings, 0..usize::MAX))
    }

    /// By the rank of a set of `size` men or kings, its rank with one more on `square`. It is 0 if the set has that square.
    #[inline(always)]
    pub(super) fn ranks_with(&self, size: u8, are_kings: bool, square: u8) -> &[u32] {
        let table =
            (usize::from(are_kings) * MAX_PIECES + usize::from(size)) * BITS + usize::from(square);
        self.insertions[table].get_or_init(|| {
            let added = Squares::single(square.into());
            let rank =
                |set: Squares| if set.intersects(added) { 0 } else { self.index.rank(set | added) };
            self.sets(size, are_kings).iter().copied().map(rank).collect()
        })
    }
}
