//! Adds moves to a game's tree, and reorders and removes its lines.

use draughts_rules::{IllegalMove, Route};

use crate::limits::MAX_NESTING;
use crate::tree::continues;
use crate::{Game, Item, Node, Place, Ply, Tree, WrittenMove};

impl Game {
    /// Plays `route` at a [node](Tree), and returns the node that it leads to. Nothing is replaced: a move
    /// that is there is followed, one at the end of a line extends it, and any other begins a variation.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let mut game = Reader::new("1. 11-15 23-19 *".as_bytes()).next().unwrap()?;
    /// let route = game.tree().node(1).unwrap().position().unwrap().parse_route("22-18")?;
    /// let node = game.add_move(1, &route)?;
    /// assert!(game.to_string().ends_with("1. 11-15 23-19 (1... 22-18) *\n"));
    ///
    /// let node = game.promote(node)?;
    /// assert!(game.to_string().ends_with("1. 11-15 22-18 (1... 23-19) *\n"));
    /// game.remove(node + 1)?;
    /// assert!(game.to_string().ends_with("1. 11-15 22-18 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such node or no position at it, the move is illegal, or variations would lie too deep.
    #[doc(alias = "play")]
    pub fn add_move(&mut self, node: usize, route: &Route) -> Result<usize, EditError> {
        self.add(node, route, false)
    }

    /// Like [`add_move`](Self::add_move), but the main line stays as it is, as suits a finished game. A variation
    /// replaces a move, so one from the end of the main line begins by repeating its last, which is a node too.
    ///
    /// # Errors
    /// As for `add_move`.
    pub fn add_variation(&mut self, node: usize, route: &Route) -> Result<usize, EditError> {
        self.add(node, route, true)
    }

    fn add(
        &mut self,
        node: usize,
        route: &Route,
        keeps_main_line: bool,
    ) -> Result<usize, EditError> {
        let tree = self.tree();
        let from = existing(&tree, node)?;
        let position = from.position().ok_or(EditError::NoPosition { node })?;
        let mv = position.find_move(route.squares())?;
        if let Some(child) = from.child(mv) {
            return Ok(child.number());
        }
        let written = WrittenMove::new(route.squares(), mv.is_capture(), self.game_type.algebraic);
        let mut new = vec![Item::Ply(Ply::unchecked(written, None, Place::default()))];
        let is_final = keeps_main_line && from.next().is_none() && from.is_on_main_line();
        if is_final && let Some((last, parent)) = from.ply().zip(from.parent()) {
            let repeats = |other: &Node<'_>| other.ply().and_then(Ply::legal) == last.legal;
            let repeated = parent.children().skip(1).find(repeats);
            if let Some(repeated) = repeated.map(Node::number) {
                return self.add_move(repeated, route);
            }
            new.insert(0, Item::Ply(Ply::unchecked(last.written.clone(), None, Place::default())));
        }
        let replaced = from.next().filter(|next| next.ply().is_some());
        let (mut path, mut index) = (from.line_path(), replaced.unwrap_or(from).attached().end);
        let (line, place) = (path.clone(), index);
        if is_final || from.next().is_some() {
            if path.len() == MAX_NESTING {
                return Err(EditError::TooDeep);
            }
            path.push(index);
            index = new.len() - 1;
            new = vec![Item::Variation(new)];
        }
        self.edit(|items| drop(line_at(items, &line).splice(place..place, new)));
        Ok(self.node_at(&path, Some(index)))
    }

    /// Makes the line through a [node](Tree) the main line, and returns that node. The moves that it replaces
    /// become variations. Comments that open a promoted variation go behind its first move. The tags stay, the
    /// result among them.
    ///
    /// # Errors
    /// If there is no such node, or variations would lie too deep.
    #[doc(alias = "promote_to_main_line")]
    pub fn promote(&mut self, node: usize) -> Result<usize, EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let (mut path, Some(mut index)) = (found.line_path(), found.index()) else { return Ok(0) };
        let mut items = self.items.clone();
        while let Some(variation) = path.pop() {
            index = swap_in(line_at(&mut items, &path), variation, index);
        }
        if depth(&items) > MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        self.edit(|old| *old = items);
        Ok(self.node_at(&[], Some(index)))
    }

    /// Removes a [node](Tree) and all that follows from it, and returns the node before it. If that has other
    /// continuations, the first takes the place of the one removed. For the root it removes every move.
    ///
    /// # Errors
    /// If there is no such node.
    #[doc(alias = "delete")]
    pub fn remove(&mut self, node: usize) -> Result<usize, EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let (Some(parent), Some(index)) = (found.parent(), found.index()) else {
            self.edit(Vec::clear);
            return Ok(0);
        };
        let (mut path, attached, parent) = (found.line_path(), found.attached(), parent.number());
        self.edit(|items| {
            let line = line_at(items, &path);
            line.truncate(attached.end);
            let mut others = take_alternatives(line, index).into_iter();
            line.truncate(index);
            if let Some(first) = others.next() {
                splice_line(line, with_step_first(first), others.collect());
            }
            if !line.iter().any(|item| is_step(item) || matches!(item, Item::Variation(_)))
                && let Some(variation) = path.pop()
            {
                line_at(items, &path).remove(variation);
            }
        });
        // It is written before all that has changed.
        Ok(parent)
    }

    fn node_at(&self, path: &[usize], index: Option<usize>) -> usize {
        let tree = self.tree();
        let found = tree.nodes().find(|node| node.index() == index && node.line_path() == path);
        found.map_or(0, Node::number)
    }
}

pub(crate) fn existing<'a>(tree: &'a Tree<'_>, node: usize) -> Result<Node<'a>, EditError> {
    tree.node(node).ok_or(EditError::NoSuchNode { node })
}

pub(crate) fn line_at<'a>(items: &'a mut Vec<Item>, path: &[usize]) -> &'a mut Vec<Item> {
    path.iter().fold(items, |line, &index| match &mut line[index] {
        Item::Variation(inner) => inner,
        _ => unreachable!("a path leads through variations"),
    })
}

/// Whether it has a node.
fn is_step(item: &Item) -> bool {
    matches!(item, Item::Ply(_) | Item::SetUp(_))
}

/// The index of the first step from `from` on, or else the length.
fn next_step(line: &[Item], from: usize) -> usize {
    (from..line.len()).find(|&index| is_step(&line[index])).unwrap_or(line.len())
}

fn depth(items: &[Item]) -> usize {
    let of = |item: &Item| if let Item::Variation(inner) = item { 1 + depth(inner) } else { 0 };
    items.iter().map(of).max().unwrap_or(0)
}

/// Takes out the variations that replace the ply at `index`.
fn take_alternatives(line: &mut Vec<Item>, index: usize) -> Vec<Vec<Item>> {
    let Some(Item::Ply(ply)) = line.get(index).cloned() else { return Vec::new() };
    let attached = index + 1..next_step(line, index + 1);
    let replaces =
        |item: &mut Item| matches!(item, Item::Variation(inner) if !continues(&ply, inner));
    let inner = |item| if let Item::Variation(inner) = item { Some(inner) } else { None };
    line.extract_if(attached, replaces).filter_map(inner).collect()
}

/// Moves the comments that open `line` behind its first step, or they would be about the move before.
fn with_step_first(mut line: Vec<Item>) -> Vec<Item> {
    if let Some(first) = line.iter().position(is_step)
        && line[..first].iter().all(|item| matches!(item, Item::Comment(_)))
    {
        line[..=first].rotate_right(1);
    }
    line
}

/// Appends `new` to `line`, with `others` as variations beside its first step. Returns the index in `new` at
/// which they went in.
fn splice_line(line: &mut Vec<Item>, mut new: Vec<Item>, others: Vec<Vec<Item>>) -> usize {
    let first = next_step(&new, 0);
    // A set-up has no alternatives, so beside one they continue from the move before.
    let at =
        if let Some(Item::Ply(_)) = new.get(first) { next_step(&new, first + 1) } else { first };
    new.splice(at..at, others.into_iter().map(Item::Variation));
    line.append(&mut new);
    at
}

/// Swaps the variation at `variation` with the rest of `line`. Returns where its item `index` is then.
fn swap_in(line: &mut Vec<Item>, variation: usize, index: usize) -> usize {
    let Item::Variation(new) = line.remove(variation) else { unreachable!("a path ends at one") };
    let is_first = index == next_step(&new, 0);
    let mut new = with_step_first(new);
    let index = if is_first { next_step(&new, 0) } else { index };
    let last = line[..variation].iter().rposition(is_step);
    let replaced = last.filter(|&at| matches!(&line[at], Item::Ply(ply) if !continues(ply, &new)));
    if let Some(at) = replaced.filter(|&at| next_step(line, at + 1) == line.len())
        && let (Item::Ply(old), Some(Item::Ply(first))) = (&line[at], new.first())
        && old.legal.is_some()
        && old.legal == first.legal
    {
        // It only repeats the last move, to go on from it.
        let end = line.len();
        line.extend(new.drain(1..));
        return if is_first { at } else { end + index - 1 };
    }
    let start = replaced.unwrap_or_else(|| next_step(line, variation));
    let mut others = take_alternatives(line, start);
    if start < line.len() {
        others.insert(0, line.split_off(start));
    }
    let added = others.len();
    start + index + if splice_line(line, new, others) <= index { added } else { 0 }
}

/// Why a game's tree cannot be changed in that way. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EditError {
    #[error("the game has no node {node}")]
    #[non_exhaustive]
    NoSuchNode { node: usize },
    #[error("node {node} has no position, since it follows an illegal move or a bad FEN")]
    #[non_exhaustive]
    NoPosition { node: usize },
    #[error("{0}")]
    Illegal(IllegalMove),
    #[error("variations may lie at most {MAX_NESTING} deep")]
    TooDeep,
}

impl From<IllegalMove> for EditError {
    fn from(reason: IllegalMove) -> Self {
        Self::Illegal(reason)
    }
}

impl EditError {
    /// A stable error code for programs to act on: `bad-node`, `beyond-limit`, or that of the illegal move.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoSuchNode { .. } | Self::NoPosition { .. } => "bad-node",
            Self::Illegal(reason) => reason.code(),
            Self::TooDeep => "beyond-limit",
        }
    }
}
