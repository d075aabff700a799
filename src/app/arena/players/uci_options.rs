//! Works out the `setoption` commands for an engine from the options that it lists.

use anyhow::{Result, bail, ensure};

use super::contestant::EngineOption;
use crate::notation::Excerpt;
use crate::rules::{PRESETS, Rules};

const RULES_OPTION: &str = "Rules";
const VARIANT_OPTIONS: [&str; 2] = ["UCI_Variant", "Variant"];

/// An option that an engine lists.
pub(in crate::app::arena) struct Offer {
    name: String,
    default: Option<String>,
    /// The values of a `combo`.
    choices: Vec<String>,
}

impl Offer {
    pub(in crate::app::arena) fn parse(line: &str) -> Option<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let rest = line.strip_prefix("option name ")?;
        let (name, kind) = rest.split_once(" type ").unwrap_or((rest, ""));
        let mut parts = kind.split(" var ");
        let head = parts.next()?;
        Some(Self {
            name: name.to_owned(),
            default: head.split_once(" default ").map(|(_, value)| value.to_owned()),
            choices: parts.map(str::to_owned).collect(),
        })
    }
}

pub(super) fn chooses_rules(option: &str) -> bool {
    VARIANT_OPTIONS.iter().chain(&[RULES_OPTION]).any(|name| name.eq_ignore_ascii_case(option))
}

/// The rules that an engine says it has started under.
pub(super) fn default_rules(offers: &[Offer]) -> Option<Rules> {
    let mut names = [RULES_OPTION].into_iter().chain(VARIANT_OPTIONS);
    names.find_map(|name| find(offers, name)?.default.as_ref()?.parse().ok())
}

/// The command that readies an engine to ponder, if it has the option.
pub(super) fn ponder_command(offers: &[Offer]) -> Option<String> {
    find(offers, "Ponder").map(|offer| command(&offer.name, "true"))
}

/// The commands that choose the rules and then set the user's options.
pub(super) fn commands(offers: &[Offer], options: &[EngineOption], rules: &Rules) -> Result<Vec<String>> {
    let mut commands = Vec::new();
    if !options.iter().any(|option| chooses_rules(&option.name)) {
        commands.extend(choose_rules(offers, rules)?);
    }
    for EngineOption { name, value } in options {
        let offer = find(offers, name);
        // Engines ignore a misspelt option, and the match would then measure nothing.
        ensure!(offer.is_some() || offers.is_empty(), "it has no option {}", Excerpt::of(name));
        commands.push(command(offer.map_or(name, |offer| &offer.name), value));
    }
    Ok(commands)
}

/// An engine with no way to choose is taken to play the match's rules.
fn choose_rules(offers: &[Offer], rules: &Rules) -> Result<Option<String>> {
    if let Some(offer) = find(offers, RULES_OPTION) {
        return Ok(Some(command(&offer.name, &rules.to_string())));
    }
    let Some(offer) = VARIANT_OPTIONS.iter().find_map(|name| find(offers, name)) else {
        return Ok(None);
    };
    let preset = PRESETS.iter().find(|preset| preset.load().is_same_game(rules));
    let mut names = preset.into_iter().flat_map(|preset| [Some(preset.name), preset.alias]).flatten();
    let choice = names.find_map(|name| match offer.choices.as_slice() {
        [] => Some(name),
        choices => choices.iter().map(String::as_str).find(|choice| choice.eq_ignore_ascii_case(name)),
    });
    match choice {
        Some(choice) => Ok(Some(command(&offer.name, choice))),
        None => bail!("it does not list these rules; give its name for them with option.{}=NAME", offer.name),
    }
}

fn find<'a>(offers: &'a [Offer], name: &str) -> Option<&'a Offer> {
    offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
}

/// A button takes no value.
fn command(name: &str, value: &str) -> String {
    match value {
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variant_is_chosen_by_the_engines_own_name_for_it() {
        let line = "option name variant type combo default x var x var Copenhagen11x11";
        let offers = [Offer::parse(line).unwrap()];
        let commands = |options: &[_], rules: &str| commands(&offers, options, &rules.parse().unwrap());
        assert_eq!(commands(&[], "copenhagen").unwrap(), ["setoption name variant value Copenhagen11x11"]);
        assert!(commands(&[], "tablut").unwrap_err().to_string().contains("option.variant=NAME"));
        let own = EngineOption { name: "Variant".into(), value: "x".into() };
        assert_eq!(commands(&[own], "tablut").unwrap(), ["setoption name variant value x"]);
    }
}
