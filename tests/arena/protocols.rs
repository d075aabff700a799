//! Engines that speak OpenTafl's protocol or Bologna's.

use crate::Hall;

#[test]
fn engines_of_every_protocol_meet_from_any_opening() {
    let hall = Hall::new();
    hall.write("book.txt", "e3d3 a4a3 d3c3\n3aaa3/4a4/9/2d6/aa2k2aa/6d2/9/4a4/3aaa3 a 0 moves e2b2\n");
    let (games, _) = hall.json(
        "--variant tablut-ashton --openings book.txt --games 4 --max-plies 30 -j 2 \
         --each movetime=2 margin=100000 ready-timeout=100 \
         --engine name=uci cmd=HNEFI option.Hash=1 \
         --engine name=opentafl proto=opentafl \"cmd='HNEFI' host opentafl --hash 1\" \
         --engine name=bologna proto=bologna \"cmd='HNEFI' host bologna {role} {seconds} {host}:{port} --hash 1\"",
    );
    assert_eq!(games.len(), 12);
    assert!(games.iter().all(|game| game["ending"] != "forfeit"), "{games:#?}");
}

#[test]
fn what_a_protocol_cannot_carry_is_refused() {
    for (settings, status, message) in [
        ("proto=bologna tc=1", 2, "its protocol has no clock"),
        ("proto=opentafl tc=1 option.Hash=1", 2, "its protocol has no options"),
        ("proto=opentafl tc=1 ponder", 2, "its protocol cannot ask it to ponder"),
        ("proto=bologna movetime=1000", 2, "give the match --variant 'tablut-ashton'"),
        ("proto=bologna movetime=1000 rules=trust", 1, "boards of 9x9 or less"),
    ] {
        Hall::new().assert_fails(
            &format!("--each cmd=HNEFI {settings} --engine name=a --engine name=b"),
            status,
            message,
        );
    }
}

#[cfg(unix)]
mod scripted {
    use std::fs;
    use std::io::Write;
    use std::net::TcpStream;

    use crate::patience::wait_until;
    use crate::{Hall, games};

    /// A match of this script against the sound one.
    fn against_sound(hall: &Hall, script: &str, settings: &str) -> String {
        hall.write("first.sh", script);
        crate::scripted::against_sound(
            "sound",
            &format!("'cmd=sh first.sh {{port}}' rules=trust {settings} --games 2"),
        )
        .replace("depth=1", "movetime=100000")
    }

    #[test]
    fn an_opentafl_engine_hears_what_the_gui_would_say() {
        let hall = Hall::new();
        // It asks for the position, takes c1, and gives up at its next turn.
        let script = r#"echo hello; answer="move d2-d1"
            while read -r verb _; do
                case $verb in
                    play) echo "status hm"; echo position; read -r _; echo "$answer"; answer="error -1 lost" ;;
                    goodbye) exit ;;
                esac
            done"#;
        hall.write("start.txt", "7/7/7/3k3/3d3/3a3/1ad4 a 0");
        let arguments = against_sound(&hall, script, "proto=opentafl position=since-capture --log log");
        let (games, _) = hall.json(&arguments);
        assert_eq!(games[0]["detail"], "gave up with 'error -1 lost'");
        let log = hall.read("log");
        let heard: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" 1 first > ")?.1)).collect();
        assert!(heard[0].starts_with("rules dim:7 ") && heard[0].contains(" tfr:w rep:attackers "), "{log}");
        let expected = [
            "position /1tT4/3t3/3T3/3K3/7/7/7/",
            "side attackers",
            "clock 100000* 100000* 100 1 1",
            "play attackers",
            "position /1tT4/3t3/3T3/3K3/7/7/7/",
            "move /1t1t3/7/3T3/3K3/7/7/7/",
            "opponent-move d3-e3 /1t1t3/7/4T2/3K3/7/7/7/",
            "position /1t1t3/7/4T2/3K3/7/7/7/",
            "side attackers",
        ];
        assert_eq!(heard[1..=expected.len()], expected);
    }

    #[test]
    fn an_engine_that_never_arrives_stops_the_run() {
        for (script, settings, message) in [
            ("exec sleep 60", "proto=opentafl ready-timeout=0.1", "did not say hello within 100ms"),
            ("exec sleep 60", "proto=bologna ready-timeout=0.1", "did not connect to port"),
            ("echo starting; echo no model >&2; exit 3", "proto=bologna", "after writing 'no model'"),
        ] {
            let hall = Hall::new();
            hall.assert_fails(&against_sound(&hall, script, settings), 1, message);
        }
    }

    #[test]
    fn a_faulty_bologna_player_forfeits() {
        for (answer, settings, reason) in [
            (Some(&b"\0\0\0\x08{\"from\":"[..]), "", "illegal-move"),
            (Some(b"\x7f\0\0\0"), "", "flood"),
            (Some(b"\0\0\0\x08{"), "movetime=1", "time-loss"),
            (None, "", "crash"),
        ] {
            let hall = Hall::new();
            let settings = format!("proto=bologna ready-timeout=100 {settings} --json");
            let arguments = against_sound(&hall, "echo $1 >>ports; exec sleep 60", &settings);
            let runner = hall.spawn(&arguments);
            // The test connects in the script's place: once before the match, and once for each game.
            let connect = |start| {
                let mut socket = TcpStream::connect(("127.0.0.1", await_port(&hall, start))).unwrap();
                socket.write_all(&[b"\0\0\0\x04name", answer.unwrap_or_default()].concat()).unwrap();
                answer.map(|_| socket)
            };
            let _sockets = [0, 1, 2].map(connect);
            let games = games(&String::from_utf8(runner.finish().stdout).unwrap());
            assert_eq!(games.iter().map(|game| &game["reason"]).collect::<Vec<_>>(), [reason; 2]);
        }
    }

    fn await_port(hall: &Hall, start: usize) -> u16 {
        let port = || fs::read_to_string(hall.path("ports")).ok()?.lines().nth(start)?.parse().ok();
        assert!(wait_until(|| port().is_some()), "the engine was not started");
        port().unwrap()
    }
}
