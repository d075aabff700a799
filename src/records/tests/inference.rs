//! Which rules a record is read under.

use super::*;

/// Legal on all three boards that start like Copenhagen's.
const PLAIN: &str = "1. d1-d3 e5-e2\n";
/// A defender crosses the throne, which `hnefatafl` forbids.
const CROSSING: &str = "1. d1-d2 f8-i8 2. d2-c2 f7-f9 3. c2-b2 f6-f8 4. b2-b3 f5-f7\n";
/// The last move takes a shieldwall.
const SHIELDWALL: &str = "[FEN \"11/11/11/11/11/5k5/11/11/6a4/4aa5/3add5 a\"]\n1. g3-g1xe1xf1\n";
/// The last move closes an exit fort.
const FORT: &str = "[FEN \"4aa5/11/11/11/11/11/11/5d5/11/4d6/3dk1d4 d\"]\n1. f4-f2";

fn read_under(variant: Option<&str>, text: &str) -> Vec<Result<Entry, Problem>> {
    Reader::new(Cursor::new(text.to_owned()), variant.map(|name| name.parse().unwrap()), true)
        .unwrap()
        .collect()
}

/// The note that all the games share.
#[track_caller]
fn note_on(text: &str) -> String {
    let notes: Vec<_> = read_under(None, text).into_iter().map(|entry| entry.unwrap().rules_note()).collect();
    assert!(notes.iter().all(|note| *note == notes[0]), "{notes:?}");
    notes[0].clone()
}

#[test]
fn one_games_evidence_decides_for_the_whole_file() {
    for (evidence, note) in [
        (SHIELDWALL, "copenhagen, inferred from the moves"),
        (FORT, "copenhagen, inferred from a game's ending"),
        ("Fetlar Hnefatafl 11x11\n1. d1-d3", "fetlar, inferred from the title"),
        ("# Copenhagen\n1. d1-d3", "copenhagen, inferred from the moves and the title"),
        ("[Event \"Fetlar rules, final\"]\n1. d1-d3", "fetlar, inferred from the title"),
        (CROSSING, "copenhagen, assumed: it fits the moves, though nothing rules out fetlar or berserk"),
        (
            "Copenhagen Open\n1. d1-d3",
            "hnefatafl, assumed: it is the default, though nothing rules out copenhagen, fetlar or berserk",
        ),
    ] {
        assert_eq!(note_on(&format!("{PLAIN}{evidence}\n{PLAIN}")), note);
    }
}

#[test]
fn a_stated_result_is_evidence() {
    // The defenders cannot have lost after closing a fort, so there are none.
    assert!(note_on(&format!("{FORT} 0-1")).starts_with("hnefatafl, assumed"));
    let repeated = "1. d1d2 e5e4 2. d2d1 e4e5 3. d1d2 e5e4 4. d2d1 e4e5";
    for (result, preset) in [("Draw", "fetlar"), ("Black won", "copenhagen"), ("White won", "hnefatafl")] {
        assert!(
            note_on(&format!("{repeated} {result}")).starts_with(&format!("{preset}, assumed")),
            "{result}"
        );
    }
}

#[test]
fn positions_tell_their_size_and_the_moves_between_them() {
    assert_eq!(note_on("7/7/7/k6/7/7/3a3 d"), "brandubh, inferred from the board");
    // Only under tawlbwrdd has this king escaped.
    assert!(note_on("5a5/11/11/11/11/11/11/11/11/11/5k5 a").starts_with("hnefatafl, assumed"));
    let game = read_under(None, CROSSING).remove(0).unwrap().record;
    let [Ok(again)] = &read_under(None, &game.write(RecordFormat::Fen))[..] else { panic!("it is one game") };
    assert_eq!(
        (again.record.game.rules(), again.record.game.moves()),
        (game.game.rules(), game.game.moves())
    );
}

#[test]
fn evidence_that_conflicts_or_leaves_no_usual_preset_stops_the_reading() {
    for (text, cause) in [
        (
            format!("Fetlar 11x11\n{PLAIN}{SHIELDWALL}"),
            "are fetlar, but by the moves on line 3 they are copenhagen",
        ),
        (
            format!("{FORT}\n{FORT} f11-f10"),
            "are copenhagen, but by the moves on line 3 they are hnefatafl, fetlar or berserk",
        ),
        (
            format!("{PLAIN}\n{MOVES}"),
            "hnefatafl, copenhagen, fetlar or berserk, but by the moves on line 3 they are brandubh",
        ),
        ("1. e3-g3 e2-c2\n1. e3-d3".to_owned(), "may be tablut or tablut-ashton"),
    ] {
        let [Err(Problem { message, .. })] = &read_under(None, &text)[..] else { panic!("{text}") };
        assert!(message.contains(cause) && message.contains("--variant"), "{message}");
    }
}

#[test]
fn a_bad_game_is_no_evidence_and_its_error_is_told_under_the_nearest_rules() {
    let entries = read_under(None, &format!("1. d1-d3 e5-e2 2. d1-d2\n{SHIELDWALL}"));
    assert!(
        matches!(&entries[..], [Err(_), Ok(entry)] if entry.rules_note().starts_with("copenhagen, inferred"))
    );
    let error = read_under(None, "1. d2-e2 c4-c5 2. d2-d1").remove(0).unwrap_err();
    assert_eq!(error.message, "move 2, d2-d1: there is no piece on d2 (under brandubh, assumed)");
}

#[test]
fn an_assumption_is_still_one_when_it_is_read_back() {
    for text in [PLAIN, "5a5/11/11/11/11/5k5/11/11/11/11/11 a 0 moves f11f10"] {
        let record = read_under(None, text).remove(0).unwrap().record;
        for written in
            [RecordFormat::Otg, RecordFormat::Pgn, RecordFormat::Json].map(|format| record.write(format))
        {
            assert!(note_on(&written).starts_with("hnefatafl, assumed"), "{written}");
            assert!(
                note_on(&format!("{written}{SHIELDWALL}")).starts_with("copenhagen, inferred"),
                "{written}"
            );
            let chosen = read_under(Some("fetlar"), &written).remove(0).unwrap();
            assert_eq!(
                (chosen.record.game.fen(), chosen.record.tags, chosen.warnings),
                (record.game.fen(), vec![], vec![])
            );
        }
    }
}

#[test]
fn rules_that_the_user_adds_to_a_record_outlast_its_note() {
    let written = |text: &str| read_under(None, text).remove(0).unwrap().record.to_pgn();
    let corrected = format!("[Rules \"fetlar\"]\n{}", written(PLAIN));
    assert_eq!(written(&corrected), "[Rules \"fetlar\"]\n\n1. d1d3 e5e2\n");
    let inferred = written(SHIELDWALL);
    assert_eq!(written(&inferred), inferred);
}

#[test]
fn a_tag_may_have_the_name_that_people_write() {
    for (name, preset) in [
        ("Copenhagen Hnefatafl", "copenhagen"),
        ("Fetlar 11x11", "fetlar"),
        ("Hnefatafl 11×11", "hnefatafl"),
        ("Copenhagen13x13", "copenhagen-13"),
        ("Sea Battle", "sea-battle"),
        ("Tablut_Ashton", "tablut-ashton"),
        ("Historical Hnefatafl", "tawlbwrdd"),
        ("Historical Hnefatafl 7x7 (Irish Brandubh)", "brandubh"),
    ] {
        assert_eq!(note_on(&format!("[Variant \"{name}\"]")), format!("{preset}, named by the record"));
    }
    for name in ["Fetlar 13x13", "Old Hnefatafl", "Copenhagen (relaxed shieldwall)"] {
        assert!(read_under(None, &format!("[Variant \"{name}\"]"))[0].is_err(), "{name}");
    }
}

#[test]
fn the_users_rules_replace_a_records_if_its_game_fits_them_and_never_silently() {
    for (tag, moves, preset, warning) in [
        (
            "hnefatafl",
            PLAIN,
            "copenhagen",
            Some("--variant 'copenhagen' replaces the record's rules, 'hnefatafl'"),
        ),
        ("brandubh", "1. d2e2", "brandubh", Some("does not fit --variant 'copenhagen'")),
        ("Copenhagen 11x11", PLAIN, "copenhagen", None),
    ] {
        let entry = read_under(Some("copenhagen"), &format!("[Rules \"{tag}\"]\n{moves}")).remove(0).unwrap();
        assert_eq!(
            (entry.record.game.rules().name_or_string().as_str(), entry.warnings.len()),
            (preset, warning.iter().len())
        );
        assert!(warning.is_none_or(|warning| entry.warnings[0].message.contains(warning)));
    }
    let puzzle = read_one("7/7/7/k6/7/7/3a3 d").record.to_otg();
    let overruled = read_under(Some("brandubh ks:w"), &puzzle).remove(0).unwrap().record.game;
    assert_eq!(
        (overruled.fen().as_str(), overruled.rules()),
        ("7/7/7/k6/7/7/3a3 d 0", &"brandubh ks:w".parse().unwrap())
    );
}

#[test]
fn a_game_that_does_not_fit_the_preset_it_names_is_told_which_it_fits() {
    let text = "[Variant \"Tablut 9x9\"]\n1. d1d3 e3h3 2. a4c4 e4h4";
    let error = Reader::new(text.as_bytes(), None, true).unwrap().next().unwrap().err().unwrap();
    assert!(error.message.contains("; with --variant, it fits tablut-smith"), "{error:?}");
}
