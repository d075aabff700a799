//! Rules strings drawn at random, with every key and with special squares anywhere.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::reference::{ATTACKER, Board, DEFENDER, KING, Point, Variant};

/// A value that is listed twice is drawn twice as often. `-` leaves the key out.
const CHOICES: &[(&str, &str)] = &[
    ("name", "- Odd_(rules)"),
    ("atkf", "- y n"),
    ("esc", "- c e"),
    ("ks", "- s y m m w n c c t"),
    ("ka", "- y n a h"),
    ("surf", "- y y n"),
    ("sw", "- n w w s s s"),
    ("swf", "- y n n"),
    ("efe", "- n y y y"),
    ("linc", "- n y y y"),
    ("safe", "- y n"),
    ("camps", "- n y y"),
    ("tfr", "- i d w w l l"),
    ("rep", "- - attackers draw2 ban ban"),
    ("plies", "- - - 0 7 30"),
];

const SPECIAL_CHOICES: [(&str, &[char]); 4] =
    [("ber", &['n', 'o', 'c']), ("kj", &JUMPS), ("cj", &JUMPS), ("nj", &JUMPS)];
const JUMPS: [char; 4] = ['n', 'r', 'j', 'c'];

/// A well-formed rules string, though one in which the king may have no winning square.
pub fn draw(rng: &mut StdRng) -> String {
    let size = *[5, 5, 7, 7, 7, 9, 9, 11, 11, 11, 13, 15, 17, 19].choose(rng).unwrap();
    let mut entries = vec![format!("dim:{size}")];
    for (key, values) in CHOICES {
        let value = *values.split(' ').collect::<Vec<_>>().choose(rng).unwrap();
        entries.extend((value != "-").then(|| format!("{key}:{value}")));
    }
    let is_special = size <= 11 && rng.random_bool(0.3);
    for (key, values) in SPECIAL_CHOICES.iter().filter(|_| is_special) {
        entries.push(format!("{key}:{}", values.choose(rng).unwrap()));
    }
    if rng.random_bool(0.3) {
        let count = *[1, 2, 8, 10, 12].choose(rng).unwrap();
        let speeds: Vec<_> = (0..count)
            .map(|_| [-1, 0, 1, 2, 3, size - 2, size - 1, 300].choose(rng).unwrap().to_string())
            .collect();
        entries.push(format!("spd:{}", speeds.join(",")));
    }
    for (kind, share) in [("cen", 0.3), ("cor", 0.3), ("afor", 0.6), ("dfor", 0.4)] {
        if rng.random_bool(share) {
            entries.push(format!("{kind}:{}", squares(rng, size)));
        }
        for suffix in ["h", "p", "s", "re", "he"] {
            if (suffix != "he" || kind == "cen") && rng.random_bool(share * 0.7) {
                let pieces: String = "tTKcN".chars().filter(|_| rng.random_bool(0.6)).collect();
                entries.push(format!("{kind}{suffix}:{pieces}"));
            }
        }
    }
    entries.shuffle(rng);
    let entries = entries.join(" ");
    format!("{entries} {}", start(rng, size, &entries, is_special))
}

pub fn point(rng: &mut StdRng, size: i32) -> Point {
    Point(rng.random_range(0..size), rng.random_range(0..size))
}

/// A few short walks, often from the middle of an edge or of the board, where some rules make exceptions.
fn squares(rng: &mut StdRng, size: i32) -> String {
    let (board, landmarks) = (Board::empty(size), [0, size / 2, size - 1]);
    let mut list = String::new();
    for _ in 0..rng.random_range(0..5) {
        let landmark = Point(*landmarks.choose(rng).unwrap(), *landmarks.choose(rng).unwrap());
        let mut square = if rng.random() { landmark } else { point(rng, size) };
        for _ in 0..rng.random_range(1..5) {
            if board.has(square) {
                list += &format!("{},", square.name());
            }
            square = *square.neighbours().choose(rng).unwrap();
        }
    }
    if rng.random() {
        list.pop();
    }
    list
}

fn start(rng: &mut StdRng, size: i32, entries: &str, has_officers: bool) -> String {
    let mut board = Board::empty(size);
    let variant = Variant::new(&format!("{entries} start:{}", board.rows().join("/")));
    for _ in 0..3 * size {
        board.put(point(rng, size), *[ATTACKER, ATTACKER, DEFENDER].choose(rng).unwrap());
    }
    board.promote(|| has_officers && rng.random_bool(0.3));
    let homes: Vec<_> = board.points().filter(|&point| !variant.is_goal(point)).collect();
    board.put(*homes.choose(rng).unwrap(), KING);
    let mut rows = board.rows();
    if rng.random() {
        return format!("start:/{}/", rows.join("/"));
    }
    rows.reverse();
    format!("starti:/{}/", rows.join("/"))
}
