//! Finds the most helpful reason why some squares are no legal move.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::legs::Legs;
use super::resolve::abridges;
use crate::rule_book::Priority;
use crate::{IllegalMove, Outcome, Position, Route, Rules, Square, notation};

impl<V: Rules> Position<V> {
    /// Call it only when [`matching_moves`](Self::matching_moves) is empty.
    pub(super) fn explain(&self, squares: &[Square]) -> IllegalMove {
        match self.follow(squares) {
            Ok(route) if route.squares.len() < 2 => IllegalMove::BadNotation {
                text: route.to_string(),
                problem: notation::how_to_write(self.variant()),
            },
            Ok(route) => self.explain_choice(&route),
            Err(fault) => fault,
        }
    }

    /// The route that `squares` mean, if a piece could go that way were there no other choice.
    pub(super) fn follow(&self, squares: &[Square]) -> Result<Route, IllegalMove> {
        if !self.has_moves() {
            return Err(IllegalMove::GameOver { outcome: Outcome::without_moves(self) });
        }
        let Some((&from, rest)) = squares.split_first() else {
            let problem = notation::how_to_write(self.variant());
            return Err(IllegalMove::BadNotation { text: String::new(), problem });
        };
        let mut legs = Legs::start(self, from)?;
        let Err(fault) = rest.iter().try_for_each(|&to| legs.go(to)) else { return Ok(legs.route) };
        if let Some(route) = self.unabridged(squares) {
            return Ok(route);
        }
        match fault {
            // A plain step in mid-capture is best answered with the jump that was due.
            IllegalMove::MoveEnded { .. }
                if self
                    .continuations(&legs.route)
                    .iter()
                    .any(|route| route.captured.len() > legs.route.captured.len()) =>
            {
                Ok(legs.route)
            }
            IllegalMove::TooFar { .. } | IllegalMove::WrongDirection { .. } => {
                Err(self.overrun(squares).unwrap_or(fault))
            }
            _ => Err(fault),
        }
    }

    /// The beginning of some capture, of which `squares` are a short form.
    fn unabridged(&self, squares: &[Square]) -> Option<Route> {
        let mut found = None;
        self.trace::<true>(squares[0], &mut |_, route, _| {
            let legs = (1..=route.captured.len())
                .rev()
                .find(|&legs| abridges(squares, &route.squares[..=legs]));
            if let (None, Some(legs)) = (&found, legs) {
                found = Some(Route {
                    squares: route.squares[..=legs].into(),
                    captured: route.captured[..legs].into(),
                });
            }
        });
        found
    }

    /// If `squares` are the short form of a capture that a crowning cuts short, says so.
    fn overrun(&self, squares: &[Square]) -> Option<IllegalMove> {
        let &[from, to] = squares else { return None };
        let mut crownings = self
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.from() == from && mv.crowns() && mv.is_capture());
        crownings.find_map(|mv| {
            let mut crowned = *self;
            crowned.play_unchecked(mv);
            let crowned =
                Self { own: crowned.other, other: crowned.own, turn: self.turn, ..crowned };
            crowned.unabridged(&[mv.to(), to])?;
            let mut legs = Legs::start(self, from).ok()?;
            self.route(mv)?.squares[1..].iter().try_for_each(|&square| legs.go(square)).ok()?;
            legs.check_turn_goes_on(to).err()
        })
    }

    /// Why a route whose every leg is possible is still not a legal move.
    pub(super) fn explain_choice(&self, route: &Route) -> IllegalMove {
        let (from, to) = (route.squares[0], route.squares[route.squares.len() - 1]);
        if route.captured.is_empty() {
            return match self.king_run(self.turn) {
                _ if self.must_capture() => {
                    IllegalMove::CaptureRequired { captures: self.legal_routes() }
                }
                Some((king, moves)) if king == from => IllegalMove::KingMoveLimit { king, moves },
                _ => IllegalMove::MoveEnded { square: to },
            };
        }
        let continuations = self.continuations(route);
        if !continuations.is_empty() {
            return IllegalMove::CaptureUnfinished { square: to, captures: continuations };
        }
        let captures = self.legal_routes();
        let advantage =
            captures.first().map(|better| self.advantage(better, route)).unwrap_or_default();
        IllegalMove::BetterCaptureRequired { advantage, captures }
    }

    /// A route for each legal move that begins by taking what `begun` takes.
    fn continuations(&self, begun: &Route) -> Vec<Route> {
        let (from, legal) = (begun.squares[0], self.legal_moves());
        let (mut moves, mut routes, best) = (Vec::new(), Vec::new(), self.best_rank_from(from));
        self.trace::<false>(from, &mut |mv, route, rank| {
            let fits = rank == best && route.captured.starts_with(&begun.captured);
            if fits && legal.contains(&mv) && !moves.contains(&mv) {
                moves.push(mv);
                routes.push(route.clone());
            }
        });
        routes.sort();
        routes
    }

    /// In words, what gives `better` priority over `worse`.
    fn advantage(&self, better: &Route, worse: &Route) -> String {
        let is_king = |square: &&Square| self.kings.contains(square.bit());
        let kings = |route: &Route| route.captured.iter().filter(is_king).count();
        let by_king = |route: &Route| is_king(&&route.squares[0]);
        let priority = self.rules.book().priority;
        if priority != Priority::ByKing && better.captured.len() > worse.captured.len() {
            format!("a capture of {}", counted(better.captured.len(), "piece"))
        } else if priority == Priority::Frisian && kings(better) > kings(worse) {
            format!("a capture of greater value, with {},", counted(kings(better), "king"))
        } else if priority != Priority::MostPiecesThenMostKings
            && by_king(better)
            && !by_king(worse)
        {
            "a capture by a king".into()
        } else if kings(better) > kings(worse) {
            format!("a capture of {}", counted(kings(better), "king"))
        } else {
            "a capture that takes a king sooner".into()
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let number =
        words.get(count.wrapping_sub(1)).map_or_else(|| count.to_string(), |&word| word.into());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}
