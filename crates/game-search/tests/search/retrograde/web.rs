//! A random game with cycles and extra turns, which numbers its states in an awkward way.

use game_search::{Game, NumberedGame, Outcome, Random, Side};

#[derive(Clone, Debug)]
struct Vertex {
    mover: Side,
    /// Empty where the game is over.
    moves: Vec<usize>,
    outcome: Outcome,
    /// Those that the game owns up to.
    predecessors: Vec<usize>,
    /// Some finished states have none.
    number: Option<u64>,
}

/// A state is a vertex, and whether the colours are swapped. Both share a number.
#[derive(Clone, Debug)]
pub(crate) struct Web {
    vertices: Vec<Vertex>,
    by_number: Vec<Option<usize>>,
}

pub(crate) type Place = (usize, bool);

impl Web {
    /// The game lists `percent` of the predecessors.
    pub(crate) fn new(seed: u64, size: usize, percent: usize) -> Self {
        let mut random = Random::new(seed);
        let mut below = |bound: usize| random.below(bound as u64) as usize;
        let (ends_one_in, alternates, is_shuffled) = (3 + below(12), below(2) == 0, below(2) == 0);
        let mut by_number: Vec<_> = (0..size).flat_map(|vertex| [Some(vertex), None]).collect();
        for index in (0..by_number.len()).filter(|_| is_shuffled) {
            by_number.swap(index, below(index + 1));
        }
        let mut vertices = Vec::new();
        for vertex in 0..size {
            let count = if below(ends_one_in) == 0 { 0 } else { 1 + below(3) };
            let moves = (0..count).map(|_| (vertex + size * 20 + below(8) - 6) % size).collect();
            let mover = Side::new(if alternates { vertex % 2 } else { below(2) });
            let outcome = [Outcome::win(mover), Outcome::loss(mover), Outcome::DRAW][below(5) % 3];
            vertices.push(Vertex { mover, moves, outcome, predecessors: Vec::new(), number: None });
        }
        for (number, slot) in (0..).zip(&mut by_number) {
            *slot = slot.filter(|&vertex| !vertices[vertex].moves.is_empty() || below(4) > 0);
            if let Some(vertex) = *slot {
                vertices[vertex].number = Some(number);
            }
        }
        for vertex in 0..size {
            let mut children = vertices[vertex].moves.clone();
            // A finished state may pass for a predecessor.
            children.extend(children.is_empty().then(|| below(size)));
            for child in children.into_iter().filter(|_| below(100) < percent) {
                vertices[child].predecessors.push(vertex);
            }
        }
        Self { vertices, by_number }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.vertices.len()).map(|vertex| (vertex, vertex % 3 == 0))
    }
}

impl Game for Web {
    type State = Place;
    type Move = usize;

    fn legal_moves(&self, place: &Place, moves: &mut Vec<usize>) {
        assert!(moves.is_empty() && self.outcome(place).is_none());
        moves.extend(&self.vertices[place.0].moves);
    }
    fn play(&self, place: &mut Place, &to: &usize) {
        place.0 = to;
    }
    fn side_to_move(&self, &(vertex, is_swapped): &Place) -> Side {
        let mover = self.vertices[vertex].mover;
        if is_swapped { mover.opponent() } else { mover }
    }
    fn outcome(&self, &(vertex, is_swapped): &Place) -> Option<Outcome> {
        let Vertex { moves, outcome, .. } = &self.vertices[vertex];
        let [first, second] = [Side::FIRST, Side::SECOND];
        let swapped =
            Outcome::DRAW.with(first, outcome.verdict(second)).with(second, outcome.verdict(first));
        moves.is_empty().then_some(if is_swapped { swapped } else { *outcome })
    }
    fn key(&self, &(vertex, is_swapped): &Place) -> Option<u64> {
        Some(2 * vertex as u64 + u64::from(is_swapped))
    }
    fn symmetric_key(&self, place: &Place) -> Option<u64> {
        Some(place.0 as u64)
    }
    fn repetition_limit(&self) -> Option<u32> {
        Some(2)
    }
}

impl NumberedGame for Web {
    fn state_count(&self) -> u64 {
        self.by_number.len() as u64
    }
    fn number(&self, place: &Place) -> Option<u64> {
        self.vertices[place.0].number
    }
    /// An unused number gives no state, or another number's.
    fn state(&self, number: u64) -> Option<Place> {
        let other = number.is_multiple_of(3).then_some(0);
        Some((self.by_number[number as usize].or(other)?, number.is_multiple_of(5)))
    }
    fn predecessors(&self, &(vertex, is_swapped): &Place, places: &mut Vec<Place>) {
        assert!(places.is_empty());
        places.extend(self.vertices[vertex].predecessors.iter().map(|&from| (from, is_swapped)));
    }
}
