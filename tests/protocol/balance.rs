//! `hnefi balance`.

use std::fs;

use serde_json::Value;

use crate::host::{Host, hnefi};
use crate::patience::output_of;

/// The king cannot be kept from the edge.
const OPEN: &str = "dim:5 esc:e cor: name:<b> start:/t4/5/2K2/5/5/";
const QUICK: [&str; 5] = ["balance", "--nodes", "300,100", "--network", "none"];

fn json(arguments: &[&str]) -> Vec<Value> {
    let output = output_of(&mut hnefi(&[&QUICK[..], arguments, &["--json"]].concat()));
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("only the hand-written formula"));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_lopsided_game_is_shown_as_it_is_beside_another() {
    let lines = json(&[OPEN, "brandubh", "--games", "6"]);
    let order: Vec<_> = lines.iter().map(|line| format!("{} {}", line["name"], line["nodes"])).collect();
    let expected = [100, 100, 300, 300].map(Value::from).into_iter().chain([Value::Null, Value::Null]);
    let names = ["\"rules 1\"", "\"brandubh\""].into_iter().cycle();
    assert_eq!(order, names.zip(expected).map(|(name, nodes)| format!("{name} {nodes}")).collect::<Vec<_>>());
    assert_eq!(
        (&lines[2]["defenders"]["share"], &lines[2]["endings"]["defenders king-escaped"]),
        (&1.0.into(), &6.into())
    );
    assert_eq!((&lines[4]["leader"], &lines[4]["gainer"]), (&"defenders".into(), &Value::Null));
}

#[test]
fn a_game_that_is_cut_off_is_dead_and_nobodys_win() {
    let lines = json(&["copenhagen", "--games", "2", "--max-plies", "8"]);
    let shares =
        ["attackers", "defenders", "drawn", "dead", "points"].map(|name| lines[0][name]["share"].clone());
    assert_eq!(shares, [0.0, 0.0, 0.0, 1.0, 0.5]);
}

#[test]
fn a_study_goes_on_from_its_stored_games_on_any_number_of_threads() {
    let directory = tempfile::tempdir().unwrap();
    let (out, file) = (directory.path().to_str().unwrap(), directory.path().join("balance.json"));
    json(&["brandubh", "--games", "3", "--out", out, "-j", "1"]);
    assert_eq!(
        json(&["brandubh", "--games", "5", "--out", out]),
        json(&["brandubh", "--games", "5", "-j", "3"])
    );

    fs::write(&file, fs::read_to_string(&file).unwrap().replacen("\"reason\":\"", "\"reason\":\"<i>", 1))
        .unwrap();
    assert!(
        json(&["brandubh", OPEN, "--games", "5", "--out", out])[0]["endings"].to_string().contains("<i>")
    );
    let page = fs::read_to_string(directory.path().join("balance.html")).unwrap();
    assert_eq!(
        (page.matches("<circle").count(), page.contains("<b>"), page.contains("<i>")),
        (4, false, false)
    );
}

#[test]
fn a_directory_of_other_files_is_left_alone() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("balance.html"), "mine").unwrap();
    let output = output_of(hnefi(&["balance", "brandubh", "--out"]).arg(directory.path()));
    assert!(String::from_utf8_lossy(&output.stderr).contains("choose an empty directory"), "{output:?}");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn the_table_has_a_row_for_each_strength_and_a_conclusion() {
    let lines = Host::launch(hnefi(&["balance", "tablut", "--nodes", "100", "--games", "2"])).finish();
    assert!(lines[0].starts_with("Rules ") && lines[1].starts_with("tablut      100      2 "), "{lines:#?}");
    assert!(lines[3].starts_with("tablut, with the built-in network "), "{lines:#?}");
}
