//! Between a network's whole numbers and the factors that training adjusts.

use super::Random;
use super::factors::Factors;
use super::model::{Floats, Model};
use crate::cpu::{UNIT_ONE, Units};
use crate::eval::network::{Form, GAUGE_ROWS, Input, Layout, Network, OUTPUT_ONE, Sharing};
use crate::rules::{Rules, Switches};

impl Factors {
    /// Those of a network, in a layout with the same zones, and with new hidden units up to `width`. What is new at
    /// first counts for nothing.
    pub(super) fn of(network: &Network, layout: &Layout, width: usize, random: &mut Random) -> Self {
        let form = if network.form() == Form::Plain { Form::Full } else { network.form() };
        let (mut factors, length) = (Self::new(layout, form, width, random), network.width() / Units::COUNT);
        let sources = sources(network, layout, &factors.sharing);
        for (row, (one, source)) in ones(&factors.sharing).into_iter().zip(sources).enumerate() {
            for (part, floats) in factors.row_mut(row).take(length).enumerate() {
                let units = source.map_or(Units::ZERO, |source| network.stored()[source * length + part]);
                floats.0 = units.0.map(|weight| f32::from(weight) / one);
            }
        }
        factors.pool();
        factors
    }

    /// Makes the rules that differ in these switches the network's own, with its scores under all rules unchanged.
    pub(super) fn rebase(&mut self, differences: Switches) {
        let turns = self.sharing.summands.iter().filter(|summands| matches!(summands.input, Input::Turn(_)));
        let turns: Vec<_> = turns.take(2).filter_map(|summands| Some(summands.shared?[0])).collect();
        for switch in differences.on() {
            let row = self.sharing.first_common + GAUGE_ROWS + switch;
            let effect: Vec<_> = self.row(row).collect();
            for &turn in &turns {
                self.row_mut(turn).zip(&effect).for_each(|(floats, &effect)| *floats = floats.add(effect));
            }
            self.row_mut(row).for_each(|floats| floats.0 = floats.0.map(|weight| -weight));
        }
    }

    pub(super) fn forget_switches(&mut self) {
        for row in self.sharing.first_common + GAUGE_ROWS..self.sharing.rows {
            self.row_mut(row).for_each(|floats| *floats = Floats::ZERO);
        }
    }

    /// [`Self::to_network`] for a caller that has no model.
    pub(super) fn rounded(&self, layout: &Layout, rules: &Rules) -> Network {
        let mut model = Model::zeroed(layout, self.row_length * Units::COUNT);
        self.write_to(&mut model);
        self.to_network(&model, rules)
    }

    /// `model` has these factors' sums. A zone's own row makes up for the rounding of the shared ones.
    pub(super) fn to_network(&self, model: &Model, rules: &Rules) -> Network {
        let (&Sharing { ref summands, first_shared, first_common, .. }, length) =
            (&self.sharing, self.row_length);
        let (ones, mut stored) = (ones(&self.sharing), vec![Units::ZERO; first_shared * length]);
        for (row, &one) in ones.iter().enumerate().take(first_common).skip(first_shared) {
            stored.extend(self.row(row).map(|floats| round(floats, one)));
        }
        stored.extend(
            model.weights[model.common_start()..].iter().map(|&floats| round(floats, UNIT_ONE.into())),
        );
        for (summands, sums) in summands.iter().zip(model.weights.chunks(length)) {
            let Some((own, shared)) = summands.own.zip(summands.shared) else { continue };
            for (part, &sums) in sums.iter().enumerate() {
                let (sums, [first, second]) =
                    (round(sums, ones[own]), shared.map(|row| stored[row * length + part]));
                let rest =
                    |unit: usize| sums.0[unit].wrapping_sub(first.0[unit]).wrapping_sub(second.0[unit]);
                stored[own * length + part] = Units(std::array::from_fn(rest));
            }
        }
        Network::new(rules, length * Units::COUNT, self.form, stored)
    }
}

/// For each stored row of `sharing`, which is for `layout`, the network's row that stands for the same, if it has one.
fn sources(network: &Network, layout: &Layout, sharing: &Sharing) -> Vec<Option<usize>> {
    let (old, mut sources) = (Sharing::new(network.layout(), network.form()), vec![None; sharing.rows]);
    let old_zones = old.summands.chunks(network.layout().rows_in_zone());
    for (zone, old_zone) in sharing.summands.chunks(layout.rows_in_zone()).zip(old_zones) {
        // Only the last inputs of a zone differ between layouts, and a plain network has only the own rows.
        for (row, source) in zone.iter().zip(old_zone).flat_map(|(new, old)| new.rows().zip(old.rows())) {
            sources[row] = Some(source);
        }
    }
    for (row, source) in (sharing.first_common..).zip(old.first_common..old.rows) {
        sources[row] = Some(source);
    }
    sources
}

/// For each stored row, the weight that stands for 1.
fn ones(sharing: &Sharing) -> Vec<f32> {
    let mut ones = vec![UNIT_ONE.into(); sharing.rows];
    for summands in sharing.summands.iter().filter(|summands| matches!(summands.input, Input::Output(_))) {
        summands.rows().for_each(|row| ones[row] = OUTPUT_ONE.into());
    }
    ones
}

/// Adding and truncating is a vector operation on any processor, and `round` is not.
fn round(floats: Floats, one: f32) -> Units {
    Units(floats.0.map(|weight| (weight * one + 0.5_f32.copysign(weight)) as i16))
}
