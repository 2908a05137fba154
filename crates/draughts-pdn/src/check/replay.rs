//! Replays the main line and every variation: checks and numbers each move, and normalises its
//! notation.

use draughts_rules::{IllegalMove, Move, Position, Route, Rules, Square, Variant, VariantVisitor};

use super::fen;
use super::resolve::{candidates, resolve};
use crate::diagnostic::DiagnosticSink;
use crate::game_type::GameType;
use crate::item::plies_before_set_up;
use crate::limits::MAX_NESTING;
use crate::written_move::WrittenSquare;
use crate::{Item, Place, Ply, SetUp, Tag, WrittenMove, tag};

pub(super) struct Replay<'a> {
    pub(super) game_type: GameType,
    /// Without rules, moves are only numbered.
    pub(super) has_rules: bool,
    pub(super) strict: bool,
    /// After an edit, the move numbers are stale and any route is welcome, so neither is reported.
    pub(super) is_just_read: bool,
    pub(super) diagnostics: DiagnosticSink<'a>,
}

/// The state of the replay between two items of a line.
#[derive(Clone, Copy)]
struct Cursor<V: Rules> {
    /// `None` after an illegal move, until the next set-up.
    position: Option<Position<V>>,
    number: u32,
    is_reply: bool,
    /// At the start and after a set-up, the file may number the next move as it likes.
    accepts_any_number: bool,
}

impl Replay<'_> {
    /// The position before the first move. A `FEN` tag is put into standard form.
    pub(super) fn start_position(&mut self, tags: &mut [Tag], items: &[Item]) -> Option<Position> {
        match tag::known(tags, "FEN").map(|index| &mut tags[index]) {
            _ if !self.has_rules => None,
            None => Some(fen::usual_start(self.game_type)),
            Some(tag) => {
                let (position, is_certain) = self.read_fen(&tag.value, tag.place, None, items)?;
                if is_certain && !self.game_type.swaps_colours {
                    tag.value = position.to_string();
                }
                Some(position)
            }
        }
    }

    /// Parses a FEN and reports its repairs. Gives the position, and whether its side to move is
    /// certain: given in the FEN, or shown by a move.
    fn read_fen(
        &mut self,
        text: &str,
        place: Place,
        current: Option<Position>,
        following: &[Item],
    ) -> Option<(Position, bool)> {
        let parsed = match fen::parse(self.game_type, text, current, following) {
            Ok(parsed) => parsed,
            Err(message) => {
                self.diagnostics.error("bad-fen", place, message);
                return None;
            }
        };
        for square in parsed.crowned.iter() {
            let message =
                format!("the man on {square} stands on its crowning row, and is made a king");
            self.diagnostics.repair(self.strict, "crowned", place, message);
        }
        if parsed.turn_was_unknown {
            let message = format!(
                "the FEN gives no side to move, and {} is taken",
                parsed.position.side_to_move()
            );
            self.diagnostics.warning("side-to-move", place, message);
        }
        let is_certain =
            !parsed.turn_was_unknown || plies_before_set_up(following).next().is_some();
        Some((parsed.position, is_certain))
    }

    /// Replays the game with its variant as a compile-time type, which is faster.
    pub(super) fn main_line(&mut self, items: &mut [Item], start: Option<Position>) {
        struct MainLine<'a, 'b>(&'a mut Replay<'b>, &'a mut [Item], Option<Position>);

        impl VariantVisitor for MainLine<'_, '_> {
            type Output = ();

            fn visit<V: Rules>(self, rules: V) {
                let Self(replay, items, start) = self;
                let cursor = replay.cursor_at(rules, start, 1);
                replay.line(rules, items, cursor, 0);
            }
        }

        self.game_type.variant.dispatch_shared(MainLine(self, items, start));
    }

    fn cursor_at<V: Rules>(&self, rules: V, position: Option<Position>, number: u32) -> Cursor<V> {
        let is_reply =
            position.is_some_and(|position| position.side_to_move() != self.game_type.first_mover);
        Cursor {
            position: position.and_then(|position| position.with_rules(rules)),
            number,
            is_reply,
            accepts_any_number: true,
        }
    }

    /// Replays one line from `cursor`, and recurses into its variations.
    fn line<V: Rules>(
        &mut self,
        rules: V,
        mut items: &mut [Item],
        mut cursor: Cursor<V>,
        depth: usize,
    ) {
        let (mut before_last_move, mut checks_numbers) = (cursor, self.is_just_read);
        while let Some((item, following)) = items.split_first_mut() {
            match item {
                Item::Ply(ply) => {
                    if std::mem::take(&mut cursor.accepts_any_number) {
                        cursor.number = ply.number.unwrap_or(cursor.number).max(1);
                    }
                    before_last_move = cursor;
                    let wrong_number =
                        ply.number.filter(|&number| checks_numbers && number != cursor.number);
                    self.play(ply, following, &mut cursor);
                    if let (Some(written), Some(_)) = (wrong_number, ply.legal) {
                        let message = format!(
                            "{} is numbered {written} but is move {}, so the line is renumbered",
                            ply.written,
                            ply.number()
                        );
                        self.diagnostics.warning("move-number", ply.place, message);
                        checks_numbers = false;
                    }
                }
                Item::SetUp(set_up) => {
                    self.set_up(
                        set_up,
                        cursor.position.map(|position| position.to_dynamic()),
                        following,
                    );
                    cursor = self.cursor_at(rules, set_up.position().copied(), cursor.number);
                    before_last_move = cursor;
                }
                Item::Variation(_) if depth == MAX_NESTING => self.report_too_deep(),
                Item::Variation(inner) => {
                    // A variation replaces the last move. But annotators also use brackets for a
                    // continuation, so it is read as one if its first move is legal only there.
                    let first = plies_before_set_up(inner).next();
                    let fits = |at: Cursor<V>| {
                        at.position.zip(first).is_some_and(|(position, ply)| {
                            !candidates(&position, &ply.written).is_empty()
                        })
                    };
                    let from = if !fits(before_last_move) && fits(cursor) {
                        cursor
                    } else {
                        before_last_move
                    };
                    self.line(rules, inner, from, depth + 1);
                }
                Item::Comment(_) | Item::Nag(_) => {}
            }
            items = following;
        }
    }

    fn set_up(&mut self, set_up: &mut SetUp, current: Option<Position>, following: &[Item]) {
        let given = set_up.given(self.game_type.variant);
        set_up.position = None;
        if self.has_rules
            && let Some(position) = given
                .or_else(|| Some(self.read_fen(&set_up.text, set_up.place, current, following)?.0))
        {
            *set_up = SetUp { place: set_up.place, ..SetUp::new(position) };
            if self.game_type.swaps_colours {
                set_up.text = fen::swap_colours(&set_up.text);
            }
        }
    }

    /// Numbers `ply`, finds its legal move and plays it.
    #[inline(always)]
    fn play<V: Rules>(&mut self, ply: &mut Ply, following: &[Item], cursor: &mut Cursor<V>) {
        (ply.number, ply.is_reply, ply.legal) = (Some(cursor.number), cursor.is_reply, None);
        cursor.number = cursor.number.saturating_add(cursor.is_reply.into());
        cursor.is_reply = !cursor.is_reply;
        let Some(position) = &mut cursor.position else { return };
        let Some((mv, is_short)) = resolve(position, &ply.written, following) else {
            self.report_illegal(&position.to_dynamic(), ply);
            cursor.position = None;
            return;
        };
        ply.legal = Some(mv.to_dynamic());
        if !is_short
            || ply.written.is_capture != mv.is_capture()
            || !ply.written.is_in_notation(self.game_type.algebraic)
        {
            let end = Some(mv.to());
            // Rewritten, the move would be joined to that illegal ply when it is next read.
            let precedes_hop = plies_before_set_up(following).next().is_some_and(|next| {
                next.written.is_capture && next.written.squares[0].on(position.variant()) == end
            });
            if !precedes_hop {
                self.normalise(&position.to_dynamic(), mv.to_dynamic(), ply);
            }
        }
        position.play_unchecked(mv);
    }

    /// Writes a move as the standard asks: by its two ends, unless that would be ambiguous or
    /// would lose which of several routes it took.
    fn normalise(&mut self, position: &Position, mv: Move, ply: &mut Ply) {
        let ends = [mv.from(), mv.to()];
        let later =
            ply.written.squares[1..].iter().filter_map(|square| square.on(position.variant()));
        let given: Vec<Square> = [mv.from()].into_iter().chain(later).collect();
        let is_ambiguous = position.matching_moves(&ends)[..] != [mv];
        let is_whole = given.len() > 2 && given.len() == mv.captured().len() + 1;
        let whole = is_whole.then(|| position.parse_route(&ply.written.to_string()).ok()).flatten();
        let whole =
            whole.filter(|route| route.squares() == given).map(|route| earliest_landings(&route));
        let route = match &whole {
            Some(whole) if is_ambiguous || position.has_several_routes(mv) => Some(whole.clone()),
            _ if is_ambiguous => position.route(mv).map(|route| route.squares().to_vec()),
            _ => None,
        };
        let squares = route.as_deref().unwrap_or(&ends);
        let written = WrittenMove::new(squares, mv.is_capture(), self.game_type.algebraic);
        let old = &ply.written;
        let is_short_notation = matches!(old.squares[0], WrittenSquare::File(_));
        if given.len() == 2 && candidates(position, old).len() > 1 {
            let message =
                format!("{old} has several meanings; the later moves show it to be {written}");
            self.diagnostics.warning("short-capture", ply.place, message);
        } else if given.len() > 2 && whole.is_none_or(|whole| whole != given) {
            let message = format!(
                "{old} is not a route as the standard writes one, and is read as {written}"
            );
            if self.is_just_read {
                self.diagnostics.repair(self.strict, "route", ply.place, message);
            }
        } else if old.is_capture && !mv.is_capture() {
            let message = format!("{old} captures nothing, and is read as {written}");
            self.diagnostics.warning("separator", ply.place, message);
        } else if !old.is_capture
            && mv.is_capture()
            && position.variant() != Variant::Thai
            && !is_short_notation
        {
            // Thai notation writes captures with a dash, and short notation may have no separator.
            let message = format!("{old} is a capture, and is read as {written}");
            self.diagnostics.warning("separator", ply.place, message);
        }
        ply.written = written;
    }

    /// The reader enforces this limit itself, so only an edit gets here.
    #[cold]
    fn report_too_deep(&mut self) {
        let message = format!("variations lie more than {MAX_NESTING} deep");
        self.diagnostics.error("beyond-limit", Place::default(), message);
    }

    #[cold]
    fn report_illegal(&mut self, position: &Position, ply: &Ply) {
        let illegal: Option<IllegalMove> = position.parse_move(&ply.written.to_string()).err();
        let (code, reason) = match illegal {
            Some(illegal) => (illegal.code(), illegal.to_string()),
            None => ("bad-notation", "its squares are not this board's".into()),
        };
        let dots = if ply.is_reply { "..." } else { "." };
        let message = format!("{}{dots} {} cannot be played: {reason}", ply.number(), ply.written);
        self.diagnostics.error(code, ply.place, message);
    }
}

/// The squares of `route`, with a king that goes straight on landing directly behind its victim, as
/// the standard asks.
fn earliest_landings(route: &Route) -> Vec<Square> {
    let mut squares = route.squares().to_vec();
    for (leg, victim) in route.captured().iter().enumerate() {
        let [landing, next, ..] = route.squares()[leg + 1..] else { break };
        let [victim, landing, next] = [*victim, landing, next].map(Square::coordinates);
        if victim.direction_to(landing) == landing.direction_to(next) {
            let behind =
                victim.between(landing).find_map(|at| Square::at(squares[0].variant(), at));
            squares[leg + 1] = behind.unwrap_or(squares[leg + 1]);
        }
    }
    squares
}
