//! `setoption`, and what each option changes.

use std::fs;

use crate::host::{Host, hnefi, script};
use crate::{ERROR, START_FEN, assert_opening_move, field, outline};

/// Each announced option's name, and its whole line.
fn announced(host: &mut Host) -> Vec<(String, String)> {
    let name_of = |line: &str| Some(line.strip_prefix("option name ")?.split_once(" type ")?.0.to_owned());
    host.ask("uci").into_iter().filter_map(|line| Some((name_of(&line)?, line))).collect()
}

#[test]
fn sending_every_default_back_as_a_gui_does_keeps_the_rules() {
    for variant in ["hnefatafl", "tablut", "copenhagen rep:ban"] {
        let mut host = Host::launch(hnefi(&["--variant", variant]));
        let rules = host.ask("query rules");
        for (name, line) in announced(&mut host) {
            let Some((_, rest)) = line.split_once(" default ") else { continue };
            let value = if field(&line, "type") == "string" { rest } else { field(&line, "default") };
            assert_eq!(host.ask(&format!("setoption name {name} value {value}")), [""; 0]);
        }
        assert_eq!(host.ask("query rules"), rules);
    }
}

#[test]
fn a_number_is_refused_just_outside_its_announced_range() {
    let mut host = Host::new();
    let mut spins = announced(&mut host);
    spins.retain(|(_, line)| field(line, "type") == "spin");
    assert!(spins.len() >= 4);
    for (name, line) in spins {
        let [least, most] = ["min", "max"].map(|end| field(&line, end).parse::<i64>().unwrap());
        assert_eq!(host.ask(&format!("setoption name {name} value {least}")), [""; 0]);
        for value in [least - 1, most + 1] {
            assert_eq!(
                host.ask(&format!("setoption name {name} value {value}")),
                [format!("{ERROR}{name} must be a whole number from {least} to {most}, not '{value}'")]
            );
        }
    }
}

#[test]
fn case_and_spaces_in_a_name_do_not_matter() {
    let lines = script("setoption NAME multi pv VALUE 3\nsetoption name Move Overhead value 5\ngo depth 1");
    assert_eq!(outline(&lines), ["bestmove"]);
    assert_eq!(lines[1..4].iter().map(|line| field(line, "multipv")).collect::<Vec<_>>(), ["1", "2", "3"]);
}

#[test]
fn a_change_of_rules_sets_up_their_start_and_an_empty_one_goes_back_to_the_variant() {
    let mut host = Host::new();
    let tablut = host.ask("position startpos moves d1d3\nsetoption name UCI_Variant value tablut\nquery fen");
    assert_eq!(tablut, ["response 3aaa3/4a4/4d4/a3d3a/aaddkddaa/a3d3a/4d4/4a4/3aaa3 d 0"]);
    assert_eq!(
        host.ask("setoption name Rules value fetlar ks:w\nquery fen"),
        [format!("response {START_FEN}")]
    );
    assert_eq!(host.ask("setoption name Rules value <empty>\nquery fen"), tablut);
}

#[test]
fn the_table_and_the_threads_can_be_changed_between_searches() {
    let mut host = Host::new();
    for (hash, threads) in [(1, 4), (33, 2), (2, 1)] {
        host.send(&format!("setoption name Hash value {hash}\nsetoption name Threads value {threads}"));
        assert_opening_move(&host.search("go depth 4")[1]);
    }
}

#[test]
fn a_seeded_level_repeats_in_another_process_and_its_line_begins_with_its_move() {
    let play = |seed| {
        let lines = script(format!(
            "setoption name Level value Medium\nsetoption name Seed value {seed}\ngo depth 50"
        ));
        let [_, info, best] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!(field(info, "pv"), field(best, "bestmove"));
        best.clone()
    };
    let first = play(1);
    assert_eq!(play(1), first);
    assert!((2..50).any(|seed| play(seed) != first));
    assert_eq!(outline(&script("setoption name Level value expert")), ["error"]);
}

#[test]
fn a_search_names_its_evaluation_when_that_is_new() {
    let changes =
        ["Hash value 1", "Hash value 2", "Variant value copenhagen", "Level value easy", "Level value max"];
    let lines = script(changes.map(|change| format!("setoption name {change}\ngo depth 1\n")).concat());
    let named: Vec<_> =
        lines.iter().filter_map(|line| line.strip_prefix("info string evaluation by the ")).collect();
    let copenhagen = "built-in network copenhagen.net";
    assert_eq!(named, ["built-in network hnefatafl.net", copenhagen, "hand-written formula", copenhagen]);
}

#[test]
fn the_log_gains_both_directions_until_it_is_turned_off() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a log.txt");
    fs::write(&path, "earlier\n").unwrap();
    script(format!("setoption name LogFile value {}\nisready\nsetoption name LogFile\nuci", path.display()));
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "earlier\n> isready\n< readyok\n> setoption name LogFile\n"
    );
}

#[test]
fn a_log_that_cannot_be_opened_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let lines = script(format!("setoption name LogFile value {}\nisready", folder.path().display()));
    assert_eq!(outline(&lines), ["error", "readyok"]);
}

#[test]
fn show_wdl_adds_chances_that_fit_the_score_and_the_rules() {
    let mut host = Host::new();
    assert!(!host.search("go depth 2")[0].contains("wdl"));
    let mut chances = |commands: &str| {
        let [info, _] =
            host.search(&format!("setoption name UCI_ShowWDL value true\n{commands}\ngo depth 3"));
        let numbers = info.split(' ').skip_while(|&word| word != "wdl").skip(1).take(3);
        (numbers.map(|number| number.parse().unwrap()).collect::<Vec<f64>>(), info)
    };
    assert_eq!(chances(&format!("position fen {}", crate::ESCAPE_IN_ONE)).0, [1000.0, 0.0, 0.0]);
    assert_eq!(chances("position fen 11/11/11/11/3a7/5k5/11/11/11/11/11 a 299").0, [0.0, 1000.0, 0.0]);
    for (variant, can_draw) in
        [("hnefatafl", true), ("copenhagen", false), ("fetlar", true), ("brandubh", false)]
    {
        let (chances, info) = chances(&format!("setoption name Variant value {variant}"));
        let share = hnefi::Score::Centipawns(field(&info, "cp").parse().unwrap()).winning_chance();
        assert!((chances[0] + chances[1] / 2.0 - 1000.0 * share).abs() <= 1.0, "{info}");
        assert_eq!((chances.iter().sum::<f64>(), chances[1] > 0.0), (1000.0, can_draw), "{info}");
    }
}

#[test]
fn no_level_holds_back_an_analysis() {
    let analyse = |level, limits| {
        let mut host = Host::new();
        host.send(&format!("setoption name Level value {level}\ngo {limits}"));
        let info = host.until("info depth 4").pop().unwrap();
        ["cp", "nodes", "pv"].map(|name| field(&info, name).to_owned())
    };
    for limits in ["infinite", "", "mate 9"] {
        assert_eq!(analyse("easy", limits), analyse("max", limits));
    }
    let lines = script("setoption name Level value easy\ngo ponder\nponderhit\ngo depth 4");
    assert!(!lines.iter().any(|line| line.starts_with("info depth 2")), "{lines:?}");
}
