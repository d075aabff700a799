//! Matches whose every move is known beforehand.

use serde_json::json;

use crate::{Hall, numbers};

/// A match from Brandubh's start: the scripted engine, with a fault and more settings, against a sound one.
pub fn against_sound(fault: &str, settings: &str) -> String {
    let command =
        if settings.contains("cmd=") { String::new() } else { format!("'cmd=sh engine.sh {fault}'") };
    format!(
        "--variant brandubh --openings start.txt --each depth=1 ready-timeout=300 \
         --engine name=first {command} {settings} \
         --engine name=second 'cmd=sh engine.sh sound'"
    )
}

/// The same from openings that make every game another.
pub fn varied_against_sound(fault: &str, settings: &str) -> String {
    against_sound(fault, settings).replace("start.txt", "varied.txt")
}

#[test]
fn each_side_and_each_ending_is_counted_apart() {
    let text = Hall::new().text(&varied_against_sound("sound", "--games 4"));
    let expected = "\
Rules: brandubh

Engine  Games  Score   Elo  95% interval     As attackers     As defenders  Forfeits
first       4  50.0%  +0.0        ? to ?  +2 =0 -0 100.0%  +0 =0 -2   0.0%         0
second      4  50.0%  +0.0        ? to ?  +2 =0 -0 100.0%  +0 =0 -2   0.0%         0

Ending      Attackers won  Defenders won  Drawn
repetition              4              0      0
all                     4              0      0

Pairs in which first took 0, 0.5, 1, 1.5 and 2 points: [0, 0, 2, 0, 0]
";
    assert_eq!(text, expected);
}

#[test]
fn a_record_has_the_scores_and_clocks() {
    let hall = Hall::new();
    hall.write("start.txt", "d1c1");
    hall.text(&against_sound("sound", "tc=100+50 --games 2 --out run"));
    let record = hall.read("run/games/0000001.otg");
    let head = "[hnefi-match:1]\n[round:1]\n[attackers:first]\n[defenders:second]\n\
                [attackers-limits:tc=100+50 depth=1]\n[defenders-limits:depth=1]\n\
                [result:1]\n[termination:repetition]\n[match-id:";
    assert!(record.starts_with(head), "{record}");
    assert!(record.contains("\n1. d1-c1 d3-e3\n[opening|time="), "{record}");
    assert!(record.contains(" cp=700 depth=3]\n2. c1-d1 e3-d3\n[14"), "{record}");
    assert!(record.contains(" clock=14") && record.contains(" cp=-700 depth=3|"), "{record}");
}

#[test]
fn games_are_adjudicated_by_score_and_by_length() {
    for (flags, winner, reason, plies) in [
        ("--win-score 700 --win-moves 2", "defenders", "win-score", 4),
        ("--win-score 701 --win-moves 2", "attackers", "repetition", 8),
        ("--draw-score 700 --draw-moves 1 --draw-after 3", "draw", "draw-score", 3),
        ("--max-plies 5", "draw", "max-plies", 5),
    ] {
        let (games, _) = Hall::new().json(&against_sound("sound", &format!("--games 2 {flags}")));
        let game = &games[0];
        assert_eq!(json!([game["winner"], game["reason"], game["plies"]]), json!([winner, reason, plies]));
    }
}

#[test]
fn a_bound_is_not_a_score() {
    let hall = Hall::new();
    let arguments = against_sound("bound", "--games 2 --win-score 500 --win-moves 1 --max-plies 6 --out run");
    let (games, _) = hall.json(&arguments.replace("engine.sh sound", "engine.sh bound"));
    assert_eq!([&games[0]["reason"], &games[1]["reason"]], ["max-plies"; 2]);
    assert_eq!(hall.read("run/games/0000001.otg").matches(" cp=0 depth=2").count(), 6);
}

#[test]
fn a_draw_counts_the_plies_before_an_openings_fen() {
    let hall = Hall::new();
    hall.write("start.txt", "3a3/3a3/3d3/aadkdaa/3d3/3a3/3a3 a 76");
    let (games, _) = hall.json(&against_sound("sound", "--games 2 --draw-score 700 --draw-moves 1"));
    assert_eq!(json!([games[0]["reason"], games[0]["plies"]]), json!(["draw-score", 4]));
}

#[test]
fn a_limited_engine_gets_only_what_it_knows() {
    let hall = Hall::new();
    let settings =
        "tc=100 go=movetime position=since-capture fen-fields=2 restart=on proto=ugi option.hash=2";
    let arguments = against_sound("limited", &format!("{settings} --games 4 --log log"));
    hall.text(&arguments.replace("depth=1", "movetime=9000"));
    let log = hall.read("log");
    for line in [
        "1 first > ugi\n",
        "1 first > setoption name Hash value 2\n",
        "1 first > position fen 3a3/3a3/3d3/aadkdaa/3d3/3a3/3a3 a moves d1c1 d3e3\n",
        "1 first > go movetime 4000\n",
        "1 second > position startpos moves d1c1\n",
        "1 second < bestmove d3e3 ponder c1d1\n",
    ] {
        assert!(log.contains(line), "no {line:?} in {log}");
    }
    // Each engine is also started once before the match.
    let starts = hall.read("starts");
    assert_eq!([starts.matches("limited").count(), starts.matches("sound").count()], [5, 2]);
}

#[test]
fn a_test_stops_at_its_decision_and_stays_stopped() {
    let hall = Hall::new();
    // Each lost pair takes 0.33 from the ratio, and the ninth takes it past -2.94.
    let arguments = varied_against_sound("illegal", "--sprt 0,100 --out run --resume");
    let (games, summary) = hall.json(&arguments);
    assert_eq!(numbers(&games), (1..=18).collect::<Vec<_>>());
    assert_eq!(summary["sprt"]["decision"], "H0");
    assert_eq!(hall.json(&arguments), (Vec::new(), summary));
}

#[test]
fn tournaments_have_a_cross_table() {
    let third = "--engine name=third 'cmd=sh engine.sh illegal' --games 2 -j 2";
    let text = Hall::new().text(&format!("{} {third}", against_sound("sound", "")));
    let table = "\
Points against  first  second  third
first               -     1/2    2/2
second            1/2       -    2/2
third             0/2     0/2      -
";
    assert!(text.contains(table), "{text}");
    let (games, summary) = Hall::new().json(&format!("{} {third} --gauntlet", against_sound("sound", "")));
    assert_eq!(games.len(), 4);
    assert_eq!(summary["engines"][0]["pairs"], json!([0, 0, 1, 0, 1]));
}
