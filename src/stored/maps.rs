//! Grids, portals and boards.

use super::bytes::PackedCosts;
use super::version::V1;
use crate::board::Board;
use crate::field::TieBreak;
use crate::grid::{Portals, TileGrid};
use crate::topology::Topology;
use crate::values::{Bounds, Cost, Error, Pos};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

stored_as!(
    Portals,
    V1<Vec<(Pos, Pos, Cost)>>,
    |all| V1(all.as_slice().iter().map(|portal| (portal.from, portal.to, portal.cost)).collect()),
    |V1(links)| Self::new(links),
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGrid<T> {
    bounds: Bounds,
    topology: T,
    /// Row by row.
    costs: PackedCosts,
}

impl<T: Topology> StoredGrid<T> {
    fn load(self) -> Result<TileGrid<T>, Error> {
        let wrapped = self.topology.builtin().and_then(|builtin| builtin.wrapped);
        if wrapped.is_some_and(|wrapped| wrapped.bounds != self.bounds) {
            return Err(Error::Invalid("a wrapped topology must have its grid's bounds"));
        }
        let costs = self.costs.unpack(self.bounds.cell_count())?;
        Ok(TileGrid::build(self.bounds, self.topology, &costs))
    }
}

impl<T: Topology + Serialize> Serialize for TileGrid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let costs = PackedCosts::new(&self.to_costs());
        V1(StoredGrid { bounds: self.bounds(), topology: self.topology(), costs })
            .serialize(serializer)
    }
}

impl<'de, T: Topology + Deserialize<'de>> Deserialize<'de> for TileGrid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        V1::<StoredGrid<T>>::deserialize(deserializer)?.0.load().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBoard<G> {
    grid: G,
    /// The terrain under each wall, row by row.
    under_walls: PackedCosts,
    destinations: Vec<Pos>,
    protected: Option<Vec<Pos>>,
    tie_break: TieBreak,
}

fn walls<T: Topology>(grid: &TileGrid<T>) -> impl Iterator<Item = Pos> {
    grid.bounds().cells().filter(|&pos| !grid.is_open(pos))
}

impl<T: Topology> StoredBoard<TileGrid<T>> {
    fn load(self) -> Result<Board<T>, Error> {
        let walls: Vec<Pos> = walls(&self.grid).collect();
        let terrain = self.under_walls.unpack(walls.len())?;
        let mut board = Board::new(self.grid, self.destinations)?;
        board.set_tie_break(self.tie_break);
        walls.into_iter().zip(terrain).try_for_each(|(pos, cost)| board.set_terrain(pos, cost))?;
        if let Some(cells) = self.protected {
            board.protect(cells)?;
        }
        Ok(board)
    }
}

impl<T: Topology + Serialize> Serialize for Board<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let terrain: Vec<u8> = walls(self.grid()).filter_map(|pos| self.terrain(pos)).collect();
        V1(StoredBoard {
            grid: self.grid(),
            under_walls: PackedCosts::new(&terrain),
            destinations: self.destinations().collect(),
            protected: self.protected().map(<[Pos]>::to_vec),
            tie_break: self.field().tie_break(),
        })
        .serialize(serializer)
    }
}

impl<'de, T: Topology + Deserialize<'de>> Deserialize<'de> for Board<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let V1(stored) = V1::<StoredBoard<TileGrid<T>>>::deserialize(deserializer)?;
        stored.load().map_err(de::Error::custom)
    }
}
