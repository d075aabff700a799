use std::collections::BTreeSet;
use std::ops::{Add, Sub};

pub const ATTACKER: char = 't';
pub const DEFENDER: char = 'T';
pub const KING: char = 'K';
pub const COMMANDER: char = 'c';
pub const KNIGHT: char = 'N';
pub const EMPTY: char = '.';
/// What stands on any point outside the board.
pub const OUTSIDE: char = '#';

pub const DIRECTIONS: [Point; 4] = [Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)];

/// A file and a rank from 0, or a step between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn parse(name: &str) -> Self {
        Self(i32::from(name.as_bytes()[0] - b'a'), name[1..].parse::<i32>().unwrap() - 1)
    }

    pub fn name(self) -> String {
        format!("{}{}", char::from(b'a' + self.0 as u8), self.1 + 1)
    }

    /// Those outside the board too.
    pub fn neighbours(self) -> [Self; 4] {
        DIRECTIONS.map(|direction| self + direction)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

/// A letter on each square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub size: i32,
    /// A commander or a knight stands here as a soldier.
    squares: Vec<char>,
    officers: BTreeSet<Point>,
}

impl Board {
    pub fn empty(size: i32) -> Self {
        Self { size, squares: vec![EMPTY; (size * size) as usize], officers: BTreeSet::new() }
    }

    /// From rows such as `3tK2`, rank 1 first.
    pub fn from_rows(rows: &[&str]) -> Self {
        let mut squares = Vec::new();
        for row in rows {
            let mut gap = 0;
            for letter in row.chars() {
                if let Some(digit) = letter.to_digit(10) {
                    gap = 10 * gap + digit as usize;
                } else {
                    squares.extend(vec![EMPTY; std::mem::take(&mut gap)]);
                    squares.push(letter);
                }
            }
            squares.extend(vec![EMPTY; gap]);
        }
        assert_eq!(squares.len(), rows.len() * rows.len());
        let mut board = Self::empty(rows.len() as i32);
        board.points().zip(squares).for_each(|(point, letter)| board.put(point, letter));
        board
    }

    /// Rank 1 first.
    pub fn rows(&self) -> Vec<String> {
        let packed =
            |run: &[char]| if run[0] == EMPTY { run.len().to_string() } else { run.iter().collect() };
        let row = |rank: &[char]| rank.chunk_by(|left, right| left == right).map(packed).collect();
        self.points()
            .map(|point| self.letter(point))
            .collect::<Vec<_>>()
            .chunks(self.size as usize)
            .map(row)
            .collect()
    }

    pub fn fen(&self, attackers_to_move: bool, ply: u32) -> String {
        let rows: Vec<_> = self.rows().into_iter().rev().collect();
        let rows = rows
            .join("/")
            .replace(ATTACKER, "a")
            .replace(DEFENDER, "d")
            .replace(KING, "k")
            .replace(KNIGHT, "n");
        format!("{rows} {} {ply}", if attackers_to_move { 'a' } else { 'd' })
    }

    fn index(&self, Point(file, rank): Point) -> Option<usize> {
        let span = 0..self.size;
        (span.contains(&file) && span.contains(&rank)).then_some((rank * self.size + file) as usize)
    }

    pub fn has(&self, point: Point) -> bool {
        self.index(point).is_some()
    }

    pub fn at(&self, point: Point) -> char {
        self.index(point).map_or(OUTSIDE, |index| self.squares[index])
    }

    /// The same, but with the officers told from the soldiers.
    pub fn letter(&self, point: Point) -> char {
        match self.at(point) {
            ATTACKER if self.officers.contains(&point) => COMMANDER,
            DEFENDER if self.officers.contains(&point) => KNIGHT,
            letter => letter,
        }
    }

    pub fn has_officers(&self) -> bool {
        !self.officers.is_empty()
    }

    /// Makes officers of some soldiers.
    pub fn promote(&mut self, mut is_chosen: impl FnMut() -> bool) {
        self.officers.extend(self.find(&[ATTACKER, DEFENDER]).into_iter().filter(|_| is_chosen()));
    }

    /// Does nothing outside the board.
    pub fn put(&mut self, point: Point, letter: char) {
        if let Some(index) = self.index(point) {
            self.squares[index] = match letter {
                COMMANDER => ATTACKER,
                KNIGHT => DEFENDER,
                _ => letter,
            };
            self.officers.remove(&point);
            self.officers.extend((self.squares[index] != letter).then_some(point));
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| Point(index % size, index / size))
    }

    pub fn find(&self, letters: &[char]) -> Vec<Point> {
        self.points().filter(|&point| letters.contains(&self.at(point))).collect()
    }

    pub fn is_edge(&self, point: Point) -> bool {
        point.neighbours().iter().any(|&next| !self.has(next))
    }

    /// The seeds, and every square that single steps over open squares join to them.
    pub fn region(&self, seeds: Vec<Point>, is_open: impl Fn(Point) -> bool) -> Vec<Point> {
        let mut unseen = Self::empty(self.size);
        seeds.iter().for_each(|&seed| unseen.put(seed, OUTSIDE));
        let (mut region, mut done) = (seeds, 0);
        while let Some(&point) = region.get(done) {
            for next in point.neighbours() {
                if unseen.at(next) == EMPTY && is_open(next) {
                    unseen.put(next, OUTSIDE);
                    region.push(next);
                }
            }
            done += 1;
        }
        region
    }
}
