//! Seeded games in which the engine must agree with the reference at every step.

use std::collections::{BTreeMap, HashMap};

use hnefi::{Call, Game, Move, MoveError, Piece, Rules, Square};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::reference::{
    ATTACKER, Board, COMMANDER, DEFENDER, DIRECTIONS, KING, KNIGHT, Point, Referee, Variant,
};
use crate::{presets, random_rules, rules, scenes, sorted, status};

/// How often each rule must have applied for the agreement to mean something.
const MIN_OCCURRENCES: u32 = 5;

#[rustfmt::skip]
const PRESET_EVENTS: &[&str] = &[
    "sandwich", "capture by the king", "cen", "cor", "afor", "king taken by two", "king taken by four",
    "shieldwall", "shieldwall against a corner", "shieldwall with the king",
    "king-captured", "king-escaped", "exit-fort", "encircled", "no-moves", "move-limit",
    "ring closed", "ring completed by a capture", "ring already closed",
    "repetition under d", "repetition under w", "repetition under attackers", "repetition under draw2",
    "third occurrence ignored", "raichi", "tuichu", "capturing jump", "king taken by a commander", "chain",
];

#[rustfmt::skip]
const OTHER_EVENTS: &[&str] = &[
    "dfor", "king surrounded on the edge", "shieldwall closed in front", "Linnaean capture",
    "unsafe entry", "unsafe entry by the king", "repetition under l", "banned move",
];

#[test]
fn the_presets_agree_with_the_reference() {
    let mut trial = Trial::new(1);
    for (name, text) in presets() {
        trial.try_variant(&rules(name), &Variant::new(text), 50);
    }
    trial.assert_coverage(PRESET_EVENTS);
}

#[test]
fn random_rule_sets_agree_with_the_reference() {
    let mut trial = Trial::new(2);
    for _ in 0..800 {
        let variant = Variant::new(&random_rules::draw(&mut trial.rng));
        if variant.can_be_won() {
            trial.try_variant(&rules(&variant.text), &variant, 1);
        }
    }
    trial.assert_coverage(&[PRESET_EVENTS, OTHER_EVENTS].concat());
}

fn square(Point(file, rank): Point) -> Square {
    Square::new(file as u8, rank as u8).unwrap()
}

fn to_move((from, to): (Point, Point)) -> Move {
    Move { from: square(from), to: square(to) }
}

/// The engine's game and the reference's, moved together.
struct Pair<'a> {
    game: Game,
    referee: Referee<'a>,
    first_fen: String,
}

impl std::fmt::Display for Pair<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} | {} | {:?}", self.referee.variant.text, self.first_fen, self.game.moves())
    }
}

struct Trial {
    rng: StdRng,
    events: BTreeMap<String, u32>,
    /// The position that each key has stood for under the current rules.
    keys: HashMap<u64, (Board, bool, Option<Point>)>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), events: BTreeMap::new(), keys: HashMap::new() }
    }

    fn note(&mut self, event: &str) {
        *self.events.entry(event.to_owned()).or_default() += 1;
    }

    fn assert_coverage(&self, events: &[&str]) {
        let is_rare = |event: &&&str| self.events.get(**event).is_none_or(|&count| count < MIN_OCCURRENCES);
        let rare: Vec<_> = events.iter().filter(is_rare).collect();
        assert!(rare.is_empty(), "hardly tested: {rare:?}, in {:#?}", self.events);
    }

    /// One game from the start, and `rounds` from each kind of scene.
    fn try_variant(&mut self, rules: &Rules, variant: &Variant, rounds: usize) {
        self.keys.clear();
        let referee = Referee::new(variant, variant.start.clone(), variant.is_on("atkf"), 0);
        self.play_out(Pair { game: Game::new(rules), first_fen: referee.fen(), referee }, 60);
        for pattern in scenes::PATTERNS.repeat(rounds) {
            let referee = scenes::draw(&mut self.rng, variant, pattern);
            let first_fen = referee.fen();
            let game = Game::from_fen(rules, &first_fen)
                .unwrap_or_else(|error| panic!("{} | {first_fen}: {error}", variant.text));
            self.play_out(Pair { game, referee, first_fen }, 14);
        }
    }

    fn play_out(&mut self, mut pair: Pair<'_>, plies: usize) {
        // Half the games mostly take their moves back, so that positions come again.
        let shuffling = *[0.0, 0.9].choose(&mut self.rng).unwrap();
        let mut played: Vec<(Point, Point)> = Vec::new();
        loop {
            let moves = self.compare_position(&mut pair);
            if moves.is_empty() || played.len() == plies {
                break;
            }
            // A scene's point lies in its first moves, so all of those are tried.
            let sample = if played.len() < 2 { moves.len() } else { 3 };
            let mut captures = Vec::new();
            for &step in moves.sample(&mut self.rng, sample) {
                if self.compare_move(&mut pair, step) && pair.game.outcome().is_none() {
                    captures.push(step);
                }
                pair.referee.undo();
                assert_eq!(pair.game.undo(), Some(to_move(step)));
            }
            let back = played.iter().rev().nth(1).map(|&(from, to)| (to, from));
            let step = match back.filter(|back| moves.contains(back) && self.rng.random_bool(shuffling)) {
                Some(back) => back,
                None if shuffling == 0.0 && !captures.is_empty() => captures[0],
                None => *moves.choose(&mut self.rng).unwrap(),
            };
            self.compare_move(&mut pair, step);
            played.push(step);
        }
        for step in played.into_iter().rev() {
            pair.referee.undo();
            assert_eq!(pair.game.undo(), Some(to_move(step)));
            assert_eq!(status(&pair.game), "ongoing", "{pair}");
        }
        assert_eq!((pair.game.undo(), pair.game.fen()), (None, pair.first_fen));
    }

    /// Plays a move in both games, and says whether it captured.
    fn compare_move(&mut self, pair: &mut Pair<'_>, step: (Point, Point)) -> bool {
        let foreseen = pair.game.captures(to_move(step)).map(sorted);
        assert_eq!(pair.game.play(to_move(step)), Ok(()), "{pair} {}", to_move(step));
        let captures = pair.referee.play(step);
        let mut cleared = sorted(captures.iter().map(|&(point, _)| square(point)));
        cleared.dedup();
        assert_eq!(foreseen, Ok(cleared), "{pair}");
        captures.iter().for_each(|(_, rule)| self.note(rule));
        pair.referee.runner.inspect(|_| self.note("chain"));
        if self.compare_ending(pair) == Some("encircled") {
            pair.referee.undo();
            self.note(match pair.referee.is_encircled() {
                true => "ring already closed",
                false if captures.is_empty() => "ring closed",
                false => "ring completed by a capture",
            });
            pair.referee.play(step);
        }
        !captures.is_empty()
    }

    /// The reason why the game is over, if it is.
    fn compare_ending(&mut self, pair: &Pair<'_>) -> Option<&'static str> {
        let (ending, rule) = (pair.referee.ending(), pair.referee.repetition_rule());
        let expected = ending.map_or("ongoing".into(), |(result, reason)| format!("{result} {reason}"));
        assert_eq!(status(&pair.game), expected, "{pair}");
        match ending {
            Some((_, "repetition")) => self.note(&format!("repetition under {rule}")),
            Some((_, reason)) => self.note(reason),
            None if rule == "i" && pair.referee.occurrences() > 2 => self.note("third occurrence ignored"),
            None => {}
        }
        ending.map(|(_, reason)| reason)
    }

    /// Returns the legal moves.
    fn compare_position(&mut self, pair: &mut Pair<'_>) -> Vec<(Point, Point)> {
        self.compare_notation(pair);
        let is_over = self.compare_ending(pair).is_some();
        let (banned, moves): (Vec<_>, Vec<_>) =
            pair.referee.piece_moves().filter(|_| !is_over).partition(|&step| pair.referee.is_banned(step));
        assert_eq!(sorted(pair.game.legal_moves()), sorted(moves.iter().copied().map(to_move)), "{pair}");
        for step in banned {
            assert_eq!(pair.game.play(to_move(step)), Err(MoveError::Repeats), "{pair}");
            self.note("banned move");
        }
        self.try_illegal_moves(pair, &moves);
        let call = match if is_over { 0 } else { pair.referee.escape_paths() } {
            0 => None,
            1 => Some(Call::Raichi),
            _ => Some(Call::Tuichu),
        };
        assert_eq!(pair.game.call(), call, "{pair}");
        call.inspect(|call| self.note(&call.to_string()));
        moves
    }

    fn compare_notation(&mut self, pair: &Pair<'_>) {
        let Pair { game, referee, .. } = pair;
        assert_eq!(game.fen(), referee.fen(), "{pair}");
        for point in referee.board.points() {
            let piece = match referee.board.letter(point) {
                ATTACKER => Some(Piece::Attacker),
                DEFENDER => Some(Piece::Defender),
                KING => Some(Piece::King),
                COMMANDER => Some(Piece::Commander),
                KNIGHT => Some(Piece::Knight),
                _ => None,
            };
            assert_eq!(game.piece_on(square(point)), piece, "{pair}");
        }
        let fresh =
            Game::from_fen(game.rules(), &game.fen()).unwrap_or_else(|error| panic!("{pair}: {error}"));
        assert_eq!((fresh.fen(), fresh.key()), (game.fen(), game.key()), "{pair}");
        let position = (referee.board.clone(), referee.attackers_to_move, referee.runner);
        assert_eq!(*self.keys.entry(game.key()).or_insert_with(|| position.clone()), position, "{pair}");
        if let Some(&step) = game.moves().last() {
            assert_eq!(step.to_string().parse(), Ok(step));
        }
    }

    /// Every other move along one line from one piece must be refused.
    fn try_illegal_moves(&mut self, pair: &mut Pair<'_>, legal: &[(Point, Point)]) {
        let pieces = pair.referee.board.find(&[ATTACKER, DEFENDER, KING]);
        let Some(&from) = pieces.choose(&mut self.rng) else { return };
        let (direction, largest) = (*DIRECTIONS.choose(&mut self.rng).unwrap(), Board::empty(19));
        let line = std::iter::successors(Some(from), |&point| Some(point + direction));
        for to in line.take_while(|&to| largest.has(to)).filter(|&to| !legal.contains(&(from, to))) {
            assert!(pair.game.play(to_move((from, to))).is_err(), "{pair}");
        }
    }
}
