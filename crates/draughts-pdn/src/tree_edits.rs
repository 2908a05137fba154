//! Adds moves to a game's tree, and reorders and removes its lines.

use draughts_rules::Route;

use crate::tree::continues;
use crate::{EditError, Game, Item, Node, NodeId, Place, Ply, Tree, WrittenMove};

impl Game {
    /// Plays `route` at a [node](Tree), and returns the node that it leads to. Nothing is replaced: a move
    /// that is there is followed, one at the end of a line extends it, and any other begins a variation.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let mut game = Reader::new("1. 11-15 23-19 *".as_bytes()).next().unwrap()?;
    /// let tree = game.tree();
    /// let first = tree.root().next().unwrap();
    /// let node = game.add_move(first.id(), &first.position().unwrap().parse_route("22-18")?)?;
    /// assert!(game.to_string().ends_with("1. 11-15 23-19 (1... 22-18) *\n"));
    ///
    /// let node = game.promote(node)?;
    /// assert!(game.to_string().ends_with("1. 11-15 22-18 (1... 23-19) *\n"));
    /// game.remove(node)?;
    /// assert!(game.to_string().ends_with("1. 11-15 23-19 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such node or no position at it, the move is illegal, or the game would pass a
    /// [limit](crate::limits).
    #[doc(alias = "play")]
    pub fn add_move(&mut self, node: NodeId, route: &Route) -> Result<NodeId, EditError> {
        self.add(node, std::slice::from_ref(route), false)
    }

    /// Like [`add_move`](Self::add_move), but the main line stays as it is, as suits a finished game. A variation
    /// replaces a move, so one from the end of the main line begins by repeating its last, which is a node too.
    ///
    /// # Errors
    /// As for `add_move`.
    pub fn add_variation(&mut self, node: NodeId, route: &Route) -> Result<NodeId, EditError> {
        self.add(node, std::slice::from_ref(route), true)
    }

    /// Plays several moves as one edit, and returns the node after the last. A game that has a result keeps its
    /// main line, as with [`add_variation`](Self::add_variation). Any other grows as with [`add_move`](Self::add_move).
    ///
    /// # Errors
    /// As for `add_move`.
    pub fn add_line(&mut self, node: NodeId, routes: &[Route]) -> Result<NodeId, EditError> {
        self.add(node, routes, self.result().is_some())
    }

    fn add(
        &mut self,
        node: NodeId,
        routes: &[Route],
        keeps_main_line: bool,
    ) -> Result<NodeId, EditError> {
        let tree = self.tree();
        let mut from = existing(&tree, node)?;
        let mut position = *from.position().ok_or(EditError::NoPosition { node })?;
        let unchecked = |written| Item::Ply(Ply::unchecked(written, None, Place::default()));
        let mut new = Vec::new();
        for route in routes {
            let mv = position.find_move(route.squares())?;
            position.play_unchecked(mv);
            match new.is_empty().then(|| from.child(mv)).flatten() {
                Some(child) => from = child,
                None => new.push(unchecked(WrittenMove::new(
                    route.squares(),
                    mv.is_capture(),
                    self.game_type.algebraic,
                ))),
            }
        }
        if new.is_empty() {
            return Ok(from.id());
        }
        let is_final = keeps_main_line && from.next().is_none() && from.is_on_main_line();
        if is_final && let Some((last, parent)) = from.ply().zip(from.parent()) {
            let repeats = |other: &Node<'_>| other.ply().and_then(Ply::legal) == last.legal;
            let repeated = parent.children().skip(1).find(repeats);
            if let Some(repeated) = repeated.map(Node::id) {
                return self.add(repeated, &routes[routes.len() - new.len()..], false);
            }
            new.insert(0, unchecked(last.written.clone()));
        }
        let replaced = from.next().filter(|next| next.ply().is_some());
        let (line, place) = (from.line_path(), replaced.unwrap_or(from).attached().end);
        let (mut path, mut index) = (line.clone(), place + new.len() - 1);
        if is_final || from.next().is_some() {
            path.push(place);
            index = new.len() - 1;
            new = vec![Item::Variation(new)];
        }
        self.edit(|items| drop(line_at(items, &line).splice(place..place, new)))?;
        Ok(self.node_at(&path, index))
    }

    /// Makes the line through a [node](Tree) the main line, and returns that node. The moves that it replaces
    /// become variations. Comments that open a promoted variation go behind its first move. The tags stay, the
    /// result among them.
    ///
    /// # Errors
    /// If there is no such node, or the game would pass a [limit](crate::limits).
    #[doc(alias = "promote_to_main_line")]
    pub fn promote(&mut self, node: NodeId) -> Result<NodeId, EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let Some(mut index) = found.index().filter(|_| !found.is_on_main_line()) else {
            return Ok(node);
        };
        let mut path = found.line_path();
        self.edit(|items| {
            while let Some(variation) = path.pop() {
                index = swap_in(line_at(items, &path), variation, index);
            }
        })?;
        Ok(self.node_at(&[], index))
    }

    /// Removes a [node](Tree) and all that follows from it, and returns the node before it. If that has other
    /// continuations, the first takes the place of the one removed. For the root it removes every move.
    ///
    /// # Errors
    /// If there is no such node, or the game would still be beyond a [limit](crate::limits).
    #[doc(alias = "delete")]
    pub fn remove(&mut self, node: NodeId) -> Result<NodeId, EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let (Some(parent), Some(index)) = (found.parent(), found.index()) else {
            return self.edit(Vec::clear).map(|()| NodeId::ROOT);
        };
        let (mut path, attached, parent) = (found.line_path(), found.attached(), parent.id());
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
        })?;
        // It is written before all that has changed.
        Ok(parent)
    }

    fn node_at(&self, path: &[usize], index: usize) -> NodeId {
        let tree = self.tree();
        let found =
            tree.nodes().find(|node| node.index() == Some(index) && node.line_path() == path);
        found.map_or(NodeId::ROOT, Node::id)
    }
}

pub(crate) fn existing<'a>(tree: &'a Tree<'_>, node: NodeId) -> Result<Node<'a>, EditError> {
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
