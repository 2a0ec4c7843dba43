//! Points, layouts and followers.

use super::exact::Exact;
use super::version::V1;
use crate::topology::Tiling;
use crate::values::{Error, Pos};
use crate::world::{Follower, Layout, Leg, Point};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Further than any layout puts any cell, and near enough that no sum or square overflows.
const FURTHEST: f64 = 1e50;

stored_as!(Point, [Exact<f32>; 2], |point| [point.x, point.y].map(Exact), |[x, y]| {
    Ok(Self::new(x.0, y.0))
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLayout {
    tiling: Tiling,
    cell_size: Point,
    origin: Point,
    y_up: bool,
}

stored_as!(
    Layout,
    V1<StoredLayout>,
    |layout| {
        let Layout { tiling, cell_size, origin, y_up } = *layout;
        V1(StoredLayout { tiling, cell_size, origin, y_up })
    },
    |V1(stored)| {
        let layout =
            Self::stretched(stored.tiling, stored.cell_size)?.with_origin(stored.origin)?;
        Ok(if stored.y_up { layout.with_y_up() } else { layout })
    },
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFollower {
    position: [Exact<f64>; 2],
    /// In walking order.
    legs: Vec<StoredLeg>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLeg {
    end: [Exact<f64>; 2],
    cell: Pos,
    jump: bool,
}

fn load_place(place: [Exact<f64>; 2]) -> Result<[f64; 2], Error> {
    Some(place.map(|coordinate| coordinate.0))
        .filter(|place| place.iter().all(|coordinate| coordinate.abs() <= FURTHEST))
        .ok_or(Error::Invalid("a follower's points must be finite, and within reach of a layout"))
}

stored_as!(
    Follower,
    V1<StoredFollower>,
    |follower| {
        let save = |&Leg { end, cell, jump }| StoredLeg { end: end.map(Exact), cell, jump };
        let legs = follower.legs.iter().rev().map(save).collect();
        V1(StoredFollower { position: follower.position.map(Exact), legs })
    },
    |V1(stored)| {
        let load = |StoredLeg { end, cell, jump }| Ok(Leg { end: load_place(end)?, cell, jump });
        let legs = stored.legs.into_iter().rev().map(load).collect::<Result<_, Error>>()?;
        Ok(Self { position: load_place(stored.position)?, legs })
    },
);
