//! The mean of some networks' weights. Each fit leaves its own noise in them, and the mean has less.

use anyhow::{Result, ensure};

use super::factors::Factors;
use super::random_for;
use crate::eval::Network;

pub(crate) struct WeightSum {
    first: Network,
    sum: Factors,
    count: u32,
}

impl WeightSum {
    pub(crate) fn of(first: Network) -> Self {
        Self { sum: factors_of(&first), first, count: 1 }
    }

    pub(crate) fn add(&mut self, network: &Network) -> Result<()> {
        let first = &self.first;
        network.check_board(first.rules())?;
        ensure!(
            network.rules().spec().plays_like(first.rules().spec())
                && network.layout().zones() == first.layout().zones()
                && network.layout().rows_in_zone() == first.layout().rows_in_zone(),
            "it is for other rules than the first"
        );
        ensure!(
            network.width() == first.width(),
            "its width is {}, and the first's {}",
            network.width(),
            first.width()
        );
        ensure!(network.form() == first.form(), "it has other inputs or rows than the first");
        let factors = factors_of(network);
        self.sum.state_mut(true).iter_mut().zip(factors.state()).for_each(|(sum, weight)| *sum += weight);
        self.count += 1;
        Ok(())
    }

    /// It has no calibration.
    pub(crate) fn mean(mut self) -> Network {
        self.sum.state_mut(true).iter_mut().for_each(|sum| *sum /= self.count as f32);
        self.sum.rounded(self.first.layout(), self.first.rules())
    }
}

fn factors_of(network: &Network) -> Factors {
    // No unit is new, so the random numbers count for nothing.
    Factors::of(network, network.layout(), network.width(), &mut random_for(0, 0))
}
