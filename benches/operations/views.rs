//! The kinds of grid. Each adapter's rule is asked in earnest but changes next to nothing, so a
//! row shows what having the adapter costs.

use crate::shared::maps::{grid, tiling};
use gridnav::topology::{Tiling, Wrap, Wrapped};
use gridnav::{Cost, FnGrid, Grid, Pos, TileGrid, adapt::Adapt, grid::Portals};
use yardstick::{Map, Moves};

/// One map, stored in each form that a view needs.
pub struct Ground {
    pub map: Map,
    pub tiling: Tiling,
    pub tiles: TileGrid,
    wrapped: TileGrid<Wrapped>,
    table: [u8; 256],
    portals: Portals,
    /// The one cell that rules single out.
    marked: Pos,
}

impl Ground {
    pub fn new(map: Map, moves: Moves) -> Self {
        let (tiling, last) = (tiling(moves), map.width as i32 - 1);
        Self {
            tiling,
            tiles: grid(&map, tiling),
            wrapped: grid(&map, tiling).wrapped(Wrap::X).unwrap(),
            table: std::array::from_fn(|cost| cost as u8),
            portals: Portals::new([((last, 0), (last, last), Cost::from_steps(1))]).unwrap(),
            marked: Pos::new(last, 0),
            map,
        }
    }

    pub fn index(&self, at: Pos) -> usize {
        at.y as usize * self.map.width + at.x as usize
    }
}

pub trait View {
    fn of(ground: &Ground) -> impl Grid;

    /// Edits the form that this view reads.
    fn set_cost(ground: &mut Ground, at: Pos, cost: u8) {
        ground.tiles.set_cost(at, cost).unwrap();
    }
}

pub struct Closure;

impl View for Closure {
    fn of(ground: &Ground) -> impl Grid {
        FnGrid::new(ground.tiles.bounds(), ground.tiling, |at| ground.map.costs[ground.index(at)])
    }

    fn set_cost(ground: &mut Ground, at: Pos, cost: u8) {
        let index = ground.index(at);
        ground.map.costs[index] = cost;
    }
}

pub struct Cylinder;

impl View for Cylinder {
    fn of(ground: &Ground) -> impl Grid {
        &ground.wrapped
    }

    fn set_cost(ground: &mut Ground, at: Pos, cost: u8) {
        ground.wrapped.set_cost(at, cost).unwrap();
    }
}

macro_rules! views_of_tiles {
    ($($name:ident: |$ground:ident| $grid:expr;)*) => {$(
        pub struct $name;

        impl View for $name {
            fn of($ground: &Ground) -> impl Grid {
                $grid
            }
        }
    )*};
}

views_of_tiles! {
    Tiles: |g| &g.tiles;
    CostTable: |g| g.tiles.with_costs(&g.table);
    Occupied: |g| g.tiles.with_occupied(|at| at == g.marked);
    Tolls: |g| g.tiles.with_tolls(|at| Cost::from_steps((at == g.marked).into()));
    ThinWalls: |g| g.tiles.with_thin_walls(|a, _| a == g.marked);
    StepRule: |g| g.tiles.with_step_rule(|_, to| (to != g.marked).then_some(Cost::ZERO));
    Linked: |g| g.tiles.with_portals(&g.portals).unwrap();
    Large: |g| g.tiles.with_size(2).unwrap();
}
