use super::{ATTACKER, Board, COMMANDER, DEFENDER, DIRECTIONS, EMPTY, KING, Point, Variant};

/// A square that a move clears, and the name of the rule that clears it.
pub type Capture = (Point, &'static str);

/// Moves a piece and takes off what falls.
pub fn make_move(variant: &Variant, board: &mut Board, from: Point, to: Point) -> Vec<Capture> {
    if from == to {
        return Vec::new();
    }
    let (letter, over) = (board.letter(from), Point((from.0 + to.0) / 2, (from.1 + to.1) / 2));
    board.put(to, letter);
    board.put(from, EMPTY);
    let mut captures = Arrival { variant, board, mover: to }.victims();
    if variant.jump(letter) == "c" && are_opponents(board.at(to), board.at(over)) {
        captures.push((over, "capturing jump"));
    }
    captures.iter().for_each(|&(point, _)| board.put(point, EMPTY));
    if !variant.is_on("safe") && (Arrival { variant, board, mover: to }).has_entered_trap() {
        captures.push((to, if board.at(to) == KING { "unsafe entry by the king" } else { "unsafe entry" }));
        board.put(to, EMPTY);
    }
    captures
}

fn are_opponents(one: char, other: char) -> bool {
    matches!((one, other), (ATTACKER, DEFENDER | KING) | (DEFENDER | KING, ATTACKER))
}

/// The board just after a piece has stopped on `mover`.
struct Arrival<'a> {
    variant: &'a Variant,
    board: &'a Board,
    mover: Point,
}

impl Arrival<'_> {
    fn victims(&self) -> Vec<Capture> {
        let piece = self.board.at(self.mover);
        if piece == KING && !["y", "h"].contains(&self.variant.get("ka")) {
            return Vec::new();
        }
        let mut victims = self.shieldwalls();
        for direction in DIRECTIONS {
            let point = self.mover + direction;
            let victim = self.board.at(point);
            if !are_opponents(piece, victim) {
                continue;
            }
            if self.is_trapped(point, direction) {
                let rule = match victim {
                    KING if self.is_between_commanders(point, direction) => "king taken by a commander",
                    KING if !self.is_strong(point) => "king taken by two",
                    KING if self.board.is_edge(point) => "king surrounded on the edge",
                    KING => "king taken by four",
                    _ if piece == KING => "capture by the king",
                    _ if self.is_enemy(point + direction, victim) => "sandwich",
                    _ => self.variant.kind(point + direction).unwrap(),
                };
                victims.push((point, rule));
            } else if victim == DEFENDER && self.is_besieged_throne(point + direction) {
                victims.push((point, "Linnaean capture"));
            }
        }
        victims
    }

    /// Whether a piece stands there that can close a trap on the victim.
    fn is_enemy(&self, point: Point, victim: char) -> bool {
        let piece = self.board.at(point);
        are_opponents(piece, victim)
            && (piece != KING || point == self.mover || ["y", "a"].contains(&self.variant.get("ka")))
    }

    fn is_strong(&self, king: Point) -> bool {
        let is_throne = |point| self.variant.is_throne(point);
        match self.variant.get("ks") {
            "w" | "n" => false,
            "t" => is_throne(king),
            "c" => is_throne(king) || king.neighbours().into_iter().any(is_throne),
            _ => true,
        }
    }

    fn is_trapped(&self, point: Point, direction: Point) -> bool {
        let victim = self.board.at(point);
        let is_hostile =
            |side| self.is_enemy(side, victim) || self.variant.is_hostile_ground(self.board, side, victim);
        if victim == KING && self.is_between_commanders(point, direction) {
            true
        } else if victim == KING && self.is_strong(point) {
            let is_excused = |side| self.variant.get("ks") == "m" && !self.board.has(side);
            point.neighbours().into_iter().all(|side| is_hostile(side) || is_excused(side))
        } else {
            is_hostile(point + direction) && is_hostile(point - direction)
        }
    }

    fn is_between_commanders(&self, king: Point, direction: Point) -> bool {
        let beyond = king + direction;
        let is_corner = self.variant.kind(beyond) == Some("cor")
            && self.variant.is_hostile_ground(self.board, beyond, KING);
        !self.variant.is_throne(king)
            && self.board.letter(king - direction) == COMMANDER
            && (self.board.letter(beyond) == COMMANDER || is_corner)
    }

    fn is_besieged_throne(&self, point: Point) -> bool {
        self.variant.is_on("linc")
            && self.variant.is_throne(point)
            && self.board.at(point) == KING
            && point.neighbours().iter().filter(|&&side| self.board.at(side) == ATTACKER).count() == 3
    }

    fn has_entered_trap(&self) -> bool {
        let piece = self.board.at(self.mover);
        DIRECTIONS.into_iter().any(|direction| {
            self.is_enemy(self.mover + direction, piece)
                && self.is_enemy(self.mover - direction, piece)
                && self.is_trapped(self.mover, direction)
        })
    }

    /// Looks at every row on every edge, wherever the move ended.
    fn shieldwalls(&self) -> Vec<Capture> {
        let (last, piece) = (self.board.size - 1, self.board.at(self.mover));
        let is_target = |point: &Point| are_opponents(piece, self.board.at(*point));
        let mut victims = Vec::new();
        for inward in DIRECTIONS.into_iter().filter(|_| self.variant.get("sw") != "n") {
            let along = Point(inward.1.abs(), inward.0.abs());
            let corner = Point(if inward.0 < 0 { last } else { 0 }, if inward.1 < 0 { last } else { 0 });
            let edge: Vec<_> = (0..=last).map(|n| corner + Point(n * along.0, n * along.1)).collect();
            for row in edge.split(|point| !is_target(point)).filter(|row| row.len() >= 2) {
                if let Some(rule) = self.shieldwall(row, along, inward) {
                    victims.extend(
                        row.iter().filter(|&&point| self.board.at(point) != KING).map(|&p| (p, rule)),
                    );
                }
            }
        }
        victims
    }

    fn shieldwall(&self, row: &[Point], along: Point, inward: Point) -> Option<&'static str> {
        let is_held = |point| self.is_enemy(point, self.board.at(row[0]));
        let is_corner = |point| self.variant.get("sw") == "s" && self.variant.kind(point) == Some("cor");
        let ends = [row[0] - along, row[row.len() - 1] + along];
        if !ends.iter().all(|&end| is_held(end) || is_corner(end))
            || !row.iter().all(|&p| is_held(p + inward))
        {
            None
        } else if !ends.contains(&self.mover) {
            let is_in_front = row.contains(&(self.mover - inward));
            (is_in_front && !self.variant.is_on("swf")).then_some("shieldwall closed in front")
        } else if !ends.into_iter().all(is_held) {
            Some("shieldwall against a corner")
        } else if row.iter().any(|&point| self.board.at(point) == KING) {
            Some("shieldwall with the king")
        } else {
            Some("shieldwall")
        }
    }
}
