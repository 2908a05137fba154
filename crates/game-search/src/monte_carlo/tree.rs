//! The tree's memory: nodes in chunks of 1 MiB, which are allocated as it grows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::node::{Edge, Header, LINK_BITS, Node};
use crate::Outcome;

/// Nodes are addressed in units of 64 bytes.
const UNIT_WORDS: usize = 8;
const CHUNK_UNITS: u32 = 1 << 14;
const CHUNK_WORDS: usize = CHUNK_UNITS as usize * UNIT_WORDS;
/// A link is 0 for nothing, then one of the outcomes, and from here on a node.
const FIRST_NODE_LINK: u32 = 128;
const MAX_CHUNKS: usize = (1 << LINK_BITS) / CHUNK_UNITS as usize - 1;

/// What an edge leads to.
#[derive(Clone, Copy)]
pub(super) enum Child<'a> {
    /// A state that has not been expanded.
    Leaf,
    /// The end of a game that has no margin.
    End(Outcome),
    Node(Node<'a>),
}

impl Child<'_> {
    #[inline]
    pub(super) fn proof(self) -> Option<Outcome> {
        match self {
            Self::Leaf => None,
            Self::End(outcome) => Some(outcome),
            Self::Node(node) => node.proof(),
        }
    }
}

pub(super) struct Tree {
    /// It has memory of its own, so that it exists whatever the cap.
    root: Box<[AtomicU64]>,
    chunks: Box<[OnceLock<Box<[AtomicU64]>>]>,
    /// The first free unit. A child always comes after its parent.
    end: OwnCacheLine,
    /// The distinct outcomes that have been met, so that the end of a game takes no node.
    outcomes: Box<[OnceLock<Outcome>]>,
}

/// Threads write to it often, which would slow their reads of anything beside it.
#[repr(align(128))]
struct OwnCacheLine(AtomicU32);

fn zeroed(words: usize) -> Box<[AtomicU64]> {
    // This form reuses the zeroed allocation, whose pages cost nothing until they are touched.
    vec![0; words].into_iter().map(AtomicU64::new).collect()
}

/// Where a node of `words` begins and ends if the last one ends at `end`. It lies within one chunk.
fn place(end: u32, words: usize) -> (u32, u32) {
    let units = words.div_ceil(UNIT_WORDS) as u32;
    let fits = end % CHUNK_UNITS + units <= CHUNK_UNITS;
    let start = if fits { end } else { end.next_multiple_of(CHUNK_UNITS) };
    (start, start + units)
}

impl Tree {
    pub(super) fn new(mebibytes: usize, root: Header) -> Self {
        let mut tree = Self {
            root: Box::default(),
            chunks: (0..mebibytes.min(MAX_CHUNKS)).map(|_| OnceLock::new()).collect(),
            end: OwnCacheLine(AtomicU32::new(0)),
            outcomes: (1..FIRST_NODE_LINK).map(|_| OnceLock::new()).collect(),
        };
        tree.root = zeroed(root.words());
        Node::create(&tree.root, root);
        tree
    }

    #[inline]
    pub(super) fn root(&self) -> Node<'_> {
        Node(&self.root)
    }

    #[inline]
    pub(super) fn child(&self, edge: Edge<'_>) -> Child<'_> {
        self.follow(edge.link())
    }

    #[inline]
    fn follow(&self, link: u32) -> Child<'_> {
        match link.checked_sub(FIRST_NODE_LINK) {
            Some(unit) => {
                let words = self.words_from(unit);
                Child::Node(Node(&words[..Header::unpack(words[0].load(Relaxed)).words()]))
            }
            None if link == 0 => Child::Leaf,
            None => {
                self.outcomes[link as usize - 1].get().map_or(Child::Leaf, |&end| Child::End(end))
            }
        }
    }

    #[inline]
    fn words_from(&self, unit: u32) -> &[AtomicU64] {
        let chunk = self.chunks[(unit / CHUNK_UNITS) as usize].get_or_init(|| zeroed(CHUNK_WORDS));
        &chunk[(unit % CHUNK_UNITS) as usize * UNIT_WORDS..]
    }

    /// Whether the last chunk is used up, so that expanding is not worth a try.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.end.0.load(Relaxed) as usize >= self.chunks.len() * CHUNK_UNITS as usize
    }

    /// Gives `edge` a new node, which `prepare` sees before any other thread can. If another thread
    /// was quicker its node stands, and if there is no room the edge stays a leaf.
    pub(super) fn expand(
        &self,
        edge: Edge<'_>,
        header: Header,
        prepare: impl FnOnce(Node<'_>),
    ) -> Child<'_> {
        let Some(unit) = self.allocate(header.words()) else { return Child::Leaf };
        prepare(Node::create(&self.words_from(unit)[..header.words()], header));
        self.follow(edge.attach(FIRST_NODE_LINK + unit))
    }

    fn allocate(&self, words: usize) -> Option<u32> {
        let capacity = self.chunks.len() as u32 * CHUNK_UNITS;
        let grow = |end| (words <= CHUNK_WORDS && end < capacity).then(|| place(end, words).1);
        let (start, end) = place(self.end.0.fetch_update(Relaxed, Relaxed, grow).ok()?, words);
        (end <= capacity).then_some(start)
    }

    /// Records that `edge` ends the game. If there are too many distinct outcomes, it stays a leaf.
    pub(super) fn end_game(&self, edge: Edge<'_>, outcome: Outcome) {
        let is_it = |slot: &OnceLock<Outcome>| *slot.get_or_init(|| outcome) == outcome;
        if let Some(index) = self.outcomes.iter().position(is_it) {
            edge.attach(index as u32 + 1);
        }
    }

    /// Takes `root`'s root in place of its own, and frees every node that is not below it. The nodes
    /// that stay slide down in the order of their addresses, so this needs no second tree.
    pub(super) fn compact_under(&mut self, root: Self) {
        self.root = root.root;
        // For each node still to move: its link, and its parent's new link and the edge there.
        let mut waiting = BinaryHeap::new();
        let children = |parent: u32, node: Node<'_>, waiting: &mut BinaryHeap<_>| {
            let links =
                (0u32..).zip(node.edges()).map(|(index, edge)| (edge.link(), parent, index));
            waiting.extend(links.filter(|&(link, ..)| link >= FIRST_NODE_LINK).map(Reverse));
        };
        children(0, self.root(), &mut waiting);
        let mut end = 0;
        while let Some(Reverse((link, parent, index))) = waiting.pop() {
            let Child::Node(Node(from)) = self.follow(link) else { continue };
            let start;
            (start, end) = place(end, from.len());
            let to = &self.words_from(start)[..from.len()];
            to.iter().zip(from).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
            let parent =
                if let Child::Node(parent) = self.follow(parent) { parent } else { self.root() };
            parent.edge(index as usize).relink(FIRST_NODE_LINK + start);
            children(FIRST_NODE_LINK + start, Node(to), &mut waiting);
        }
        self.end.0 = AtomicU32::new(end);
    }
}
