use clap::Args;
use serde_json::{Value, json};
use shortest_moves::{Hex, RelayRun, RelayTurn};

use super::anytime::{AnytimeOptions, verdict};
use super::hole_move;
use crate::draw;
use crate::error::CommandError;
use crate::output::Output;
use crate::svg::SvgOutput;

#[derive(Args)]
pub(crate) struct Relay {
    /// The holes along a side of one point, from 1 to 200
    #[arg(long, value_name = "N", default_value_t = 4)]
    size: u64,
    /// Who plays, in the order of turns: 0 is the top, and 1 to 5 follow clockwise. Seat 0 is the runner, whose moves are counted
    #[arg(long, value_name = "LIST", default_value = "0,3", allow_hyphen_values = true)]
    seats: String,
    /// Let a player pass even when they have a move
    #[arg(long)]
    pass: bool,
    #[command(flatten)]
    search: AnytimeOptions,
    #[command(flatten)]
    svg: SvgOutput,
}

impl Relay {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let star = super::star_of_size(self.size, shortest_moves::Relay::MAX_STAR_SIZE)?;
        let seats = self.seats()?;
        let relay = shortest_moves::Relay::on_star(star, &seats)
            .map_err(|error| CommandError::from(error).at("--seats"))?;
        let relay = relay.passing(self.pass);
        self.svg.check_writable()?;
        let answer = self.search.run(|budget| relay.solve(budget));
        self.svg.save(|| relay.drawing(answer.path()))?;

        let turns = answer.path().map_or(&[][..], RelayRun::turns);
        let (mut data, verdict) = verdict(&answer.clone().map(|run| run.moves()));
        let turns_json = turns_to_json(relay.pieces().collect(), &seats, turns);
        data["path"] = turns_json.iter().filter(|entry| entry["seat"] == 0).cloned().collect();
        data["turns"] = turns_json.into();
        output.answer(&data, || {
            let runner_moves = turns.iter().filter(|turn| turn.player() == relay.runner()).filter_map(RelayTurn::hole_move);
            let legend = "S the runner, G its goal, o a helper, a digit where the runner stops, + where it lands in passing.";
            let drawing = draw::holes::board(relay.board(), legend, |hole| match relay.pieces().position(|piece| piece == hole) {
                Some(player) if player == relay.runner() => 'S',
                _ if relay.goals().any(|goal| goal == hole) => 'G',
                Some(_) => 'o',
                None => draw::holes::on_path(hole, runner_moves.clone()),
            });
            format!("{drawing}{verdict}\n{}", turns_to_text(&seats, turns))
        })
    }

    fn seats(&self) -> Result<Vec<usize>, CommandError> {
        let words = self
            .seats
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty());
        let bad_seat = |word| {
            CommandError::new("bad-seats", format!("--seats: {word:?} is not a seat from 0 to 5"))
        };
        words.map(|word| word.parse().map_err(|_| bad_seat(word))).collect()
    }
}

fn turns_to_json(mut pieces: Vec<Hex>, seats: &[usize], turns: &[RelayTurn]) -> Vec<Value> {
    let entry = |turn: &RelayTurn| {
        let piece = &mut pieces[turn.player()];
        let mut entry = turn
            .hole_move()
            .map_or_else(|| hole_move::route_to_json(&[*piece], 0), hole_move::to_json);
        *piece = turn.hole_move().map_or(*piece, |mv| mv.to());
        entry["seat"] = json!(seats[turn.player()]);
        entry["pass"] = json!(turn.hole_move().is_none());
        entry
    };
    turns.iter().map(entry).collect()
}

fn turns_to_text(seats: &[usize], turns: &[RelayTurn]) -> String {
    let line = |(ply, turn): (usize, &RelayTurn)| {
        let round =
            if turn.player() == 0 { format!("{}.", ply / seats.len() + 1) } else { String::new() };
        format!(
            "{round:>5} seat {}: {}\n",
            seats[turn.player()],
            turn.hole_move().map_or("pass".into(), hole_move::to_text)
        )
    };
    turns.iter().enumerate().map(line).collect()
}
