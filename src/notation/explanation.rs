//! A rule set in a player's words. A rule that the set leaves without effect goes unmentioned.

mod specials;

use super::prose::{self, count, list};
use crate::board::{Piece, Role, Square};
use crate::rules::{
    Chains, Escape, KingArms, KingStrength, Repetition, RoleSet, Rules, Shieldwalls, Spec, SquareKind,
};

/// One part of an [explanation](Rules::explanation) of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Such as `Captures`.
    pub heading: &'static str,
    /// One or more, each in whole sentences.
    pub points: Vec<String>,
}

impl Rules {
    /// The rules in a player's words, for a page to lay out.
    ///
    /// ```
    /// let sections = "brandubh".parse::<hnefi::Rules>()?.explanation();
    /// assert_eq!(sections[0].heading, "Set-up");
    /// assert!(sections[0].points[0].starts_with("The board is 7x7"));
    /// # Ok::<(), hnefi::RulesError>(())
    /// ```
    pub fn explanation(&self) -> Vec<Section> {
        let spec = self.spec();
        let sections = [
            ("Set-up", vec![set_up(spec)]),
            ("Moves", moves(spec)),
            (
                "Special squares",
                SquareKind::SPECIAL.into_iter().filter_map(|kind| terrain(spec, kind)).collect(),
            ),
            ("Captures", captures(spec)),
            ("Jumps and chains", specials::moves(spec)),
            (
                "Taking the king",
                [king_capture(spec)].into_iter().chain(specials::king_capture(spec)).collect(),
            ),
            ("The end (the first that holds decides)", endings(spec)),
        ];
        let written = sections.into_iter().filter(|(_, points)| !points.is_empty());
        written.map(|(heading, points)| Section { heading, points }).collect()
    }

    /// The [explanation](Self::explanation) in lines that fit a terminal. No newline ends it.
    pub fn explanation_text(&self) -> String {
        let sections = self.explanation().into_iter();
        sections
            .map(|section| prose::section(section.heading, &section.points))
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

fn set_up(spec: &Spec) -> String {
    let number = |wanted: Piece| spec.start.iter().filter(|entry| entry.1 == wanted).count();
    let force = |role: Role| {
        let pieces = [role.piece(), role.jumper()]
            .into_iter()
            .filter(|&piece| !piece.is_officer() || number(piece) > 0);
        pieces.map(|piece| count(number(piece), &piece.to_string())).collect::<Vec<_>>()
    };
    format!(
        "The board is {size}x{size}, with {} against {}. The {} move first.",
        list(&force(Role::Attacker)),
        list(&[vec!["the king".to_owned()], force(Role::Defender)].concat()),
        spec.first_to_move,
        size = spec.size,
    )
}

fn moves(spec: &Spec) -> Vec<String> {
    let distance = if spec.reach == [None; 3] { ", as far as it likes" } else { "" };
    let mut points = vec![format!("A piece moves along its rank or its file over empty squares{distance}.")];
    for limit in 1..spec.size {
        if let Some(slow) = roles_where(|role| spec.reach[role as usize] == Some(limit)) {
            points.push(format!("A move is at most {} long for {slow}.", count(limit.into(), "square")));
        }
    }
    if spec.repetition == Repetition::Ban {
        points.push(
            "The defenders may not make a move that leaves the pieces as they have stood before.".into(),
        );
    }
    points
}

fn terrain(spec: &Spec, kind: SquareKind) -> Option<String> {
    let terrain = spec.terrain(kind);
    let is_single = terrain.squares.len() == 1;
    let name = match kind {
        SquareKind::Plain => return None,
        _ if terrain.squares.is_empty() => return None,
        SquareKind::Throne => "Throne",
        SquareKind::Corner => "Corner",
        SquareKind::AttackerCamp => "Attackers' camp",
        SquareKind::DefenderCamp => "Defenders' camp",
    };
    let (plural, them) = if is_single { ("", "it") } else { (" squares", "them") };
    let mut sentences = vec![format!("{name}{plural}: {}.", list(&terrain.squares))];
    // A move onto a lone square always begins outside it.
    let enters =
        |role| terrain.may_cross.contains(role) && (terrain.may_reenter.contains(role) || !is_single);
    let stops = |role| terrain.may_stop.contains(role);
    let mut say = |who: Option<String>, what: &str| {
        sentences.extend(who.map(|who| format!("{} {what}.", prose::capitalised(&who))));
    };
    say(roles_where(|role| enters(role) && stops(role)), "may stop there");
    say(roles_where(|role| enters(role) && !stops(role)), &format!("may cross {them} but not stop"));
    if Role::ALL.into_iter().any(enters) {
        say(roles_where(|role| !enters(role)), &format!("may not enter {them}"));
    } else {
        say(Some("no piece".into()), &format!("may enter {them}"));
    }
    let origin = if spec.separate_camps { "in the same connected group" } else { "on one of them" };
    let confined = roles_where(|role| enters(role) && !terrain.may_reenter.contains(role));
    sentences.extend(confined.map(|who| format!("For {who}, a move onto them must begin {origin}.")));
    sentences.extend(hostility(spec, kind));
    Some(sentences.join(" "))
}

fn hostility(spec: &Spec, kind: SquareKind) -> Vec<String> {
    let terrain = spec.terrain(kind);
    let when_empty =
        if kind == SquareKind::Throne { spec.empty_throne_hostile_to } else { terrain.hostile_to };
    let cases: &[(RoleSet, &str)] = if when_empty == terrain.hostile_to {
        &[(when_empty, "Empty or occupied")]
    } else {
        &[(when_empty, "While empty"), (terrain.hostile_to, "While occupied")]
    };
    let subject = if terrain.squares.len() == 1 { "it is" } else { "they are" };
    let sentence = |&(victims, when): &(RoleSet, &str)| {
        Some(format!("{when}, {subject} hostile to {}.", roles_where(|role| victims.contains(role))?))
    };
    let mut sentences: Vec<_> = cases.iter().filter_map(sentence).collect();
    if spec.separate_camps && kind == SquareKind::AttackerCamp && terrain.hostile_to.contains(Role::Attacker)
    {
        let is_mid_edge = |square: &&Square| {
            square.is_on_edge(spec.size) && [square.file(), square.rank()].contains(&(spec.size / 2))
        };
        let spared: Vec<_> = terrain.squares.iter().filter(is_mid_edge).collect();
        if !spared.is_empty() {
            sentences
                .push(format!("As an exception, attackers have nothing to fear from {}.", list(&spared)));
        }
    }
    sentences
}

fn captures(spec: &Spec) -> Vec<String> {
    let anvil = if has_square_hostile_to(spec, Role::Attacker) || has_square_hostile_to(spec, Role::Defender)
    {
        "another of the mover's pieces, or a square hostile to the soldier,"
    } else {
        "another of the mover's pieces"
    };
    let mut points = vec![format!(
        "A move takes each enemy soldier (any piece but the king) that it ends next to, if {anvil} is \
         directly behind that soldier."
    )];
    points.push(
        match spec.king_arms {
            KingArms::Armed => "The king captures like any defender.",
            KingArms::Unarmed => "The king takes no part in captures.",
            KingArms::Anvil => "The king's own moves capture nothing, but defenders may capture against him.",
            KingArms::Hammer => "The king captures by moving, but no piece is captured against him.",
        }
        .into(),
    );
    points.extend(specials::jump_of_unarmed_king(spec));
    points.push(
        if spec.safe_entry {
            "It is safe to move between two enemies."
        } else {
            "A piece that stops between two enemy pieces is lost, unless its own move takes one of them. The \
             king is lost this way only where such a trap can take him."
        }
        .into(),
    );
    points.extend(shieldwalls(spec));
    if spec.linnaean_capture && has(spec, SquareKind::Throne) {
        points.push(
            "When the king is on the throne with attackers on three sides, a defender on the fourth can be \
             taken against him."
                .into(),
        );
    }
    points
}

fn shieldwalls(spec: &Spec) -> Option<String> {
    let corner = match spec.shieldwalls {
        Shieldwalls::None => return None,
        Shieldwalls::Strong if has(spec, SquareKind::Corner) => " A corner square may close an end.",
        Shieldwalls::Strong | Shieldwalls::Weak => "",
    };
    let trigger = if spec.shieldwall_needs_flank { "an end" } else { "an end or the front" };
    Some(format!(
        "Shieldwall: a row of two or more pieces along the edge falls when it has an enemy at each end and \
         in front of each piece, on a move that closes {trigger}.{corner} A king in the row survives."
    ))
}

fn king_capture(spec: &Spec) -> String {
    const BY_TWO: &str = "when two opposite sides of him are closed";
    const BY_FOUR: &str = "only when all four of his sides are closed";
    let thrones = &spec.terrain(SquareKind::Throne).squares;
    let by_place = |place: &str, radius: u8| {
        let inland = radius + 1..spec.size - 1 - radius;
        let is_inland = |throne: &Square| inland.contains(&throne.file()) && inland.contains(&throne.rank());
        let edge = if thrones.iter().all(is_inland) { "" } else { ", which an edge square never allows" };
        format!("{place} the king falls {BY_FOUR}{edge}. Elsewhere he falls {BY_TWO}.")
    };
    let strength = match spec.king_strength {
        KingStrength::Strong => format!("The king falls {BY_FOUR}, so he cannot be taken on the edge."),
        KingStrength::Surrounded => {
            "The king falls when all his sides are closed: four, or three on the edge, or \
                                     two in a corner of the board."
                .into()
        }
        KingStrength::StrongNearThrone if !thrones.is_empty() => by_place("On or beside the throne", 1),
        KingStrength::StrongOnThrone if !thrones.is_empty() => by_place("On the throne", 0),
        _ => format!("The king falls {BY_TWO}."),
    };
    let stand_in =
        if has_square_hostile_to(spec, Role::King) { ", or by a square that is hostile to him" } else { "" };
    format!("{strength} A side is closed by an attacker{stand_in}. The capturing move must end next to him.")
}

fn endings(spec: &Spec) -> Vec<String> {
    let is_barred = |square| !spec.terrain_of(square).is_open_to(Role::King);
    let goal = match spec.escape {
        Escape::Corner => "a corner square",
        Escape::Edge
            if Square::all(spec.size).any(|square| square.is_on_edge(spec.size) && is_barred(square)) =>
        {
            "any edge square that he may move to"
        }
        Escape::Edge => "any edge square",
    };
    let mut points = vec![
        "The attackers win by taking the king.".into(),
        format!("The defenders win when the king reaches {goal}."),
    ];
    // Under edge escape a king on the edge has won already.
    if spec.exit_forts && spec.escape == Escape::Corner {
        points.push(
            "Exit fort: the defenders win when the king is on the edge with room to move, inside a wall of \
             defenders that holds no attacker and that cannot be broken."
                .into(),
        );
    }
    if spec.encirclement_wins {
        points.push(
            "Encirclement: the attackers win when they cut the king and every defender off from the edge."
                .into(),
        );
    }
    points.extend(repetition(spec.repetition));
    points.push("A side with no legal move loses.".into());
    points.extend(spec.move_limit.map(|plies| match (plies % 2, spec.chains()) {
        (0, Chains::None) => {
            format!("The game is drawn after {} by each side.", count(plies as usize / 2, "move"))
        }
        _ => format!("The game is drawn after {} in all.", count(plies as usize, "move")),
    }));
    points
}

fn repetition(rule: Repetition) -> Option<String> {
    let (time, result) = match rule {
        Repetition::Ignored | Repetition::Ban => return None,
        Repetition::Draw => ("third", "the game is drawn"),
        Repetition::SecondDraws => ("second", "the game is drawn"),
        Repetition::SideToMoveWins => ("third", "the side whose move brought it about loses"),
        Repetition::SideToMoveLoses => ("third", "the side whose move brought it about wins"),
        Repetition::AttackersWin => ("third", "the attackers win"),
    };
    Some(format!("When a position occurs for the {time} time with the same side to move, {result}."))
}

fn has(spec: &Spec, kind: SquareKind) -> bool {
    !spec.terrain(kind).squares.is_empty()
}

fn has_square_hostile_to(spec: &Spec, victim: Role) -> bool {
    SquareKind::SPECIAL
        .into_iter()
        .any(|kind| has(spec, kind) && spec.terrain(kind).hostile_to.contains(victim))
        || has(spec, SquareKind::Throne) && spec.empty_throne_hostile_to.contains(victim)
}

/// The pieces whose roles pass a test, unless none does.
fn roles_where(test: impl Fn(Role) -> bool) -> Option<String> {
    let names = ["attackers", "defenders", "the king"];
    let chosen: Vec<_> = Role::ALL.into_iter().filter(|&role| test(role)).collect();
    match chosen.len() {
        0 => None,
        3 => Some("all pieces".into()),
        _ => Some(list(&chosen.iter().map(|&role| names[role as usize]).collect::<Vec<_>>())),
    }
}

#[cfg(test)]
mod tests;
