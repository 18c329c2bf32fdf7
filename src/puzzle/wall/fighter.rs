//! The ten fighters.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Vikings,
    Saxons,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Vikings, Self::Saxons];

    pub(super) fn fighters(self) -> [Fighter; 5] {
        use Fighter::*;
        match self {
            Self::Vikings => [Jarl, Berserker, Chieftain, Freeman, Skald],
            Self::Saxons => [Earl, Knight, Warrior, Fyrd, Priest],
        }
    }

    pub(super) fn people(self) -> &'static str {
        match self {
            Self::Vikings => "Viking",
            Self::Saxons => "Saxon",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fighter {
    Jarl,
    Berserker,
    Chieftain,
    Freeman,
    Skald,
    Earl,
    Knight,
    Warrior,
    Fyrd,
    Priest,
}

pub(super) struct Profile {
    pub(super) letter: char,
    pub(super) name: &'static str,
    pub(super) health: u8,
    pub(super) damage: u8,
}

impl Fighter {
    pub(super) fn profile(self) -> Profile {
        let (letter, name, health, damage) = match self {
            Self::Jarl => ('J', "jarl", 15, 2),
            Self::Berserker => ('B', "berserker", 6, 3),
            Self::Chieftain => ('C', "chieftain", 10, 2),
            Self::Freeman => ('M', "freeman", 8, 1),
            Self::Skald => ('S', "skald", 8, 0),
            Self::Earl => ('E', "earl", 20, 1),
            Self::Knight => ('K', "knight", 10, 2),
            Self::Warrior => ('W', "warrior", 8, 2),
            Self::Fyrd => ('F', "fyrd", 5, 1),
            Self::Priest => ('P', "priest", 15, 0),
        };
        Profile { letter, name, health, damage }
    }

    /// In either letter case.
    pub(super) fn of_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'J' => Self::Jarl,
            'B' => Self::Berserker,
            'C' => Self::Chieftain,
            'M' => Self::Freeman,
            'S' => Self::Skald,
            'E' => Self::Earl,
            'K' => Self::Knight,
            'W' => Self::Warrior,
            'F' => Self::Fyrd,
            'P' => Self::Priest,
            _ => return None,
        })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Side::BOTH.into_iter().flat_map(Side::fighters)
    }
}

pub(super) fn letters<'f>(fighters: impl IntoIterator<Item = &'f Fighter>) -> String {
    fighters.into_iter().map(|fighter| fighter.profile().letter).collect()
}
