//! The networks that are built into the program, or are supplied to a build without the `networks` feature.

use std::sync::{Arc, OnceLock};

use super::{Network, NetworkError};
use crate::rules::Rules;

/// A file in `networks`.
struct File {
    /// The preset that it was trained under.
    preset: &'static str,
    name: &'static str,
    #[cfg(feature = "networks")]
    bytes: &'static [u8],
    network: OnceLock<Arc<Network>>,
}

macro_rules! files {
    ($($preset:literal),+ $(,)?) => {
        static FILES: [File; [$($preset),+].len()] = [$(File {
            preset: $preset,
            name: concat!($preset, ".net"),
            #[cfg(feature = "networks")]
            bytes: include_bytes!(concat!("../../../networks/", $preset, ".net")),
            network: OnceLock::new(),
        }),+];
    };
}

files!["hnefatafl", "copenhagen", "tablut", "tablut-ashton"];

/// The one place that decides which network suits which rules. It must not need the files' bytes.
fn file_for(rules: &Rules) -> Option<&'static File> {
    FILES
        .iter()
        .find(|file| file.preset.parse::<Rules>().is_ok_and(|own| own.spec().plays_like(rules.spec())))
}

impl Network {
    /// The built-in network for these rules, if there is one. It is read on first use.
    ///
    /// Without the `networks` feature there is none until it has been [supplied](Self::supply_built_in).
    pub fn built_in(rules: &Rules) -> Option<Arc<Self>> {
        let file = file_for(rules)?;
        #[cfg(feature = "networks")]
        file.network
            .get_or_init(|| Arc::new(Self::read(file.bytes).expect("a test reads every built-in network")));
        file.network.get().cloned()
    }

    /// The name of that network's file in the crate's `networks` folder. A build without the networks knows it too.
    ///
    /// ```
    /// assert_eq!(hnefi::Network::built_in_file(&"copenhagen".parse()?), Some("copenhagen.net"));
    /// # Ok::<(), hnefi::RulesError>(())
    /// ```
    pub fn built_in_file(rules: &Rules) -> Option<&'static str> {
        file_for(rules).map(|file| file.name)
    }

    /// Gives a build without the `networks` feature the contents of a [built-in file](Self::built_in_file). Every
    /// engine in the process then uses it as if it had been built in. A network that is there already stays.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes), or if its rules have no built-in network.
    pub fn supply_built_in(bytes: &[u8]) -> Result<(), NetworkError> {
        let network = Self::read(bytes)?;
        let file = file_for(&network.rules).ok_or(NetworkError::NotBuiltIn)?;
        if Self::built_in(&network.rules).is_none() {
            file.network.get_or_init(|| Arc::new(network));
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "networks"))]
mod tests {
    use super::*;

    fn trained_under(rules: &str) -> Option<String> {
        Network::built_in(&rules.parse().unwrap()).map(|network| network.rules.spec().name.clone())
    }

    #[test]
    fn each_network_was_trained_under_its_preset() {
        for preset in FILES.iter().map(|file| file.preset) {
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
