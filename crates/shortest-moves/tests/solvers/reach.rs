use proptest::prelude::*;
use shortest_moves::{BishopPuzzle, Grid, Piece, Place};

use crate::{config, plain_bfs, rows};

type MovePattern = (i32, i32, bool);

fn naive_moves(grid: &Grid, patterns: &[MovePattern], from: Place) -> Vec<Place> {
    let mut moves = Vec::new();
    for &(a, b, rides) in patterns {
        for (down, across) in
            [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
        {
            let after = |jumps| {
                Place::new(
                    (from.row() as i32 + jumps * down) as usize,
                    (from.column() as i32 + jumps * across) as usize,
                )
            };
            moves.extend(
                (1..if rides { 20 } else { 2 }).map(after).take_while(|&place| grid.is_free(place)),
            );
        }
    }
    moves
}

fn grids() -> impl Strategy<Value = (Grid, Place)> {
    (1..13usize, 1..13usize).prop_flat_map(|(rows, columns)| {
        let place = (0..rows, 0..columns).prop_map(|(row, column)| Place::new(row, column));
        (prop::collection::vec(place.clone(), 0..rows * columns), place).prop_map(
            move |(obstacles, start)| {
                (
                    Grid::new(rows, columns, obstacles.into_iter().filter(|&place| place != start))
                        .unwrap(),
                    start,
                )
            },
        )
    })
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn any_piece_agrees_with_plain_bfs((grid, start) in grids(), patterns in prop::collection::vec((0..3, 0..4, any::<bool>()), 1..4)) {
        let one = |&(a, b, rides): &MovePattern| if rides { Piece::rider(a as usize, b as usize) } else { Piece::leaper(a as usize, b as usize) };
        let piece = patterns.iter().map(one).reduce(Piece::or).unwrap();
        let truth = plain_bfs(start, |from| naive_moves(&grid, &patterns, from));
        let map = grid.distances(&piece, start).unwrap();
        for to in (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| Place::new(row, column))) {
            let path = grid.path(&piece, start, to).unwrap().into_path();
            prop_assert_eq!(path.as_ref().map(|path| path.len() - 1), truth.get(&to).copied());
            prop_assert_eq!((map.get(to), &map.path_to(to)), (truth.get(&to).copied(), &path));
            let is_legal = |path: Vec<Place>| path[0] == start && path.ends_with(&[to]) && path.windows(2).all(|pair| naive_moves(&grid, &patterns, pair[0]).contains(&pair[1]));
            prop_assert!(path.is_none_or(is_legal));
        }
        prop_assert_eq!(map.get(Place::new(0, grid.columns())), None);
        prop_assert_eq!(Grid::parse(grid.to_string().as_bytes()), Ok(grid));
    }
}

#[test]
fn the_exam_bishop_is_one_case() {
    for row in rows(include_str!("../data/bishop.tsv")) {
        let (grid, bishop, goals) = BishopPuzzle::parse(row[0], row[1]).unwrap().to_grid();
        let path = grid.path_to_any(&Piece::bishop(), bishop, &goals).unwrap().into_path();
        assert_eq!((path.unwrap_or_default().len() as i32 - 1).to_string(), row[2]);
    }
}

#[test]
fn the_chess_pieces_cross_an_empty_board() {
    let (grid, corner) = (Grid::new(8, 8, []).unwrap(), Place::new(0, 0));
    for (name, moves) in [
        ("bishop", 1),
        ("rook", 2),
        ("Queen", 1),
        ("knight", 6),
        ("king", 7),
        ("leaper:3, 1", 5),
        ("rook + rider:1,1", 1),
    ] {
        let map = grid.distances(&name.parse().unwrap(), corner).unwrap();
        assert_eq!(map.get(Place::new(7, 7)), Some(moves), "{name}");
    }
    assert_eq!(
        grid.distances(&Piece::rider(usize::MAX, 1), corner).unwrap().get(Place::new(0, 1)),
        None
    );
    for name in ["", "pawn", "leaper", "leaper:1", "rook:1,1", "rook+"] {
        assert!(name.parse::<Piece>().is_err(), "{name}");
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let clean = Grid::parse(b"...#\n#...\n").unwrap();
    let utf16: Vec<u8> = "\u{feff}...#\r\n#...".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}...#\r#...",
        "\n . . . # \n\n\t#...\n\n",
        "\".\",\".\",\".\",\"#\"\n#;.;.;.",
        "\u{2026}#\n#\u{2026}",
        "# My maze, v1.2\n...#\n#...",
        "# map\n...#\u{2028}#...",
        ",,,\n.,.,.,#,\n#,.,.,.,\n,,,\n",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..], b"\x85#\n#\x85"]) {
        assert_eq!(Grid::parse(bytes).as_ref(), Ok(&clean));
    }
}

#[test]
fn bad_grids_and_places_are_explained() {
    let refusal = |text: &str| Grid::parse(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal("..\n\n...\n"), "line 3: this row has 3 squares, and the first has 2");
    assert!(refusal("..\n.x\n").starts_with("line 2, column 2: 'x' is neither"));
    assert!(refusal("S..xxx\n......\n").starts_with("line 1, column 1: 'S'"));
    assert!(refusal(".#.  <- start row here\n...\n").starts_with("line 1, column 6: '<'"));
    assert!(refusal("xxx.xxx\n.......\n").starts_with("line 1, column 1: 'x'"));
    assert!(refusal(".,,#,.\n.,#,,.\n").starts_with("line 1: cell 2 is blank"));
    assert!(refusal(".\t\t#\n.\t#\n").starts_with("line 1: cell 2 is blank"));
    assert!(refusal(".,#\n,\n.,#\n").starts_with("line 2: cell 1 is blank"));
    assert!(refusal("no grid here").starts_with("line 1, column 1: 'n'"));
    assert!(refusal(" \n").starts_with("the grid has no squares"));
    assert!(Grid::new(usize::MAX, 2, []).unwrap_err().to_string().contains("limit"));
    let grid = Grid::parse(b"#.").unwrap();
    let refusal = |from, to| grid.path(&Piece::king(), from, to).unwrap_err().to_string();
    assert_eq!(
        refusal(Place::new(0, 0), Place::new(0, 1)),
        "an obstacle stands on the start, row 1, column 1"
    );
    assert!(
        refusal(Place::new(0, 1), Place::new(1, 0)).starts_with("row 2, column 1 is off the grid")
    );
}
