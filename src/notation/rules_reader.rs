//! Reads presets' names and rules strings. `docs/rules.md` describes the keys.

use std::str::FromStr;
use std::sync::LazyLock;

use thiserror::Error;

use super::Excerpt;
use super::preset_names::preset_named;
use super::rows::{self, Alphabet, RowOrder, RowsError};
use super::rules_keys::{self as keys, Choices};
use crate::board::{MAX_SIZE, MIN_SIZE, Role, Square};
use crate::notation::ParseSquareError;
use crate::rules::{PRESETS, Preset, Repetition, RoleSet, Rules, Spec, SpecError};

/// The longest rules string, in bytes. One that lists every square of the largest board is under a tenth of it.
const MAX_LENGTH: usize = 1 << 16;

/// OpenTafl's letters for commanders, knights, mercenaries and guards. In a list they say nothing: an officer goes
/// with its side's soldiers.
const OTHER_PIECES: [char; 8] = ['c', 'C', 'n', 'N', 'm', 'M', 'g', 'G'];

/// Why text is not a rule set. The message names the entry at fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct RulesError(#[from] RulesFault);

#[derive(Clone, Debug, PartialEq, Eq, Error)]
enum RulesFault {
    #[error("no rules are given: name a preset or write a rules string")]
    Empty,
    #[error("a rules string is at most {MAX_LENGTH} bytes long")]
    TooLong,
    #[error("there is no preset {0}; did you mean '{1}'?")]
    MisspeltPreset(Excerpt, &'static str),
    #[error("there is no preset {0}; the presets are {names}", names = preset_names())]
    UnknownPreset(Excerpt),
    #[error("the rules have no '{0}' entry")]
    Missing(&'static str),
    #[error("rules entry {0}: {1}")]
    Entry(Excerpt, EntryFault),
}

/// What is wrong with one entry.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
enum EntryFault {
    #[error("an entry is written key:value")]
    NoColon,
    #[error("there is no such key")]
    UnknownKey,
    #[error("the value must be {0}")]
    Value(String),
    #[error("in a rules string the letter for {1} is {2}, not {0}")]
    Letter(char, &'static str, char),
    #[error(
        "these squares are for the {0}x{0} board: give '{1}' again after dim:{2}, as '{1}:default' or with its squares"
    )]
    SquaresForSize(u8, String, u8),
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    #[error(transparent)]
    Rows(#[from] RowsError),
    #[error("the set-up has {0} rows, which does not fit dim:{1}")]
    RowsForSize(u8, u8),
    #[error(transparent)]
    Spec(#[from] SpecError),
}

fn preset_names() -> String {
    PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>().join(", ")
}

impl Default for Rules {
    /// The `hnefatafl` preset.
    fn default() -> Self {
        PRESETS[0].load()
    }
}

impl Preset {
    pub(crate) fn load(&self) -> Rules {
        self.name.parse().expect("a test reads every preset")
    }
}

impl Rules {
    /// Every preset, the default first. A later release may have more.
    pub fn presets() -> impl Iterator<Item = &'static Self> {
        static LOADED: LazyLock<Vec<Rules>> = LazyLock::new(|| PRESETS.iter().map(Preset::load).collect());
        LOADED.iter()
    }

    /// What the rules call themselves, if anything. A changed preset may keep its name.
    pub fn name(&self) -> Option<&str> {
        Some(self.spec().name.as_str()).filter(|name| !name.is_empty())
    }

    /// One line about the preset that these rules are, if they are one.
    pub fn summary(&self) -> Option<&'static str> {
        PRESETS
            .iter()
            .zip(Self::presets())
            .find(|&(_, rules)| rules == self)
            .map(|(preset, _)| preset.summary)
    }

    /// The name of the preset that these rules are, or else their rules string. Either reads back as these rules.
    pub fn name_or_string(&self) -> String {
        if Self::presets().any(|preset| preset == self) { self.spec().name.clone() } else { self.to_string() }
    }
}

/// Reads a preset's name, a rules string, or a name followed by entries that override the preset's.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        if text.len() > MAX_LENGTH {
            return Err(RulesFault::TooLong.into());
        }
        let words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        words.first().ok_or(RulesFault::Empty)?;
        let (preset, changes) = split_preset(&words)?;
        let label = preset.filter(|_| changes.is_empty()).map_or("", |preset| preset.name);
        let words = preset
            .into_iter()
            .flat_map(|preset| preset.rules.split_whitespace())
            .chain(changes.iter().copied());
        let entries = words.map(RulesEntry::new).collect::<Result<Vec<_>, _>>()?;
        Ok(build(label, &entries, entries.len() - changes.len())?)
    }
}

/// The preset that the first words name, and the words after them.
fn split_preset<'a>(words: &'a [&'a str]) -> Result<(Option<&'static Preset>, &'a [&'a str]), RulesFault> {
    let length = words.iter().take_while(|word| !word.contains(':')).count();
    let long_name = (length > 1).then(|| preset_named(&words[..length].join(" "))).flatten();
    Ok(match long_name {
        Some(rules) => (Some(find_preset(&rules.spec().name)?), &words[length..]),
        None if length == 0 => (None, words),
        None => (Some(find_preset(words[0])?), &words[1..]),
    })
}

fn find_preset(name: &str) -> Result<&'static Preset, RulesFault> {
    let wanted = name.to_lowercase();
    if let Some(preset) = PRESETS.iter().find(|preset| preset.name == wanted || preset.alias == Some(&wanted))
    {
        return Ok(preset);
    }
    let score = |preset: &Preset| {
        likeness(preset.name, &wanted).max(preset.alias.map_or(0.0, |alias| likeness(alias, &wanted)))
    };
    let nearest = PRESETS.iter().max_by(|left, right| score(left).total_cmp(&score(right)));
    Err(match nearest.filter(|preset| score(preset) >= 0.6) {
        Some(preset) => RulesFault::MisspeltPreset(Excerpt::of(name), preset.name),
        None => RulesFault::UnknownPreset(Excerpt::of(name)),
    })
}

/// From 0 to 1: how likely it is that whoever typed `wanted` meant `spelling`.
fn likeness(spelling: &str, wanted: &str) -> f64 {
    // A board's size is often written `13x13` for `13`, and the reverse.
    let plain = |text: &str| {
        let size_once =
            text.rsplit_once('x').filter(|(head, _)| head.ends_with(|last: char| last.is_ascii_digit()));
        size_once.map_or(text, |(head, _)| head).replace(['-', '_'], "")
    };
    let similarity = strsim::normalized_damerau_levenshtein(&plain(spelling), &plain(wanted));
    if spelling.split('-').any(|part| part == wanted) { similarity.max(0.9) } else { similarity }
}

struct RulesEntry<'a> {
    text: &'a str,
    key: String,
    value: &'a str,
}

impl<'a> RulesEntry<'a> {
    fn new(text: &'a str) -> Result<Self, RulesFault> {
        let (key, value) =
            text.split_once(':').ok_or_else(|| RulesFault::Entry(Excerpt::of(text), EntryFault::NoColon))?;
        Ok(Self { text, key: key.to_ascii_lowercase(), value })
    }

    fn blame(&self, fault: impl Into<EntryFault>) -> RulesFault {
        RulesFault::Entry(Excerpt::of(self.text), fault.into())
    }
}

/// The first `inherited` entries are a preset's.
fn build(label: &str, entries: &[RulesEntry<'_>], inherited: usize) -> Result<Rules, RulesFault> {
    let last = |keys: &[&str]| entries.iter().rfind(|entry| keys.contains(&entry.key.as_str()));
    let dim = last(&["dim"]).ok_or(RulesFault::Missing("dim"))?;
    let size = read_size(dim.value).map_err(|fault| dim.blame(fault))?;
    let mut partial = PartialSpec::new(size);
    partial.spec.name = label.to_owned();
    for entry in entries {
        partial.apply(&entry.key, entry.value).map_err(|fault| entry.blame(fault))?;
    }
    let start = last(&["start", "starti"]).ok_or(RulesFault::Missing("start"))?;
    let PartialSpec { mut spec, start_size, own_repetition } = partial;
    if start_size != size {
        return Err(start.blame(EntryFault::RowsForSize(start_size, size)));
    }
    refuse_squares_of_another_board(size, entries, inherited)?;
    spec.repetition = own_repetition.unwrap_or(spec.repetition);
    Rules::new(spec).map_err(|error| {
        let culprit = match error {
            SpecError::OffBoard(kind, _) => {
                keys::TERRAIN_KEYS.iter().find(|entry| entry.0 == kind).and_then(|entry| last(&[entry.1]))
            }
            SpecError::NoWinningSquare => entry_that_bars_the_king(size, entries),
            SpecError::TooLargeForSpecials => Some(dim),
            SpecError::NoKing | SpecError::Start(_) => None,
        };
        culprit.unwrap_or(start).blame(error)
    })
}

/// Special squares that were listed for one board would lie anywhere on another.
fn refuse_squares_of_another_board(
    size: u8,
    entries: &[RulesEntry<'_>],
    inherited: usize,
) -> Result<(), RulesFault> {
    let mut sizes = entries.iter().filter(|entry| entry.key == "dim").flat_map(|dim| read_size(dim.value));
    let Some(old_size) = sizes.next().filter(|&first| first != size) else { return Ok(()) };
    let last = |key| entries.iter().rposition(|entry| entry.key == key);
    // After a preset's name, the order of the changes does not matter.
    let first_new = if inherited > 0 { Some(inherited) } else { last("dim") };
    let lists = keys::TERRAIN_KEYS.into_iter().filter_map(|(_, key)| last(key));
    let mut old_lists = lists.filter(|&index| Some(index) < first_new).map(|index| &entries[index]);
    match old_lists.find(|list| list.value != "default" && list_items(list.value).next().is_some()) {
        Some(list) => Err(list.blame(EntryFault::SquaresForSize(old_size, list.key.clone(), size))),
        None => Ok(()),
    }
}

/// Many keys can take away the king's last winning square, so the entries are replayed to see which one did.
fn entry_that_bars_the_king<'a>(size: u8, entries: &'a [RulesEntry<'a>]) -> Option<&'a RulesEntry<'a>> {
    let (mut partial, mut culprit) = (PartialSpec::new(size), None);
    for entry in entries {
        partial.apply(&entry.key, entry.value).ok()?;
        culprit = if partial.spec.can_king_win() { None } else { culprit.or(Some(entry)) };
    }
    culprit
}

/// The rules as far as the entries have been read.
struct PartialSpec {
    spec: Spec,
    start_size: u8,
    /// The value of `rep`, which replaces that of `tfr` unless it is cleared.
    own_repetition: Option<Repetition>,
}

impl PartialSpec {
    fn new(size: u8) -> Self {
        Self { spec: keys::default_spec(size), start_size: size, own_repetition: None }
    }

    fn apply(&mut self, key: &str, value: &str) -> Result<(), EntryFault> {
        let spec = &mut self.spec;
        match key {
            "dim" => _ = read_size(value)?,
            "name" if value.contains(char::is_control) => return Err(EntryFault::Value("printable".into())),
            "name" => spec.name = value.to_owned(),
            "start" => {
                (self.start_size, spec.start) = rows::read(value, Alphabet::OpenTafl, RowOrder::BottomFirst)?
            }
            "starti" => {
                (self.start_size, spec.start) = rows::read(value, Alphabet::OpenTafl, RowOrder::TopFirst)?
            }
            "atkf" => spec.first_to_move = choose(keys::ATTACKERS_FIRST, value)?,
            "esc" => spec.escape = choose(keys::ESCAPES, value)?,
            "ks" => spec.king_strength = choose(keys::KING_STRENGTHS, value)?,
            "ka" => spec.king_arms = choose(keys::KING_ARMS, value)?,
            "surf" => spec.encirclement_wins = choose(keys::YES_NO, value)?,
            "sw" => spec.shieldwalls = choose(keys::SHIELDWALLS, value)?,
            "swf" => spec.shieldwall_needs_flank = choose(keys::YES_NO, value)?,
            "efe" => spec.exit_forts = choose(keys::YES_NO, value)?,
            "linc" => spec.linnaean_capture = choose(keys::YES_NO, value)?,
            "safe" => spec.safe_entry = choose(keys::YES_NO, value)?,
            "camps" => spec.separate_camps = choose(keys::YES_NO, value)?,
            "spd" => spec.reach = read_speeds(value)?,
            "cenhe" => spec.empty_throne_hostile_to = read_pieces(value)?,
            "tfr" => (spec.repetition, self.own_repetition) = (choose(keys::THIRD_OCCURRENCES, value)?, None),
            "rep" if value.is_empty() => self.own_repetition = None,
            "rep" => self.own_repetition = Some(choose(keys::OWN_REPETITIONS, value)?),
            "plies" => {
                let plies = value
                    .parse()
                    .map_err(|_| EntryFault::Value("a count of moves, or 0 for no limit".into()))?;
                spec.move_limit = (plies > 0).then_some(plies);
            }
            "ber" => spec.specials.get_or_insert_default().chains = choose(keys::CHAINS, value)?,
            "cj" => set_jump(spec, Role::Attacker, value)?,
            "nj" => set_jump(spec, Role::Defender, value)?,
            "kj" => set_jump(spec, Role::King, value)?,
            // How mercenaries and guards jump, which no playable set-up has.
            "mj" | "gj" => {}
            _ => apply_to_terrain(spec, key, value)?,
        }
        Ok(())
    }
}

fn set_jump(spec: &mut Spec, role: Role, value: &str) -> Result<(), EntryFault> {
    spec.specials.get_or_insert_default().jumps[role as usize] = choose(keys::JUMPS, value)?;
    Ok(())
}

fn apply_to_terrain(spec: &mut Spec, key: &str, value: &str) -> Result<(), EntryFault> {
    let with_suffix = |(kind, prefix)| Some((kind, key.strip_prefix(prefix)?));
    let (kind, suffix) =
        keys::TERRAIN_KEYS.into_iter().find_map(with_suffix).ok_or(EntryFault::UnknownKey)?;
    let terrain = &mut spec.terrains[kind as usize];
    match suffix {
        "" if value == "default" => {
            terrain.squares = keys::default_spec(spec.size).terrain(kind).squares.clone()
        }
        "" => {
            terrain.squares = list_items(value).map(str::parse).collect::<Result<Vec<Square>, _>>()?;
            terrain.squares.sort();
            terrain.squares.dedup();
        }
        "h" => terrain.hostile_to = read_pieces(value)?,
        "p" => terrain.may_cross = read_pieces(value)?,
        "s" => terrain.may_stop = read_pieces(value)?,
        "re" => terrain.may_reenter = read_pieces(value)?,
        _ => return Err(EntryFault::UnknownKey),
    }
    Ok(())
}

fn choose<T: Copy>(choices: Choices<T>, value: &str) -> Result<T, EntryFault> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value));
    let spellings = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    chosen.map(|choice| choice.1).ok_or_else(|| EntryFault::Value(format!("one of {}", spellings())))
}

fn read_size(value: &str) -> Result<u8, EntryFault> {
    let size = value.parse::<u8>().ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size) && size % 2 == 1);
    size.ok_or_else(|| EntryFault::Value(format!("an odd number from {MIN_SIZE} to {MAX_SIZE}")))
}

fn list_items(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').filter(|item| !item.is_empty())
}

fn read_pieces(value: &str) -> Result<RoleSet, EntryFault> {
    for letter in value.chars() {
        return Err(match letter {
            't' | 'T' | 'K' => continue,
            _ if OTHER_PIECES.contains(&letter) => continue,
            // OpenTafl lists a king of the attackers' among its other pieces. Alone, it is a slip for ours.
            'k' if value.contains('K') || value.contains(OTHER_PIECES) => continue,
            'k' => EntryFault::Letter(letter, "the king", 'K'),
            'a' | 'A' => EntryFault::Letter(letter, "an attacker", 't'),
            'd' | 'D' => EntryFault::Letter(letter, "a defender", 'T'),
            _ => EntryFault::Value("letters: t for an attacker, T for a defender, K for the king".into()),
        });
    }
    let listed = Role::ALL.into_iter().filter(|role| value.contains(Alphabet::OpenTafl.letter(role.piece())));
    Ok(listed.fold(RoleSet::NONE, RoleSet::with))
}

fn read_speeds(value: &str) -> Result<[Option<u8>; 3], EntryFault> {
    let fault = || EntryFault::Value("1, 2, 8, 10 or 12 whole numbers between commas".into());
    let speeds: Vec<i32> =
        list_items(value).map(str::parse).collect::<Result<_, _>>().map_err(|_| fault())?;
    let places = match speeds.len() {
        1 => [0, 0, 0],
        2 => [0, 1, 1],
        // The attackers' pieces, then the defenders', each with the soldier first and the king fourth.
        count @ (8 | 10 | 12) => [0, count / 2, count / 2 + 3],
        _ => return Err(fault()),
    };
    Ok(places.map(|place| u8::try_from(speeds[place]).ok().filter(|&squares| squares > 0)))
}
