use std::collections::{HashMap, HashSet};

use chinese_checkers::{Move, Position, Rules};

use crate::player;

fn rows(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect())
        .collect()
}

#[test]
fn move_sets_match_openspiel() {
    let rows = rows(include_str!("../data/moves.tsv"));
    assert_eq!(rows.len(), 100);
    for row in rows {
        let rules = Rules::new(row[0].parse().unwrap()).unwrap();
        let position = Position::parse(rules, row[2], player(row[1].parse().unwrap())).unwrap();
        let moves: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
        assert_eq!(moves.join(" "), row[3], "{position}");
        assert_eq!(position.board_text(), row[2]);
    }
}

#[test]
fn counts_from_the_start_match_openspiel() {
    let rows = rows(include_str!("../data/perft.tsv"));
    assert_eq!(rows.len(), 16);
    for row in rows {
        let [players, depth, sequences, boards] =
            [0, 1, 2, 3].map(|field| row[field].parse().unwrap());
        let mut layer = HashMap::from([(Position::start(Rules::new(players).unwrap()), 1)]);
        for _ in 0..depth {
            for (position, ways) in std::mem::take(&mut layer) {
                for mv in position.legal_moves() {
                    let mut next = position;
                    next.play_unchecked(mv);
                    *layer.entry(next).or_insert(0) += ways;
                }
            }
        }
        let distinct: HashSet<String> = layer.keys().map(Position::board_text).collect();
        assert_eq!((layer.values().sum(), distinct.len()), (sequences, boards), "{row:?}");
    }
}
