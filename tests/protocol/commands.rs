//! What each command does when it is used as meant.

use hnefi::{Game, Rules};

use crate::host::{Host, script};
use crate::{ESCAPE_IN_ONE, START_FEN, field, outline};

#[test]
fn uci_and_ugi_differ_only_in_their_last_word() {
    let (mut uci, mut ugi) = (script("uci"), script("ugi"));
    assert_eq!([uci.pop().unwrap(), ugi.pop().unwrap()], ["uciok", "ugiok"]);
    assert_eq!(uci, ugi);
}

#[test]
fn every_spelling_of_a_position_means_the_same() {
    let mut host = Host::new();
    let wanted = host.ask("position startpos moves f10i10 e5e2\nquery fen");
    assert!(wanted[0].ends_with(" a 2"), "{wanted:?}");
    for line in [
        "POSITION STARTPOS MOVES F10-I10 E5-E2\r",
        "\u{feff} position\tstartpos  moves f10i10 e5e2 \n\n\r",
        "position fen startpos moves f10i10 moves e5e2",
        &format!("position fen {START_FEN} moves f10i10 Te5-e2+"),
    ] {
        assert_eq!(host.ask(&format!("position startpos\n{line}\nquery fen")), wanted, "{line}");
    }
}

#[test]
fn a_host_can_play_a_whole_game_and_agrees_on_its_end() {
    let variant = "brandubh plies:60";
    let (mut host, mut game) = (Host::new(), Game::new(&variant.parse().unwrap()));
    let mut position = "position startpos moves".to_owned();
    host.send(&format!("setoption name Rules value {variant}"));
    while host.ask(&format!("{position}\nquery gameover")) == ["response false"] {
        let [info, best] = host.search("go nodes 2000");
        let step = field(&best, "bestmove");
        assert_eq!(field(&info, "pv"), step);
        game.play(step.parse().unwrap()).unwrap();
        position += &format!(" {step}");
    }
    assert_eq!(host.ask("query status"), [format!("response {}", game.outcome().unwrap())]);
}

#[test]
fn a_finished_game_has_a_result_and_no_moves() {
    let lines = script(format!(
        "position fen {ESCAPE_IN_ONE} moves a4a1\nquery result\nquery moves\ngo perft 1\ngo depth 3"
    ));
    assert_eq!(lines, ["response p2win", "response", "Nodes searched: 0", "bestmove (none)"]);
}

#[test]
fn play_may_go_on_past_a_repetition() {
    let cycle = "d1d2 f4e4 d2d1 e4f4";
    let lines = script(format!(
        "setoption name Variant value fetlar\nposition startpos moves {cycle} {cycle}\nquery status\n\
         position startpos moves {cycle} {cycle} d1d3\nquery status"
    ));
    assert_eq!(lines, ["response draw repetition", "response ongoing"]);
}

#[test]
fn perft_lists_each_legal_move_and_their_sum() {
    let lines = script("setoption name Threads value 2\ngo perft 2");
    let (total, moves) = lines.split_last().unwrap();
    let counts = moves.iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap());
    assert_eq!(moves.len(), Game::new(&Rules::default()).legal_moves().len());
    assert_eq!(*total, format!("Nodes searched: {}", counts.sum::<u64>()));
}

#[test]
fn the_table_is_kept_by_position_and_emptied_on_request() {
    let mut host = Host::new();
    let mut nodes_after =
        |command: &str| field(&host.search(&format!("{command}\ngo depth 6"))[0], "nodes").to_owned();
    let first = nodes_after("");
    assert_ne!(nodes_after("position startpos"), first);
    for command in ["ucinewgame", "uginewgame", "setoption name Clear Hash"] {
        assert_eq!(nodes_after(command), first, "{command}");
    }
}

#[test]
fn commands_that_ask_nothing_get_no_reply() {
    assert_eq!(outline(&script("debug on\nregister later\nstop\nponderhit\n\n \t\nisready")), ["readyok"]);
}

#[test]
fn a_gui_can_ask_for_the_special_squares() {
    let mut host = Host::new();
    for (rules, query, squares) in [
        ("brandubh", "", "throne d4 corners a1 g1 a7 g7 attacker-camps defender-camps escapes a1 g1 a7 g7"),
        ("brandubh cor:b1 dfor:c4,d4", "Corners", "b1"),
        ("brandubh cor:b1 dfor:c4,d4", "defender-camps", "c4"),
        ("sea-battle", "throne", ""),
        ("tablut-ashton", "attacker-camps", "d1 e1 f1 e2 a4 i4 a5 b5 h5 i5 a6 i6 e8 d9 e9 f9"),
        ("tablut-ashton", "escapes", "a1 b1 c1 g1 h1 i1 a2 i2 a3 i3 a7 i7 a8 i8 a9 b9 c9 g9 h9 i9"),
    ] {
        let lines = host.ask(&format!("setoption name Rules value {rules}\nquery squares {query}"));
        assert_eq!(lines, [format!("response {squares}").trim_end()], "{rules}");
    }
}

#[test]
fn a_gui_can_ask_what_the_last_move_took() {
    let mut host = Host::new();
    let mut ask = |position| host.ask(&format!("{position}\nquery lastmove\nquery captures"));
    assert_eq!(ask("position startpos"), ["response none", "response"]);
    assert_eq!(ask("position startpos moves d1d3 e5e2 g1g3 f4c4 g3e3"), ["response g3e3", "response e2"]);
    assert_eq!(ask("undo"), ["response f4c4", "response"]);
    let last = "position fen 11/11/11/11/11/11/11/2a8/1ak7a/2a8/11 a moves k3d3";
    assert_eq!(ask(last), ["response k3d3", "response c3"]);
}
