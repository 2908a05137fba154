//! The Hub server, driven through pipes as an interface would.

use std::io::{self, BufRead, BufReader, Lines, PipeReader, PipeWriter, Write};
use std::thread;

use draughts_engine::{Engine, HubServer};

const ENGLISH: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";
const INTERNATIONAL: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";

struct Client {
    commands: PipeWriter,
    answers: Lines<BufReader<PipeReader>>,
}

impl Client {
    fn new() -> Self {
        let ((input, commands), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        thread::spawn(|| {
            HubServer::new(Engine::new().table_mb(1)).serve(BufReader::new(input), output)
        });
        Self { commands, answers: BufReader::new(answers).lines() }
    }

    /// The answers up to the first that begins with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.commands, "{commands}").unwrap();
        let mut answers: Vec<String> = Vec::new();
        while answers.last().is_none_or(|answer| !answer.starts_with(last)) {
            answers.push(self.answers.next().unwrap().unwrap());
        }
        answers
    }

    /// The last `info` and the `done`.
    fn think(&mut self, commands: &str) -> String {
        let answers = self.ask(&format!("{commands}\ngo think"), "done");
        answers[answers.len() - 2..].join(" ")
    }
}

fn field<'a>(answer: &'a str, name: &str) -> &'a str {
    answer.split(&format!(" {name}=")).nth(1).expect(answer).split(' ').next().unwrap()
}

#[test]
fn it_introduces_itself_and_takes_a_variant() {
    let mut client = Client::new();
    let greeting = client.ask("hub", "wait");
    assert!(greeting[0].starts_with("id name=Crownhead version="));
    assert!(
        greeting[1].starts_with("param name=variant value=english type=enum values=\"english ")
    );
    let settings =
        "set-param name=variant value=frisian\nset-param name=book value=false\nnonsense a=b";
    assert_eq!(client.ask(&format!("{settings}\ninit"), "ready"), ["ready"]);
    // Only in Frisian draughts can 33 take 32, along the rank.
    let position = format!("W{}bw{}", "e".repeat(31), "e".repeat(17));
    assert_eq!(field(&client.think(&format!("pos pos={position}")), "move"), "33x31x32");
}

#[test]
fn moves_lead_from_the_position_and_name_what_they_take() {
    let mut client = Client::new();
    let english = client.think(&format!("pos pos={ENGLISH} moves=\"11-15 22-18\""));
    assert_eq!(field(&english, "move"), "15x22x18");
    let international = client.think(&format!("pos pos={INTERNATIONAL} moves=\"32-28 19-23\""));
    assert_eq!(field(&international, "move"), "28x19x23");
    // A new variant leaves the old one's position behind.
    let russian = client.think("set-param name=variant value=russian\nlevel depth=1");
    assert!(field(&russian, "move").contains('-'), "{russian}");
}

#[test]
fn levels_accumulate_until_a_search_has_used_them() {
    let mut client = Client::new();
    assert_eq!(field(&client.think("level depth=3\nlevel nodes=100000"), "depth"), "3");
    assert_eq!(field(&client.think("new-game"), "depth"), "3");
    assert_eq!(field(&client.think("level dept=9\nlevel moves=40"), "depth"), "3");
    assert_eq!(
        field(&client.think("level move-time=0\nlevel move-time=900 depth=2"), "depth"),
        "2"
    );
    assert_eq!(field(&client.think("level nodes=5000"), "nodes"), "5000");
    for clock in
        ["move-time=0.01", "time=0.2", "time=-0.01 inc=0.03", "moves=5 time=0.05", "time=-9"]
    {
        assert!(field(&client.think(&format!("level {clock}")), "move").contains('-'));
    }
}

#[test]
fn an_endless_search_answers_pings_and_stops_when_told() {
    let mut client = Client::new();
    client.ask("level infinite\ngo analyze", "info depth=8");
    assert!(client.ask("ping", "pong").iter().all(|answer| !answer.starts_with("done")));
    client.ask("stop", "done move=");
    assert_eq!(client.ask("stop\nping", "pong"), ["pong"]);
}

#[test]
fn pondering_ignores_the_limits_until_the_hit_and_answers_once() {
    let mut client = Client::new();
    client.ask("level depth=2\ngo ponder", "info depth=8");
    let answers = client.ask("ponder-hit", "done move=");
    assert_eq!(field(&answers[answers.len() - 2], "depth"), "2");
    assert_eq!(client.ask("ponder-hit\nping", "pong"), ["pong"]);
}

#[test]
fn repetition_is_seen_and_a_game_may_go_on_past_it() {
    let mut client = Client::new();
    let (position, cycle) = (format!("BBBB{}W", "e".repeat(28)), "32-28 1-5 28-32 5-1 ");
    let losing = client
        .think(&format!("pos pos={position} moves=\"{cycle}32-28 1-5 28-32\"\nlevel depth=6"));
    assert_eq!((field(&losing, "move"), field(&losing, "score")), ("5-1", "0.00"));
    let drawn = client.think(&format!("pos pos={position} moves=\"{}\"", cycle.repeat(30)));
    assert!(field(&drawn, "score").parse::<f64>().unwrap() > 1.0, "{drawn}");
}

#[test]
fn a_win_is_scored_as_clients_read_it() {
    // Payne's single corner, W:WK26,K27:B21,K25, is won in 11 plies.
    let answer =
        Client::new().think(&format!("pos pos=BeeeeeBBWeeew{}\nlevel depth=20", "e".repeat(20)));
    assert_eq!(field(&answer, "score"), "99.89");
}

#[test]
fn a_bad_command_gets_its_reason_and_the_session_goes_on() {
    let mut client = Client::new();
    for (command, reason) in [
        ("pos pos=Wbbb".into(), "33 characters, not 4"),
        (format!("pos pos={}", ENGLISH.replace('W', "w")), "begins with W or B"),
        (format!("pos pos={}", ENGLISH.replacen('e', "é", 1)), "character 14"),
        (format!("pos pos={ENGLISH} moves=\"11-15 11-16\""), "move 2: `11-16` is not a legal move"),
        (format!("pos pos={ENGLISH} moves=11"), "is not a move"),
        ("level depth=deep".into(), "level depth cannot be `deep`"),
        ("set-param name=tt-size value=99".into(), "from 16 to 30"),
        ("set-param name=threads value=0".into(), "from 1 to 256"),
    ] {
        let answers = client.ask(&command, "error message=");
        assert!(answers[0].contains(reason), "{answers:?}");
    }
    // It must not move in the position before the one that was refused.
    assert_eq!(client.ask("go think", "done")[1], "done");
    let stuck = client.ask(&format!("pos pos=Wb{}\ngo think", "e".repeat(31)), "done");
    assert_eq!(stuck, ["error message=\"the side to move has no move\"", "done"]);
    assert!(client.think(&format!("pos pos={ENGLISH}\nlevel depth=1")).contains("move="));
}

#[test]
fn other_programs_names_and_settings_are_understood() {
    let mut client = Client::new();
    for (alias, name) in [("american", "english"), ("bt", "bt"), ("antidraughts", "losing")] {
        let greeting = client.ask(&format!("set-param name=variant value={alias}\nhub"), "wait");
        assert_eq!(field(&greeting[1], "value"), name);
    }
    let greeting = client.ask("set-param name=tt-size value=18\nhub", "wait").join("\n");
    assert!(greeting.contains("name=hash-mb value=4 ") && greeting.contains("name=ponder"));
}

#[test]
fn a_comma_is_a_decimal_mark() {
    let answers = Client::new().ask("level moves=75 time=0,500 inc=0,01\ngo think", "done");
    assert!(answers.iter().all(|answer| !answer.starts_with("error")), "{answers:?}");
}

#[test]
fn nothing_is_played_after_an_unknown_variant() {
    let mut client = Client::new();
    assert!(client.ask("set-param name=variant value=chess", "error")[0].contains("chess"));
    let answers = client.ask(&format!("pos pos={ENGLISH}\nlevel depth=1\ngo think"), "done");
    assert_eq!(answers.last().unwrap(), "done");
    let again = format!("set-param name=variant value=english\npos pos={ENGLISH}");
    assert!(client.think(&again).contains("move="));
}

#[test]
fn one_turkish_piece_each_still_gets_a_move_and_a_lone_move_has_no_quotes() {
    let mut client = Client::new();
    let position = format!("W{}b{}W{}", "e".repeat(15), "e".repeat(40), "e".repeat(7));
    let commands = format!("set-param name=variant value=turkish\npos pos={position}");
    let answer = client.think(&format!("{commands}\nlevel depth=1"));
    assert_eq!(field(&answer, "pv"), field(&answer, "move"));
}

#[test]
fn the_end_of_the_input_ends_a_search_and_an_endless_line_is_refused() {
    let mut output = Vec::new();
    HubServer::new(Engine::new()).serve(&b"level infinite\r\ngo think"[..], &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().contains("done move="));
    let mut output = Vec::new();
    HubServer::new(Engine::new().table_mb(1))
        .serve(&b"level depth=4\ngo think\n"[..], &mut output)
        .unwrap();
    assert!(String::from_utf8(output).unwrap().contains("info depth=4"));
    let error = HubServer::new(Engine::new()).serve(BufReader::new(io::repeat(b'a')), io::sink());
    assert!(error.unwrap_err().to_string().contains("longer than"));
}
