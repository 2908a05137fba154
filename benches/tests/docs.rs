//! The code in the repository's own docs is real. This crate is never packaged, so it may look
//! outside its folder.

fn squeezed(code: &str) -> String {
    code.split_whitespace().filter(|&word| word != "#[inline]").collect()
}

#[test]
fn every_excerpt_of_the_tutorial_is_from_an_example_that_the_tests_compile() {
    let examples = squeezed(concat!(
        include_str!("../../crates/example-games/src/connect_four.rs"),
        include_str!("../../crates/game-search/examples/connect_four.rs"),
        include_str!("../../crates/game-learning/examples/learn_connect_four.rs"),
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

#[test]
fn the_checkers_report_points_to_code_that_exists() {
    let quoted = include_str!("../../docs/checkers.md").split('`').skip(1).step_by(2);
    let paths: Vec<&str> = quoted
        .filter(|text| text.contains('/') && !text.contains(' ') && !text.ends_with('/'))
        .collect();
    assert!(paths.len() >= 20);
    for path in paths {
        assert!(
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(path).exists(),
            "{path}"
        );
    }
}
