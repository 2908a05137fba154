//! A node of the tree, as atomic words that threads share without locks.
//!
//! A node holds no moves. Its edges are in the order of the game's list with the plausible moves first, which a search asks for
//! again as it passes. So the tree is small, its size is known exactly, and it is the same for any game.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};

use crate::shared::proof;
use crate::{Outcome, Side};

pub(super) const HEADER_WORDS: usize = 2;
pub(super) const LINK_BITS: u32 = 28;
const ONE_VISIT: u64 = 1 << LINK_BITS;
/// Half of what an edge can count, since a kept tree brings visits of its own.
pub(super) const MAX_PLAYOUTS: u64 = 1 << (63 - LINK_BITS);
/// The total of a move that is proved lost. No selection rule prefers it to an open one.
const LOST: i64 = i64::MIN / 2;

/// How an edge is selected, which decides what the edges hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Chance,
    Uct,
    /// An edge's third word is an `Amaf`.
    Rave,
    /// An edge's third word has its prior.
    Puct,
    /// An edge's third word is an `Amaf`, and its fourth has its prior.
    RaveWithPriors,
}

impl Kind {
    #[inline]
    const fn edge_words(self) -> usize {
        [2, 2, 3, 3, 4][self as usize]
    }

    #[inline]
    pub(super) fn has_amaf(self) -> bool {
        matches!(self, Self::Rave | Self::RaveWithPriors)
    }

    #[inline]
    pub(super) fn has_priors(self) -> bool {
        matches!(self, Self::Puct | Self::RaveWithPriors)
    }
}

/// A node's first word, which never changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) kind: Kind,
    pub(super) mover: Side,
    pub(super) edges: usize,
    /// For PUCT: the model's value for the mover, or else the middle of the span.
    pub(super) value: i32,
}

impl Header {
    pub(super) fn words(self) -> usize {
        HEADER_WORDS + self.edges * self.kind.edge_words()
    }

    /// From the low bits up: kind 3, mover 5, edges 24, value 32.
    fn pack(self) -> u64 {
        let edges = self.edges as u64 % (1 << 24);
        self.kind as u64 | (self.mover.index() as u64) << 3 | edges << 8 | (self.value as u64) << 32
    }

    #[inline]
    pub(super) fn unpack(word: u64) -> Self {
        Self {
            kind: [Kind::Chance, Kind::Uct, Kind::Rave, Kind::Puct, Kind::RaveWithPriors]
                [(word as usize % 8).min(4)],
            mover: Side::new(word as usize >> 3),
            edges: (word as u32 >> 8) as usize,
            value: (word >> 32) as i32,
        }
    }
}

/// The header, the proof, and then the edges.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub(super) &'a [AtomicU64]);

impl<'a> Node<'a> {
    /// Writes a node with no visits over `words`, of which there are `header.words()`.
    pub(super) fn create(words: &'a [AtomicU64], header: Header) -> Self {
        words[0].store(header.pack(), Relaxed);
        words[1].store(proof::pack(None), Relaxed);
        words[HEADER_WORDS..].iter().for_each(|word| word.store(0, Relaxed));
        Self(words)
    }

    #[inline]
    pub(super) fn header(self) -> Header {
        Header::unpack(self.0[0].load(Relaxed))
    }

    // Proofs are sequentially consistent, so that of two threads that prove a node's last two
    // children, one sees both.
    #[inline]
    pub(super) fn proof(self) -> Option<Outcome> {
        proof::unpack(self.0[1].load(SeqCst))
    }

    pub(super) fn prove(self, outcome: Outcome) {
        self.0[1].store(proof::pack(Some(outcome)), SeqCst);
    }

    #[inline]
    pub(super) fn edge(self, index: usize) -> Edge<'a> {
        let words = self.header().kind.edge_words();
        Edge(&self.0[HEADER_WORDS + index * words..][..words])
    }

    pub(super) fn edges(self) -> impl ExactSizeIterator<Item = Edge<'a>> + Clone {
        self.0[HEADER_WORDS..].chunks_exact(self.header().kind.edge_words()).map(Edge)
    }

    /// The same node with only its first `count` edges, to select among.
    #[inline(always)]
    pub(super) fn narrowed(self, count: usize) -> Self {
        Self(&self.0[..self.0.len().min(HEADER_WORDS + count * self.header().kind.edge_words())])
    }

    /// The edges of a node that is known to be of `kind`, for loops that need no bounds checks.
    #[inline(always)]
    pub(super) fn edges_of(self, kind: Kind) -> impl Iterator<Item = Edge<'a>> + Clone {
        self.0[HEADER_WORDS..].chunks_exact(kind.edge_words()).map(Edge)
    }
}

/// One move's statistics: the total of its playouts for the mover, their count together with the
/// link to what follows, and perhaps more words.
#[derive(Clone, Copy)]
pub(super) struct Edge<'a>(&'a [AtomicU64]);

/// One thread alone needs no locked instruction.
#[inline(always)]
fn add(word: &AtomicU64, amount: u64, is_shared: bool) {
    if is_shared {
        word.fetch_add(amount, Relaxed);
    } else {
        word.store(word.load(Relaxed).wrapping_add(amount), Relaxed);
    }
}

impl Edge<'_> {
    #[inline(always)]
    pub(super) fn total(self) -> i64 {
        self.0[0].load(Relaxed) as i64
    }

    #[inline(always)]
    pub(super) fn visits(self) -> u64 {
        self.0[1].load(Relaxed) >> LINK_BITS
    }

    /// 0 if nothing follows yet.
    #[inline(always)]
    pub(super) fn link(self) -> u32 {
        (self.0[1].load(SeqCst) % ONE_VISIT) as u32
    }

    #[inline(always)]
    pub(super) fn add_visits(self, visits: u64, total: i64, is_shared: bool) {
        self.add_to_total(total, is_shared);
        add(&self.0[1], visits << LINK_BITS, is_shared);
    }

    pub(super) fn cancel_visit(self, virtual_loss: i32) {
        self.add_to_total(-i64::from(virtual_loss), true);
        add(&self.0[1], ONE_VISIT.wrapping_neg(), true);
    }

    #[inline(always)]
    pub(super) fn add_to_total(self, amount: i64, is_shared: bool) {
        add(&self.0[0], amount as u64, is_shared);
    }

    /// Sets the link, unless another thread has. Gives the link that stands.
    pub(super) fn attach(self, link: u32) -> u32 {
        let with_link =
            |word: u64| word.is_multiple_of(ONE_VISIT).then_some(word | u64::from(link));
        self.0[1]
            .fetch_update(SeqCst, Acquire, with_link)
            .map_or_else(|word| (word % ONE_VISIT) as u32, |_| link)
    }

    /// For a tree that no other thread is using.
    pub(super) fn relink(self, link: u32) {
        self.0[1].store(self.visits() << LINK_BITS | u64::from(link), Relaxed);
    }

    pub(super) fn mark_lost(self) {
        self.0[0].store(LOST as u64, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_lost(self) -> bool {
        self.total() < LOST / 2
    }

    #[inline(always)]
    pub(super) fn third_word(self) -> u64 {
        self.0[2].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn set_third_word(self, word: u64) {
        self.0[2].store(word, Relaxed);
    }

    #[inline(always)]
    pub(super) fn prior(self) -> f32 {
        f32::from_bits(self.0[self.0.len() - 1].load(Relaxed) as u32)
    }

    /// In a wide node, the first few edges each name the one whose prior has their place in the order of priors.
    #[inline(always)]
    pub(super) fn ranked_index(self) -> Option<usize> {
        ((self.0[self.0.len() - 1].load(Relaxed) >> 32) as usize).checked_sub(1)
    }

    pub(super) fn set_prior(self, prior: f32, ranked_index: Option<usize>) {
        let ranked = ranked_index.map_or(0, |index| index as u64 + 1);
        self.0[self.0.len() - 1].store(ranked << 32 | u64::from(prior.to_bits()), Relaxed);
    }

    /// Copies as many words as both have.
    pub(super) fn copy_from(self, other: Edge<'_>) {
        self.0.iter().zip(other.0).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
    }

    /// Differs between neighbouring edges, for hashing.
    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.0.as_ptr().addr() / 16
    }

    #[inline(always)]
    pub(super) fn is(self, other: Edge<'_>) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}
