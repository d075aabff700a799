//! Finds an engine that is set to play other rules than the referee's.

use anyhow::{Context, Result, ensure};

use super::contestant::{Contestant, Protocol};
use super::uci_options::chooses_rules;
use crate::notation::Excerpt;
use crate::rules::{Chains, Rules};

const RULES_FLAGS: [&str; 2] = ["variant", "rules"];
/// Bologna's protocol cannot name any rules, and its players take these for granted.
const BOLOGNA_RULES: &str = "tablut-ashton";

impl Contestant {
    /// Checks the rules that its arguments and options name. A name that Hnefi does not know is the engine's own.
    pub(crate) fn check_rules(&self, rules: &Rules) -> Result<()> {
        let check = || {
            let options = self.options.iter().filter(|option| chooses_rules(&option.name));
            ensure!(
                options.clone().all(|option| !["", "<empty>"].contains(&option.value.as_str())),
                "its option for the rules is empty; leave it out, and it gets the match's"
            );
            let may_stop_chains = rules.spec().chains() == Chains::Optional;
            ensure!(
                self.is_trusted || self.protocol != Protocol::OpenTafl || !may_stop_chains,
                "OpenTafl takes ber:o for a game without chains; add ber:c to the rules, or give the engine \
                 rules=trust if it knows ber:o"
            );
            let is_rules_flag = |flag: &str| RULES_FLAGS.contains(&flag.trim_start_matches('-'));
            let arguments = self.arguments().filter(|&(flag, _)| is_rules_flag(flag)).map(|(_, name)| name);
            let mut names: Vec<_> = arguments.chain(options.map(|option| option.value.as_str())).collect();
            if names.is_empty() && self.protocol == Protocol::Bologna {
                names.push(BOLOGNA_RULES);
            }
            names
                .iter()
                .filter_map(|name| name.parse().ok())
                .try_for_each(|own| self.check_agrees(&own, rules))
        };
        check().with_context(|| format!("engine {}", self.name))
    }

    pub(super) fn check_agrees(&self, own: &Rules, rules: &Rules) -> Result<()> {
        let [own_name, name] = [own, rules].map(|rules| Excerpt::of_message(&rules.name_or_string()));
        ensure!(
            self.is_trusted || own.is_same_game(rules),
            "it is set to play {own_name}, but the match is under {name}; give the match --variant {own_name}, \
             or the engine rules=trust if it does play the match's rules"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(settings: &[&str], rules: &str) -> bool {
        let shared = ["cmd=x", "movetime=1"].map(str::to_owned);
        let own = settings.iter().map(ToString::to_string).collect();
        Contestant::parse_all(&shared, &[own, vec![]]).unwrap()[0]
            .check_rules(&rules.parse().unwrap())
            .is_ok()
    }

    #[test]
    fn rules_are_compared_wherever_and_however_they_are_named() {
        for setting in [
            "cmd=x --variant copenhagen",
            "cmd=x host opentafl --variant=copenhagen",
            "args=--variant 'fetlar sw:s efe:y rep:attackers'",
            "option.Variant=copenhagen",
            "option.uci_variant=copenhagen11x11",
            "option.Rules=copenhagen name:ours",
        ] {
            assert!(agrees(&[setting], "copenhagen") && !agrees(&[setting], "hnefatafl"), "{setting}");
            assert!(agrees(&[setting, "rules=trust"], "hnefatafl"), "{setting}");
        }
        assert!(agrees(&["option.Variant=its-own-name", "args=copenhagen"], "tablut"));
        assert!(!agrees(&["option.Rules="], "tablut"));
    }

    #[test]
    fn an_opentafl_engine_is_not_taken_to_know_chains_that_may_stop() {
        assert!(agrees(&["proto=opentafl"], "berserk ber:c") && !agrees(&["proto=opentafl"], "berserk"));
        assert!(agrees(&["proto=opentafl", "rules=trust"], "berserk") && agrees(&[], "berserk"));
    }

    #[test]
    fn a_bologna_player_plays_ashtons_rules_unless_it_is_told_others() {
        assert!(agrees(&["proto=bologna"], "tablut-ashton") && !agrees(&["proto=bologna"], "tablut"));
        assert!(agrees(&["proto=bologna", "args=--variant tablut"], "tablut"));
    }
}
