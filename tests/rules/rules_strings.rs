//! Reading and writing rules strings and presets' names.

use hnefi::{Game, Rules};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::reference::Variant;
use crate::{presets, random_rules, records, rules};

fn refusal(text: &str) -> String {
    text.parse::<Rules>().expect_err(text).to_string()
}

#[test]
fn each_preset_is_its_rules_string() {
    for (name, text) in presets() {
        assert_eq!(rules(name), rules(&format!("{text} name:{name}")));
        assert_eq!(rules(&rules(name).to_string()), rules(name));
    }
    assert_eq!(Rules::default(), rules("hnefatafl"));
}

#[test]
fn other_names_and_spellings_mean_the_same() {
    for (text, same) in [
        ("copenhagen11x11", "copenhagen"),
        ("historical11x11", "tawlbwrdd"),
        ("tablut9x9", "tablut"),
        ("\u{feff} Tablut-Smith\r\n", "tablut-smith"),
        ("Copenhagen Hnefatafl", "copenhagen"),
        ("Copenhagen Hnefatafl 13x13", "copenhagen-13"),
        ("Fetlar 11x11 ks:w", "fetlar ks:w"),
        ("Historical Hnefatafl 9x9 (Saami Tablut)", "tablut"),
        ("Ashton's Tablut", "tablut-ashton"),
        ("fetlar cenh:tcnk corh:kK", "fetlar cenh:t corh:K"),
        ("fetlar KS:Y", "fetlar ks:s"),
        ("fetlar ks:m ks:n", "fetlar ks:w"),
        ("fetlar rep:ban tfr:w", "fetlar tfr:w"),
        ("fetlar tfr:w rep:ban rep:", "fetlar tfr:w"),
        ("fetlar spd:10,0", "fetlar spd:-1"),
        ("fetlar spd:2,9,9,9,3,9,9,3,", "fetlar spd:2,3"),
        ("fetlar afor:c3,b2,c3,f6,", "fetlar afor:b2,c3"),
        ("fetlar corh:cnKt", "fetlar corh:tK"),
        ("fetlar ber:n kj:n nj:c cj:j mj:n gj:n", "fetlar name:"),
        ("brandubh starti:/1t5/7/7/3K3/7/7/7/", "brandubh start:/7/7/7/3K3/7/7/1t5/"),
    ] {
        assert_eq!(rules(text), rules(same), "{text}");
    }
}

#[test]
fn a_near_miss_suggests_the_preset() {
    for (typed, meant) in [
        ("hnefetafl", "hnefatafl"),
        ("copenhagn", "copenhagen"),
        ("kopenhagen", "copenhagen"),
        ("copenhagen13", "copenhagen-13"),
        ("copenhagen13x13", "copenhagen-13"),
        ("copenhagen11", "copenhagen"),
        ("copenhagen11x1", "copenhagen"),
        ("historical", "tawlbwrdd"),
        ("tabult", "tablut"),
        ("tablut9", "tablut"),
        ("Tablut_Ashton", "tablut-ashton"),
        ("smith", "tablut-smith"),
        ("brandub", "brandubh"),
        ("seabattle", "sea-battle"),
        ("alea", "alea-evangelii"),
    ] {
        assert_eq!(refusal(typed), format!("there is no preset '{typed}'; did you mean '{meant}'?"));
    }
    assert!(presets().all(|(name, _)| refusal("chess").contains(name)));
}

#[test]
fn a_refusal_names_the_entry_at_fault() {
    for (entry, cause) in [
        ("colour:red", "no such key"),
        ("corx:K", "no such key"),
        ("corhe:K", "no such key"),
        ("surf", "key:value"),
        ("dim:8", "odd number from 5 to 19"),
        ("dim:3", "odd number from 5 to 19"),
        ("dim:21", "odd number from 5 to 19"),
        ("esc:x", "one of c, e"),
        ("ks:", "one of s, y, m, w, n, c, t"),
        ("surf:yes", "one of y, n"),
        ("tfr:ban", "one of i, d, w, l"),
        ("rep:d", "one of attackers, draw2, ban"),
        ("plies:-1", "count of moves"),
        ("spd:1,2,3", "1, 2, 8, 10 or 12"),
        ("spd:fast", "whole numbers"),
        ("corh:1", "letters"),
        ("corh:tx", "t for an attacker, T for a defender, K for the king"),
        ("cenh:a", "the letter for an attacker is t, not a"),
        ("cenhe:tD", "the letter for a defender is T, not D"),
        ("cens:k", "the letter for the king is K, not k"),
        ("cenp:tTk", "the letter for the king is K, not k"),
        ("cor:a1,zz", "'zz' is not a square"),
        ("cor:a1,h1", "h1 is off the board"),
        ("dfor:a8", "a8 is off the board"),
        ("start:/5/5/2K2/5/5/", "5 rows, which does not fit dim:7"),
        ("starti:/7/7/7/3K3/7/7/8/", "rank 1 has 8 squares"),
        ("start:/7/7/7/3T3/7/7/7/", "no king"),
        ("start:/7/7/7/2KK3/7/7/7/", "more than one king"),
        ("cor:", "no winning square"),
        ("cors:tT", "no winning square"),
        ("corp:", "no winning square"),
        ("corre:tT", "no winning square"),
        ("cen:a1,a7,g1,g7", "no winning square"),
        ("ber:m", "one of n, o, c"),
        ("kj:y", "one of n, r, j, c"),
        ("start:/3C3/7/7/3K3/7/7/7/", "commander of the defenders"),
        ("start:/3n3/7/7/3K3/7/7/7/", "knight of the attackers"),
        ("start:/3m3/7/7/3K3/7/7/7/", "mercenary"),
        ("start:/3G3/7/7/3K3/7/7/7/", "guard"),
    ] {
        // Harmless entries follow, so that the last one cannot take the blame.
        let message = refusal(&format!("brandubh {entry} esc:c atkf:n"));
        assert!(message.contains(&format!("'{entry}'")) && message.contains(cause), "{entry}: {message}");
    }
}

#[test]
fn a_refusal_names_what_is_missing_or_does_not_fit() {
    for (text, cause) in [
        ("", "no rules"),
        ("start:/5/5/2K2/5/5/", "no 'dim' entry"),
        ("dim:5", "no 'start' entry"),
        ("brandubh dim:9", "7 rows, which does not fit dim:9"),
        ("brandubh cors: cors:K corp: cor:a1", "'corp:': the king has no winning square"),
        (
            "dim:5 esc:e corp: aforp: afor:a2,a3,a4,b1,c1,d1,b5,c5,d5,e2,e3,e4 start:/5/5/2K2/5/5/",
            "'afor:a2,",
        ),
        ("tablut esc:c", "'esc:c': the king has no winning square"),
        (&format!("brandubh name:{}", "x".repeat(70_000)), "at most 65536 bytes"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn special_squares_are_not_carried_to_a_board_of_another_size() {
    let larger = "dim:11 start:/5t5/11/11/11/11/t4K4t/11/11/11/11/5t5/";
    for old in ["tablut-ashton".to_owned(), rules("tablut-ashton").to_string()] {
        let message = refusal(&format!("{old} {larger}"));
        assert!(message.contains("for the 9x9 board: give 'afor' again after dim:11"), "{message}");
        assert!(rules(&format!("{old} {larger} afor:a6")).to_string().contains(" afor:a6 "));
    }
    assert_eq!(
        rules(&format!("tablut-ashton afor: {larger}")),
        rules(&format!("tablut-ashton {larger} afor:"))
    );
    assert!(refusal(&format!("alea-evangelii {larger}")).contains("give 'cor' again"));
    // The throne moves to the new centre, and no corners is no corners on any board.
    assert_eq!(rules(&format!("tablut {larger}")), rules(&format!("tawlbwrdd {larger}")));
}

#[test]
fn opentafls_strings_are_read() {
    for text in records(include_str!("../data/opentafl-rules.txt")) {
        let variant = Variant::new(text);
        assert_eq!(Game::new(&rules(text)).fen(), variant.start.fen(variant.is_on("atkf"), 0));
        assert_eq!(rules(&rules(text).to_string()), rules(text));
    }
}

#[test]
fn random_rules_read_back_the_same_unless_the_king_cannot_win() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut refused = 0;
    for _ in 0..500 {
        let text = random_rules::draw(&mut rng);
        if Variant::new(&text).can_be_won() {
            let read = rules(&text);
            assert_eq!(rules(&read.to_string()), read, "{text}");
        } else {
            assert!(refusal(&text).contains("no winning square"), "{text}");
            refused += 1;
        }
    }
    assert!((20..200).contains(&refused), "{refused}");
}

#[test]
fn mistyped_rules_are_read_or_refused_in_one_line() {
    let mut rng = StdRng::seed_from_u64(4);
    let typos: Vec<_> = "0159/,:- tTKaszé\n\u{1b}".chars().collect();
    for _ in 0..1000 {
        let mut text: Vec<_> = random_rules::draw(&mut rng).chars().collect();
        let place = rng.random_range(0..text.len());
        text[place] = *typos.choose(&mut rng).unwrap();
        match String::from_iter(text).parse::<Rules>() {
            Ok(read) => assert_eq!(rules(&read.to_string()), read),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
