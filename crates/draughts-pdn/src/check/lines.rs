//! Plays through every line of a game.

use draughts_rules::{IllegalMove, Move, Position, Rules, Square, VariantVisitor};

use super::resolve::{candidates, resolve};
use super::{Findings, fen};
use crate::game_type::GameType;
use crate::limits::MAX_NESTING;
use crate::{Item, Place, Ply, SetUp, Severity, Tag, WrittenMove, game};

pub(super) struct Checker<'a> {
    pub(super) game_type: GameType,
    /// Without rules, moves are only numbered.
    pub(super) has_rules: bool,
    pub(super) strict: bool,
    /// Whether the move numbers are a file's, and not left over from before an edit.
    pub(super) is_reading: bool,
    pub(super) findings: Findings<'a>,
}

/// A point in a line.
#[derive(Clone, Copy)]
struct Cursor<V: Rules> {
    /// `None` after an illegal move, until the next set-up.
    position: Option<Position<V>>,
    number: u32,
    is_reply: bool,
    /// At the start and after a set-up, the file may number the next move as it likes.
    takes_number: bool,
}

pub(super) fn plies_before_set_up(items: &[Item]) -> impl Iterator<Item = &Ply> {
    items
        .iter()
        .take_while(|item| !matches!(item, Item::SetUp(_)))
        .flat_map(|item| game::plies(std::slice::from_ref(item)))
}

impl Checker<'_> {
    /// The position before the first move. A `FEN` tag is put into standard form.
    pub(super) fn start(&mut self, tags: &mut [Tag], items: &[Item]) -> Option<Position> {
        match tags.iter_mut().find(|tag| tag.is("FEN") && !tag.value.trim().is_empty()) {
            _ if !self.has_rules => None,
            None => Some(fen::usual_start(self.game_type)),
            Some(tag) => {
                let (position, is_certain) = self.position(&tag.value, tag.place, None, items)?;
                if is_certain {
                    tag.value = position.to_string();
                }
                Some(position)
            }
        }
    }

    /// The position, and whether its side to move is more than a guess.
    fn position(
        &mut self,
        text: &str,
        place: Place,
        current: Option<Position>,
        following: &[Item],
    ) -> Option<(Position, bool)> {
        let read = fen::read(self.game_type, text, current, following);
        let read = read
            .map_err(|message| self.findings.add(Severity::Error, "bad-fen", place, message))
            .ok()?;
        for square in read.crowned.iter() {
            let severity = if self.strict { Severity::Error } else { Severity::Warning };
            let message =
                format!("the man on {square} stands on its crowning row, and is made a king");
            self.findings.add(severity, "crowned", place, message);
        }
        if read.turn_was_unknown {
            let message = format!(
                "the FEN gives no side to move, and {} is taken",
                read.position.side_to_move()
            );
            self.findings.add(Severity::Warning, "side-to-move", place, message);
        }
        Some((
            read.position,
            !read.turn_was_unknown || plies_before_set_up(following).next().is_some(),
        ))
    }

    pub(super) fn main_line(&mut self, items: &mut [Item], start: Option<Position>) {
        struct Walk<'a, 'b>(&'a mut Checker<'b>, &'a mut [Item], Option<Position>);

        impl VariantVisitor for Walk<'_, '_> {
            type Output = ();

            fn visit<V: Rules>(self, rules: V) {
                let Self(checker, items, start) = self;
                let cursor = checker.cursor_at(rules, start, 1);
                checker.line(rules, items, cursor, 0);
            }
        }

        self.game_type.variant.dispatch(Walk(self, items, start));
    }

    fn cursor_at<V: Rules>(&self, rules: V, position: Option<Position>, number: u32) -> Cursor<V> {
        let is_reply =
            position.is_some_and(|position| position.side_to_move() != self.game_type.first_mover);
        Cursor {
            position: position.and_then(|position| position.with_rules(rules)),
            number,
            is_reply,
            takes_number: true,
        }
    }

    fn line<V: Rules>(
        &mut self,
        rules: V,
        mut items: &mut [Item],
        mut cursor: Cursor<V>,
        depth: usize,
    ) {
        let (mut before_last_move, mut checks_numbers) = (cursor, self.is_reading);
        while let Some((item, following)) = items.split_first_mut() {
            match item {
                Item::Ply(ply) => {
                    if std::mem::take(&mut cursor.takes_number) {
                        cursor.number = ply.number.unwrap_or(cursor.number).max(1);
                    }
                    before_last_move = cursor;
                    let written =
                        ply.number.filter(|&number| checks_numbers && number != cursor.number);
                    self.play(ply, following, &mut cursor);
                    if let (Some(written), Some(_)) = (written, ply.legal) {
                        let message = format!(
                            "{} is numbered {written} but is move {}, so the line is renumbered",
                            ply.written,
                            ply.number()
                        );
                        self.findings.add(Severity::Warning, "move-number", ply.place, message);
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
                Item::Variation(_) if depth == MAX_NESTING => self.refuse_nesting(),
                Item::Variation(inner) => {
                    // Annotators also use brackets for how a line would have gone on.
                    let first = plies_before_set_up(inner).next();
                    let fits = |at: Cursor<V>| {
                        at.position
                            .zip(first)
                            .is_some_and(|(p, ply)| !candidates(&p, &ply.written).is_empty())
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
        set_up.position = None;
        if self.has_rules
            && let Some((position, _)) =
                self.position(&set_up.text, set_up.place, current, following)
        {
            *set_up = SetUp { place: set_up.place, ..SetUp::new(position) };
        }
    }

    #[inline(always)]
    fn play<V: Rules>(&mut self, ply: &mut Ply, following: &[Item], cursor: &mut Cursor<V>) {
        (ply.number, ply.is_reply, ply.legal) = (Some(cursor.number), cursor.is_reply, None);
        cursor.number = cursor.number.saturating_add(cursor.is_reply.into());
        cursor.is_reply = !cursor.is_reply;
        let Some(position) = &mut cursor.position else { return };
        let Some((mv, is_short)) = resolve(position, &ply.written, following) else {
            self.refuse(&position.to_dynamic(), ply);
            cursor.position = None;
            return;
        };
        ply.legal = Some(mv.to_dynamic());
        if !is_short
            || ply.written.is_capture != mv.is_capture()
            || !ply.written.is_all_in(self.game_type.algebraic)
        {
            self.rewrite(&position.to_dynamic(), mv.to_dynamic(), ply);
        }
        position.play_unchecked(mv);
    }

    /// Writes a move as the standard asks: by its two ends, unless that would be ambiguous or
    /// would lose which of several routes it took.
    fn rewrite(&mut self, position: &Position, mv: Move, ply: &mut Ply) {
        let ends = [mv.from(), mv.to()];
        let given: Vec<Square> = ply.written.squares(position.variant()).unwrap_or_default();
        let routes = if mv.captured().len() > 1 || given.len() == 2 {
            position.routes(mv)
        } else {
            Vec::new()
        };
        let is_ambiguous = position.matching_moves(&ends)[..] != [mv];
        let squares = match routes.iter().find(|route| route.squares() == given) {
            Some(route) if is_ambiguous || routes.len() > 1 => route.squares(),
            None if is_ambiguous => routes.first().map_or(&given[..], |route| route.squares()),
            _ => &ends,
        };
        let written = WrittenMove::new(squares, mv.is_capture(), self.game_type.algebraic);
        let old = &ply.written;
        if is_ambiguous && given.len() == 2 {
            self.findings.add(
                Severity::Warning,
                "short-capture",
                ply.place,
                format!("{old} has several meanings; the later moves show it to be {written}"),
            );
        } else if old.is_capture && !mv.is_capture() {
            self.findings.add(
                Severity::Warning,
                "separator",
                ply.place,
                format!("{old} captures nothing, and is read as {written}"),
            );
        } else if !old.is_capture
            && mv.is_capture()
            && position.variant() != draughts_rules::Variant::Thai
        {
            self.findings.add(
                Severity::Warning,
                "separator",
                ply.place,
                format!("{old} is a capture, and is read as {written}"),
            );
        }
        ply.written = written;
    }

    /// Only an edit can go deeper than a reader would.
    #[cold]
    fn refuse_nesting(&mut self) {
        let message = format!("variations lie more than {MAX_NESTING} deep");
        self.findings.add(Severity::Error, "beyond-limit", Place::default(), message);
    }

    #[cold]
    fn refuse(&mut self, position: &Position, ply: &Ply) {
        let refusal: Option<IllegalMove> = position.parse_move(&ply.written.to_string()).err();
        let (code, reason) = refusal
            .map_or(("bad-notation", "its squares are not this board's".into()), |r| {
                (r.code(), r.to_string())
            });
        let dots = if ply.is_reply { "..." } else { "." };
        let message = format!("{}{dots} {} cannot be played: {reason}", ply.number(), ply.written);
        self.findings.add(Severity::Error, code, ply.place, message);
    }
}
