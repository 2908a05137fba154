//! The server behind the page, over a plain socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::assert_refused;

struct Server {
    child: Child,
    port: u64,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
        command
            .args(["play", "--port=0", "--json"])
            .args(options)
            .env_clear()
            .env("PATH", "/no-such-folder");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            child,
            port: serde_json::from_str::<Value>(&line).unwrap()["port"].as_u64().unwrap(),
        }
    }

    /// Sends a request, and returns the connection after the status line.
    fn open(&self, target: &str, headers: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let mut socket = TcpStream::connect(format!("127.0.0.1:{}", self.port)).unwrap();
        let headers = headers.replace("PORT", &self.port.to_string());
        write!(
            socket,
            "{target} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        )
        .unwrap();
        // The server stops reading a body that is too large.
        _ = socket.write_all(body);
        let (mut reader, mut line) = (BufReader::new(socket), String::new());
        reader.read_line(&mut line).unwrap();
        (line[9..12].parse().unwrap(), reader)
    }

    fn send(&self, target: &str, headers: &str, body: &[u8]) -> (u16, String, Value) {
        let ((status, mut reader), mut text) = (self.open(target, headers, body), String::new());
        _ = reader.read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        (status, head.into(), serde_json::from_str(body).unwrap_or(Value::Null))
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, _, answer) =
            self.send(&format!("POST /api/{route}"), JSON, body.to_string().as_bytes());
        (status, answer)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

const OURS: &str = "Host: 127.0.0.1:PORT\r\n";
const JSON: &str = "Host: 127.0.0.1:PORT\r\nContent-Type: application/json\r\n";

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&["--no-open"]);
    for (headers, status) in [
        (OURS, 200),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:PORT\r\n", 200),
        ("", 403),
        ("Host: elsewhere.example:PORT\r\n", 403),
        ("Host: 127.0.0.1.elsewhere.example:PORT\r\n", 403),
        ("Host: 127.0.0.1:1\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: http://elsewhere.example\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: http://127.0.0.1:1\r\n", 403),
        ("Host: 127.0.0.1:PORT\r\nOrigin: null\r\n", 403),
    ] {
        let (found, head, _) = server.send("GET /", headers, b"");
        assert_eq!(found, status, "{headers}");
        assert!(head.contains("content-security-policy: default-src 'self'"));
    }
}

#[test]
fn a_bad_request_gets_a_4xx_and_a_reason() {
    let server = Server::start(&["--no-open"]);
    let huge = vec![b' '; (8 << 20) + 1];
    for (target, headers, body, status, code) in [
        ("GET /../Cargo.toml", OURS, &b""[..], 404, "not-found"),
        ("GET /api/legs", OURS, b"", 405, "wrong-method"),
        ("POST /api/legs", OURS, b"{}", 415, "bad-request"),
        ("POST /api/legs", JSON, b"{\xff", 400, "bad-request"),
        ("POST /api/legs", JSON, b"{}", 422, "bad-request"),
        ("POST /api/import", OURS, b"", 400, "bad-request"),
        ("POST /api/import?variant=english", OURS, b"", 422, "bad-file"),
        ("POST /api/import?variant=english&encoding=morse", OURS, b"11-15 *", 422, "bad-encoding"),
        ("POST /api/import?variant=english", OURS, &huge, 413, "beyond-limit"),
    ] {
        let (found, _, answer) = server.send(target, headers, body);
        assert_eq!((found, answer["error"]["code"].as_str()), (status, Some(code)), "{target}");
    }
    for (route, request, code) in [
        ("hint", json!({ "game": { "variant": "chess" } }), "bad-variant"),
        ("hint", json!({ "game": { "variant": "english", "fen": "B:W99" } }), "bad-fen"),
        (
            "hint",
            json!({ "game": { "variant": "english", "moves": ["11-15", "15-19"] } }),
            "opponents-piece",
        ),
        (
            "hint",
            json!({ "game": { "variant": "english", "moves": vec![""; 20_001] } }),
            "beyond-limit",
        ),
        ("legs", json!({ "game": { "variant": "english" }, "squares": [] }), "bad-square"),
        ("reply", json!({ "game": { "variant": "english" }, "level": 99 }), "bad-level"),
        ("hint", json!({ "game": { "variant": "english", "fen": "B:W5:B" } }), "game-over"),
        ("tree", json!({ "variant": "english", "pdn": "11-15 *", "node": 2 }), "bad-node"),
        (
            "tree",
            json!({ "variant": "english", "pdn": "11-15 *", "tags": vec![["Event", ""]; 21] }),
            "beyond-limit",
        ),
    ] {
        let (status, answer) = server.post(route, request);
        assert_eq!((status, answer["error"]["code"].as_str()), (422, Some(code)));
        assert!(!answer["error"]["message"].as_str().unwrap().is_empty());
    }
}

#[test]
fn an_import_warns_of_a_detected_encoding_whichever_game_is_chosen() {
    let server = Server::start(&["--no-open"]);
    let import = |index: usize, file: &[u8]| {
        server.send(&format!("POST /api/import?variant=english&index={index}"), OURS, file).2
    };
    let legacy = b"1. 9-13 *\n1. 11-15 {caf\xe9} *\n1. 12-16 {d\xe9j\xe0 vu} *";
    for index in 0..3 {
        let answer = import(index, legacy);
        let [warning] = &answer["warnings"].as_array().unwrap()[..] else { panic!("{answer}") };
        assert!(warning.as_str().unwrap().contains("is read as windows-1252"), "{warning}");
        assert_eq!(answer["games"][0]["faults"], json!([]));
    }
    let damaged = import(0, b"\xef\xbb\xbf1. 11-15 {caf\xe9} *");
    assert!(damaged["warnings"][0].as_str().unwrap().contains("not valid UTF-8"), "{damaged}");
    // A repair that leaves the text as it was, such as that of 11x15, is not passed on.
    assert_eq!(import(0, "1. 11x15 {café} *".as_bytes())["warnings"], json!([]));
}

#[test]
fn an_import_of_utf_16_with_no_byte_order_mark_names_the_cause() {
    let server = Server::start(&["--no-open"]);
    let file = Vec::from_iter("[Black \"A\"] 1. 11-15 *".encode_utf16().flat_map(u16::to_le_bytes));
    let (status, _, answer) = server.send("POST /api/import?variant=english", OURS, &file);
    assert_eq!((status, answer["error"]["code"].as_str()), (422, Some("bad-file")));
    assert!(answer["error"]["message"].as_str().unwrap().contains("if it is UTF-16"), "{answer}");
}

#[test]
fn analyses_are_few_at_a_time_hold_up_nothing_else_and_end_with_their_connections() {
    let (server, request) =
        (Server::start(&["--no-open"]), json!({ "game": { "variant": "english" }, "level": 1 }));
    let analyse = |_| server.open("POST /api/analysis", JSON, request.to_string().as_bytes());
    let running: Vec<_> = (0..4).map(analyse).collect();
    assert!(running.iter().all(|(status, _)| *status == 200));
    assert_eq!(server.send("POST /api/import?variant=english", OURS, b"11-15 *").0, 200);
    assert_eq!(server.post("reply", request.clone()).0, 200);
    assert_eq!(analyse(4).0, 429);
    drop(running);
    // These waits add up to half of the time that an analysis has if nothing cancels it.
    let is_free = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        analyse(5).0 == 200
    };
    assert!((0..200).any(is_free));
}

#[test]
fn the_largest_game_can_be_played_at_its_end_and_grows_no_further() {
    let server = Server::start(&["--no-open"]);
    let cycle = ["1-5", "32-28", "5-1", "28-32"];
    let moves = Vec::from_iter(cycle.iter().cycle().take(19_999));
    let game = json!({ "variant": "english", "fen": "B:WK32:BK1", "moves": moves });
    let edit = json!({ "kind": "follow", "game": game, "ply": 19_999 });
    let (_, view) = server.post("tree", json!({ "variant": "english", "edit": edit }));
    let play = |view: &Value, node: usize, text: &str| {
        let edit = json!({ "kind": "play", "text": text, "promotes": true });
        server
            .post(
                "tree",
                json!({ "variant": "english", "pdn": view["pdn"], "node": node, "edit": edit }),
            )
            .1
    };
    let full = play(&view, 19_999, "28-32");
    assert_eq!(play(&full, 0, "1-5")["node"], 1);
    assert_eq!(play(&full, 0, "1-6")["error"]["code"], "beyond-limit");

    // An earlier release could store a game that is a little too large.
    let larger = json!({ "pdn": full["pdn"].as_str().unwrap().replace('*', "1-6 *") });
    assert_eq!(play(&larger, 0, "1-5")["node"], 1);
}

#[test]
fn a_game_that_could_not_be_sent_back_is_refused_and_the_rest_of_its_file_is_not() {
    let server = Server::start(&["--no-open"]);
    // JSON writes each quote as two bytes.
    let comments = format!("{{{}}}", "\"".repeat(900_000)).repeat(5);
    let file = format!("[Event \"a\"] 11-15 {comments} *\n[Event \"b\"] 9-13 *");
    let games = &server.send("POST /api/import?variant=english", OURS, file.as_bytes()).2["games"];
    assert!(games[0]["refusal"].as_str().unwrap().starts_with("a game may take at most"));
    assert_eq!(games[1]["refusal"], Value::Null);
}

#[test]
fn a_port_whose_program_never_answers_is_refused() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments =
        ["play", "--no-open", "--port", &silent.local_addr().unwrap().port().to_string()];
    assert_refused(&arguments, b"", "port-unavailable", "another program is using it");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_browser_gets_a_helpful_line() {
    let mut server = Server::start(&[]);
    let line = BufReader::new(server.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.starts_with("No browser could be started. Open http://127.0.0.1:"));
}
