//! The links that decide what is connected, worked out once from the topology.
//!
//! A diagonal that needs an open side can be walked in two straight steps through that side, so it
//! connects nothing new and is left out. That is what makes a wall the removal of one vertex. A
//! topology of the user's may have diagonals with no such detour; those are kept, as *gated* links.

use crate::grid::{Grid, Masked, step_from};
use crate::topology::{Direction, Tiling, Topology, neighbours};
use crate::values::Pos;
use alloc::vec::Vec;

/// Set on a link that walls beside it can shut.
const GATED: u32 = 1 << 31;

#[derive(Clone)]
pub(super) struct Links {
    /// Rows of how far along the cell in each direction lies, modulo [`GATED`]; 0 where there is no
    /// link. Most cells share a row with one just before them.
    table: Vec<u32>,
    /// The number of each cell's row.
    rows: Vec<u32>,
    directions: usize,
    /// Each side of a gated link with an end of that link, sorted.
    gates: Vec<(u32, u32)>,
}

impl Links {
    pub(super) fn new(grid: &impl Grid) -> Self {
        let (bounds, topology) = (grid.bounds(), grid.topology());
        let directions = match topology.builtin().map(|builtin| builtin.tiling) {
            Some(Tiling::Square(square)) if square.open_needed() > 0 => 4,
            _ => topology.direction_count(),
        };
        let open = Masked { grid, is_open: |_| true };
        let number = |pos: Pos| bounds.index_of(pos).map(|cell| cell as u32);
        let (mut table, mut row, mut gates) = (Vec::new(), Vec::new(), Vec::new());
        let (mut rows, width) = (Vec::with_capacity(bounds.cell_count()), usize::from(directions));
        let mut row_count = 0_u32;
        for (cell, from) in (0..).zip(bounds.cells()) {
            row.clear();
            row.extend((0..directions).map(Direction).map(|direction| {
                let Some((to, _)) = step_from(&open, from, direction) else { return 0 };
                let link = number(to).map_or(0, |to| to.wrapping_sub(cell) % GATED);
                match topology.corner(from, direction).filter(|corner| corner.open_needed > 0) {
                    None => link,
                    Some(corner) if has_detours(topology, from, corner.sides, to) => 0,
                    Some(corner) => {
                        let sides = corner.sides.into_iter().filter_map(number);
                        gates.extend(sides.map(|side| (side, cell)));
                        link | GATED
                    }
                }
            }));
            let is_same = |&other: &u32| table[other as usize * width..][..width] == row[..];
            rows.push((row_count.saturating_sub(4)..row_count).rfind(is_same).unwrap_or_else(
                || {
                    table.extend(&row);
                    row_count += 1;
                    row_count - 1
                },
            ));
        }
        gates.sort_unstable();
        Self { table, rows, directions: width, gates }
    }

    #[inline(always)]
    fn row(&self, cell: usize) -> &[u32] {
        &self.table[self.rows[cell] as usize * self.directions..][..self.directions]
    }

    /// Calls `visit` with each cell linked to `cell`, walls included, and perhaps `cell` itself.
    #[inline(always)]
    pub(super) fn visit(&self, grid: &impl Grid, cell: usize, mut visit: impl FnMut(usize)) {
        if self.gates.is_empty() {
            return self.row(cell).iter().for_each(|&link| visit(follow(cell, link)));
        }
        for (direction, &link) in self.row(cell).iter().enumerate() {
            if link & GATED == 0 || is_passable(grid, cell, Direction(direction as u8)) {
                visit(follow(cell, link));
            }
        }
    }

    /// The cells linked to `cell` whatever walls stand beside them.
    pub(super) fn ungated(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.row(cell).iter().filter(|&link| link & GATED == 0).map(move |&link| follow(cell, link))
    }

    /// The ends of the links that a wall on `side` may shut, apart from its own.
    #[inline]
    pub(super) fn gated_by(&self, side: usize) -> impl Iterator<Item = usize> {
        let rest = &self.gates[self.gates.partition_point(|gate| (gate.0 as usize) < side)..];
        rest.iter().take_while(move |gate| gate.0 as usize == side).map(|gate| gate.1 as usize)
    }
}

#[inline(always)]
fn follow(cell: usize, link: u32) -> usize {
    ((cell as u32).wrapping_add(link) % GATED) as usize
}

#[cold]
fn is_passable(grid: &impl Grid, cell: usize, direction: Direction) -> bool {
    step_from(grid, grid.bounds().pos_at(cell), direction).is_some()
}

/// Whether each side joins `from` to `to` by two steps that pass no corner.
fn has_detours(topology: &impl Topology, from: Pos, sides: [Pos; 2], to: Pos) -> bool {
    let straight = |end: Pos, side: Pos| {
        neighbours(topology, end).any(|(way, at)| at == side && topology.corner(end, way).is_none())
    };
    sides.into_iter().all(|side| straight(from, side) && straight(to, side))
}
