use std::fmt;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that hunts the king: black in UCI and player 1 in UGI, whoever moves first.
    Attackers,
    /// The king's side: white in UCI and player 2 in UGI.
    Defenders,
}

impl Side {
    pub(crate) const ALL: [Self; 2] = [Self::Attackers, Self::Defenders];

    #[inline(always)]
    pub(crate) fn soldier(self) -> Role {
        match self {
            Self::Attackers => Role::Attacker,
            Self::Defenders => Role::Defender,
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Attackers => Self::Defenders,
            Self::Defenders => Self::Attackers,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attackers => "attackers",
            Self::Defenders => "defenders",
        })
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A soldier of the attackers.
    Attacker,
    /// A soldier of the defenders.
    Defender,
    /// The defenders' king.
    King,
    /// An attacker that may also jump, as in Berserk. Two of them take the king.
    Commander,
    /// A defender that may also jump, as in Berserk.
    Knight,
}

impl Piece {
    pub(crate) const ALL: [Self; 5] =
        [Self::Attacker, Self::Defender, Self::King, Self::Commander, Self::Knight];

    /// The side that moves this piece.
    pub fn side(self) -> Side {
        self.role().side()
    }

    pub(crate) fn role(self) -> Role {
        match self {
            Self::Attacker | Self::Commander => Role::Attacker,
            Self::Defender | Self::Knight => Role::Defender,
            Self::King => Role::King,
        }
    }

    pub(crate) fn is_officer(self) -> bool {
        matches!(self, Self::Commander | Self::Knight)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attacker => "attacker",
            Self::Defender => "defender",
            Self::King => "king",
            Self::Commander => "commander",
            Self::Knight => "knight",
        })
    }
}

/// How a piece slides, captures and falls. An *officer*, a commander or a knight, does all that as a soldier does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Attacker,
    Defender,
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 3] = [Self::Attacker, Self::Defender, Self::King];

    #[inline(always)]
    pub(crate) fn side(self) -> Side {
        match self {
            Self::Attacker => Side::Attackers,
            Self::Defender | Self::King => Side::Defenders,
        }
    }

    /// The ordinary piece of this role.
    pub(crate) fn piece(self) -> Piece {
        Piece::ALL[self as usize]
    }

    /// The piece of this role that can jump.
    pub(crate) fn jumper(self) -> Piece {
        [Piece::Commander, Piece::Knight, Piece::King][self as usize]
    }
}
