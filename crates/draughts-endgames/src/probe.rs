//! Probing: looking a position up in the tables.

use draughts_rules::{GameState, Position, Rules, VariantVisitor};

use crate::army::Army;
use crate::cache::AnyPage;
use crate::format::{Content, Slot};
use crate::load::AnyFile;
use crate::material::Material;
use crate::tables::Table;
use crate::{Tables, Value, Verdict};

impl Tables {
    /// The value of `position` for the side to move, or `None` if the tables lack its
    /// ending or are of another variant, or if a file turns out to have [`damage`](Self::damage).
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::{Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 3).build()?;
    /// let two_kings_to_one = |variant| Position::from_fen(variant, "B:WK1:BK14,K15").unwrap();
    /// assert!(tables.probe(&two_kings_to_one(Variant::English)).is_some());
    /// assert_eq!(tables.probe(&two_kings_to_one(Variant::EnglishRegicide)), None);
    /// # Ok::<(), draughts_endgames::BuildError>(())
    /// ```
    #[inline]
    pub fn probe<V: Rules>(&self, position: &Position<V>) -> Option<Value> {
        self.look_up(position, Content::Distances)
    }

    /// A win/draw/loss (WDL) probe: like [`probe`](Self::probe) without the distance. It is faster,
    /// because the results take a small part of the memory that the distances do.
    #[doc(alias = "probe_wdl")]
    #[inline]
    pub fn verdict<V: Rules>(&self, position: &Position<V>) -> Option<Verdict> {
        self.look_up(position, Content::Results).map(Value::verdict)
    }

    /// For a quiet position that the mover loses slowly, about how many plies the winner needs to capture or to advance a man (DTC).
    /// It falls with each best move of the winner, so it shows the way where there is no distance.
    ///
    /// It is stored for endings of up to seven pieces that have no distances, and only from 8 plies on. Otherwise it is `None`.
    #[doc(alias("dtc", "dtz", "mtc"))]
    pub fn plies_to_conversion<V: Rules>(&self, position: &Position<V>) -> Option<u32> {
        let armies = self
            .stored_armies(position)
            .filter(|_| self.verdict(position) == Some(Verdict::Loss))?;
        let moves =
            self.read(self.table(armies, Content::Conversions)?, Content::Conversions, armies)?;
        (moves > 0).then_some(2 * u32::from(moves))
    }

    #[inline]
    fn look_up<V: Rules>(&self, position: &Position<V>, wanted: Content) -> Option<Value> {
        if position.variant() != self.variant()
            || position.occupied().len() > self.shared.most_pieces
        {
            None
        } else if const { V::FIXED.is_some() } {
            self.value(position, wanted)
        } else {
            self.value_of_any(&position.to_dynamic(), wanted)
        }
    }

    /// Not generic, so that it is compiled once, in this crate.
    fn value_of_any(&self, position: &Position, wanted: Content) -> Option<Value> {
        struct Probe<'a>(&'a Tables, &'a Position, Content);

        impl VariantVisitor for Probe<'_> {
            type Output = Option<Value>;

            fn visit<V: Rules>(self, rules: V) -> Self::Output {
                self.0.value(&self.1.with_rules(rules)?, self.2)
            }
        }

        position.variant().dispatch_shared(Probe(self, position, wanted))
    }

    fn value<V: Rules>(&self, position: &Position<V>, wanted: Content) -> Option<Value> {
        let Some(armies) = self.stored_armies(position) else {
            return self.best_reply(position, wanted);
        };
        let result = self.read(self.table(armies, Content::Results)?, Content::Results, armies)?;
        let verdict = Verdict::ALL[usize::from(result)];
        let has_distance = wanted == Content::Distances && verdict != Verdict::Draw;
        let Some(distances) = self.table(armies, Content::Distances).filter(|_| has_distance)
        else {
            return Some(Value { verdict, plies: None });
        };
        let plies = 2 * self.read(distances, Content::Distances, armies)?
            + u16::from(verdict != self.shared.index.no_move);
        Some(Value { verdict, plies: Some(plies) })
    }

    /// The mover's army and the other, unless it is a kind of position that no table stores.
    #[inline(always)]
    fn stored_armies<V: Rules>(&self, position: &Position<V>) -> Option<[Army; 2]> {
        let mover = position.side_to_move();
        let armies = [Army::of(position, mover), Army::of(position, mover.opponent())];
        let goes_on = |army: &Army| {
            !army.pieces().is_empty() && (self.shared.index.has_kings || army.kings.is_empty())
        };
        (armies.iter().all(goes_on) && !position.can_capture()).then_some(armies)
    }

    #[inline(always)]
    fn table(&self, [mover, other]: [Army; 2], content: Content) -> Option<&Table> {
        let material = Material { mover: mover.force(), other: other.force() };
        self.shared.tables.get(material.id())?[content as usize].as_ref()
    }

    /// Finds by search what is not stored. Positions with a capture are not, because they would break up the
    /// runs of equal results.
    #[inline(never)]
    fn best_reply<V: Rules>(&self, position: &Position<V>, wanted: Content) -> Option<Value> {
        let mut best: Option<Value> = None;
        for &mv in &position.legal_moves() {
            let value = self.value(&position.after(mv), wanted)?.one_ply_earlier();
            if wanted == Content::Results && value.verdict == Verdict::Win {
                return Some(value);
            }
            best = Some(best.map_or(value, |best| best.best_of(value)));
        }
        best.or_else(|| {
            let has_won = GameState::new(*position).outcome()?.winner()? == position.side_to_move();
            Some(Value {
                verdict: if has_won { Verdict::Win } else { Verdict::Loss },
                plies: Some(0),
            })
        })
    }

    /// A place in [`Verdict::ALL`], or half the plies.
    #[inline(always)]
    fn read(&self, table: &Table, content: Content, armies: [Army; 2]) -> Option<u16> {
        let (file, pages) = match *table {
            Table::Version1 { file, table } => {
                return self.read_version_1(file, table, content, armies);
            }
            Table::Current { file, ref pages } => (file, pages),
        };
        let index = self.shared.index;
        let slot = pages.locate(
            content,
            index.number(armies[1], pages.rows),
            index.number(armies[0], pages.columns),
        );
        let read = |page: &AnyPage| match page {
            AnyPage::Results(page) => page.get(slot.row, slot.column).map(|verdict| verdict as u16),
            AnyPage::Distances(page) => page.get(slot.row, slot.column),
        };
        self.cache.with(file, slot.page, || self.load(file, content, slot), read)?
    }

    #[cold]
    fn load(&self, file: usize, content: Content, slot: Slot) -> Option<AnyPage> {
        let AnyFile::Current(file) = &self.shared.files[file] else { return None };
        let loaded = match content {
            Content::Results => file.page(slot).map(AnyPage::Results),
            Content::Distances | Content::Conversions => file.page(slot).map(AnyPage::Distances),
        };
        loaded.map_err(|error| self.shared.damage.get_or_init(|| error)).ok()
    }

    fn read_version_1(
        &self,
        file: usize,
        table: usize,
        content: Content,
        armies: [Army; 2],
    ) -> Option<u16> {
        let AnyFile::Version1(file, _) = &self.shared.files[file] else { return None };
        match content {
            Content::Results => file.result(table, armies).map(|verdict| verdict as u16),
            _ => file.moves(table, armies),
        }
    }
}
