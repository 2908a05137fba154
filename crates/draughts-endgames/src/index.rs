//! Numbers the armies of each force, and cuts those numbers into chunks.
//!
//! A table is a matrix with a row for each army of the side that has just moved, and a column for each
//! army of the mover. A chunk of rows and a chunk of columns make a *block*.

use std::ops::Range;
use std::sync::OnceLock;

use draughts_rules::board_geometry::{Subsets, binomial};
use draughts_rules::{Color, GameState, Variant};

use crate::Verdict;
use crate::army::{Army, BITS, Squares, position};
use crate::material::{Ending, Force, MAX_PIECES, MIN_PIECES, Material};

/// The positions that are solved at once, and the multiple to which every chunk is padded.
pub(crate) const LANES: usize = 64;
/// With this many sets of kings, one placement of the men is a chunk.
const MANY_KING_SETS: u64 = 256;
/// A chunk of several placements has at least this many armies, unless it is the last.
const MIN_CHUNK: u64 = 512;

/// What the tables need to know of a variant.
pub(crate) struct Index {
    pub(crate) variant: Variant,
    /// The bit of each playing square, in rising order.
    bits: Vec<u8>,
    /// The squares before the crowning row.
    man_squares: usize,
    /// By a piece's place in its set and by its bit: its term of the set's rank, in the combinatorial number system.
    terms: [[u32; BITS]; MAX_PIECES],
    /// By [`Force::id`].
    shapes: [Shape; Force::IDS],
    /// The result of a side that has no move.
    pub(crate) no_move: Verdict,
    /// False if the first king ends the game.
    pub(crate) has_kings: bool,
}

/// How the armies of one force are numbered: `men * stride + kings * runs + run`, from the ranks of the two sets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub(crate) stride: u32,
    /// The states of Frisian's count of king moves.
    pub(crate) runs: u32,
    /// The length of every chunk but the last.
    pub(crate) chunk: u32,
    /// With padding, and with men and kings on the same square. It saturates.
    pub(crate) armies: u32,
}

impl Shape {
    #[inline(always)]
    pub(crate) fn chunks(self) -> usize {
        self.armies.div_ceil(self.chunk) as usize
    }

    #[inline(always)]
    pub(crate) fn range(self, chunk: usize) -> Range<usize> {
        let start = chunk * self.chunk as usize;
        start..(start + self.chunk as usize).min(self.armies as usize)
    }

    /// The chunk of the army `number`, and its place there.
    #[inline(always)]
    pub(crate) fn split(self, number: u32) -> (usize, usize) {
        ((number / self.chunk) as usize, (number % self.chunk) as usize)
    }
}

impl Index {
    pub(crate) fn of(variant: Variant) -> &'static Self {
        static ALL: [OnceLock<Box<Index>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[variant as usize].get_or_init(|| Box::new(Self::new(variant)))
    }

    fn new(variant: Variant) -> Self {
        let layout = variant.layout();
        let bits = Vec::from_iter(layout.squares::<u128>().into_iter().map(|bit| bit as u8));
        let mut terms = [[0; BITS]; MAX_PIECES];
        for (size, terms) in (1..).zip(&mut terms) {
            for (place, &bit) in bits.iter().enumerate() {
                terms[usize::from(bit)] = choose(place, size) as u32;
            }
        }
        let alone = |army| position(variant, army, Army::default(), Color::Black);
        let winner = GameState::new(alone(Army::default())).outcome().and_then(|end| end.winner());
        let king = Army { kings: Squares::single(bits[0].into()), ..Army::default() };
        let mut index = Self {
            variant,
            man_squares: bits.len() - layout.bottom_row::<u128>().len() as usize,
            bits,
            terms,
            shapes: [Shape::default(); _],
            no_move: if winner == Some(Color::Black) { Verdict::Win } else { Verdict::Loss },
            has_kings: alone(king).has_moves(),
        };
        for force in (0..MAX_PIECES).flat_map(Force::all_of) {
            index.shapes[force.id()] = index.new_shape(force);
        }
        index
    }

    fn new_shape(&self, force: Force) -> Shape {
        let limit = self.variant.king_move_limit().filter(|_| force.men > 0).unwrap_or(0);
        let runs = 1 + u64::from(limit * force.kings);
        let king_sets = choose(self.bits.len(), force.kings) * runs;
        let (stride, chunk) = if king_sets >= MANY_KING_SETS {
            (king_sets.next_multiple_of(LANES as u64), king_sets.next_multiple_of(LANES as u64))
        } else {
            let mut multiples = (1..).map(|placements| placements * king_sets);
            (king_sets, multiples.find(|&n| n >= MIN_CHUNK && n % LANES as u64 == 0).unwrap_or(0))
        };
        let armies = (choose(self.man_squares, force.men) * stride).next_multiple_of(LANES as u64);
        // Men that step sideways can go round in circles, so their placements cannot be solved one after another.
        let steps_sideways = self.variant.man_steps().iter().any(|step| step.offset().1 == 0);
        let chunk = if steps_sideways { armies } else { chunk.min(armies) };
        let [stride, runs, chunk, armies] =
            [stride, runs, chunk, armies].map(|n| u32::try_from(n).unwrap_or(u32::MAX));
        Shape { stride, runs, chunk, armies }
    }

    #[inline(always)]
    pub(crate) fn shape(&self, force: Force) -> Shape {
        self.shapes[force.id()]
    }

    /// The most pieces whose armies can be numbered.
    pub(crate) fn max_pieces(&self) -> usize {
        let fits = |force| !self.occurs(force) || self.shape(force).armies < 1 << 31;
        (MIN_PIECES..=MAX_PIECES)
            .take_while(|all| Force::all_of(all - 1).all(fits))
            .last()
            .unwrap_or(0)
    }

    /// Whether a game can go on with this force on the board.
    pub(crate) fn occurs(&self, force: Force) -> bool {
        self.has_kings || force.kings == 0
    }

    pub(crate) fn has(&self, ending: Ending) -> bool {
        ending.forces().into_iter().all(|force| self.occurs(force))
    }

    /// The variant's endings of at most `pieces`, in an order in which they can be solved.
    pub(crate) fn endings(&self, pieces: usize) -> impl Iterator<Item = Ending> {
        Ending::up_to(pieces).filter(|&ending| self.has(ending))
    }

    /// The rank of a set among those of its size, in colexicographic order. A man's step forwards raises it.
    #[inline(always)]
    pub(crate) fn rank(&self, set: Squares) -> u32 {
        set.into_iter().zip(&self.terms).map(|(bit, terms)| terms[bit as usize % BITS]).sum()
    }

    #[inline(always)]
    pub(crate) fn number(&self, army: Army, shape: Shape) -> u32 {
        self.rank(army.men) * shape.stride + self.rank(army.kings) * shape.runs + army.run_number()
    }

    /// The sets of `size` men or kings whose ranks are in `ranks`.
    pub(crate) fn sets(&self, size: u8, are_kings: bool, ranks: Range<usize>) -> Vec<Squares> {
        let squares = if are_kings { self.bits.len() } else { self.man_squares };
        let subsets =
            Subsets::<u128>::new(squares as u32, size.into()).expect("the sets are small");
        let on_board =
            |set: Squares| set.into_iter().map(|at| u32::from(self.bits[at as usize])).collect();
        ranks.map_while(|rank| subsets.unrank(rank as u64)).map(on_board).collect()
    }

    /// The placements of the men in a chunk.
    pub(crate) fn men_of(&self, force: Force, chunk: usize) -> Vec<Squares> {
        let (shape, range) = (self.shape(force), self.shape(force).range(chunk));
        let stride = shape.stride as usize;
        self.sets(force.men, false, range.start / stride..range.end.div_ceil(stride))
    }

    /// With one colour to move.
    pub(crate) fn positions(&self, ending: Ending) -> u64 {
        ending.materials().map(|material| self.positions_of_table(material)).sum()
    }

    fn positions_of_table(&self, Material { mover, other }: Material) -> u64 {
        // The mover's men on their own back row take no square that the other side's men can use.
        let (squares, back_row) = (self.bits.len(), self.bits.len() - self.man_squares);
        let placements = (0..=mover.men).map(|advanced| {
            choose(back_row, mover.men - advanced)
                * choose(self.man_squares - back_row, advanced)
                * choose(self.man_squares - usize::from(advanced), other.men)
        });
        let free = squares - usize::from(mover.men + other.men);
        let kings =
            choose(free, mover.kings) * choose(free - usize::from(mover.kings), other.kings);
        placements.sum::<u64>() * kings * u64::from(self.shape(mover).runs * self.shape(other).runs)
    }
}

fn choose(squares: usize, size: u8) -> u64 {
    binomial(squares as u32, size.into()).expect("the sets are small")
}
