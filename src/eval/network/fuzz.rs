use super::file::{FORMAT, Header};
use super::{Layout, Network, Sharing};
use crate::cpu::Baseline;
use crate::eval::{Evaluator, Workspace};
use crate::frames::fuzz::{framed, split};
use crate::rules::{Game, Rules, with_timeline};

/// Keeps the fuzzer from spending its time on copying weights.
const MAX_WEIGHT_BYTES: usize = 1 << 20;

pub(crate) fn file(bytes: &[u8]) {
    _ = Network::read(bytes);
    let (header, weights) = split(bytes);
    let large = &weights[..weights.len() % 4 * 6 % weights.len().max(1)];
    let length = weight_bytes(header).filter(|&length| length <= MAX_WEIGHT_BYTES).unwrap_or(weights.len());
    let mut weights = weights.repeat(length.div_ceil(weights.len().max(1)));
    weights.truncate(length);
    let Ok(network) = Network::read(&framed(FORMAT, [header, &weights, large])[..]) else { return };
    with_timeline!(Game::new(&network.rules).timeline(), |timeline| {
        let (masks, root, mut workspace) = (timeline.masks(), timeline.position(), Workspace::default());
        let mut evaluator = Evaluator::new(Baseline, (masks, root), Some(&network), &mut workspace, 1);
        for slide in timeline.slides() {
            let child = root.play(masks, slide);
            evaluator.follow_move(Baseline, root, 0, slide, &child);
            if child.has_king() {
                network.calibration(&network.rules).apply(evaluator.evaluate(Baseline, &child, 1));
            }
        }
    });
}

fn weight_bytes(header: &[u8]) -> Option<usize> {
    let header: Header = serde_json::from_slice(header).ok()?;
    let layout = Layout::new(header.rules.parse::<Rules>().ok()?.spec());
    header.architecture.width.checked_mul(Sharing::new(&layout, header.architecture.form(&layout)?).rows)
}
