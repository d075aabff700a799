//! Random positions in which a rare rule is about to apply, or only just fails to. Random play from the start
//! would hardly ever reach one.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::random_rules::point;
use crate::reference::{ATTACKER, Board, DEFENDER, DIRECTIONS, EMPTY, KING, Point, Referee, Variant};

/// Each builds a finished pattern, and returns the squares on which the last move may have ended.
pub const PATTERNS: [fn(&mut Scene<'_>) -> Vec<Point>; 7] =
    [crowd, shieldwall, shieldwall, fort, ring, siege, lone_king];

pub struct Scene<'a> {
    rng: &'a mut StdRng,
    variant: &'a Variant,
    board: Board,
}

/// A position, usually one move before the pattern, and sometimes spoilt by a stray piece.
pub fn draw<'a>(
    rng: &mut StdRng,
    variant: &'a Variant,
    pattern: fn(&mut Scene<'_>) -> Vec<Point>,
) -> Referee<'a> {
    let mut scene = Scene { rng, variant, board: Board::empty(variant.start.size) };
    let last_moved = pattern(&mut scene);
    for _ in 0..scene.rng.random_range(0..4) {
        let (square, soldier) = (scene.point(), scene.pick(&[ATTACKER, ATTACKER, DEFENDER]));
        scene.fill(square, soldier);
    }
    let mut attackers_to_move = scene.rng.random();
    if let Some(&square) = last_moved.choose(scene.rng).filter(|_| scene.rng.random_bool(0.8)) {
        attackers_to_move = scene.board.at(square) == ATTACKER;
        scene.retract(square);
    }
    if variant.admits_officers() {
        scene.board.promote(|| scene.rng.random_bool(0.35));
    }
    scene.make_valid();
    let limit: u32 = variant.get("plies").parse().unwrap();
    let ply = scene.pick(&[0, 0, 1, limit.saturating_sub(3)]);
    Referee::new(variant, scene.board, attackers_to_move, ply)
}

impl Scene<'_> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        *options.choose(self.rng).unwrap()
    }

    fn point(&mut self) -> Point {
        point(self.rng, self.board.size)
    }

    fn point_where(&mut self, test: impl Fn(&Self, Point) -> bool) -> Point {
        let points: Vec<_> = self.board.points().filter(|&point| test(self, point)).collect();
        if points.is_empty() { self.point() } else { self.pick(&points) }
    }

    fn fill(&mut self, square: Point, piece: char) {
        if self.board.at(square) == EMPTY {
            self.board.put(square, piece);
        }
    }

    /// A connected patch of squares around a seed.
    fn patch(&mut self, seed: Point, may_touch_edge: bool) -> Vec<Point> {
        let mut patch = vec![seed];
        for _ in 0..self.rng.random_range(0..2 * self.board.size) {
            let next = self.pick(&patch) + self.pick(&DIRECTIONS);
            if self.board.has(next) && (may_touch_edge || !self.board.is_edge(next)) && !patch.contains(&next)
            {
                patch.push(next);
            }
        }
        patch
    }

    fn enclose(&mut self, patch: &[Point], soldier: char) -> Vec<Point> {
        let around = patch.iter().flat_map(|point| point.neighbours());
        let wall: Vec<_> = around.filter(|&point| self.board.has(point) && !patch.contains(&point)).collect();
        wall.iter().for_each(|&point| self.fill(point, soldier));
        wall
    }

    /// Takes back a move of the piece on the square, if it has room.
    fn retract(&mut self, square: Point) {
        let ray = |way: Point| std::iter::successors(Some(square + way), move |&point| Some(point + way));
        let is_empty = |point: &Point| self.board.at(*point) == EMPTY;
        let origins: Vec<_> =
            DIRECTIONS.into_iter().flat_map(|way| ray(way).take_while(is_empty).take(3)).collect();
        if let Some(&origin) = origins.choose(self.rng) {
            self.board.put(origin, self.board.at(square));
            self.board.put(square, EMPTY);
        }
    }

    fn make_valid(&mut self) {
        for square in self.board.find(&[ATTACKER, DEFENDER, KING]) {
            if !self.variant.may_stand(&self.board, square) {
                self.board.put(square, EMPTY);
            }
        }
        if self.board.find(&[KING]).is_empty() {
            let home = self.point_where(|scene, point| {
                let Scene { variant, .. } = scene;
                (variant.may_stop(KING, point) || variant.is_throne(point) || variant.start.at(point) == KING)
                    && !scene.variant.is_goal(point)
            });
            self.board.put(home, KING);
        }
    }
}

/// A dense, uneven heap around a special square or any other.
fn crowd(scene: &mut Scene<'_>) -> Vec<Point> {
    let is_special: bool = scene.rng.random();
    let centre = scene.point_where(|scene, point| scene.variant.kind(point).is_some() == is_special);
    let attackers_share = scene.rng.random_range(0.3..0.8);
    let near = |scene: &mut Scene<'_>| centre + point(scene.rng, 7) - Point(3, 3);
    for _ in 0..scene.rng.random_range(15..70) {
        let (square, is_attacker) = (near(scene), scene.rng.random_bool(attackers_share));
        scene.fill(square, if is_attacker { ATTACKER } else { DEFENDER });
    }
    let home = near(scene);
    scene.board.put(home, KING);
    Vec::new()
}

fn shieldwall(scene: &mut Scene<'_>) -> Vec<Point> {
    let (inward, size) = (scene.pick(&DIRECTIONS), scene.board.size);
    let edge: Vec<_> = scene.board.points().filter(|&point| !scene.board.has(point - inward)).collect();
    let longest = if scene.rng.random_bool(0.2) { size as usize - 2 } else { 3 };
    let length = scene.rng.random_range(1..=longest);
    let (last_start, along) = (edge.len() - length, edge[1] - edge[0]);
    let anywhere = scene.rng.random_range(0..=last_start);
    let row = &edge[scene.pick(&[1, last_start - 1, anywhere, anywhere])..][..length];
    let (victim, captor) = scene.pick(&[(ATTACKER, DEFENDER), (DEFENDER, ATTACKER)]);
    let ends = [row[0] - along, row[length - 1] + along];
    let front = scene.pick(row) + inward;
    if scene.rng.random() {
        let home =
            scene.pick(&if victim == DEFENDER { [front - inward; 3] } else { [ends[0], ends[1], front] });
        scene.board.put(home, KING);
    }
    row.iter().for_each(|&point| scene.fill(point, victim));
    scene.enclose(row, captor);
    [ends[0], ends[1], front].into_iter().filter(|&point| scene.board.has(point)).collect()
}

fn fort(scene: &mut Scene<'_>) -> Vec<Point> {
    let home = scene.point_where(|scene, point| scene.board.is_edge(point));
    scene.board.put(home, KING);
    let room = scene.patch(home, true);
    let wall = scene.enclose(&room, DEFENDER);
    for &stone in &wall {
        let buttress = stone + scene.pick(&DIRECTIONS);
        if !room.contains(&buttress) {
            scene.fill(buttress, DEFENDER);
        }
    }
    let outside = scene.point_where(|scene, point| scene.board.at(point) == EMPTY && !room.contains(&point));
    scene.fill(outside, ATTACKER);
    wall
}

/// Sometimes with one defender outside, whom the last move may be about to take.
fn ring(scene: &mut Scene<'_>) -> Vec<Point> {
    let home = scene.point_where(|scene, point| !scene.board.is_edge(point));
    scene.board.put(home, KING);
    let inside = scene.patch(home, false);
    let guard = scene.pick(&inside);
    scene.fill(guard, DEFENDER);
    let wall = scene.enclose(&inside, ATTACKER);
    if scene.rng.random_bool(0.7) {
        return wall;
    }
    let (straggler, way) = (scene.point(), scene.pick(&DIRECTIONS));
    scene.fill(straggler - way, ATTACKER);
    scene.fill(straggler + way, ATTACKER);
    scene.fill(straggler, DEFENDER);
    [straggler, straggler + way].into_iter().filter(|&point| scene.board.has(point)).collect()
}

/// The king on or near the throne, with a defender on one side and attackers on the others.
fn siege(scene: &mut Scene<'_>) -> Vec<Point> {
    let way = scene.pick(&DIRECTIONS);
    let throne = scene.point_where(|scene, point| scene.variant.is_throne(point));
    let home = scene.pick(&[throne, throne, throne, throne - way]);
    scene.board.put(home, KING);
    scene.fill(home + way, DEFENDER);
    scene.enclose(&[home], ATTACKER);
    scene.fill(home + way + way, ATTACKER);
    [home + way + way].into_iter().filter(|&point| scene.board.has(point)).collect()
}

/// The king hemmed in by attackers and hostile squares.
fn lone_king(scene: &mut Scene<'_>) -> Vec<Point> {
    let landmark = scene.point_where(|scene, point| scene.variant.kind(point).is_some());
    let (beside, anywhere) = (landmark + scene.pick(&DIRECTIONS), scene.point());
    let home = if scene.board.has(beside) { scene.pick(&[landmark, beside, anywhere]) } else { anywhere };
    scene.board.put(home, KING);
    scene.enclose(&[home], ATTACKER)
}
