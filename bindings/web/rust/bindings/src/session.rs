//! The protocol, and the networks that it searches with.

use hnefi::{Network, Rules, uci};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
extern "C" {
    /// The worker, while a long call runs.
    #[wasm_bindgen(typescript_type = "{ reply(text: string): void; interruption(): string | undefined }")]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn reply(this: &Host, text: &str);

    /// A command that cannot wait, such as `stop`.
    #[wasm_bindgen(method)]
    pub fn interruption(this: &Host) -> Option<String>;
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Session(uci::Session);

#[wasm_bindgen]
impl Session {
    pub fn start() -> Self {
        Self(uci::Session::new(Rules::default()))
    }

    pub fn converse(&mut self, lines: &str, host: &Host) {
        self.0.converse(lines, |reply| host.reply(reply), || host.interruption());
    }

    /// The file of the network for the rules that are set.
    pub fn network(&self) -> Option<String> {
        Network::built_in_file(self.0.rules()).map(String::from)
    }
}

#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(bytes: &[u8]) -> Result<()> {
    Ok(Network::supply_built_in(bytes)?)
}
