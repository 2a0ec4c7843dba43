use crate::values::Error;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Costs as indices into a palette, in 1, 2, 4 or 8 bits each, lowest bits first.
///
/// Run lengths would be smaller on open maps, but would let a few bytes demand gigabytes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PackedCosts {
    palette: Vec<u8>,
    indices: Vec<u8>,
}

fn bits_per_index(palette: &[u8]) -> usize {
    match palette.len() {
        0..=2 => 1,
        3..=4 => 2,
        5..=16 => 4,
        _ => 8,
    }
}

impl PackedCosts {
    pub(super) fn new(costs: &[u8]) -> Self {
        let (mut present, mut index_of) = ([false; 256], [0; 256]);
        costs.iter().for_each(|&cost| present[usize::from(cost)] = true);
        let palette: Vec<u8> = (0..=255).filter(|&cost| present[usize::from(cost)]).collect();
        palette.iter().zip(0..=255).for_each(|(&cost, index)| index_of[usize::from(cost)] = index);
        let bits = bits_per_index(&palette);
        let pack = |costs: &[u8]| {
            let indices = costs.iter().map(|&cost| index_of[usize::from(cost)]);
            indices.enumerate().fold(0, |byte, (place, index)| byte | index << (place * bits))
        };
        Self { indices: costs.chunks(8 / bits).map(pack).collect(), palette }
    }

    /// Allocates only if the data really holds `count` costs.
    pub(super) fn unpack(&self, count: usize) -> Result<Vec<u8>, Error> {
        let bits = bits_per_index(&self.palette);
        let (per_byte, mask) = (8 / bits, (1 << bits) - 1);
        if self.indices.len() != count.div_ceil(per_byte) {
            return Err(Error::Invalid("the stored costs do not match the number of cells"));
        }
        let mut costs = Vec::with_capacity(self.indices.len() * per_byte);
        for byte in self.indices.iter().copied().map(usize::from) {
            for place in 0..per_byte {
                let cost = self.palette.get(byte >> (place * bits) & mask);
                costs.push(*cost.ok_or(Error::Invalid("a stored cost is not in the palette"))?);
            }
        }
        costs.truncate(count);
        Ok(costs)
    }
}
