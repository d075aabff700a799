use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use hnefi::{Game, Move};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Port, assert_offers_every_move, game_after, write_in_pieces};
use crate::host::{Host, hnefi};

const LOGIN: &str = "32d9a140 login bot open sesame";
const RULES: &str = "copenhagen rep:ban";

/// The server's end of one connection.
struct Server(BufReader<TcpStream>);

impl Server {
    #[track_caller]
    fn answer_login(port: &Port, request: &str, answer: &str) -> Self {
        let mut server = Self(BufReader::new(port.accept()));
        server.expect(request);
        server.send(answer);
        server
    }

    /// Lets the bot in, and tells it of an unfinished game in which it attacks, if there is one.
    #[track_caller]
    fn admit(port: &Port, unfinished: Option<&str>) -> Self {
        let mut server = Self::answer_login(port, LOGIN, "= login\n= texts []\nversion 6.2.3");
        server.expect("ping");
        if let Some(moves) = unfinished {
            server.send("game 7 generate_move attacker");
            server.expect("resume_game_json 7");
            server.send(&format!("= ping\n{}", state("attackers", 11, moves)));
        } else {
            server.send("= ping");
        }
        server
    }

    fn send(&mut self, lines: &str) {
        write_in_pieces(self.0.get_mut(), format!("{lines}\n").as_bytes());
    }

    fn receive(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.trim_end_matches('\n').to_owned()
    }

    #[track_caller]
    fn expect(&mut self, line: &str) {
        assert_eq!(self.receive(), line);
    }

    /// Sends a line that makes the bot ask for game 7, and then the game.
    #[track_caller]
    fn show(&mut self, cue: &str, state: &str) {
        self.send(cue);
        self.expect("resume_game_json 7");
        self.send(state);
    }

    #[track_caller]
    fn receive_move(&mut self, role: &str) -> Move {
        let line = self.receive();
        let squares = line.strip_prefix(&format!("game 7 play {role} ")).unwrap_or_else(|| panic!("{line}"));
        squares.replace(' ', "-").parse().unwrap()
    }

    /// Starts the game that the bot offers, and returns its terms.
    #[track_caller]
    fn challenge(&mut self) -> Value {
        let terms = serde_json::from_str(self.receive().strip_prefix("new_game ").unwrap()).unwrap();
        self.send("= new_game 7\n= challenge_requested 7");
        self.expect("join_game 7");
        self.expect("ping");
        terms
    }
}

fn launch(port: &Port, flags: &[&str]) -> Host {
    let mut command = hnefi(&["host", "hnefatafl-org", &port.address(), "--name", "bot", "--hash", "1"]);
    // The server's pace is the test's, so the bot must never tire of it.
    command.args(["--timeout", "3600"]);
    command.args(flags).env("HNEFI_PASSWORD", "open sesame");
    Host::launch(command)
}

/// Game 7, in which the bot has next to no time and its opponent has months.
fn state(side: &str, size: u8, moves: &str) -> String {
    let mut game = json!({
        "id": 7, "attackers": "rival", "defenders": "rival", "dim": size, "moves": moves, "rated": false,
        "time_control": {"main_time_seconds": 900, "increment_length": 0},
        "time_remaining_ms": {"attackers": 9_000_000_000_u64, "defenders": 9_000_000_000_u64},
    });
    (game[side], game["time_remaining_ms"][side]) = (json!("bot"), json!(1000));
    format!("= resume_game_json {game}")
}

/// The lobby's news of one unrated game on a short clock.
fn listed(id: u64, attacker: Option<&str>, defender: Option<&str>) -> Value {
    json!({
        "id": id, "attacker": attacker, "defender": defender, "challenger": null, "rated": "No",
        "timed": {"Timed": {"add_seconds": 1, "milliseconds_left": 60_000}}, "spectators": {},
        "challenge_accepted": false, "game_over": false, "board_size": "_11", "turn": "Roleless",
    })
}

fn updated(game: Value) -> String {
    format!(
        "= games_updated {}",
        json!({"created": [], "removed": [], "updated": {game["id"].to_string(): game}})
    )
}

/// Lets the bot into a lobby of rival's offers to attack on a short clock, each with one text replaced.
#[track_caller]
fn admit_to_lobby(port: &Port, offers: &[(u64, &str, &str)]) -> Server {
    let offer = r#"attacker:Some("rival"),defender:None,challenger:(None),rated:No,timed:Timed((add_seconds:1,milliseconds_left:60000)),spectators:{},challenge_accepted:false,game_over:false,board_size:_11,turn:Roleless"#;
    let offers: Vec<_> =
        offers.iter().map(|(id, old, new)| format!("(id:{id},{})", offer.replace(old, new))).collect();
    let mut server = Server::answer_login(port, LOGIN, "= login");
    server.expect("ping");
    server.send(&format!("= initialize_display ([{}],Users(({{}})),false,false)\n= ping", offers.join(",")));
    server
}

/// Lets the bot in to games 7 and 8, and sends the first.
#[track_caller]
fn admit_to_two_games(port: &Port, first: &str) -> Server {
    let mut server = Server::answer_login(port, LOGIN, "= login");
    server.expect("ping");
    server.send("game 7 generate_move attacker\ngame 8 generate_move attacker\n= ping");
    server.expect("resume_game_json 7");
    server.expect("resume_game_json 8");
    server.send(first);
    server
}

fn as_game_8(state: &str) -> String {
    state.replace("\"id\":7", "\"id\":8")
}

#[test]
fn games_are_offered_for_each_side_in_turn_and_played_through_the_lobbys_noise() {
    let (port, folder) = (Port::new(), TempDir::new().unwrap());
    let log = folder.path().join("log");
    let flags = ["--games", "2", "--time", "60", "--movetime", "86400000", "--log", log.to_str().unwrap()];
    let host = launch(&port, &flags);
    let mut server = Server::admit(&port, None);
    let clock = json!({"Timed": {"add_seconds": 10, "milliseconds_left": 60_000}});
    assert_eq!(
        server.challenge(),
        json!({"role": "Attacker", "rated": false, "time_settings": clock, "board_size": 11})
    );
    let start = "= join_game bot rival unrated fischer 60000 10 11\ngame 7 generate_move attacker\n= ping";
    server.show(start, &state("attackers", 11, ""));
    let step = server.receive_move("attacker");
    game_after(RULES, "").play(step).unwrap();
    server.send(&format!(
        "= games_updated {{\n= users_updated {}\n\nrequest_draw 7 defender",
        "x".repeat(2 << 20)
    ));
    server.send("game 7 play defender resigns _\n= game_over 7 attacker_wins");

    assert_eq!(server.challenge()["role"], "Defender");
    server.show("= join_game rival bot unrated fischer 60000 10 11\n= ping", &state("defenders", 11, ""));
    server.send("= draw accept");
    let waiting = "game 7: waiting for the opponent to agree";
    let expected = [
        &format!("connected to {}", port.address()),
        waiting,
        "game 7: playing the attackers against rival",
        &format!("game 7: played {step}"),
        "game 7: the attackers won",
        waiting,
        "game 7: playing the defenders against rival",
        "game 7: drawn",
    ];
    assert_eq!(host.expect_exit(), expected);
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("< 32d9a140 login bot ***\n") && !log.contains("sesame"), "{log}");
}

#[test]
fn the_servers_captures_and_its_ban_hold_and_no_refused_move_comes_again() {
    let port = Port::new();
    let _host = launch(&port, &["--games", "0"]);
    let mut server = Server::answer_login(&port, LOGIN, "= login");
    server.expect("ping");
    // No rule takes f4, but the server says that it fell.
    let fen = game_after(RULES, "d1d3").fen().replace("/a4d4a/3a7/", "/a9a/3a7/");
    let mut game = Game::from_fen(&RULES.parse().unwrap(), &fen).unwrap();
    let later = "e5-e4 d3-c3 e4-e3 c3-d3";
    later.split(' ').for_each(|step| game.play(step.parse().unwrap()).unwrap());
    let mut cue = "game 7 generate_move defender\n= ping";
    assert_offers_every_move(&game, || {
        server.show(cue, &state("defenders", 11, &format!("d1-d3xf4 {later}")));
        cue = "? game play: you already reached that position";
        server.receive_move("defender")
    });
}

#[test]
fn a_game_is_resumed_after_a_dropped_connection() {
    let port = Port::new();
    let host = launch(&port, &["--games", "0"]);
    let mut server = Server::admit(&port, Some(""));
    server.receive_move("attacker");
    server.0.get_mut().write_all(br#"= resume_game_json {"id":"#).unwrap();
    drop(server);
    Server::answer_login(&port, LOGIN, "? login multiple_possible_errors logged_in_already");
    // The prompt after a login comes even on the opponent's turn.
    let mut server = Server::admit(&port, Some("d1-d3"));
    server.show("game 7 generate_move attacker", &state("attackers", 11, "d1-d3 e5-e2"));
    game_after(RULES, "d1d3 e5e2").play(server.receive_move("attacker")).unwrap();
    server.send("= game_over 7 defender_wins");
    let lines = host.expect_exit();
    let retries = lines.iter().filter(|line| line.contains("; trying again in ")).count();
    assert_eq!((retries, lines.last().unwrap().as_str()), (2, "game 7: the defenders won"));
}

#[test]
fn a_game_that_is_missing_after_a_dropped_connection_has_ended() {
    let port = Port::new();
    let host = launch(&port, &["--games", "0"]);
    let mut server = Server::admit(&port, Some(""));
    server.receive_move("attacker");
    drop(server);
    let _server = Server::admit(&port, None);
    let lines = host.expect_exit();
    assert_eq!(lines.last().unwrap(), "game 7: ended while the connection was down");
}

#[test]
fn an_offer_is_made_again_if_the_challenger_has_gone() {
    let port = Port::new();
    let _host = launch(&port, &["--variant", "copenhagen-13", "--side", "defenders"]);
    let mut server = Server::admit(&port, None);
    let terms = server.challenge();
    assert_eq!(json!([terms["board_size"], terms["role"]]), json!([13, "Defender"]));
    server.send("= ping");
    server.expect("leave_game 7");
    assert_eq!(server.challenge(), terms);
}

#[test]
fn another_players_offer_is_taken_and_the_large_board_is_written_in_capitals() {
    let port = Port::new();
    let join = || {
        let host = launch(&port, &["--join", "7"]);
        let mut server = Server::admit(&port, None);
        server.expect("join_game_pending 7");
        server.send("= join_game_pending 7");
        (server, host)
    };
    let (mut server, host) = join();
    server.show("= join_game rival bot unrated _ _ _ 13", &state("defenders", 13, "D1-D3"));
    let line = server.receive();
    let squares = line.strip_prefix("game 7 play defender ").unwrap();
    assert_eq!(squares, squares.to_uppercase());
    game_after("copenhagen-13", "d1d3").play(squares.replace(' ', "").parse().unwrap()).unwrap();
    server.send(r#"= games_updated {"created":[],"removed":[7],"updated":{}}"#);
    assert_eq!(host.expect_exit().last().unwrap(), "game 7: drawn");

    // Declined, withdrawn, and taken by another.
    for (attacker, defender) in [(Some("rival"), None), (None, Some("bot")), (Some("rival"), Some("other"))] {
        let (mut server, host) = join();
        server.send(&updated(listed(7, attacker, defender)));
        server.expect("leave_game 7");
        host.expect_failure("game 7 was declined, withdrawn or taken");
    }
}

#[test]
fn an_offer_that_cannot_be_played_is_not_joined() {
    let port = Port::new();
    let host = launch(&port, &["--join", "7"]);
    admit_to_lobby(&port, &[(7, "_11", "_7")]).expect("");
    host.expect_failure("game 7: Hnefi does not know the server's rules for 7x7");

    let host = launch(&port, &["--join", "7"]);
    let mut server = admit_to_lobby(&port, &[]);
    server.expect("join_game_pending 7");
    server.send("? join_game_pending the id doesn't refer to a pending game");
    host.expect_failure("game 7 is not on offer");

    for (old, new) in [("defender:None", "defender:Some(\"other\")"), ("accepted:false", "accepted:true")] {
        let host = launch(&port, &["--join", "7"]);
        admit_to_lobby(&port, &[(7, old, new)]).expect("");
        host.expect_failure("game 7 is not on offer: it has no free seat");
    }
}

#[test]
fn offers_on_the_bots_terms_are_accepted_and_each_is_asked_for_once() {
    let port = Port::new();
    let host = launch(&port, &["--accept", "--games", "1", "--side", "defenders"]);
    let offers = [
        (10, "_11", "_13"),
        (11, "rated:No", "rated:Yes"),
        (12, "60000", "86400000"),
        (13, "Timed((add_seconds:1,milliseconds_left:60000))", "UnTimed"),
        (14, "Some(\"rival\"),defender:None", "None,defender:Some(\"rival\")"),
        (15, "defender:None", "defender:Some(\"other\")"),
        (16, "accepted:false", "accepted:true"),
        (17, "rival", "bot"),
        (18, "rival", "gone"),
        (19, "rival", "unwilling"),
    ];
    let mut server = admit_to_lobby(&port, &offers);
    server.expect("join_game_pending 18");
    server.send("? join_game_pending the id doesn't refer to a pending game");
    server.expect("join_game_pending 19");
    server.send(&format!("= join_game_pending 19\n{}", updated(listed(19, Some("unwilling"), None))));
    server.expect("leave_game 19");
    let told = [
        "game 19: it was declined, withdrawn or taken by someone else",
        "waiting for an offer of an unrated game on 11x11, as the defenders, with a clock of under a day; \
         offers passed over: 8",
    ];
    assert_eq!(host.until("waiting for an offer").last_chunk().unwrap(), &told);

    let created =
        json!({"created": [[7, null, listed(7, Some("rival"), None)]], "removed": [], "updated": {}});
    server.send(&format!("= games_updated {created}"));
    server.expect("join_game_pending 7");
    server.send(&format!("= join_game_pending 7\n{}", updated(listed(7, Some("rival"), Some("bot")))));
    server.show("= join_game rival bot unrated fischer 60000 1 11", &state("defenders", 11, "d1-d3"));
    server.receive_move("defender");
    server.send("= game_over 7 defender_wins");
    assert_eq!(host.expect_exit().last().unwrap(), "game 7: the defenders won");
}

#[test]
fn a_slow_game_does_not_use_up_a_fast_ones_clock() {
    let port = Port::new();
    let _host = launch(&port, &["--games", "0", "--movetime", "86400000"]);
    let slow = state("attackers", 11, "").replace(":1000,", ":9000000000,");
    assert!(!slow.contains("1000"));
    let mut server = admit_to_two_games(&port, &slow);
    server.expect("ping");
    server.send(&as_game_8(&state("attackers", 11, "")));
    assert!(server.receive().starts_with("game 8 play attacker "));
    server.receive_move("attacker");
}

#[test]
fn a_game_that_ends_unseen_holds_up_no_other_and_is_not_called_a_draw() {
    let port = Port::new();
    let host = launch(&port, &["--games", "0"]);
    let mut server = admit_to_two_games(&port, &state("attackers", 11, ""));
    server.expect("ping");
    server.send("= ping");
    server.receive_move("attacker");
    server.send(r#"= games_updated {"created":[],"removed":[7,8],"updated":{}}"#);
    let lines = host.expect_exit();
    assert_eq!(lines.last().unwrap(), "game 7: drawn");
    let of_game_8: Vec<_> = lines.iter().filter(|line| line.starts_with("game 8")).collect();
    assert_eq!(of_game_8, ["game 8: gone from the server, with no result"]);
}

#[test]
fn a_game_that_cannot_be_played_does_not_forfeit_the_others() {
    let port = Port::new();
    let host = launch(&port, &[]);
    let mut server = admit_to_two_games(&port, &as_game_8(&state("attackers", 7, "")));
    server.send(&format!("game 8 generate_move attacker\n{}", state("attackers", 11, "")));
    server.receive_move("attacker");
    server.send("= game_over 7 attacker_wins");
    let abandoned = "game 8: abandoned: Hnefi does not know the server's rules for 7x7";
    assert_eq!(host.until("game 8").last().unwrap(), abandoned);
    host.expect_failure("game 8: Hnefi does not know");
}

#[test]
fn a_refused_login_is_final() {
    let port = Port::new();
    for (answer, cause) in [
        ("? login multiple_possible_errors wrong_password", "wrong_password"),
        ("? login wrong_version", "another --version-id"),
        ("? login multiple_possible_errors logged_in_already", "logged in already"),
        (LOGIN, "login bot ***"),
    ] {
        let host = launch(&port, &[]);
        let _server = Server::answer_login(&port, LOGIN, answer);
        host.expect_failure(cause);
    }
    let host = launch(&port, &[]);
    drop(Server::admit(&port, Some("d1-d3")));
    let _server = Server::answer_login(&port, LOGIN, "? login multiple_possible_errors wrong_password");
    host.expect_failure("wrong_password");
}

#[test]
fn the_password_may_come_from_a_file_of_one_line() {
    let (port, folder) = (Port::new(), TempDir::new().unwrap());
    let file = folder.path().join("password");
    let flags = ["--password-file", file.to_str().unwrap(), "--create-account", "--version-id", "v7"];
    fs::write(&file, "secret\ndelete_account\n").unwrap();
    launch(&port, &flags).expect_failure("the password is not one line");
    for bytes in [&b"s\xe9cret"[..], b"\xff\xfes\0e\0", b"s\0e\0"] {
        fs::write(&file, bytes).unwrap();
        launch(&port, &flags).expect_failure("it is not UTF-8 text");
    }
    fs::write(&file, "\u{feff}secret\r\n").unwrap();
    let host = launch(&port, &flags);
    let _server =
        Server::answer_login(&port, "v7 create_account bot secret", "? create_account already_exists");
    host.expect_failure("already_exists");
}

#[test]
fn a_game_that_cannot_be_read_or_played_is_a_clear_error() {
    let port = Port::new();
    for (line, cause) in [
        ("= resume_game_json {\"id\":7,".to_owned(), "the server's game is malformed"),
        (state("attackers", 11, &"d1-d3 ".repeat(200_000)), "longer than 1 MiB"),
        (state("attackers", 11, "b2-b3"), "game 7: the server's move 'b2-b3' is impossible"),
        (state("attackers", 7, ""), "the server's rules for 7x7"),
    ] {
        let host = launch(&port, &[]);
        let mut server = Server::answer_login(&port, LOGIN, "= login");
        server.expect("ping");
        server.show("game 7 generate_move attacker\n= ping", &line);
        host.expect_failure(cause);
    }
}

#[test]
fn a_maker_who_does_not_agree_is_not_waited_for_without_end() {
    let port = Port::new();
    let give_up = |flags: &[&str]| {
        let host = launch(&port, &[flags, &["--wait", "0.01"]].concat());
        let mut server = admit_to_lobby(&port, &[(7, "rival", "absent"), (8, "rival", "present")]);
        server.expect("join_game_pending 7");
        server.send("= join_game_pending 7");
        server.expect("leave_game 7");
        server.expect("ping");
        (server, host)
    };
    let (mut server, host) = give_up(&["--join", "7"]);
    server.send("= ping");
    host.expect_failure("game 7 was not agreed to within 10ms");

    let (mut server, _host) = give_up(&["--accept"]);
    server.send("= ping");
    server.expect("join_game_pending 8");

    let (mut server, _host) = give_up(&["--join", "7"]);
    let just_in_time = "= join_game absent bot unrated fischer 60000 1 11\n= ping";
    server.show(just_in_time, &state("defenders", 11, "d1-d3"));
    server.receive_move("defender");
}

#[test]
fn a_tournament_game_is_played_though_only_the_lobby_tells_of_it() {
    let port = Port::new();
    let _host = launch(&port, &["--accept"]);
    let mut server = admit_to_lobby(&port, &[]);
    let created =
        [(5, "other", false), (6, "bot", true), (7, "bot", false)].map(|(id, attacker, is_over)| {
            let mut game = listed(id, Some(attacker), Some("rival"));
            (game["challenge_accepted"], game["game_over"]) = (json!(true), json!(is_over));
            json!([id, null, game])
        });
    let news = json!({"created": created, "removed": [], "updated": {}});
    server.show(&format!("= games_updated {news}"), &state("attackers", 11, ""));
    server.expect("ping");
    server.receive_move("attacker");
}

#[test]
fn an_offer_of_a_draw_gets_no_answer_and_a_game_that_a_refusal_deletes_is_left() {
    let port = Port::new();
    let host = launch(&port, &["--games", "0"]);
    let mut server = Server::admit(&port, Some("d1-d3"));
    server.show("request_draw 7 defender\n= draw decline", "= ping");
    server.expect("ping");
    assert_eq!(host.expect_exit().last().unwrap(), "game 7: gone from the server, with no result");
}

#[test]
fn a_chat_of_any_length_is_skipped() {
    let port = Port::new();
    let _host = launch(&port, &["--games", "0"]);
    let mut server = Server::admit(&port, Some("d1-d3"));
    let chat = json!(vec![json!({"username": "rival", "content": "þ,\"messages\":".repeat(60)}); 3000]);
    let game = state("attackers", 11, "d1-d3 e5-e2");
    let game = format!("{},\"messages\":{chat}}}", game.strip_suffix('}').unwrap());
    assert!(game.len() > 2 << 20);
    server.show("game 7 generate_move attacker", &game);
    game_after(RULES, "d1d3 e5e2").play(server.receive_move("attacker")).unwrap();
}
