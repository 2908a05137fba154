//! Whatever a client sends, the answers are lines of the protocol and `ping` is still heard.
#![no_main]

use draughts_engine::{Engine, HubServer};

const ANSWERS: [&str; 8] = ["id", "param", "wait", "ready", "pong", "info", "done", "error"];

libfuzzer_sys::fuzz_target!(|commands: &[u8]| {
    let has = |word: &[u8]| commands.windows(word.len()).any(|window| window == word);
    // A large table would only exhaust the fuzzer's memory.
    if has(b"hash-mb") || has(b"tt-size") || has(b"quit") {
        return;
    }
    let (input, mut output) = ([commands, b"\nstop\nping\n"].concat(), Vec::new());
    HubServer::new(Engine::new().table_mb(0)).serve(&input[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    for line in output.lines() {
        assert!(ANSWERS.contains(&line.split(' ').next().unwrap()), "{line}");
        assert!(matches!(line.matches('"').count(), 0 | 2), "{line}");
    }
    assert!(output.ends_with("pong\n"));
});
