//! Games that have been played before are no evidence.

use serde_json::{Value, json};

use crate::matches::QUICK;
use crate::{Hall, games};

const BOOK: &str = "1. d1c1 d3e3\n1. d2e2 c4c5\n1. b4b2 d5f5\n";

fn hall() -> Hall {
    let hall = Hall::new();
    hall.write("book.txt", BOOK);
    hall
}

fn evidence(summary: &Value) -> Value {
    json!([summary["pairings"][0]["pairs"], summary["engines"][1]["elo"], summary["sprt"]["llr"]])
}

#[test]
fn a_test_does_not_move_on_repeats_and_stops_when_only_they_are_left() {
    let hall = hall();
    let once = hall.json(&format!("{QUICK} --openings book.txt --sprt 0,5 --games 6")).1;
    assert_eq!(json!([once["repeated_pairs"], once["only_repeats_left"]]), json!([0, false]));

    let (games, summary) = hall.json(&format!("{QUICK} --openings book.txt --sprt 0,5 --out run"));
    assert_eq!((games.len(), evidence(&summary)), (12, evidence(&once)));
    assert_eq!(json!([summary["repeated_pairs"], summary["only_repeats_left"]]), json!([3, true]));
    assert_eq!(hall.json("--report run --sprt 0,5").1, summary);
    assert_eq!(hall.json("--out run --resume"), (Vec::new(), summary));
    assert!(hall.text("--out run --resume").contains("only repeats are left"));

    let parallel = hall.json(&format!("{QUICK} --openings book.txt --sprt 0,5 -j 4")).1;
    assert_eq!(evidence(&parallel), evidence(&once));
}

#[test]
fn repeats_are_known_across_resuming_shards_and_books() {
    let hall = hall();
    let run = |flags: &str| hall.json(&format!("{QUICK} --openings book.txt {flags}")).1;
    let once = evidence(&run("--games 6 --out run"));
    assert_eq!(evidence(&run("--games 10 --out run --resume")), once);
    run("--games 12 --shard 1/2 --out one");
    run("--games 12 --shard 2/2 --out two");
    assert_eq!(evidence(&hall.json("--report one two").1), once);
    hall.write("book.txt", format!("1. d2e2 c4c5\n{BOOK}"));
    assert_eq!(evidence(&run("--games 8 --out other")), once);
    assert_eq!(evidence(&hall.json("--report run other").1), once);
}

#[test]
fn results_without_fingerprints_are_told_apart_by_their_records_or_else_their_outlines() {
    let hall = Hall::new();
    hall.write("book.txt", "1. d1c1 d3e3");
    let arguments = QUICK.replace("--max-plies 40", "--max-plies 4");
    let text = hall.text(&format!("{arguments} --openings book.txt --games 4 --out run --json"));
    let mut results = format!("{}\n", text.lines().next().unwrap());
    for mut game in games(&text) {
        game.as_object_mut().unwrap().remove("fingerprint").unwrap();
        results += &format!("{game}\n");
    }
    hall.write("run/results.jsonl", &results);
    hall.write("copy.jsonl", results);
    let repeats = |run| hall.json(&format!("--report {run}")).1["repeated_pairs"].clone();
    assert_eq!([repeats("run"), repeats("copy.jsonl")], [1, 1]);
    for (game, reply) in [(3, "e3-f3"), (4, "e3-g3")] {
        hall.write(
            &format!("run/games/000000{game}.otg"),
            format!("[rules:brandubh]\n1. d1-c1 d3-e3\n2. c1-b1 {reply}"),
        );
    }
    assert_eq!([repeats("run"), repeats("copy.jsonl")], [0, 1]);
}
