//! What endgame tables are worth in play.
//!
//! `CROWNHEAD_TABLES` names their folder. `CROWNHEAD_DEFENCE` may name one with distances for as many pieces, which
//! then defends the won positions. Otherwise the engine does.

use std::time::Duration;

use crownhead_benches::is_selected;
use draughts_endgames::{Tables, Verdict};
use draughts_engine::{Engine, Limits};
use draughts_rules::{Color, Draughts, GameState, History, Piece, Position, Setup, Variant};
use game_search::Match;

const CONVERSIONS: usize = 100;
const CONVERSION_NODES: u64 = 100_000;
const GAMES: usize = 400;
const MOVE_TIME: Duration = Duration::from_millis(10);

fn engine(tables: Option<&Tables>) -> Engine {
    tables.into_iter().cloned().fold(Engine::new().table_mb(16), Engine::tables)
}

/// Each side has at least two pieces, and three in four are kings.
fn random_position(variant: Variant, pieces: usize, random: &mut fastrand::Rng) -> Position {
    let (mut setup, mut squares) =
        (Setup::empty(variant), Vec::from_iter(variant.squares().iter()));
    random.shuffle(&mut squares);
    for (number, &square) in squares[..pieces].iter().enumerate() {
        let color = Color::ALL[if number < 4 { number % 2 } else { random.usize(..2) }];
        setup.place(
            square,
            Some(if random.u8(..4) > 0 { Piece::King(color) } else { Piece::Man(color) }),
        );
    }
    setup.crown_men_on_far_rows();
    setup.set_side_to_move(Color::ALL[random.usize(..2)]);
    Position::from_setup(variant, &setup).unwrap()
}

/// Plays out wins that need a long manoeuvre before any progress, unless the counts are known to draw them.
fn convert(tables: &Tables, defence: Option<&Tables>) {
    let mut random = fastrand::Rng::with_seed(29);
    let is_slow_loss = |game: &History| {
        let plies = tables.plies_to_conversion(game.position());
        let is_drawn = || {
            defence
                .and_then(|it| it.probe_game(game))
                .is_some_and(|it| it.value().verdict() == Verdict::Draw)
        };
        plies.is_some_and(|plies| game.state().plies_to_draw().is_none_or(|left| plies <= left))
            && !is_drawn()
    };
    let games =
        std::iter::repeat_with(|| random_position(tables.variant(), tables.pieces(), &mut random));
    let games = Vec::from_iter(games.map(History::new).filter(is_slow_loss).take(CONVERSIONS));
    for (name, own) in [("with", Some(tables)), ("without", None)] {
        let mut wins = 0;
        for start in &games {
            let (mut game, winner) = (start.clone(), start.position().side_to_move().opponent());
            let mut engines = [engine(own), engine(Some(tables))];
            while game.outcome().is_none() {
                let is_defence = game.position().side_to_move() != winner;
                let perfect =
                    defence.filter(|_| is_defence).and_then(|it| it.best_move(game.position()));
                let searched = || {
                    *engines[usize::from(is_defence)]
                        .analyze(&game, Limits::new().nodes(CONVERSION_NODES))
                        .unwrap()
                        .best()
                };
                game.play(perfect.unwrap_or_else(searched)).unwrap();
            }
            if game.outcome().unwrap().winner() == Some(winner) {
                wins += 1;
            } else if own.is_some() {
                let best =
                    defence.and_then(|it| it.probe_game(start)).map(|it| it.value().to_string());
                println!("not won: {}, which under the counts is {best:?}", start.position());
            }
        }
        println!("convert: {wins} of {CONVERSIONS} {name} tables");
    }
}

/// The first position of a quick game with no more than `pieces`, if it is quiet and neither side is far ahead.
fn late_middle_game(
    variant: Variant,
    pieces: usize,
    random: &mut fastrand::Rng,
) -> Option<GameState> {
    let (mut game, mut engine) =
        (History::new(Position::start(variant)), Engine::new().table_mb(1));
    loop {
        let report = engine.analyze(&game, Limits::new().nodes(1_000)).ok()?;
        let position = game.position();
        if position.occupied().len() <= pieces && !position.can_capture() {
            return report
                .score()
                .estimate()
                .filter(|score| score.abs() < 150)
                .map(|_| GameState::new(*position));
        }
        let mv = if game.moves().len() < 8 {
            *random.choice(&position.legal_moves()[..])?
        } else {
            *report.best()
        };
        game.play(mv).ok()?;
    }
}

fn main() {
    let open = |variable| std::env::var_os(variable).map(|folder| Tables::open(folder).unwrap());
    let Some(tables) = open("CROWNHEAD_TABLES") else { return };
    let (variant, mut random) = (tables.variant(), fastrand::Rng::with_seed(29));
    if is_selected("convert") {
        convert(&tables, open("CROWNHEAD_DEFENCE").as_ref());
    }
    let game = Draughts::new(variant);
    let from_start = || Match::new(&game, Position::start(variant).into()).games(GAMES as u64);
    let player = |tables| engine(tables).into_player(Limits::new().time(MOVE_TIME));
    let play = |name, games: Match<'_, Draughts>| {
        println!("{name}: {}", games.play(player(Some(&tables)), player(None), |_| {}).unwrap());
    };
    if is_selected("start") {
        play("start", from_start().random_plies(6));
    }
    if is_selected("late") {
        let openings =
            std::iter::repeat_with(|| late_middle_game(variant, tables.pieces() + 4, &mut random));
        play("late", from_start().random_plies(0).openings(openings.flatten().take(GAMES / 2)));
    }
}
