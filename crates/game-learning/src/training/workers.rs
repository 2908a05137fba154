//! Who does the work that can be shared out. Only threads need the game to be `Sync`, so `parallel` has a
//! second implementation.

use game_search::{Game, SearchError, Standings};

use super::TrainingError;
use super::fit::Encoding;
use super::gating::Gating;
use super::inputs::Batch;
use super::self_play::{Played, SelfPlay};

pub(super) type Done<T = ()> = Result<T, TrainingError>;

/// Numbered tasks whose results do not depend on who does them.
pub(super) struct Tasks<'a, T> {
    pub(super) numbers: &'a [u32],
    /// What the calling thread does first, while any others begin.
    pub(super) meanwhile: &'a mut dyn FnMut() -> Done,
    /// Takes each result on the calling thread, in any order.
    pub(super) on_done: &'a mut dyn FnMut(u32, T) -> Done,
}

impl<T> Tasks<'_, T> {
    fn run(self, work: impl Fn(u32) -> Done<T>) -> Done {
        (self.meanwhile)()?;
        self.numbers.iter().try_for_each(|&number| (self.on_done)(number, work(number)?))
    }
}

pub(super) trait Workers<G: Game>: Send + Sync {
    fn play(&self, job: &SelfPlay<'_, G>, tasks: Tasks<'_, Vec<Played<G::State>>>) -> Done
    where
        G::Move: PartialEq,
    {
        tasks.run(|number| job.games(number))
    }

    fn encode(&self, job: &Encoding<'_, G::State, G::Move>, tasks: Tasks<'_, Batch>) -> Done {
        tasks.run(|number| job.batch(number))
    }

    fn play_match(&self, gating: &Gating<'_, G>) -> Result<Standings, SearchError>
    where
        G::Move: PartialEq,
    {
        gating.settings().play_many(&mut gating.players(), |_| {})
    }
}

pub(super) struct OneThread;

impl<G: Game> Workers<G> for OneThread {}
