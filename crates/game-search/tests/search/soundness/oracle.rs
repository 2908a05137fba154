//! Backward induction over every way in which a game can go on. It shares no shortcut with the
//! searches: a node holds the draw count and how often each vertex has occurred.

use std::collections::HashMap;

use game_search::{Game, Outcome, Score, Side, Verdict};

use super::random_game::{Position, RandomGame, Trail, now};

/// How often each vertex of the current block has occurred.
type Occurrences = [u8; 6];

struct Node {
    mover: Side,
    outcome: Option<Outcome>,
    children: Vec<usize>,
}

/// The root is node 0.
pub(crate) struct Oracle {
    nodes: Vec<Node>,
    sides: usize,
}

impl Oracle {
    /// For the last position of `trail`, with the others as the game so far.
    pub(crate) fn new(game: &RandomGame, trail: &Trail) -> Self {
        let visit = |(before, seen): (Position, Occurrences), position: Position| {
            let block = game.block(position.vertex);
            let mut seen = if block.contains(&before.vertex) { seen } else { [0; 6] };
            seen[position.vertex - block.start] += u8::from(game.repetition_limit().is_some());
            (position.essentials(), seen)
        };
        let root = trail.iter().copied().fold((now(trail), [0; 6]), visit);
        let (mut queue, mut numbers, mut nodes) = (vec![root], HashMap::from([(root, 0)]), vec![]);
        while let Some(&(position, seen)) = queue.get(nodes.len()) {
            let is_repeated =
                seen.iter().any(|&times| Some(times.into()) == game.repetition_limit());
            let outcome = game.outcome(&vec![position]).or(is_repeated.then_some(Outcome::DRAW));
            let edges = game.edges(position).iter().filter(|_| outcome.is_none());
            let children = edges.map(|&edge| {
                let child = visit((position, seen), game.after(position, edge));
                *numbers.entry(child).or_insert_with(|| {
                    queue.push(child);
                    queue.len() - 1
                })
            });
            let mover = game.side_to_move(&vec![position]);
            nodes.push(Node { mover, outcome, children: children.collect() });
        }
        Self { nodes, sides: game.sides() }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.nodes[0].outcome.is_some()
    }

    /// The root's score for `side`, with all others against it.
    pub(crate) fn score(&self, side: Side) -> Score {
        self.scores(side)[0]
    }

    /// The same for each of the root's moves, for the side that makes it.
    pub(crate) fn move_scores(&self) -> Vec<Score> {
        let scores = self.scores(self.nodes[0].mover);
        self.nodes[0].children.iter().map(|&child| one_ply_earlier(scores[child])).collect()
    }

    /// Play that never ends is drawn, so every score starts as a draw.
    fn scores(&self, side: Side) -> Vec<Score> {
        self.fixed_point(Score::Draw, |node, scores| {
            let options = node.children.iter().map(|&child| one_ply_earlier(scores[child]));
            match node.outcome.map(|outcome| outcome.verdict(side)) {
                Some(Verdict::Win) => Score::WinIn(0),
                Some(Verdict::Draw) => Score::Draw,
                Some(Verdict::Loss) => Score::LossIn(0),
                None if node.mover == side => options.max().unwrap(),
                None => options.min().unwrap(),
            }
        })
    }

    /// The mover's verdict after each of the root's moves, if each side plays for itself and it
    /// does not matter how ties are broken. A side that can win alone does so.
    pub(crate) fn max_n_verdicts(&self) -> Vec<Option<Verdict>> {
        let outcomes = self.fixed_point(None::<Vec<Verdict>>, |node, outcomes| {
            if let Some(outcome) = node.outcome {
                return Some(
                    (0..self.sides).map(|side| outcome.verdict(Side::new(side))).collect(),
                );
            }
            let mover = node.mover.index();
            let mut sole_win = Some(vec![Verdict::Loss; self.sides]);
            sole_win.iter_mut().for_each(|verdicts| verdicts[mover] = Verdict::Win);
            let options: Vec<_> = node.children.iter().map(|&child| &outcomes[child]).collect();
            if options.contains(&&sole_win) {
                return sole_win;
            }
            let options: Vec<_> = options.into_iter().map(Option::as_ref).collect::<Option<_>>()?;
            let best = *options.iter().max_by_key(|verdicts| verdicts[mover])?;
            let is_tied = options.iter().any(|&other| other[mover] == best[mover] && other != best);
            (!is_tied).then(|| best.clone())
        });
        let Node { mover, children, .. } = &self.nodes[0];
        children.iter().map(|&child| Some(outcomes[child].as_ref()?[mover.index()])).collect()
    }

    fn fixed_point<T: Clone + PartialEq>(
        &self,
        start: T,
        update: impl Fn(&Node, &[T]) -> T,
    ) -> Vec<T> {
        let mut values = vec![start; self.nodes.len()];
        loop {
            let before = values.clone();
            for (index, node) in self.nodes.iter().enumerate().rev() {
                values[index] = update(node, &values);
            }
            if values == before {
                return values;
            }
        }
    }
}

/// The score of the state that a move leads to, as seen from before that move.
pub(crate) fn one_ply_earlier(score: Score) -> Score {
    match score {
        Score::WinIn(plies) => Score::WinIn(plies + 1),
        Score::LossIn(plies) => Score::LossIn(plies + 1),
        other => other,
    }
}
