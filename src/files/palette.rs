//! The colours of SVG pictures.

use crate::values::Cost;
use alloc::{format, string::String};

pub(super) const INK: &str = "#26324a";
pub(super) const PAPER: &str = "#ffffff";
pub(super) const PATHS: [&str; 4] = ["#e0245e", "#1d6fe0", "#0d9464", "#8e44d6"];

/// From near to far. All are pale, so that arrows show on them.
const HEAT: [[u64; 3]; 5] =
    [[255, 196, 112], [255, 236, 160], [186, 230, 186], [140, 204, 226], [168, 170, 232]];
const SHADES_PER_COLOUR: u64 = 8;
const HEAT_SHADES: u64 = SHADES_PER_COLOUR * (HEAT.len() as u64 - 1);

/// What fills a cell, in the order of painting. Few shades let cells share their markup.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fill {
    Ground,
    Heat(u8),
    /// A tint over the ground or the heat, for each doubling of the cost.
    Rough(u8),
    Wall,
}

impl Fill {
    pub(super) fn heat(distance: Cost, farthest: Cost) -> Self {
        let scaled = u128::from(distance.0) * u128::from(HEAT_SHADES);
        Self::Heat((scaled / (u128::from(farthest.0) + 1)) as u8)
    }

    pub(super) fn rough(cost: u8) -> Option<Self> {
        (cost > 1).then(|| Self::Rough(cost.ilog2() as u8))
    }

    pub(super) fn colour(self) -> String {
        match self {
            Self::Ground => "#eef0ea".into(),
            Self::Rough(_) => "#3f7d3a".into(),
            Self::Wall => "#3a4763".into(),
            Self::Heat(shade) => {
                let band = (u64::from(shade) / SHADES_PER_COLOUR) as usize;
                let far = u64::from(shade) % SHADES_PER_COLOUR;
                let [red, green, blue] = [0, 1, 2].map(|part| {
                    (HEAT[band][part] * (SHADES_PER_COLOUR - far) + HEAT[band + 1][part] * far)
                        / SHADES_PER_COLOUR
                });
                format!("#{red:02x}{green:02x}{blue:02x}")
            }
        }
    }

    pub(super) fn opacity(self) -> f32 {
        match self {
            Self::Rough(doublings) => f32::from(doublings + 2) / 10.0,
            _ => 1.0,
        }
    }
}
