//! The referee and the engines play one game.

use crate::Hall;

const SHORT: &str =
    "--games 2 --max-plies 6 --opening-nodes 0 --each depth=1 option.Hash=1 ready-timeout=300";

#[test]
fn a_contradiction_is_refused_before_the_first_game() {
    let hall = Hall::new();
    for settings in ["\"cmd='HNEFI' --variant copenhagen\"", "cmd=HNEFI option.Variant=copenhagen"] {
        let arguments = format!("{SHORT} --engine name=a cmd=HNEFI --engine name=b {settings} --out run");
        hall.assert_fails(
            &arguments,
            2,
            "engine b: it is set to play 'copenhagen', but the match is under 'hnefatafl'",
        );
        assert!(!hall.path("run").exists());
        let arguments = format!("{} --variant copenhagen", arguments.replace("--out run", ""));
        assert!(hall.text(&arguments).starts_with("Rules: copenhagen\n"));
    }
}

#[cfg(unix)]
#[test]
fn rules_that_a_script_gives_hnefi_are_found_too() {
    let hall = Hall::new();
    for rules in ["tablut", "brandubh ks:w"] {
        hall.write("wrapper.sh", format!("exec '{}' --variant '{rules}'", crate::HNEFI));
        let arguments = format!("{SHORT} 'cmd=sh wrapper.sh' --engine name=a --engine name=b");
        hall.assert_fails(&arguments, 1, "but the match is under 'hnefatafl'");
        assert_eq!(hall.json(&format!("{arguments} --variant '{rules}'")).0.len(), 2);
    }
}

#[test]
fn the_default_rules_are_named_in_play_and_in_a_report() {
    let hall = Hall::new();
    let (_, summary) = hall.json(&format!("{SHORT} cmd=HNEFI --engine name=a --engine name=b --out run"));
    assert_eq!(summary["rules"], "hnefatafl");
    assert!(hall.text("--report run").starts_with("Rules: hnefatafl\n"));
}
