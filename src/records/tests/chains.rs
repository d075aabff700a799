//! Records whose turns have more than two moves.

use super::*;

/// The attackers can take c3 and then c7, and the knight j3 and then j5.
const START: &str = "11/9a1/11/7k3/1ad8/11/9a1/11/1ad6a1/9n1/3a7 a 0";

fn entry(rules: &str, movetext: &str) -> Result<Entry, Problem> {
    let text = format!("[rules:{rules}]\n[fen:{START}]\n{movetext}");
    Reader::new(Cursor::new(text), None, true).unwrap().next().unwrap()
}

fn read(movetext: &str) -> Result<Record, Problem> {
    Ok(entry("berserk", movetext)?.record)
}

#[test]
fn opentafls_marks_and_comments_are_read_and_written() {
    let record = read("1. d1-d3xc3 d3=d7xc7 Nj2^j4xj3 Nj4^=j6xj5\n[one||three|four]\n2. j10-j9").unwrap();
    assert_eq!(movetext_of(&record), "1. d1d3 {one} d3d7 j2j4 {three} j4j6 {four} 2. j10j9");
    assert!(record.to_otg().ends_with("\n1. d1-d3 d3=d7 j2^j4 j4^=j6\n[one||three|four]\n2. j10-j9\n"));
}

#[test]
fn a_chain_that_is_left_without_a_word_has_stopped() {
    let record = read("1. d1-d3 h8-h9 {safe} (1... h8-h7) 2. j10-j9").unwrap();
    assert_eq!(movetext_of(&record), "1. d1d3 d3d3 h8h9 {safe} (1... h8h7) 2. j10j9");
    let error = read("1. d1-d3 j10-j9").unwrap_err();
    assert!(error.message.contains("must capture again or stop"), "{error:?}");
}

#[test]
fn a_variation_may_carry_on_a_chain_whose_stop_is_not_written() {
    let record = read("1. d1-d3 h8-h9 (d3-d7 h8-h7) (h8-g8) 2. j10-j9").unwrap();
    assert_eq!(movetext_of(&record), "1. d1d3 d3d3 (d3d7 h8h7) 1... h8h9 (1... h8g8) 2. j10j9");
}

#[test]
fn a_bare_loss_after_a_chain_that_may_stop_is_the_other_sides() {
    for (rules, movetext, result, warnings) in [
        ("berserk", "1. d1-d3xc3 resigned", "1", 0),
        ("berserk", "1. d1-d2 j2^j4xj3 2. resigned", "-1", 0),
        ("berserk", "1. d1-d3xc3 timeout", "1", 1),
        ("berserk", "1. d1-d3xc3 Black timed out", "-1", 0),
        ("berserk ber:c", "1. d1-d3xc3 timeout", "-1", 0),
    ] {
        let entry = entry(rules, movetext).unwrap();
        assert_eq!(
            (entry.record.tag("result"), entry.warnings.len()),
            (Some(result), warnings),
            "{movetext}"
        );
    }
}

#[test]
fn a_variation_is_placed_by_its_letter() {
    let record =
        read("1. d1-d3 d3=d7 h8-h9\n1b.1.1a. ..... d3=d3 h8-h7\n1c.1.1a. ..... ..... h8-g8\n2. j10-j9")
            .unwrap();
    assert_eq!(movetext_of(&record), "1. d1d3 d3d7 (d3d3 h8h7) 1... h8h9 (1... h8g8) 2. j10j9");
}

#[test]
fn a_runner_is_part_of_its_fen_and_not_of_the_move_after_it() {
    let text = "11/9a1/11/7k3/1ad8/11/11/11/1a1a7/11/11 a 1 d3 d3d7 h8h9";
    let entry = Reader::new(Cursor::new(text), None, true).unwrap().next().unwrap().unwrap();
    assert_eq!(
        (moves_of(&entry.record).as_str(), entry.record.game.rules().name()),
        ("d3d7 h8h9", Some("berserk"))
    );
}
