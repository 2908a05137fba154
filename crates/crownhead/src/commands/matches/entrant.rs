//! A player in a match, watched so that a program that breaks down is not scored as a loser.

use std::sync::OnceLock;

use draughts_engine::{HubError, HubPlayer};
use draughts_rules::{Draughts, Move, Variant};
use game_search::{Cancel, Player, Turn};

use super::spec::Spec;
use crate::refusal::Refusal;

/// Stops the match at the first breakdown, and keeps its reason.
#[derive(Default)]
pub(super) struct Watch {
    pub(super) cancel: Cancel,
    reason: OnceLock<String>,
}

impl Watch {
    pub(super) fn enter(
        &self,
        seat: &'static str,
        spec: &Spec,
        variant: Variant,
    ) -> Box<dyn Player<Draughts> + '_> {
        match spec.start_program(variant) {
            None => spec.own_player(),
            Some(Ok(program)) => Box::new(Watched { program, seat, watch: self }),
            Some(Err(error)) => {
                self.note(seat, &error);
                Box::new(|_: &Turn<'_, Draughts>| None)
            }
        }
    }

    fn note(&self, seat: &str, error: &HubError) {
        self.reason.get_or_init(|| format!("the {seat} player's program: {error}"));
        self.cancel.cancel();
    }

    /// Refuses if a program has broken down, with what was `played` before.
    pub(super) fn check(&self, played: impl FnOnce() -> String) -> Result<(), Refusal> {
        self.reason.get().map_or(Ok(()), |reason| {
            Err(Refusal::new("hub-failed", format!("{reason}{}", played())))
        })
    }
}

struct Watched<'a> {
    program: HubPlayer,
    seat: &'static str,
    watch: &'a Watch,
}

impl Player<Draughts> for Watched<'_> {
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Option<Move> {
        let chosen = self.program.choose(turn);
        let Some(error) = self.program.failure() else { return chosen };
        self.watch.note(self.seat, error);
        // Any move will do: the match is cancelled, and a forfeit would be counted.
        turn.moves().first().copied()
    }

    fn new_game(&mut self) {
        self.program.new_game();
    }
}
