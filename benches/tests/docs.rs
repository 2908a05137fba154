//! The code in the repository's own docs is real. This crate is never packaged, so it may look
//! outside its folder.

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

#[test]
fn every_excerpt_of_the_tutorial_is_from_an_example_that_the_tests_compile() {
    let examples = squeezed(concat!(
        include_str!("../../crates/game-search/examples/connect_four/game.rs"),
        include_str!("../../crates/game-search/examples/connect_four/main.rs"),
        include_str!("../../crates/game-search/examples/kalah.rs"),
        include_str!("../../crates/game-search/tests/search/examples.rs"),
    ));
    let blocks = include_str!("../../docs/tutorial.md").split("```rust\n").skip(1);
    let excerpts: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(excerpts.len() >= 8);
    for excerpt in excerpts {
        assert!(examples.contains(&squeezed(excerpt)), "{excerpt}");
    }
}
