//! Solves three men's morris, with and without diagonals, and prints the winner's best play.

use example_games::morris::{Board, Morris};
use game_search::{Game, Limits, Retrograde, RetrogradeError, Score, Verdict};

fn main() -> Result<(), RetrogradeError> {
    for (name, game) in [("Without", Morris::ORTHOGONAL), ("With", Morris::DIAGONAL)] {
        let table = Retrograde::new(game).solve(&Board::EMPTY, Limits::new())?;
        let [wins, draws, losses] =
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| table.count(verdict));
        println!(
            "{name} diagonals, the mover wins {wins} states, draws {draws} and loses {losses}."
        );

        let mut board = Board::EMPTY;
        while let (Some(score), Some(step)) = (table.score(&board), table.best(&board)) {
            println!("  {score}: {step:?}");
            if score == Score::Draw {
                break;
            }
            game.play(&mut board, &step);
        }
    }
    Ok(())
}
