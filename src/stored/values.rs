//! Positions, bounds, costs and paths.

use super::version::V1;
use crate::values::{Bounds, Cost, Error, Path, Pos};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

stored_as!(Pos, (i32, i32), |pos| (pos.x, pos.y), |pair| Ok(pair.into()));

// A stored cost counts 169ths of a step, so another resolution would have to convert here.
const _: () = assert!(Cost::ONE.0 == 169);
stored_as!(Cost, u64, |cost| cost.0, |units| Ok(Self(units)));

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBounds {
    origin: Pos,
    width: u32,
    height: u32,
}

stored_as!(
    Bounds,
    StoredBounds,
    |it| StoredBounds { origin: it.origin(), width: it.width(), height: it.height() },
    |stored| Self::new(stored.width, stored.height)?.with_origin(stored.origin),
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPath {
    cells: Vec<Pos>,
    cost: Cost,
    partial: bool,
}

stored_as!(
    Path,
    V1<StoredPath>,
    |path| V1(StoredPath { cells: path.cells.clone(), cost: path.cost, partial: path.partial }),
    |V1(StoredPath { cells, cost, partial })| {
        if (cells.len() > 1) != (cost > Cost::ZERO) {
            return Err(Error::Invalid("a path costs something if, and only if, it has a step"));
        }
        if partial && cells.is_empty() {
            return Err(Error::Invalid("a partial path must have a start"));
        }
        Ok(Self { cells, cost, partial })
    },
);
