//! Expands positions into their children. Steps and single jumps are played straight from the
//! generator's bitboards, with no `Move` in between.

use alloc::vec::Vec;

use board_geometry::BitSet;

use crate::generate::{self, MoveCollector, Sink, walk_chains};
use crate::rules::Bits;
use crate::{Color, Move, MoveList, Position, Routes, Rules};

/// The most steps and single jumps in a position, since each square is reached at most once from each
/// direction.
const MAX_SIMPLE_MOVES: usize = 8 * u128::BITS as usize;

/// A buffer for the positions of one ply.
#[derive(Clone)]
pub(super) struct Children<V: Rules> {
    /// All have the same side to move, so playing a move into one writes only its pieces.
    slots: Vec<Position<V>>,
}

impl<V: Rules> Children<V> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new() }
    }

    /// The position after each legal move of `parents`, which all have the same side to move.
    #[inline(always)]
    pub(super) fn of(&mut self, parents: &[Position<V>], routes: Routes) -> &[Position<V>] {
        let Some(mover) = parents.first().map(|parent| parent.turn) else { return &[] };
        if self.slots.first().is_some_and(|slot| slot.turn == mover) {
            self.slots.clear();
        }
        let count = match mover {
            Color::White => self.fill(parents, Color::White, routes),
            Color::Black => self.fill(parents, Color::Black, routes),
        };
        &self.slots[..count]
    }

    /// The first `count` positions that the last call of `of` gave.
    pub(super) fn first(&self, count: usize) -> &[Position<V>] {
        &self.slots[..count]
    }

    /// The caller passes `mover` as a constant, so that the shifts are constants too.
    #[inline(always)]
    fn fill(&mut self, parents: &[Position<V>], mover: Color, routes: Routes) -> usize {
        let mut count = 0;
        for parents in parents.chunks(u64::BITS as usize) {
            // The parents in which only men step are picked out first, without branching. That saves a
            // mispredicted branch for each parent.
            let is_plain = |parent| generate::only_men_step(parent, mover);
            let plain = parents
                .iter()
                .zip(0..)
                .fold(0u64, |mask, (parent, lane)| mask | u64::from(is_plain(parent)) << lane);
            for lane in BitSet::from_word(plain) {
                let parent = &parents[lane as usize];
                let mut sink = self.writer(parent, count);
                generate::steps_of_men(parent, mover, parent.empty(), &mut sink);
                count = sink.count;
            }
            for lane in BitSet::from_word(!plain & u64::MAX >> (u64::BITS as usize - parents.len()))
            {
                let parent = &parents[lane as usize];
                let mut sink = self.writer(parent, count);
                generate::moves_of(parent, mover, &mut sink);
                let SlotWriter { count: filled, capturers, .. } = sink;
                count = if capturers.is_empty() {
                    filled
                } else {
                    self.play_chains(parent, capturers, routes, filled)
                };
            }
        }
        count
    }

    #[inline(always)]
    fn writer(&mut self, parent: &Position<V>, count: usize) -> SlotWriter<'_, V> {
        if self.slots.len() < count + MAX_SIMPLE_MOVES {
            self.grow(parent, count + MAX_SIMPLE_MOVES);
        }
        SlotWriter { parent: *parent, slots: &mut self.slots, count, capturers: Bits::<V>::EMPTY }
    }

    #[cold]
    fn grow(&mut self, parent: &Position<V>, length: usize) {
        let slot = Position { turn: parent.turn.opponent(), ..*parent };
        self.slots.resize(length.max(self.slots.len()), slot);
    }

    /// Plays the multi-jump captures into the slots from `first` on, and returns the next free slot.
    #[inline(never)]
    fn play_chains(
        &mut self,
        parent: &Position<V>,
        capturers: Bits<V>,
        routes: Routes,
        first: usize,
    ) -> usize {
        let mut moves = MoveList::default();
        walk_chains(parent, capturers, &mut MoveCollector::new(parent.rules, &mut moves.0, routes));
        if self.slots.len() < first + moves.len() {
            self.grow(parent, first + moves.len());
        }
        for (slot, &mv) in self.slots[first..].iter_mut().zip(moves.iter()) {
            *slot = parent.after(mv);
        }
        first + moves.len()
    }
}

/// The sink that plays each move into the next slot.
struct SlotWriter<'a, V: Rules> {
    parent: Position<V>,
    slots: &'a mut [Position<V>],
    count: usize,
    /// The pieces whose multi-jump captures are still to be played.
    capturers: Bits<V>,
}

impl<V: Rules> SlotWriter<'_, V> {
    /// Plays a step or a jump to each of `targets`. Only men have a `crowning` row.
    #[inline(always)]
    fn add(&mut self, targets: Bits<V>, shift: i32, is_jump: bool, crowning: Bits<V>) {
        let length = if is_jump { 2 * shift } else { shift };
        for to in targets.into_iter().map(Bits::<V>::single) {
            let victim = if is_jump { to.shifted(-shift) } else { Bits::<V>::EMPTY };
            self.play(to.shifted(-length), to, victim, crowning);
        }
    }

    #[inline(always)]
    fn play(&mut self, from: Bits<V>, to: Bits<V>, victim: Bits<V>, crowning: Bits<V>) {
        let (parent, child, by_king) =
            (self.parent, &mut self.slots[self.count], crowning.is_empty());
        (child.own, child.other) = (parent.other ^ victim, parent.own ^ from ^ to);
        child.kings = (parent.kings - victim) ^ if by_king { from | to } else { to & crowning };
        if parent.rules.book().king_move_limit.is_some() {
            let [from, to] = [from, to].map(|square| square.first().unwrap_or(0));
            child.king_runs = parent.king_runs;
            child.update_king_runs(Move::new(parent.rules, from, to, victim, false), by_king);
        }
        self.count += 1;
    }
}

impl<V: Rules> Sink<V> for SlotWriter<'_, V> {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        self.add(targets, shift, false, crowning);
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, shift: i32, crowning: Bits<V>) {
        self.add(targets, shift, true, crowning);
    }

    #[inline(always)]
    fn slides(&mut self, from: u32, targets: Bits<V>) {
        for to in targets.into_iter().map(Bits::<V>::single) {
            self.play(Bits::<V>::single(from), to, Bits::<V>::EMPTY, Bits::<V>::EMPTY);
        }
    }

    #[inline(always)]
    fn chains(&mut self, _: &Position<V>, capturers: Bits<V>) {
        self.capturers = capturers;
    }
}
