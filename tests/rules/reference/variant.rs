use std::collections::BTreeMap;

use super::{ATTACKER, Board, EMPTY, KING, Point};

const DEFAULTS: &str = "atkf:y esc:c ks:s ka:y surf:y sw:n swf:y efe:n linc:n spd:-1 tfr:d rep: plies:0 \
                        safe:y camps:n ber:n kj:n cj:j nj:c afor: dfor: cenhe:tTK \
                        corh:tTK corp:K cors:K corre:tTK cenh:t cenp:tTK cens:K cenre:tTK \
                        aforh:TK aforp:tTK afors:tTK aforre:tTK dforh:t dforp:TK dfors:TK dforre:tTK";

/// A well-formed rules string, kept as its entries.
pub struct Variant {
    pub text: String,
    pub start: Board,
    entries: BTreeMap<String, String>,
    /// The key that lists each special square.
    kinds: BTreeMap<Point, &'static str>,
}

impl Variant {
    pub fn new(text: &str) -> Self {
        let (mut entries, mut rows) = (BTreeMap::new(), Vec::new());
        for entry in DEFAULTS.split_whitespace().chain(text.split_whitespace()) {
            let (key, value) = entry.split_once(':').unwrap();
            match key {
                "start" => rows = value.trim_matches('/').split('/').collect(),
                "starti" => rows = value.trim_matches('/').rsplit('/').collect(),
                "tfr" => _ = entries.insert("rep".to_owned(), String::new()),
                _ => {}
            }
            entries.insert(key.to_owned(), value.to_owned());
        }
        let start = Board::from_rows(&rows);
        let (last, middle) = (start.size - 1, start.size / 2);
        let mut kinds = BTreeMap::new();
        for kind in ["cen", "cor", "afor", "dfor"] {
            let points = match entries.get(kind) {
                Some(list) => list.split_terminator(',').map(Point::parse).collect(),
                None if kind == "cen" => vec![Point(middle, middle)],
                None => vec![Point(0, 0), Point(0, last), Point(last, 0), Point(last, last)],
            };
            for point in points {
                kinds.entry(point).or_insert(kind);
            }
        }
        Self { text: text.to_owned(), start, entries, kinds }
    }

    pub fn get(&self, key: &str) -> &str {
        &self.entries[key]
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) == "y"
    }

    /// Whether a position may have commanders and knights.
    pub fn admits_officers(&self) -> bool {
        self.start.has_officers() || self.get("ber") != "n" || self.get("kj") != "n"
    }

    /// The value of the key for how the piece with this letter jumps.
    pub fn jump(&self, letter: char) -> &str {
        self.entries.get(&format!("{}j", letter.to_ascii_lowercase())).map_or("n", String::as_str)
    }

    pub fn kind(&self, point: Point) -> Option<&'static str> {
        self.kinds.get(&point).copied()
    }

    pub fn is_throne(&self, point: Point) -> bool {
        self.kind(point) == Some("cen")
    }

    pub fn is_goal(&self, point: Point) -> bool {
        if self.get("esc") == "e" { self.start.is_edge(point) } else { self.kind(point) == Some("cor") }
    }

    /// Whether the piece is in the list with this suffix for the square's kind; `None` on an ordinary square.
    fn lists(&self, point: Point, suffix: &str, piece: char) -> Option<bool> {
        Some(self.get(&[self.kind(point)?, suffix].concat()).contains(piece))
    }

    pub fn reach(&self, piece: char) -> i32 {
        let speeds: Vec<i32> =
            self.get("spd").split_terminator(',').map(|text| text.parse().unwrap()).collect();
        let index = match speeds.len() {
            1 => 0,
            2 => usize::from(piece != ATTACKER),
            8 => "tcnkTCNK".find(piece).unwrap(),
            10 => "tcnkmTCNKM".find(piece).unwrap(),
            _ => "tcnkmgTCNKMG".find(piece).unwrap(),
        };
        if speeds[index] > 0 { speeds[index] } else { self.start.size }
    }

    pub fn may_enter(&self, piece: char, origin: Point, point: Point) -> bool {
        let is_same_kind = |other| self.kind(other) == self.kind(point);
        let is_joined = || self.start.region(vec![origin], is_same_kind).contains(&point);
        self.lists(point, "p", piece) != Some(false)
            && (self.lists(point, "re", piece) != Some(false)
                || is_same_kind(origin) && (!self.is_on("camps") || is_joined()))
    }

    pub fn may_stop(&self, piece: char, point: Point) -> bool {
        self.lists(point, "s", piece) != Some(false)
    }

    /// Whether a FEN may have what the board has there.
    pub fn may_stand(&self, board: &Board, point: Point) -> bool {
        let piece = board.at(point);
        self.may_stop(piece, point)
            || piece == KING && self.is_throne(point)
            || self.start.letter(point) == board.letter(point)
    }

    /// Whether there is a winning square that the king is allowed to move to.
    pub fn can_be_won(&self) -> bool {
        let is_open = |goal| {
            let is_alike = |point| !self.is_goal(point) && self.kind(point) == self.kind(goal);
            self.lists(goal, "p", KING) != Some(false)
                && self.may_stop(KING, goal)
                && (self.lists(goal, "re", KING) != Some(false) || self.start.points().any(is_alike))
        };
        self.start.points().any(|point| self.is_goal(point) && is_open(point))
    }

    pub fn is_hostile_ground(&self, board: &Board, point: Point, victim: char) -> bool {
        let is_mid_edge = board.is_edge(point) && [point.0, point.1].contains(&(board.size / 2));
        match self.kind(point) {
            Some("cen") if board.at(point) == EMPTY => self.get("cenhe").contains(victim),
            Some("afor") if self.is_on("camps") && victim == ATTACKER && is_mid_edge => false,
            _ => self.lists(point, "h", victim) == Some(true),
        }
    }
}
