//! The networks that are built into the program.

use std::sync::{Arc, OnceLock};

use super::Network;
use crate::rules::Rules;

/// Each with the preset that it was trained under.
const FILES: [(&str, &[u8]); 4] = [
    ("hnefatafl", include_bytes!("../../../networks/hnefatafl.net")),
    ("copenhagen", include_bytes!("../../../networks/copenhagen.net")),
    ("tablut", include_bytes!("../../../networks/tablut.net")),
    ("tablut-ashton", include_bytes!("../../../networks/tablut-ashton.net")),
];

impl Network {
    /// The built-in network for rules that play like these, if there is one. It is read on first use.
    pub(crate) fn built_in(rules: &Rules) -> Option<Arc<Self>> {
        static NETWORKS: [OnceLock<Arc<Network>>; FILES.len()] = [const { OnceLock::new() }; _];
        let fits =
            |preset: &str| preset.parse::<Rules>().is_ok_and(|own| own.spec().plays_like(rules.spec()));
        let ((_, bytes), network) = FILES.iter().zip(&NETWORKS).find(|((preset, _), _)| fits(preset))?;
        let read = || Arc::new(Self::read(*bytes).expect("a test reads every built-in network"));
        Some(Arc::clone(network.get_or_init(read)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trained_under(rules: &str) -> Option<String> {
        Network::built_in(&rules.parse().unwrap()).map(|network| network.rules.spec().name.clone())
    }

    #[test]
    fn each_network_was_trained_under_its_preset() {
        for (preset, _) in FILES {
            assert_eq!(trained_under(preset).as_deref(), Some(preset));
        }
    }

    #[test]
    fn the_choice_goes_by_what_the_rules_say_and_not_by_their_name() {
        let opentafl = "dim:11 name:Copenhagen atkf:y tfr:w sw:s efe:y \
                        start:/3ttttt3/5t5/11/t4T4t/t3TTT3t/tt1TTKTT1tt/t3TTT3t/t4T4t/11/5t5/3ttttt3/";
        let alike = ["copenhagen rep:ban", "fetlar sw:s efe:y", "copenhagen atkf:n plies:50"];
        for rules in [opentafl, "copenhagen start:/1t9/11/11/11/11/5K5/11/11/11/11/11/"].iter().chain(&alike)
        {
            assert_eq!(trained_under(rules).as_deref(), Some("copenhagen"), "{rules}");
        }
        for rules in ["hnefatafl swf:n", "hnefatafl aforh:t", "hnefatafl camps:y"] {
            assert_eq!(trained_under(rules).as_deref(), Some("hnefatafl"), "{rules}");
        }
        for rules in ["fetlar", "copenhagen ks:w", "copenhagen efe:n", "copenhagen-13"] {
            assert_eq!(trained_under(rules), None, "{rules}");
        }
    }
}
