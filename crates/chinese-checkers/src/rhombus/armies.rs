//! Every placing of one player's men, seen from that player's home. They are listed once, so that a
//! position is two indices and a move is one lookup.

use board_geometry::Subsets;

use super::board::{Board, Holes};

/// Pairs come in runs of this many, all equally far from the goal. Empty slots pad the last run of each distance.
pub(super) const PAIRS_PER_BAND: u32 = 32;

/// An army's slot, and in the lowest bit whether it differs from its mirror image. Mirror images
/// have slots `2n` and `2n + 1`, and `n` is their *pair*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ArmyId(u32);

impl ArmyId {
    #[inline(always)]
    pub(super) fn slot(self) -> u32 {
        self.0 >> 1
    }

    /// 1 if it differs from its mirror image, and else 0.
    #[inline(always)]
    pub(super) fn has_image(self) -> u32 {
        self.0 & 1
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Army {
    pub(super) holes: Holes,
    /// The same, as the other player sees them.
    pub(super) turned: Holes,
    /// The holes outside the home that are next to a man.
    pub(super) exits: Holes,
    pub(super) id: ArmyId,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Man {
    pub(super) hole: u32,
    /// Where the armies that differ only in this man start in `Armies::with_man`.
    others: u32,
}

#[derive(Clone)]
pub(super) struct Armies {
    size: usize,
    /// By slot. The second slot of a symmetric army is empty too.
    armies: Vec<Army>,
    /// By slot, `size` for each.
    men: Vec<Man>,
    /// By the rank of all men but one, and by the hole of that one.
    with_man: Vec<ArmyId>,
    others: Subsets<u128>,
}

impl Armies {
    /// The pairs nearest to the goal come first, since that is the order in which results spread.
    pub(super) fn new(board: &Board, home: Holes, placings: &Subsets<u128>) -> Self {
        let mut placings: Vec<Holes> = placings.iter().collect();
        let unsorted = Self::in_groups(board, home, &[&placings]);
        let distances = unsorted.distances_from(board, board.turned(home));
        let distance = |&holes: &Holes| distances[unsorted.id_of(holes).slot() as usize];
        placings.sort_by_cached_key(distance);
        let groups: Vec<_> = placings.chunk_by(|a, b| distance(a) == distance(b)).collect();
        Self::in_groups(board, home, &groups)
    }

    fn in_groups(board: &Board, home: Holes, groups: &[&[Holes]]) -> Self {
        let (size, holes) = (home.len(), board.hole_count() as usize);
        let others = Subsets::new(board.hole_count(), size - 1).expect("the armies are few");
        let with_man = vec![ArmyId::default(); others.count() as usize * holes];
        let mut list =
            Self { size: size as usize, armies: Vec::new(), men: Vec::new(), with_man, others };
        // Two men do not start symmetrically, so there a mirror image is another game.
        let is_symmetric_game = board.mirrored(home) == home;
        for &group in groups {
            for &placing in group {
                let image = if is_symmetric_game { board.mirrored(placing) } else { placing };
                if placing <= image {
                    let has_image = placing != image;
                    list.push(board, home, placing, has_image);
                    list.push(board, home, if has_image { image } else { Holes::EMPTY }, has_image);
                }
            }
            while !list.slot_count().is_multiple_of(2 * PAIRS_PER_BAND) {
                list.push(board, home, Holes::EMPTY, false);
            }
        }
        list
    }

    fn push(&mut self, board: &Board, home: Holes, holes: Holes, has_image: bool) {
        let id = ArmyId((self.armies.len() as u32) << 1 | u32::from(has_image));
        let mut exits = Holes::EMPTY;
        for hole in holes {
            let others = self.start_of(holes - Holes::single(hole));
            self.with_man[others + hole as usize] = id;
            self.men.push(Man { hole, others: others as u32 });
            exits |= board.neighbours(hole) - home;
        }
        self.armies.push(Army { holes, turned: board.turned(holes), exits, id });
        self.men.resize(self.armies.len() * self.size, Man::default());
    }

    fn start_of(&self, others: Holes) -> usize {
        let holes = self.with_man.len() / self.others.count() as usize;
        self.others.rank(others).expect("all men but one") as usize * holes
    }

    /// By slot: the fewest moves from `origin` on an empty board.
    fn distances_from(&self, board: &Board, origin: Holes) -> Vec<u32> {
        let (mut distances, mut queue) =
            (vec![u32::MAX; self.armies.len()], vec![self.id_of(origin)]);
        distances[queue[0].slot() as usize] = 0;
        let mut expanded = 0;
        while let Some(&id) = queue.get(expanded) {
            expanded += 1;
            for &man in self.men(id) {
                for next in board.destinations(man.hole, self.get(id).holes) {
                    let next = self.after(man, next);
                    if distances[next.slot() as usize] == u32::MAX {
                        distances[next.slot() as usize] = distances[id.slot() as usize] + 1;
                        queue.push(next);
                    }
                }
            }
        }
        distances
    }

    /// `holes` must be as many as an army has.
    pub(super) fn id_of(&self, holes: Holes) -> ArmyId {
        let first = holes.first().expect("an army has a man");
        self.with_man[self.start_of(holes - Holes::single(first)) + first as usize]
    }

    #[inline(always)]
    pub(super) fn slot_count(&self) -> u32 {
        self.armies.len() as u32
    }

    #[inline(always)]
    pub(super) fn in_slot(&self, slot: u32) -> Option<&Army> {
        self.armies.get(slot as usize).filter(|army| !army.holes.is_empty())
    }

    #[inline(always)]
    pub(super) fn get(&self, id: ArmyId) -> &Army {
        &self.armies[id.slot() as usize]
    }

    #[inline(always)]
    pub(super) fn men(&self, id: ArmyId) -> &[Man] {
        &self.men[id.slot() as usize * self.size..][..self.size]
    }

    /// The army after `man` goes to the hole `to`.
    #[inline(always)]
    pub(super) fn after(&self, man: Man, to: u32) -> ArmyId {
        self.with_man[(man.others + to) as usize]
    }
}
