//! What officers and chains add to the notation and to the errors. The reference checks their moves.

use hnefi::{Game, Rules};

use crate::{game, rules, step};

/// After d1d3, the attacker has taken c3, and can take c7 from d7.
const CHAIN: &str = "11/9a1/11/7k3/1ad8/11/11/11/1ad8/11/3a7 a 0";

#[test]
fn a_move_outside_a_chain_is_told_what_may_be_played() {
    for (variant, text, expected) in [
        ("berserk", "j10j9", "the piece on d3 has captured, and must capture again or stop with d3d3"),
        ("berserk", "d3d4", "the piece on d3 has captured, and must capture again or stop with d3d3"),
        ("berserk ber:c", "d3d3", "the piece on d3 has captured, and must capture again"),
        ("berserk", "h8h9", "the piece on h8 belongs to the defenders, and it is not their turn"),
    ] {
        assert_eq!(game(variant, CHAIN, "d1d3").play(step(text)).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_refused_jump_is_told_why() {
    let fen = "11/11/11/11/11/11/2a8/2k8/2c8/a1naa6/11 d 0";
    for (text, expected) in [
        (
            "c2c4",
            "the piece on c3 is in the way, since only an enemy who is neither an officer nor the king may be jumped",
        ),
        ("c2e2", "the piece on e2 is in the way"),
        ("c4c6", "the king jumps only from or to the throne or a corner"),
    ] {
        let error = game("berserk", fen, "").play(step(text)).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn a_fen_names_only_a_runner_that_can_go_on() {
    let rows = "11/9a1/11/7k3/1ad8/11/11/11/1a1a7/11/11";
    assert_eq!(game("berserk", CHAIN, "d1d3").fen(), format!("{rows} a 1 d3"));
    for (variant, fields) in [
        ("berserk", "a 1 j10"),
        ("berserk", "d 1 d3"),
        ("berserk", "a 1 s19"),
        ("berserk ber:n", "a 1 d3"),
        ("fetlar", "a 1 d3"),
    ] {
        let error = Game::from_fen(&rules(variant), &format!("{rows} {fields}")).unwrap_err().to_string();
        assert!(error.ends_with("that could go on with a chain"), "{variant} {fields}: {error}");
    }
}

#[test]
fn officers_need_rules_that_have_them_on_a_board_up_to_eleven() {
    let error = Game::from_fen(&rules("brandubh"), "7/7/7/3k3/7/2n4/3a3 a").unwrap_err();
    assert_eq!(error.to_string(), "there is a knight on c2, and these rules have none");
    let error = "copenhagen-13 ber:o".parse::<Rules>().unwrap_err().to_string();
    assert!(error.ends_with("are played on boards up to 11x11"), "{error}");
    assert_eq!(rules("fetlar cj:n nj:j kj:n ber:n"), rules("fetlar name:"));
}
