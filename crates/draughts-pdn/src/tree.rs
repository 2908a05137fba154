//! A game's positions as a tree, for a program that steps through its variations.

use draughts_rules::{History, Move, Position, Route};

use crate::item::plies_before_set_up;
use crate::{Comment, Game, GameResult, Item, Ply, SetUp};

impl Game {
    /// The game tree: a node for the start, and one for each ply and set-up of every line.
    #[doc(alias = "variations")]
    pub fn tree(&self) -> Tree<'_> {
        let root = Entry { line: 0, item: None, parent: None, next: None, position: self.start };
        let main_line = Line { items: &self.items, within: None };
        let mut tree = Tree { game: self, lines: vec![main_line], entries: vec![root] };
        tree.add_line(0, 0);
        tree
    }
}

/// The nodes of a [`Game`], numbered in the order of its text from 0 at the start. A program keeps a [`NodeId`]
/// as its place in the game. Adding, promoting or removing a line renumbers the nodes, and returns the node to go
/// on from. To find any other node again, keep the moves of its [history](Node::history) and follow them by [`Node::child`].
///
/// ```
/// use draughts_pdn::{NodeId, Reader};
///
/// let game = Reader::new("1. 11-15 (1. 9-14 {quiet} 22-18) 23-19 *".as_bytes()).next().unwrap()?;
/// let tree = game.tree();
/// let choices: Vec<_> = tree.root().children().map(|node| node.route().unwrap().to_string()).collect();
/// assert_eq!(choices, ["11-15", "9-14"]);
///
/// let other = tree.node(NodeId::new(2)).unwrap();
/// assert_eq!(other.comments().next().unwrap().text(), "quiet");
/// assert_eq!(other.next().unwrap().history().unwrap().moves().len(), 2);
/// assert_eq!(tree.root().end_of_line().id().number(), 4);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree<'a> {
    game: &'a Game,
    /// The main line comes first.
    lines: Vec<Line<'a>>,
    entries: Vec<Entry>,
}

/// Which node of a [`Tree`] is meant. Unlike a [`Node`], it does not borrow the game, so edits take and return it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);

    /// The node of that [`number`](Self::number).
    pub const fn new(number: usize) -> Self {
        Self(number)
    }

    /// How many plies and set-ups the game's text has up to this node, variations included.
    pub const fn number(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Line<'a> {
    items: &'a [Item],
    /// The line that has it as a variation, and the index there.
    within: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: usize,
    /// Its index in the line. The root has none.
    item: Option<usize>,
    parent: Option<usize>,
    next: Option<usize>,
    position: Option<Position>,
}

/// Whether `variation` goes on from `last`, the ply before it, instead of replacing it.
pub(crate) fn continues(last: &Ply, variation: &[Item]) -> bool {
    plies_before_set_up(variation).next().is_some_and(|first| first.is_reply != last.is_reply)
}

impl<'a> Tree<'a> {
    /// The position before the first move, whose number is 0.
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, number: 0 }
    }

    /// That node, if the game has it.
    pub fn node(&self, NodeId(number): NodeId) -> Option<Node<'_>> {
        (number < self.entries.len()).then_some(Node { tree: self, number })
    }

    /// Every node, by its number.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (0..self.entries.len()).map(|number| Node { tree: self, number })
    }

    fn add_line(&mut self, line: usize, from: usize) {
        let (mut last, mut last_ply): (usize, Option<&'a Ply>) = (from, None);
        for (index, item) in self.lines[line].items.iter().enumerate() {
            let position = match item {
                Item::Ply(ply) => {
                    last_ply = Some(ply);
                    self.entries[last].position.zip(ply.legal).map(|(before, mv)| before.after(mv))
                }
                Item::SetUp(set_up) => {
                    last_ply = None;
                    set_up.position().copied()
                }
                Item::Variation(items) => {
                    let replaces = last_ply.is_some_and(|ply| !continues(ply, items));
                    let from = self.entries[last].parent.filter(|_| replaces).unwrap_or(last);
                    self.lines.push(Line { items, within: Some((line, index)) });
                    self.add_line(self.lines.len() - 1, from);
                    continue;
                }
                _ => continue,
            };
            let number = self.entries.len();
            if self.entries[last].line == line {
                self.entries[last].next = Some(number);
            }
            let (item, parent) = (Some(index), Some(last));
            self.entries.push(Entry { line, item, parent, next: None, position });
            last = number;
        }
    }
}

/// A place in a [`Tree`]: the start, or the position after a ply or a set-up.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    number: usize,
}

impl<'a> Node<'a> {
    /// Its place in the tree.
    pub fn id(self) -> NodeId {
        NodeId(self.number)
    }

    /// The position here. `None` from an illegal move or a bad FEN on, until the next set-up.
    pub fn position(self) -> Option<&'a Position> {
        self.entry().position.as_ref()
    }

    /// The ply that leads here, with its number and its mark.
    pub fn ply(self) -> Option<&'a Ply> {
        if let Item::Ply(ply) = self.item()? { Some(ply) } else { None }
    }

    /// The set-up that leads here.
    pub fn set_up(self) -> Option<&'a SetUp> {
        if let Item::SetUp(set_up) = self.item()? { Some(set_up) } else { None }
    }

    /// The legal move that leads here, by the squares that were written or played.
    pub fn route(self) -> Option<Route> {
        let ply = self.ply().filter(|ply| ply.legal.is_some())?;
        self.parent()?.position()?.parse_route(&ply.written.to_string()).ok()
    }

    /// The comments between this and the next node of its line.
    pub fn comments(self) -> impl Iterator<Item = &'a Comment> {
        comments(&self.line().items[self.attached()])
    }

    /// If it is the first node of a variation, the comments that come before it there.
    pub fn starting_comments(self) -> impl Iterator<Item = &'a Comment> {
        let is_first = self.parent().is_some_and(|parent| parent.entry().line != self.entry().line);
        comments(&self.line().items[..self.index().filter(|_| is_first).unwrap_or(0)])
    }

    /// Its numeric annotation glyphs, such as 7 for `$7`.
    pub fn nags(self) -> impl Iterator<Item = u32> {
        let items = &self.line().items[self.attached()];
        items.iter().filter_map(|item| if let Item::Nag(nag) = *item { Some(nag) } else { None })
    }

    /// The node before it. Only the root has none.
    pub fn parent(self) -> Option<Self> {
        self.tree.node(NodeId(self.entry().parent?))
    }

    /// The node after it in its own line.
    pub fn next(self) -> Option<Self> {
        self.tree.node(NodeId(self.entry().next?))
    }

    /// The last node of its line.
    pub fn end_of_line(self) -> Self {
        std::iter::successors(Some(self), |node| node.next()).last().unwrap_or(self)
    }

    /// [`next`](Self::next), and then the first node of each variation from here.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let Entry { next, line, .. } = *self.entry();
        // They are all written before the second node after it in its line, or the end of the line.
        let end = self.next().and_then(Self::next).map_or(usize::MAX, |node| node.number);
        let later = self.tree.nodes().take(end).skip(self.number + 1);
        let others = later.take_while(move |node| node.entry().line >= line).filter(move |node| {
            node.entry().parent == Some(self.number) && Some(node.number) != next
        });
        self.next().into_iter().chain(others)
    }

    /// The first of its children that `mv` leads to.
    pub fn child(self, mv: Move) -> Option<Self> {
        self.children().find(|child| child.ply().and_then(Ply::legal) == Some(mv))
    }

    /// Whether it is in no variation.
    pub fn is_on_main_line(self) -> bool {
        self.entry().line == 0
    }

    /// The moves that lead here from the start or the last set-up, to play on from or to analyse. If they, the
    /// rest of the line or the game's result go past a draw, it has
    /// [claimable draws](History::with_claimable_draws). `None` where there is no position.
    pub fn history(self) -> Option<History> {
        let (mut first, mut moves) = (self, Vec::new());
        while let Some(ply) = first.ply() {
            moves.push(ply.legal?);
            first = first.parent()?;
        }
        let mut history = History::new(*first.position()?);
        for mv in moves.into_iter().rev() {
            history.waive_draw();
            history.play(mv).ok()?;
        }
        let is_won = matches!(self.tree.game.result(), Some(GameResult::Win(_)));
        if self.children().any(|child| child.ply().is_some()) || is_won && self.is_on_main_line() {
            history.waive_draw();
        }
        Some(history)
    }

    /// The index of each variation that it is in, from the outermost.
    pub(crate) fn line_path(self) -> Vec<usize> {
        let lines = &self.tree.lines;
        let outwards = std::iter::successors(self.line().within, |&(line, _)| lines[line].within);
        let mut path: Vec<usize> = outwards.map(|(_, index)| index).collect();
        path.reverse();
        path
    }

    /// Its index in its line.
    pub(crate) fn index(self) -> Option<usize> {
        self.entry().item
    }

    /// The indices of the items between this and the next node of its line.
    pub(crate) fn attached(self) -> std::ops::Range<usize> {
        let end = self.next().and_then(Self::index).unwrap_or(self.line().items.len());
        self.index().map_or(0, |index| index + 1)..end
    }

    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.number]
    }

    fn line(self) -> &'a Line<'a> {
        &self.tree.lines[self.entry().line]
    }

    fn item(self) -> Option<&'a Item> {
        Some(&self.line().items[self.index()?])
    }
}

fn comments(items: &[Item]) -> impl Iterator<Item = &Comment> {
    items.iter().filter_map(|item| if let Item::Comment(text) = item { Some(text) } else { None })
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Node({})", self.number)
    }
}
