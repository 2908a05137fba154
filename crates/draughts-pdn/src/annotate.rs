//! Adds annotations, comments and variations to the moves of a game.

use draughts_rules::{Move, Position};

use crate::item::is_strength;
use crate::tree_edits::{existing, line_at};
use crate::{Comment, EditError, Game, Item, NodeId, Ply};

impl Item {
    /// `moves` as a variation from `position`, or `None` if there are none or one is illegal.
    pub fn variation(position: &Position, moves: &[Move]) -> Option<Self> {
        let mut position = *position;
        let ply = |&mv: &Move| {
            let ply = Ply::new(&position, mv)?;
            position.play_unchecked(mv);
            Some(Self::Ply(ply))
        };
        let plies: Vec<Self> = moves.iter().map(ply).collect::<Option<_>>()?;
        (!plies.is_empty()).then_some(Self::Variation(plies))
    }
}

impl Game {
    /// Annotates a move of the main line with a `mark` such as `?`, and adds `items` to what
    /// follows it. An empty `mark` leaves the old one. `index` counts plies from
    /// 0 at the last set-up, as [`history`](Self::history) does.
    ///
    /// ```
    /// use draughts_pdn::{Comment, Item, Reader};
    ///
    /// let mut game = Reader::new("1. 11-15 23-18 2. 8-11 *".as_bytes()).next().unwrap()?;
    /// let before = *game.history().unwrap().earlier_states()[1].position();
    /// let other = Item::variation(&before, &[before.parse_move("23-19")?]).unwrap();
    /// game.annotate(1, "!?", [Item::Comment(Comment::new("the Cross")), other])?;
    /// assert!(game.to_string().contains("23-18!? {the Cross} (1... 23-19) 2. 8-11"));
    /// assert!(game.annotate(3, "?", []).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such move, `mark` is no mark, or the game would pass a [limit](crate::limits).
    pub fn annotate(
        &mut self,
        index: usize,
        mark: &str,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<(), EditError> {
        check_mark(mark)?;
        let indices = self.last_set_up().1..self.items.len();
        let mut plies = indices.filter(|&at| matches!(self.items[at], Item::Ply(_)));
        let at = plies.nth(index).ok_or(EditError::NoSuchPly { index })?;
        let next = plies.next().unwrap_or(self.items.len());
        self.edit(|all| {
            if let Item::Ply(ply) = &mut all[at]
                && !mark.is_empty()
            {
                ply.set_strength(mark);
            }
            all.splice(next..next, items);
        })
    }

    /// Replaces the [comments](crate::Node::comments) of a [node](crate::Tree) of any line. No node is renumbered.
    ///
    /// ```
    /// use draughts_pdn::{Comment, NodeId, Reader};
    ///
    /// let mut game = Reader::new("1. 11-15 (1. 9-13 {slow}) *".as_bytes()).next().unwrap()?;
    /// game.set_comments(NodeId::new(1), [Comment::new("best")])?;
    /// game.set_comments(NodeId::new(2), [])?;
    /// game.set_strength(NodeId::new(2), "?!")?;
    /// assert!(game.to_string().ends_with("1. 11-15 {best} (1. 9-13?!) *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such node, or the game would pass a [limit](crate::limits).
    pub fn set_comments(
        &mut self,
        node: NodeId,
        comments: impl IntoIterator<Item = Comment>,
    ) -> Result<(), EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let (path, attached) = (found.line_path(), found.attached());
        self.change(|game| {
            let line = line_at(&mut game.items, &path);
            let start = attached.start;
            line.extract_if(attached, |item| matches!(item, Item::Comment(_))).for_each(drop);
            let after_nags = start
                + line[start..].iter().take_while(|item| matches!(item, Item::Nag(_))).count();
            line.splice(after_nags..after_nags, comments.into_iter().map(Item::Comment));
        })
    }

    /// Sets the mark of the move at a [node](crate::Tree) of any line. An empty `mark` clears it.
    ///
    /// # Errors
    /// If the node is no move, `mark` is no mark, or the game would pass a [limit](crate::limits).
    #[doc(alias = "set_mark")]
    pub fn set_strength(&mut self, node: NodeId, mark: &str) -> Result<(), EditError> {
        let tree = self.tree();
        let found = existing(&tree, node)?;
        let index = found.ply().and(found.index()).ok_or(EditError::NoMove { node })?;
        check_mark(mark)?;
        let path = found.line_path();
        self.change(|game| {
            if let Item::Ply(ply) = &mut line_at(&mut game.items, &path)[index] {
                ply.set_strength(mark);
            }
        })
    }
}

fn check_mark(mark: &str) -> Result<(), EditError> {
    if mark.is_empty() || is_strength(mark) { Ok(()) } else { Err(EditError::BadMark) }
}
