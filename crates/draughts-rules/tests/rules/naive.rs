//! A second move generator, written straight from the rules on rows and columns. It shares
//! nothing with the library's: no bitboard, no rule book, no priority key.
//!
//! A variant that is not named below has 8×8 diagonal play, men that capture forwards only, flying
//! kings and a free choice of captures. Name a new variant wherever it differs.

use std::collections::BTreeMap;

use draughts_rules::Variant::*;
use draughts_rules::{Color, HouseRules, Piece, Position, RuleSet, Variant};

pub(crate) type Cell = (i32, i32);
pub(crate) type Board = BTreeMap<Cell, Piece>;

#[derive(Clone, Debug)]
pub(crate) struct NaiveMove {
    pub route: Vec<Cell>,
    pub victims: Vec<Cell>,
    pub after: Board,
}

/// The rules that a house can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switches {
    pub optional_capture: bool,
    pub flying_kings: bool,
    pub backward_capture: bool,
    pub regicide: bool,
}

pub(crate) trait HasSwitches: RuleSet {
    fn switches(self) -> Switches;
}

impl HasSwitches for Variant {
    fn switches(self) -> Switches {
        let variant = board_rules(self);
        Switches {
            optional_capture: false,
            flying_kings: !matches!(variant, English | EnglishRegicide | Italian),
            backward_capture: matches!(
                variant,
                International | Russian | Brazilian | Pool | Frisian | Canadian
            ),
            regicide: variant == EnglishRegicide,
        }
    }
}

impl HasSwitches for HouseRules {
    fn switches(self) -> Switches {
        Switches {
            optional_capture: self.has_optional_capture(),
            flying_kings: self.has_flying_kings(),
            backward_capture: self.has_backward_capture(),
            regicide: self.has_regicide(),
        }
    }
}

/// The variant whose moves `variant` has.
fn board_rules(variant: Variant) -> Variant {
    match variant {
        Antidraughts | Breakthrough => International,
        Frysk => Frisian,
        other => other,
    }
}

pub(crate) fn board_of<V: RuleSet>(position: &Position<V>) -> Board {
    let squares = position.variant().squares().iter();
    squares
        .filter_map(|s| Some(((s.row().into(), s.column().into()), position.piece_at(s)?)))
        .collect()
}

/// Every legal way to move, with every landing square that a flying king may choose.
pub(crate) fn moves<V: HasSwitches>(position: &Position<V>) -> Vec<NaiveMove> {
    let naive = Naive {
        variant: board_rules(position.variant()),
        switches: position.rules().switches(),
        color: position.side_to_move(),
        board: board_of(position),
    };
    if position.variant() == Breakthrough && naive.board.values().any(|piece| piece.is_king()) {
        return Vec::new();
    }
    let own = || naive.board.iter().filter(|(_, piece)| piece.color() == naive.color);
    let mut captures = Vec::new();
    for (&from, piece) in own() {
        captures.extend(naive.captures(&[from], &[], piece.is_king()));
    }
    let best = captures.iter().map(|capture| naive.priority(capture)).max();
    if let Some(best) = best.filter(|_| !naive.switches.optional_capture) {
        captures.retain(|capture| naive.priority(capture) == best);
        return captures;
    }
    own().flat_map(|(&from, piece)| naive.steps(from, piece.is_king())).chain(captures).collect()
}

struct Naive {
    variant: Variant,
    switches: Switches,
    color: Color,
    board: Board,
}

const DIAGONALS: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Naive {
    fn size(&self) -> i32 {
        match self.variant {
            International | Frisian => 10,
            Canadian => 12,
            _ => 8,
        }
    }

    fn forward(&self) -> i32 {
        if self.color == Color::White { -1 } else { 1 }
    }

    fn is_far_row(&self, (row, _): Cell) -> bool {
        !(0..self.size()).contains(&(row + self.forward()))
    }

    fn directions(&self, king: bool, capturing: bool) -> Vec<Cell> {
        let mut directions = match self.variant {
            Turkish => vec![(0, 1), (0, -1), (1, 0), (-1, 0)],
            Frisian if capturing => [DIAGONALS, [(0, 2), (0, -2), (2, 0), (-2, 0)]].concat(),
            _ => DIAGONALS.to_vec(),
        };
        if !(king || capturing && self.switches.backward_capture) {
            directions.retain(|&(rows, _)| rows.signum() != -self.forward());
        }
        directions
    }

    fn range(&self, king: bool) -> usize {
        if king && self.switches.flying_kings { 99 } else { 1 }
    }

    fn line(&self, (row, column): Cell, (rows, columns): Cell) -> Vec<Cell> {
        let on_board = |&(r, c): &Cell| r.min(c) >= 0 && r.max(c) < self.size();
        (1..).map(|n| (row + n * rows, column + n * columns)).take_while(on_board).collect()
    }

    fn finish(&self, route: Vec<Cell>, victims: Vec<Cell>, king: bool) -> NaiveMove {
        let mut after = self.board.clone();
        after.retain(|cell, _| *cell != route[0] && !victims.contains(cell));
        let end = *route.last().unwrap();
        let crowned = king || self.is_far_row(end);
        after.insert(end, if crowned { Piece::King(self.color) } else { Piece::Man(self.color) });
        NaiveMove { route, victims, after }
    }

    fn steps(&self, from: Cell, king: bool) -> Vec<NaiveMove> {
        let mut steps = Vec::new();
        for direction in self.directions(king, false) {
            let line = self.line(from, direction).into_iter().take(self.range(king));
            let targets = line.take_while(|cell| !self.board.contains_key(cell));
            steps.extend(targets.map(|to| self.finish(vec![from, to], Vec::new(), king)));
        }
        steps
    }

    fn captures(&self, route: &[Cell], victims: &[Cell], king: bool) -> Vec<NaiveMove> {
        let at = *route.last().unwrap();
        let is_empty = |cell: &Cell| {
            let removed = matches!(self.variant, Thai | Turkish) && victims.contains(cell);
            !self.board.contains_key(cell) || *cell == route[0] || removed
        };
        let mut found = Vec::new();
        for direction in self.directions(king, true) {
            let line = self.line(at, direction);
            let Some(gap) = line.iter().position(|cell| !is_empty(cell)) else { continue };
            let (victim, target) = (line[gap], self.board[&line[gap]]);
            let reverses = victims.last().is_some_and(|last| line.contains(last));
            if gap >= self.range(king)
                || target.color() == self.color
                || victims.contains(&victim)
                || (self.variant == Italian && target.is_king() && !king && !self.switches.regicide)
                || (self.variant == Turkish && reverses)
            {
                continue;
            }
            let reach = if self.variant == Thai { 1 } else { self.range(king) };
            let (mut longer, mut ended) = (Vec::new(), Vec::new());
            for &landing in line[gap + 1..].iter().take(reach).take_while(|cell| is_empty(cell)) {
                let (route, victims) =
                    ([route, &[landing]].concat(), [victims, &[victim]].concat());
                let regicide = self.switches.regicide && target.is_king() && !king;
                let king =
                    king || regicide || (self.variant == Russian && self.is_far_row(landing));
                if !regicide {
                    longer.extend(self.captures(&route, &victims, king));
                }
                ended.push(self.finish(route, victims, king));
            }
            found.extend(if longer.is_empty() { ended } else { longer });
        }
        found
    }

    fn priority(&self, capture: &NaiveMove) -> Vec<usize> {
        let is_king = |cell: &Cell| usize::from(self.board[cell].is_king());
        let order: Vec<usize> = capture.victims.iter().map(is_king).collect();
        let (pieces, kings, by_king) =
            (order.len(), order.iter().sum(), is_king(&capture.route[0]));
        match self.variant {
            International | Brazilian | Canadian | Turkish => vec![pieces],
            Czech => vec![by_king],
            Spanish => vec![pieces, kings],
            Italian => [vec![pieces, by_king, kings], order].concat(),
            Frisian => vec![100 * (pieces - kings) + 199 * kings, by_king],
            _ => Vec::new(),
        }
    }
}
