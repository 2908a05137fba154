//! Plays a proved win through to the end.
//!
//! The tree proves some win, and not the fastest. In a game with cycles, each search could so prove a win
//! that leads back to the state before. To make progress, the search keeps its last proof and looks in it
//! for the rest of the win, which is shorter. States need no keys or equality for that, because the
//! rest is proved again from the new root, by the rules alone.

use super::node::{Kind, Node};
use super::tree::{Child, Tree};
use crate::shared::{Distribution, Path, list_moves, proof};
use crate::{Game, Outcome, Side, Verdict};

/// A move, and the proof of the outcome after it.
#[derive(Clone)]
pub(super) struct Win {
    /// The move's place in the game's list.
    pub(super) index: usize,
    /// The most plies until the end.
    pub(super) plies: u32,
    /// Who makes the move, if that side chooses it and wins by it.
    winner: Option<Side>,
    /// The next moves, as far as the proof needs them.
    replies: Vec<Win>,
}

impl Win {
    /// The mover's shortest proved win at `node`.
    pub(super) fn shortest_at(tree: &Tree, node: Node<'_>) -> Option<Self> {
        let mover = node.header().mover;
        let wins = Self::moves(tree, node, |outcome| outcome.verdict(mover) == Verdict::Win);
        wins.into_iter().min_by_key(|win| win.plies)
    }

    /// The moves of `node` whose outcome is proved and `is_wanted`.
    fn moves(tree: &Tree, node: Node<'_>, is_wanted: impl Fn(Outcome) -> bool) -> Vec<Self> {
        let chooser = (node.header().kind != Kind::Chance).then_some(node.header().mover);
        let proved = node.edges().enumerate().filter_map(|(index, edge)| {
            let child = tree.child(edge);
            let outcome = child.proof().filter(|&outcome| is_wanted(outcome))?;
            let replies =
                if let Child::Node(next) = child { Self::replies(tree, next) } else { Vec::new() };
            let plies = 1 + replies.iter().map(|reply| reply.plies).max().unwrap_or(0);
            let winner = chooser.filter(|&side| outcome.verdict(side) == Verdict::Win);
            Some(Self { index, plies, winner, replies })
        });
        proved.collect()
    }

    /// If every move is proved, the proof may need them all. Otherwise it rests on a win.
    fn replies(tree: &Tree, node: Node<'_>) -> Vec<Self> {
        let (is_whole, proof) =
            (node.edges().all(|edge| tree.child(edge).proof().is_some()), node.proof());
        Self::moves(tree, node, |outcome| is_whole || Some(outcome) == proof)
    }

    /// This win, or the shortest rest of it, that holds for one of `moves` at the end of `path`.
    pub(super) fn rest_for<G: Game>(
        &self,
        game: &G,
        path: &Path<G>,
        moves: &[G::Move],
    ) -> Option<Self> {
        let (mover, mut path) = (game.side_to_move(path.state()), path.clone());
        let (mut candidates, mut waiting) = (vec![self], Vec::from_iter(&self.replies));
        while let Some(next) = waiting.pop() {
            if next.winner == Some(mover) {
                candidates.push(next)
            } else {
                waiting.extend(&next.replies)
            }
        }
        candidates.sort_by_cached_key(|win| win.plies);
        let holds = |win: &&Self| {
            let outcome = moves.get(win.index).and_then(|mv| win.prove(game, &mut path, mv));
            outcome.is_some_and(|outcome| outcome.verdict(mover) == Verdict::Win)
        };
        candidates.into_iter().find(holds).cloned()
    }

    /// The outcome after `mv`, if the replies prove one.
    fn prove<G: Game>(&self, game: &G, path: &mut Path<G>, mv: &G::Move) -> Option<Outcome> {
        path.push(game, mv);
        let outcome = path.outcome(game).or_else(|| self.prove_replies(game, path));
        path.pop(game, mv);
        outcome
    }

    fn prove_replies<G: Game>(&self, game: &G, path: &mut Path<G>) -> Option<Outcome> {
        let (mut moves, mut rolls, mover) =
            (Vec::new(), Distribution::new(), game.side_to_move(path.state()));
        let is_chance = rolls.fill(game, path.state()).ok()?;
        if is_chance {
            moves.extend(rolls.moves.into_iter().map(|(roll, _)| roll));
        } else {
            list_moves(game, path.state(), &mut moves);
        }
        let mut proofs = vec![None; moves.len()];
        for reply in &self.replies {
            proofs[reply.index] = Some(reply.prove(game, path, moves.get(reply.index)?)?);
        }
        match is_chance {
            true => proof::of_chance(proofs.into_iter(), game.sides()),
            false => proof::of_choice(proofs.into_iter(), mover, game.sides()),
        }
    }
}
