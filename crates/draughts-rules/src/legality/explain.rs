//! Finds the most helpful reason why some squares are no legal move.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::legs::LegChecker;
use super::resolve::{is_short_form_of, progress_along};
use crate::generate::{CaptureRank, RouteClass};
use crate::route_tracer::Landings;
use crate::rule_book::Priority;
use crate::{IllegalMove, Outcome, Position, Route, RuleSet, Square, notation};

impl<V: RuleSet> Position<V> {
    /// Call it only when [`matching_moves`](Self::matching_moves) is empty.
    pub(super) fn explain(&self, squares: &[Square]) -> IllegalMove {
        match self.check_legs(squares) {
            Ok(route) if route.squares.len() < 2 => IllegalMove::BadNotation {
                text: route.to_string(),
                problem: notation::notation_hint(self.variant()),
            },
            Ok(route) => self.explain_choice(&route),
            Err(error) => error,
        }
    }

    /// The route that `squares` mean, if each leg is possible. Compulsory capture and priority are
    /// not checked.
    pub(super) fn check_legs(&self, squares: &[Square]) -> Result<Route, IllegalMove> {
        if !self.has_moves() {
            return Err(IllegalMove::GameOver { outcome: Outcome::without_moves(self) });
        }
        let Some((&from, rest)) = squares.split_first() else {
            let problem = notation::notation_hint(self.variant());
            return Err(IllegalMove::BadNotation { text: String::new(), problem });
        };
        let mut legs = LegChecker::start(self, from)?;
        let Err(error) = rest.iter().try_for_each(|&to| legs.push(to)) else {
            return Ok(legs.route);
        };
        if let Some(route) = self.expand_short_form(squares) {
            return Ok(route);
        }
        match error {
            // A step in mid-capture is reported as an unfinished capture.
            IllegalMove::MoveEnded { .. }
                if self
                    .continuations(&legs.route)
                    .iter()
                    .any(|route| route.captured.len() > legs.route.captured.len()) =>
            {
                Ok(legs.route)
            }
            IllegalMove::TooFar { .. } | IllegalMove::WrongDirection { .. } => {
                Err(self.explain_early_crowning(squares).unwrap_or(error))
            }
            _ => Err(error),
        }
    }

    /// A capture route, or the beginning of one, that is `squares` with some landings left out.
    fn expand_short_form(&self, squares: &[Square]) -> Option<Route> {
        let mut found = None;
        let class = |route: &Route| RouteClass::Merged(progress_along(squares, route.squares()));
        self.trace_captures(
            squares[0],
            Landings::Every,
            CaptureRank::default(),
            class,
            |_, route| {
                let legs = (1..=route.captured.len())
                    .rev()
                    .find(|&legs| is_short_form_of(squares, &route.squares[..=legs]));
                if let (None, Some(legs)) = (&found, legs) {
                    found = Some(Route {
                        squares: route.squares[..=legs].into(),
                        captured: route.captured[..legs].into(),
                    });
                }
            },
        );
        found
    }

    /// The error for `squares` that give the start and end of a capture which would be possible
    /// if a promotion on the way did not end the turn.
    fn explain_early_crowning(&self, squares: &[Square]) -> Option<IllegalMove> {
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
            crowned.expand_short_form(&[mv.to(), to])?;
            let mut legs = LegChecker::start(self, from).ok()?;
            self.route(mv)?.squares[1..].iter().try_for_each(|&square| legs.push(square)).ok()?;
            legs.check_turn_not_over(to).err()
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
            if !self.begin_move(from).is_ok_and(|partial| partial.can_go_on_after(route)) {
                return IllegalMove::WrongLanding { square: to, captures: continuations };
            }
            return IllegalMove::CaptureUnfinished { square: to, captures: continuations };
        }
        let captures = self.legal_routes();
        let advantage = captures
            .first()
            .map(|better| self.describe_priority(better, route))
            .unwrap_or_default();
        IllegalMove::BetterCaptureRequired { advantage, captures }
    }

    /// A route for each legal move that begins by taking what `begun` takes.
    fn continuations(&self, begun: &Route) -> Vec<Route> {
        let (from, (legal, least_rank)) = (begun.squares[0], self.legal_moves_and_rank());
        let (mut moves, mut routes) = (Vec::new(), Vec::new());
        let class = |route: &Route| {
            let fits = route.captured.iter().zip(&begun.captured).all(|(a, b)| a == b);
            if fits { RouteClass::Merged(0) } else { RouteClass::Unwanted }
        };
        self.trace_captures(from, Landings::Counted, least_rank, class, |mv, route| {
            let fits = route.captured.starts_with(&begun.captured);
            if fits && legal.contains(&mv) && !moves.contains(&mv) {
                moves.push(mv);
                routes.push(route.clone());
            }
        });
        super::sorted(routes)
    }

    /// In words, what gives `better` priority over `worse`.
    fn describe_priority(&self, better: &Route, worse: &Route) -> String {
        let is_king = |square: &&Square| self.kings.contains(square.bit());
        let kings = |route: &Route| route.captured.iter().filter(is_king).count();
        let by_king = |route: &Route| is_king(&&route.squares[0]);
        let priority = self.rules.book().priority;
        if priority != Priority::ByKing && better.captured.len() > worse.captured.len() {
            format!("a capture of {}", count_in_words(better.captured.len(), "piece"))
        } else if priority == Priority::Frisian && kings(better) > kings(worse) {
            format!("a capture of greater value, with {},", count_in_words(kings(better), "king"))
        } else if priority != Priority::MostPiecesThenMostKings
            && by_king(better)
            && !by_king(worse)
        {
            "a capture by a king".into()
        } else if kings(better) > kings(worse) {
            format!("a capture of {}", count_in_words(kings(better), "king"))
        } else {
            "a capture that takes a king sooner".into()
        }
    }
}

/// `one piece`, `two pieces`.
fn count_in_words(count: usize, noun: &str) -> String {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let number =
        words.get(count.wrapping_sub(1)).map_or_else(|| count.to_string(), |&word| word.into());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}
