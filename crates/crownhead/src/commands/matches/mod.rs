mod program;
mod spec;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::{Args, value_parser};
use draughts_pdn::{OpeningsError, Reader};
use draughts_rules::{Draughts, GameState, Position, Variant};
use game_search::{SearchError, Sprt, Tally};
use serde_json::json;

use crate::error::CommandError;
use crate::output::{Output, pluralize, progress_bar};
use crate::position::variant_parser;
use crate::{input, interrupt};
use spec::{AnyPlayer, PlayerSpec};

#[derive(Args)]
pub(crate) struct Match {
    /// The first player: random, level=3, nodes=20000, depth=8, time-ms=100, or hub=COMMAND for a program that speaks Hub (100 ms a move by default; hub-dir=FOLDER and hub-timeout-ms=N go with it); settings combine, as in time-ms=100,threads=2 or nodes=5000,weights=FILE,tables=DIR
    #[arg(long, value_name = "SPEC")]
    first: PlayerSpec,
    /// The opponent, described in the same way
    #[arg(long, value_name = "SPEC")]
    second: PlayerSpec,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The variant
    #[arg(long, value_name = "NAME", default_value = "english", value_parser = variant_parser(), ignore_case = true)]
    variant: Variant,
    /// The random seed for the openings and the players' mistakes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A PDN file whose games are the openings, taken in turn; a FEN, or a line of moves that ends in *, is a game
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// How many random plies open each pair of games (at most 255) [default: 4, or 0 for the first use of each of --openings]
    #[arg(long, value_name = "N")]
    random_plies: Option<u8>,
    /// Skip this many pairs of games, to split one match into shards
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_pair: u64,
    /// How many games are played at once (at most 256)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Stop early by a sequential probability ratio test (SPRT) between two bounds on the first player's lead in Elo, as in 0,10
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    let margin = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.is_finite());
    let margins = text.split_once(',').and_then(|(low, high)| margin(low).zip(margin(high)));
    margins
        .filter(|(low, high)| low < high)
        .map(|(low, high)| Sprt::new(low, high))
        .ok_or("give two margins in Elo, the lower first")
}

fn read_openings(path: &Path, variant: Variant) -> Result<Vec<GameState>, CommandError> {
    Reader::new(input::open(path)?).openings(variant).map_err(|error| match error {
        OpeningsError::Unreadable { cause, .. } => input::unreadable(path, &cause),
        error => CommandError::from(error).at(input::name(path)),
    })
}

impl Match {
    /// A pair of players for each thread. They are made before the match, so that a Hub program
    /// that cannot start is reported at once.
    fn players(&self) -> Result<Vec<(AnyPlayer, AnyPlayer)>, CommandError> {
        let player = |seat: &str, spec: &PlayerSpec| {
            spec.player(self.variant).map_err(|error| error.at(format!("the {seat} player failed")))
        };
        (0..self.threads)
            .map(|_| Ok((player("first", &self.first)?, player("second", &self.second)?)))
            .collect()
    }

    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (game, start) =
            (Draughts::new(self.variant), GameState::new(Position::start(self.variant)));
        let openings =
            self.openings.as_ref().map(|path| read_openings(path, self.variant)).transpose()?;
        let repeats = openings
            .as_ref()
            .is_some_and(|openings| self.games.div_ceil(2) > openings.len() as u64);
        if repeats && self.random_plies == Some(0) {
            crate::output::warn(
                "there are more pairs of games than openings; if games repeat, the interval is too narrow",
            );
        }
        let players = Mutex::new(self.players()?);
        let mut settings = game_search::Match::new(&game, start)
            .games(self.games)
            .seed(self.seed)
            .first_pair(self.first_pair)
            .cancel(interrupt::cancel())
            .openings(openings.unwrap_or_default());
        if let Some(plies) = self.random_plies {
            settings = settings.random_plies(plies.into());
        }
        if let Some(sprt) = self.sprt {
            settings = settings.sprt(sprt);
        }
        let bar = progress_bar();
        bar.set_length(self.games);
        let mut so_far = Tally::default();
        let tally = settings.threads(self.threads.into()).play_parallel(
            || {
                players
                    .lock()
                    .ok()
                    .and_then(|mut players| players.pop())
                    .expect("one pair for each thread")
            },
            |tally| {
                so_far = *tally;
                bar.set_position(tally.games());
                bar.set_message(tally.to_string());
            },
        );
        bar.finish_and_clear();
        let is_interrupted = interrupt::cancel().is_cancelled();
        let tally = match tally {
            Ok(tally) => tally,
            // Ctrl-C reaches the other programs too.
            Err(SearchError::PlayerFailed { .. }) if is_interrupted => so_far,
            Err(SearchError::PlayerFailed { player, cause }) => {
                let which = if player == 0 { "first" } else { "second" };
                let mut message = format!("the {which} player failed: {cause}");
                if so_far.games() > 0 {
                    message += &format!(". The first player until then: {so_far}");
                }
                return Err(CommandError::new("hub-failed", message));
            }
            Err(error) => return Err(CommandError::new(error.code(), error)),
        };
        let (elo, verdict) = (tally.elo(), self.sprt.and_then(|test| test.verdict(&tally)));
        let verdict = verdict.map(|verdict| if verdict.is_gt() { "greater" } else { "lesser" });
        let data = json!({
            "wins": tally.wins(), "draws": tally.draws(), "losses": tally.losses(),
            "pairs": tally.pairs(), "cut_off": tally.cut_off(),
            "elo": elo.estimate(), "elo_low": elo.low(), "elo_high": elo.high(), "sprt": verdict,
            "interrupted": is_interrupted,
        });
        output.answer(&data, || {
            let test = verdict
                .map(|margin| format!("\nThe test accepts the {margin} margin."))
                .unwrap_or_default();
            let stop = if is_interrupted { "The match was interrupted. " } else { "" };
            format!(
                "{stop}The first player, in {}: {tally}.{test}",
                pluralize(tally.games(), "game")
            )
        })
    }
}
