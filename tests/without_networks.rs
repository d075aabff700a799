//! A build without the `networks` feature, as a browser has: `cargo test --no-default-features --test without_networks`.
#![cfg(not(feature = "networks"))]

use hnefi::{Engine, Game, Limits, Network, Rules};

#[test]
fn a_supplied_network_is_used_even_by_an_engine_that_has_searched_without_it() {
    let rules: Rules = "copenhagen".parse().unwrap();
    let name = Network::built_in_file(&rules).unwrap();
    let bytes = std::fs::read(format!("{}/networks/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = |engine: &mut Engine| engine.search(&Game::new(&rules), &Limits::default().depth(3)).lines;
    let (mut early, mut explicit) = (Engine::new(), Engine::new());
    explicit.set_evaluation(Network::from_bytes(&bytes).unwrap().into());
    let expected = lines(&mut explicit);

    assert!(Network::supply_built_in(&bytes[..1000]).is_err());
    assert!(Network::built_in(&rules).is_none());
    assert_ne!(lines(&mut early), expected);

    Network::supply_built_in(&bytes).unwrap();
    assert_eq!(lines(&mut early), expected);
    assert!(Network::built_in(&"tablut".parse().unwrap()).is_none());
}
