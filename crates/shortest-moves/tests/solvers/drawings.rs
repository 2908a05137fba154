use shortest_moves::{
    Board, Budget, Drawing, Formation, Grid, Piece, Place, Relay, ShortestGame, Star, Transfer,
};

/// The title and the number of moves, as an XML parser finds them.
fn read(drawing: &Drawing) -> (String, usize) {
    let text = drawing.to_string();
    let document = roxmltree::Document::parse(&text).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    let moves = document.descendants().filter(|node| node.attribute("class") == Some("move"));
    (title.text().unwrap().into(), moves.count())
}

#[test]
fn every_move_is_drawn() {
    let board = Board::rhombus(4, Board::SIX_DIRECTIONS).unwrap();
    let transfer = Transfer::corner(&board, Formation::Triangle, 6).unwrap();
    assert_eq!(read(&transfer.drawing(transfer.solve(Budget::new()).path().unwrap())).1, 8);

    let game = ShortestGame::corner(4, Formation::Triangle, 3).unwrap();
    assert_eq!(
        read(&game.drawing(game.solve(Budget::new()).path().unwrap())),
        ("The shortest game".into(), 9)
    );

    let relay = Relay::on_star(Star::new(2).unwrap(), &[0, 3]).unwrap();
    assert_eq!(read(&relay.drawing(relay.solve(Budget::new()).path())).1, 11);

    let (grid, from, to) = (Grid::parse(b".#.\n...").unwrap(), Place::new(0, 0), Place::new(0, 2));
    let path = grid.path(&Piece::rook(), from, to).unwrap().into_path().unwrap();
    assert_eq!(read(&Drawing::of_grid(&grid, from, &[to], &path)).1, 3);
}

#[test]
fn a_title_stays_text() {
    let drawing = Drawing::of_grid(&Grid::new(1, 1, []).unwrap(), Place::new(0, 0), &[], &[]);
    assert_eq!(read(&drawing.title("</title><script>&amp;\0]]>")).0, "</title><script>&amp; ]]>");
}
