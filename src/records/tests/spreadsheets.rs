//! Spreadsheets.

use super::*;

fn tags_of(record: &Record) -> String {
    record.tags.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn columns_are_read_by_their_header() {
    for (text, tags) in [
        ("moves,winner,engine_side\nd2-e2 c4-c5,White,Black", "result=-1"),
        ("engine_side;Winner;Move List\nBlack;white;d2-e2, c4-c5", "result=-1"),
        ("moves,result\nd2e2 c4c5,1", "result=1"),
        ("moves\tresult\nd2e2 c4c5\t-1.0", "result=-1"),
        ("moves,result\nd2e2 c4c5,0", "result=0"),
        ("fen,moves\n1. d2e2, c4c5", ""),
        ("game,moves,result\n# first\n#7,d2e2 c4c5,1", "result=1"),
        ("turn,black,white,result\n1,d2-e2,c4-c5,", ""),
        ("moves,result\nd2e2 c4c5,Ongoing", ""),
        ("moves,result\n\"d2e2, c4c5\"", ""),
        ("moves,result,winner\nd2e2 c4c5,1,White", "result=-1"),
        ("moves,result,winner\nd2e2 c4c5,resigned,Black", "result=1 termination=resignation"),
        ("id,best_move,moves\n7,f4f5,\"['d2e2', 'c4c5']\"", ""),
        ("moves,game,result\n2,d2e2 c4c5,1-0", "result=-1"),
        (
            "Black,White,Moves,Winner\nAl,\"Bo, \"\"jr\"\"\",d2e2 c4c5,Al",
            "attackers=Al defenders=Bo, \"jr\" result=1",
        ),
        ("note,moves,winner\n\"one\n\ntwo\",\"1. d2e2\nc4c5\",Draw\n,,\nTotal,1,", "result=0"),
        ("sep=;\nClub games\n\nmoves;date\nd2e2 c4c5;2024-01-02", "date=2024-01-02"),
    ] {
        let Entry { record, warnings, .. } = read_one(text);
        assert_eq!(
            (moves_of(&record).as_str(), tags_of(&record).as_str(), warnings),
            ("d2e2 c4c5", tags, vec![]),
            "{text}"
        );
    }
}

#[test]
fn each_row_may_have_its_own_rules_and_position() {
    let text =
        "variant,fen,moves\nFetlar 11x11,,d1d3\nbrandubh,7/7/7/k6/7/7/3a3 d,a4a5\ntablut,startpos,e3d3";
    let games = Reader::new(text.as_bytes(), None, true).unwrap().map(|entry| entry.unwrap().record.game);
    let summary = |game: Game| format!("{} {}", game.rules().name_or_string(), game.moves()[0]);
    assert_eq!(games.map(summary).collect::<Vec<_>>(), ["fetlar d1d3", "brandubh a4a5", "tablut e3d3"]);
}

#[test]
fn quotes_hold_a_cell_together_without_a_header_too() {
    for text in ["\"Black, Jack\",\"d2-e2, c4-c5\",White", "d2e2 c4c5,\"Black, or so\nthey say\",White"] {
        let record = read_one(text).record;
        assert_eq!((moves_of(&record).as_str(), record.tag("result")), ("d2e2 c4c5", Some("-1")), "{text}");
    }
}

#[test]
fn no_row_is_dropped_or_misread_without_a_word() {
    for (row, cause) in [
        (",White", "the row has no moves"),
        ("d2e2,c4c5,White", "the row has 3 cells and the header 2"),
        ("\"d2e2,White", "no closing quote"),
        ("1. d2e2 1. d2f2,White", "more than one game"),
    ] {
        let [Err(Problem { line: 2, message, .. })] = &read_all(&format!("moves,winner\n{row}"))[..] else {
            panic!("{row}")
        };
        assert!(message.contains(cause), "{message}");
    }
    assert!(read_one("moves,winner\nd2e2,Anne").warnings[0].message.contains("the winner 'Anne'"));
}
