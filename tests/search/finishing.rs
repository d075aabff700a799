//! Whether the engine wins what is won.

use hnefi::{Engine, Game, Limits, Outcome, Reason, Score};

use crate::{commands, engine, position};

/// Plays both sides to the end, or for `most_plies`.
fn play_out(engine: &mut Engine, mut game: Game, nodes: [u64; 2], most_plies: usize) -> Game {
    for _ in 0..most_plies {
        let limits = Limits::default().nodes(nodes[game.side_to_move() as usize]);
        let Some(step) = engine.search(&game, &limits).best_move() else { break };
        game.play(step).unwrap();
    }
    game
}

/// Checks that the mover wins in two moves whatever the reply, and only thanks to the rule that `without` drops.
/// Gives the ways in which those games end.
fn endings_of_a_win_in_two(fen: &str, without: &str) -> Vec<Reason> {
    let (mut engine, mut game) = (engine(1), position("copenhagen", fen));
    let (winner, win_in_two) = (game.side_to_move(), Limits::default().mate(2));
    let otherwise = engine.search(&position(&format!("copenhagen {without}"), fen), &win_in_two);
    assert_ne!(otherwise.lines[0].score, Score::Mate(2), "{fen}");
    let report = engine.search(&game, &win_in_two);
    assert_eq!(report.lines[0].score, Score::Mate(2), "{fen}");
    assert_eq!(report.lines[0].moves.len(), 3, "the line stops short of the win: {fen}");
    game.play(report.best_move().unwrap()).unwrap();
    let ending = |reply| {
        let mut game = game.clone();
        game.play(reply).unwrap();
        let game = play_out(&mut engine, game, [2000; 2], 1);
        let Some(Outcome { winner: Some(side), reason, .. }) = game.outcome() else {
            panic!("{}", commands(&game))
        };
        assert_eq!(side, winner);
        reason
    };
    game.legal_moves().into_iter().map(ending).collect()
}

#[test]
fn a_fort_is_forced() {
    let fen = "2ad1k1da2/1aa3d1aa1/10a/a4d4a/11/d10/1a9/a3d1d3a/8aa1/1aad1d3a1/2ad1d1a3 d";
    assert!(endings_of_a_win_in_two(fen, "efe:n").contains(&Reason::ExitFort));
}

#[test]
fn an_encirclement_is_forced() {
    let fen = "3a1a5/5a5/4a1a4/3a2daa2/2a1dd2d1a/a1addkdd1aa/1a2ddd1a2/a2a2da3/4a1a4/5a5/5a1a3 a";
    assert!(endings_of_a_win_in_two(fen, "surf:n").contains(&Reason::Encircled));
}

#[test]
fn a_shieldwall_opens_a_second_way_out() {
    let fen = "11/11/11/11/11/3a7/2aka6/11/7a3/1dd8/1aa8 d";
    assert!(endings_of_a_win_in_two(fen, "sw:n").contains(&Reason::KingEscaped));
}

/// Checks that the mover wins within `moves`: against every reply in the last three, and before those against
/// the reply that a search finds.
fn assert_delivered(engine: &mut Engine, mut game: Game, moves: u32) {
    let (winner, report) = (game.side_to_move(), engine.search(&game, &Limits::default().mate(moves)));
    let Score::Mate(claimed @ 1..) = report.lines[0].score else { panic!("{}", commands(&game)) };
    assert!(claimed as u32 <= moves, "{}", commands(&game));
    game.play(report.best_move().unwrap()).unwrap();
    if let Some(outcome) = game.outcome() {
        return assert_eq!(outcome.winner, Some(winner), "{}", commands(&game));
    }
    assert!(claimed > 1, "{}", commands(&game));
    let best_reply =
        |engine: &mut Engine| engine.search(&game, &Limits::default().nodes(100_000)).best_move();
    for reply in if claimed <= 3 { game.legal_moves() } else { vec![best_reply(engine).unwrap()] } {
        let mut game = game.clone();
        game.play(reply).unwrap();
        assert_delivered(engine, game, claimed as u32 - 1);
    }
}

#[test]
fn a_claimed_win_comes_in_time_against_any_defence() {
    for fen in [
        "2a5a2/1a2a6/a2a6a/2k2a2a2/aaa1a3a2/3a3a3/11/11/5a5/11/11 a",
        "11/11/a10/5a5/3a3a3/8a2/1aa1a1ak1a1/8a2/a4a5/6a1aa1/7a3 a",
        "3a1a1a3/3a7/1a3a3a1/a7a2/2a1d1d3a/a2d2dd3/a3d6/a10/3a2d4/5a1d1ka/3a1aaa1d1 d",
        "1a2da1a1a1/dk3aa4/10a/2a2d3d1/1d3dd3a/11/1d4d3a/1aa8/1a5d3/1a9/11 d",
    ] {
        let (mut engine, game) = (engine(1), position("copenhagen", fen));
        let score = engine.search(&game, &Limits::default().nodes(1_000_000)).lines[0].score;
        let Score::Mate(claimed @ 1..) = score else { panic!("{score} in {fen}") };
        assert_delivered(&mut engine, game, claimed as u32);
    }
}

#[test]
fn sixteen_attackers_finish_off_a_lone_king() {
    for variant in ["copenhagen tfr:d", "hnefatafl"] {
        let game = position(variant, "2a5a2/1a7a1/a9a/3a3a3/11/5k5/11/3a3a3/a9a/1a7a1/2a5a2 a");
        let game = play_out(&mut engine(1), game, [100_000, 10_000], 300);
        assert_eq!(
            game.outcome().and_then(|outcome| outcome.winner),
            Some(hnefi::Side::Attackers),
            "{}",
            commands(&game)
        );
    }
}
