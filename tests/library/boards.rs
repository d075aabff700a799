use hnefi::{Arrow, Call, Game, PerftError, Piece, Rules, SetupError, Side, Square, SquareKind};

use crate::{MOVES, moves, played, position};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn squares_have_kinds_and_camps_are_no_escape() {
    let rules: Rules = "tablut-ashton".parse().unwrap();
    let count = |wanted| rules.squares().filter(|&(_, kind)| kind == wanted).count();
    let kinds = [SquareKind::Plain, SquareKind::Throne, SquareKind::Corner, SquareKind::AttackerCamp];
    assert_eq!(kinds.map(count), [64, 1, 0, 16]);
    assert_eq!(
        ["b1", "d1", "b2", "j1"].map(|name| rules.is_escape(square(name))),
        [true, false, false, false]
    );
    assert_eq!(rules.kind_of(square("j1")), None);
}

#[test]
fn only_a_preset_has_a_summary() {
    assert!(Rules::presets().all(|rules| rules.summary().is_some() && rules.name().is_some()));
    let changed: Rules = "brandubh ks:w".parse().unwrap();
    assert_eq!((changed.summary(), changed.name_or_string().parse()), (None, Ok(changed)));
}

#[test]
fn a_game_knows_its_first_position_and_its_last_captures() {
    let mut game = played("brandubh", MOVES);
    assert_eq!(game.last_captures(), [square("d3")]);
    assert_eq!(game.first_position().fen(), Game::new(game.rules()).fen());
    assert_eq!((game.pieces().count(), game.first_position().last_captures()), (12, vec![]));
    game.undo();
    assert_eq!(game.last_captures(), []);
}

#[test]
fn a_position_is_set_up_piece_by_piece() {
    let game = played("brandubh", "d2e2");
    let set_up = |extra: &[(&str, Piece)]| {
        let extra = extra.iter().map(|&(name, piece)| (square(name), piece));
        Game::from_pieces(game.rules(), game.pieces().chain(extra), Side::Defenders).map(|game| game.key())
    };
    assert_eq!(set_up(&[]), Ok(game.key()));
    assert_eq!(set_up(&[("h1", Piece::Attacker)]), Err(SetupError::OffBoard(square("h1"))));
    assert_eq!(set_up(&[("e2", Piece::Attacker)]), Err(SetupError::SharedSquare(square("e2"))));
    assert_eq!(set_up(&[("b2", Piece::King)]), Err(SetupError::SeveralKings));
    assert_eq!(set_up(&[("a1", Piece::Attacker)]), Err(SetupError::Misplaced(Piece::Attacker, square("a1"))));
}

#[test]
fn the_escapes_are_the_paths_that_are_called() {
    for (fen, call, escapes) in [
        ("7/7/7/k6/7/7/3a3 a", Some(Call::Tuichu), "a4a1 a4a7"),
        ("7/7/7/k6/a6/7/7 d", Some(Call::Raichi), "a4a7"),
        ("7/7/7/1k5/a6/7/7 d", None, ""),
        ("k6/7/7/7/a6/7/7 a", None, ""),
        ("7/7/7/d6/a6/7/7 a", None, ""),
    ] {
        assert_eq!((position(fen).call(), position(fen).escapes()), (call, moves(escapes)), "{fen}");
    }
}

#[test]
fn perft_counts_and_can_be_stopped() {
    let game = played("brandubh", "");
    assert_eq!([1, 2, 3].map(|depth| game.perft(depth)), [Ok(40), Ok(960), Ok(39_512)]);
    assert_eq!([0, 65].map(|depth| game.perft(depth)), [const { Err(PerftError::DepthOutOfRange) }; 2]);
    // It need say so only once.
    let mut calls = 0;
    let should_stop = || {
        calls += 1;
        calls == 100
    };
    assert_eq!(game.perft_by_move(30, should_stop), Err(PerftError::Stopped));
}

#[test]
fn a_picture_has_the_pieces_the_last_move_and_the_arrows_that_fit() {
    let arrows: Vec<_> = moves("c4c2 c4c9").into_iter().map(|step| (step, Arrow::Best)).collect();
    let svg = played("brandubh", MOVES).svg_with(&arrows);
    let count = |class| svg.matches(&format!("class=\"{class}\"")).count();
    let classes = ["attacker", "defender", "king", "corner", "moved", "captured", "arrow best"];
    assert_eq!(classes.map(count), [8, 3, 1, 4, 2, 1, 1]);
}
