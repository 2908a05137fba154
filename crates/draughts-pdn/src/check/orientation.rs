//! Files whose board is turned or mirrored beside ours.

use draughts_rules::{Color, Position, Setup, Square, Variant};

use super::fen;
use super::fit::fit;
use crate::diagnostic::DiagnosticSink;
use crate::game_type::GameType;
use crate::item::plies;
use crate::written_move::WrittenSquare;
use crate::{Item, Tag, tag};

/// The last file and rank. Only 8×8 boards are written in other ways.
const LAST: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Orientation {
    /// The side that starts is at `a1`, and is called White, as at PlayStrategy.
    TurnedForWhite,
    /// The side that starts is at `a1`, and is called Black, as in Jamaican draughts.
    TurnedForBlack,
    /// `a1` is a playing square, on a board where ours is not.
    Mirrored,
}

/// That site names its players `P1` and `P2`, and gives no `GameType`.
pub(super) fn is_from_playstrategy(tags: &[Tag]) -> bool {
    tag::value_of(tags, "P1").is_some() && tag::known(tags, "GameType").is_none()
}

/// Rewrites a game with algebraic moves for our board, if it fits that better. The tags settle a tie.
pub(super) fn correct(
    game_type: &mut GameType,
    tags: &mut Vec<Tag>,
    items: &mut [Item],
    is_from_playstrategy: bool,
    diagnostics: &mut DiagnosticSink<'_>,
) {
    let first = plies(items).next().filter(|ply| ply.written.is_in_notation(true));
    let Some(place) = first.map(|ply| ply.place) else { return };
    let (orientation, wins_ties) = match game_type.variant {
        Variant::Spanish | Variant::Italian => (Orientation::Mirrored, false),
        _ if game_type.first_mover == Color::White => return,
        _ if game_type.black_has_a1 => (Orientation::TurnedForBlack, true),
        _ => (Orientation::TurnedForWhite, is_from_playstrategy),
    };
    let (variant, mut new_tags, mut new_items) = (game_type.variant, tags.clone(), items.to_vec());
    if let Some(index) = tag::known(tags, "FEN") {
        orientation.rewrite_fen(variant, &mut new_tags[index].value, |fen| fen);
    }
    orientation.rewrite(variant, &mut new_items);
    let [old, new] = [fit(*game_type, tags, items), fit(variant.into(), &new_tags, &new_items)];
    if new.valid_plies + usize::from(wins_ties && new.valid_plies > 0) <= old.valid_plies {
        return;
    }
    // The tag's notation is that of the old board.
    new_tags.iter_mut().filter(|tag| tag.is("GameType")).for_each(|tag| {
        tag.value.truncate(tag.value.find(',').unwrap_or(tag.value.len()));
    });
    (*tags, *game_type) = (new_tags, variant.into());
    items.swap_with_slice(&mut new_items);
    let how = if orientation == Orientation::Mirrored {
        "is mirrored"
    } else {
        "has the side that starts at a1"
    };
    diagnostics.warning(
        "orientation",
        place,
        format!("the file's board {how}, so its squares are renamed"),
    );
}

impl Orientation {
    fn image(self, square: board_geometry::Square) -> Option<board_geometry::Square> {
        let rank =
            if self == Self::Mirrored { square.rank() } else { LAST.checked_sub(square.rank())? };
        board_geometry::Square::new(LAST.checked_sub(square.file())?, rank)
    }

    /// The reader limits the depth of variations.
    fn rewrite(self, variant: Variant, items: &mut [Item]) {
        for item in items {
            match item {
                Item::Ply(ply) => {
                    for square in &mut ply.written.squares {
                        if let WrittenSquare::Name(name) = square {
                            *name = self.image(*name).unwrap_or(*name);
                        }
                    }
                }
                Item::SetUp(set_up) => {
                    self.rewrite_fen(variant, &mut set_up.text, |fen| format!("FEN \"{fen}\""))
                }
                Item::Variation(inner) => self.rewrite(variant, inner),
                Item::Comment(_) | Item::Nag(_) => {}
            }
        }
    }

    /// A FEN that cannot be read stays, to be reported.
    fn rewrite_fen(self, variant: Variant, text: &mut String, wrap: fn(String) -> String) {
        let named =
            if self == Self::TurnedForWhite { fen::swap_colours(text) } else { text.clone() };
        // Russian draughts has the file's board.
        let Ok(old) = Setup::from_fen(Variant::Russian, &named) else { return };
        let mut new = Setup::empty(variant);
        new.set_side_to_move(old.side_to_move());
        for square in Variant::Russian.squares().iter() {
            if let Some(image) =
                self.image(square.coordinates()).and_then(|at| Square::at(variant, at))
            {
                new.place(image, old.piece_at(square));
            }
        }
        new.crown_men_on_far_rows();
        if let Ok(position) = Position::from_setup(variant, &new) {
            *text = wrap(position.to_string());
        }
    }
}
