use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of `count` disjoint shares of a job's items, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Items count from 0.
    pub(crate) fn holds(self, item: u64) -> bool {
        item % u64::from(self.count) + 1 == u64::from(self.index)
    }

    /// Whether some item is in both.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (mut divisor, mut rest) = (self.count, other.count);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.index % divisor == other.index % divisor
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| index.trim().parse().ok().zip(count.trim().parse().ok());
        match text.split_once('/').and_then(parse) {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("a shard is written I/N, with I from 1 to N"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_belongs_to_exactly_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..10).all(|item| shards.iter().filter(|shard| shard.holds(item)).count() == 1));
        assert!(["0/3", "4/3", "1/0", "1", "-1/2"].iter().all(|text| text.parse::<Shard>().is_err()));
    }

    #[test]
    fn shards_overlap_when_they_share_an_item() {
        let shards = || (1..=6).flat_map(|count| (1..=count).map(move |index| Shard { index, count }));
        for (left, right) in shards().flat_map(|left| shards().map(move |right| (left, right))) {
            assert_eq!(left.overlaps(right), (0..30).any(|item| left.holds(item) && right.holds(item)));
        }
    }
}
