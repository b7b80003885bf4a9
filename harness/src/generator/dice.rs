//! Decisions made from a sequence of numbers.

use std::ops::RangeInclusive;

/// A probability in percent.
pub(super) type Percent = usize;

/// The endless sequence for one scenario of one seed. It is SplitMix64, spelled out here because a
/// library's generator may change its output from one version to the next.
pub fn numbers(seed: u64, index: u64) -> impl Iterator<Item = u32> {
    fn mix(mut bits: u64) -> u64 {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut state = mix(mix(seed.wrapping_add(STEP)) ^ index);
    std::iter::repeat_with(move || {
        state = state.wrapping_add(STEP);
        (mix(state) >> 32) as u32
    })
}

/// Smaller numbers give plainer decisions, and a sequence that has run out gives zeros. So shrinking the
/// numbers simplifies the scenario.
pub(crate) struct Dice<'a>(pub &'a mut dyn Iterator<Item = u32>);

impl Dice<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next().unwrap_or(0)) * bound as u64) >> 32) as usize
    }

    pub fn within(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn chance(&mut self, percent: Percent) -> bool {
        self.below(100) + percent >= 100
    }

    /// One of several items, which must not be none.
    pub fn pick<'t, T>(&mut self, items: &'t [T]) -> &'t T {
        &items[self.below(items.len())]
    }

    pub fn among<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.below(items.clone().count()))
    }

    pub fn weighted<T: Clone>(&mut self, options: &[(usize, T)]) -> T {
        let mut roll = self.below(options.iter().map(|(weight, _)| weight).sum());
        for (weight, option) in options {
            if roll < *weight {
                return option.clone();
            }
            roll -= weight;
        }
        unreachable!("the roll is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for first in 0..items.len() {
            items.swap(first, first + self.below(items.len() - first));
        }
    }
}
