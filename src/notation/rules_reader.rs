//! Reads presets' names and rules strings. `docs/rules.md` describes the keys.

use std::str::FromStr;
use std::sync::LazyLock;

use thiserror::Error;

use super::Excerpt;
use super::rows::{self, Alphabet, RowOrder, RowsError};
use super::rules_keys::{self as keys, Choices};
use crate::board::{MAX_SIZE, MIN_SIZE, Piece, Square};
use crate::notation::ParseSquareError;
use crate::rules::{PRESETS, PieceSet, Preset, Repetition, Rules, Spec, SpecError, ZoneKind};

/// The longest rules string, in bytes. One that lists every square of the largest board is under a tenth of it.
const MAX_LENGTH: usize = 1 << 16;

/// Why text is not a rule set. The message names the entry at fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct RulesError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, Error)]
enum Cause {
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
    Entry(Excerpt, Fault),
}

/// What is wrong with one entry.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
enum Fault {
    #[error("an entry is written key:value")]
    NoColon,
    #[error("there is no such key")]
    UnknownKey,
    #[error("the value must be {0}")]
    Value(String),
    #[error("Hnefi does not play {0}")]
    Unplayed(&'static str),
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

    /// The name of the preset that these rules are, or else their rules string.
    pub(crate) fn name_or_string(&self) -> String {
        if Self::presets().any(|preset| preset == self) { self.spec().name.clone() } else { self.to_string() }
    }
}

/// Reads a preset's name, a rules string, or a name followed by entries that override the preset's.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        if text.len() > MAX_LENGTH {
            return Err(Cause::TooLong.into());
        }
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
        words.peek().ok_or(Cause::Empty)?;
        let preset = words.next_if(|word| !word.contains(':')).map(find_preset).transpose()?;
        let label = preset.filter(|_| words.peek().is_none()).map_or("", |preset| preset.name);
        let words = preset.into_iter().flat_map(|preset| preset.rules.split_whitespace()).chain(words);
        Ok(build(label, &words.map(Entry::new).collect::<Result<Vec<_>, _>>()?)?)
    }
}

fn find_preset(name: &str) -> Result<&'static Preset, Cause> {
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
        Some(preset) => Cause::MisspeltPreset(Excerpt::of(name), preset.name),
        None => Cause::UnknownPreset(Excerpt::of(name)),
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

struct Entry<'a> {
    text: &'a str,
    key: String,
    value: &'a str,
}

impl<'a> Entry<'a> {
    fn new(text: &'a str) -> Result<Self, Cause> {
        let (key, value) =
            text.split_once(':').ok_or_else(|| Cause::Entry(Excerpt::of(text), Fault::NoColon))?;
        Ok(Self { text, key: key.to_ascii_lowercase(), value })
    }

    fn blame(&self, fault: impl Into<Fault>) -> Cause {
        Cause::Entry(Excerpt::of(self.text), fault.into())
    }
}

fn build(label: &str, entries: &[Entry<'_>]) -> Result<Rules, Cause> {
    let last = |keys: &[&str]| entries.iter().rfind(|entry| keys.contains(&entry.key.as_str()));
    let dim = last(&["dim"]).ok_or(Cause::Missing("dim"))?;
    let size = read_size(dim.value).map_err(|fault| dim.blame(fault))?;
    let mut draft = Draft::new(size);
    draft.spec.name = label.to_owned();
    for entry in entries {
        draft.apply(&entry.key, entry.value).map_err(|fault| entry.blame(fault))?;
    }
    let start = last(&["start", "starti"]).ok_or(Cause::Missing("start"))?;
    let Draft { mut spec, start_size, own_repetition } = draft;
    if start_size != size {
        return Err(start.blame(Fault::RowsForSize(start_size, size)));
    }
    spec.repetition = own_repetition.unwrap_or(spec.repetition);
    Rules::new(spec).map_err(|error| {
        let culprit = match error {
            SpecError::OffBoard(kind, _) => last(&[keys::zone_key(kind)]),
            SpecError::NoWinningSquare => entry_that_bars_the_king(size, entries),
            SpecError::NoKing | SpecError::Start(_) => None,
        };
        culprit.unwrap_or(start).blame(error)
    })
}

/// Many keys can take away the king's last winning square, so the entries are replayed to see which one did.
fn entry_that_bars_the_king<'a>(size: u8, entries: &'a [Entry<'a>]) -> Option<&'a Entry<'a>> {
    let (mut draft, mut culprit) = (Draft::new(size), None);
    for entry in entries {
        draft.apply(&entry.key, entry.value).ok()?;
        culprit = if draft.spec.can_king_win() { None } else { culprit.or(Some(entry)) };
    }
    culprit
}

/// The rules as far as the entries have been read.
struct Draft {
    spec: Spec,
    start_size: u8,
    /// The value of `rep`, which replaces that of `tfr` unless it is cleared.
    own_repetition: Option<Repetition>,
}

impl Draft {
    fn new(size: u8) -> Self {
        Self { spec: keys::default_spec(size), start_size: size, own_repetition: None }
    }

    fn apply(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let spec = &mut self.spec;
        match key {
            "dim" => _ = read_size(value)?,
            "name" if value.contains(char::is_control) => return Err(Fault::Value("printable".into())),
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
                let plies =
                    value.parse().map_err(|_| Fault::Value("a count of moves, or 0 for no limit".into()))?;
                spec.move_limit = (plies > 0).then_some(plies);
            }
            "ber" | "kj" if value.eq_ignore_ascii_case("n") => {}
            "ber" => return Err(Fault::Unplayed("Berserk moves")),
            "kj" => return Err(Fault::Unplayed("a jumping king, as in Berserk")),
            // How pieces jump that no playable set-up has.
            "nj" | "cj" | "mj" | "gj" => {}
            _ => apply_to_zone(spec, key, value)?,
        }
        Ok(())
    }
}

fn apply_to_zone(spec: &mut Spec, key: &str, value: &str) -> Result<(), Fault> {
    let with_suffix = |kind| Some((kind, key.strip_prefix(keys::zone_key(kind))?));
    let (kind, suffix) = ZoneKind::ALL.into_iter().find_map(with_suffix).ok_or(Fault::UnknownKey)?;
    let zone = &mut spec.zones[kind as usize];
    match suffix {
        "" if value == "default" => zone.squares = keys::default_spec(spec.size).zone(kind).squares.clone(),
        "" => {
            zone.squares = list_items(value).map(str::parse).collect::<Result<Vec<Square>, _>>()?;
            zone.squares.sort();
            zone.squares.dedup();
        }
        "h" => zone.hostile_to = read_pieces(value)?,
        "p" => zone.may_cross = read_pieces(value)?,
        "s" => zone.may_stop = read_pieces(value)?,
        "re" => zone.may_reenter = read_pieces(value)?,
        _ => return Err(Fault::UnknownKey),
    }
    Ok(())
}

fn choose<T: Copy>(choices: Choices<T>, value: &str) -> Result<T, Fault> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value));
    let spellings = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    chosen.map(|choice| choice.1).ok_or_else(|| Fault::Value(format!("one of {}", spellings())))
}

fn read_size(value: &str) -> Result<u8, Fault> {
    let size = value.parse::<u8>().ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size) && size % 2 == 1);
    size.ok_or_else(|| Fault::Value(format!("an odd number from {MIN_SIZE} to {MAX_SIZE}")))
}

fn list_items(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').filter(|item| !item.is_empty())
}

/// Letters other than ours stand for pieces that no playable set-up has.
fn read_pieces(value: &str) -> Result<PieceSet, Fault> {
    if !value.chars().all(|letter| letter.is_ascii_alphabetic()) {
        return Err(Fault::Value("letters: t for an attacker, T for a defender, K for the king".into()));
    }
    let listed = Piece::ALL.into_iter().filter(|&piece| value.contains(Alphabet::OpenTafl.letter(piece)));
    Ok(listed.fold(PieceSet::NONE, PieceSet::with))
}

fn read_speeds(value: &str) -> Result<[Option<u8>; 3], Fault> {
    let fault = || Fault::Value("1, 2, 8, 10 or 12 whole numbers between commas".into());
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
