//! Finds out whether a new wall has split a region.
//!
//! A flood starts from each cell round the wall, and they take turns. Floods that meet become one
//! team; a team that runs dry has found a region of its own. The last team need not finish, so the
//! work is that of the way round the wall, or of the smaller parts.

use super::labels::Labels;
use crate::grid::{Grid, step_from};
use crate::topology::neighbours;
use crate::values::Pos;
use alloc::vec::Vec;

/// While a race runs, a flood's cells hold this plus its index. Real labels are lower.
const MARK: u32 = 1 << 30;

#[derive(Clone, Debug, Default)]
struct Flood {
    cells: Vec<Pos>,
    expanded: usize,
    team: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Race {
    /// Only the first `entrants` are in use; the rest keep their memory.
    floods: Vec<Flood>,
    entrants: usize,
}

impl Race {
    /// Splits the region `label`, all of whose parts touch `wall`. Returns the cells visited.
    pub(super) fn run<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        labels: &mut Labels,
        wall: Pos,
        label: u32,
    ) -> usize {
        self.entrants = 0;
        for (_, pos) in neighbours(grid.topology(), wall) {
            if labels.get(pos) == label {
                self.enter(labels, pos);
            }
        }
        while self.is_contested() {
            (0..self.entrants).for_each(|flood| self.advance(grid, labels, flood, label));
        }
        let floods = &self.floods[..self.entrants];
        let keeper = self.running().next().or(floods.first().map(|flood| flood.team));
        for team in (0..floods.len()).filter(|&team| floods[team].team == team) {
            let new = if Some(team) == keeper { label } else { labels.fresh() };
            for flood in floods.iter().filter(|flood| flood.team == team) {
                flood.cells.iter().for_each(|&pos| labels.set(pos, new));
                labels.transfer(flood.cells.len(), label, new);
            }
        }
        floods.iter().map(|flood| flood.cells.len()).sum()
    }

    fn enter(&mut self, labels: &mut Labels, pos: Pos) {
        if self.entrants == self.floods.len() {
            self.floods.push(Flood::default());
        }
        let flood = &mut self.floods[self.entrants];
        (flood.expanded, flood.team) = (0, self.entrants);
        flood.cells.clear();
        flood.cells.push(pos);
        labels.set(pos, MARK + self.entrants as u32);
        self.entrants += 1;
    }

    /// The team of each flood that has cells left to expand.
    fn running(&self) -> impl Iterator<Item = usize> {
        let floods = self.floods[..self.entrants].iter();
        floods.filter(|flood| flood.expanded < flood.cells.len()).map(|flood| flood.team)
    }

    fn is_contested(&self) -> bool {
        let mut teams = self.running();
        teams.next().is_some_and(|first| teams.any(|team| team != first))
    }

    fn advance<G: Grid + ?Sized>(&mut self, grid: &G, labels: &mut Labels, own: usize, label: u32) {
        let floods = &mut self.floods[..self.entrants];
        let Some(&from) = floods[own].cells.get(floods[own].expanded) else { return };
        floods[own].expanded += 1;
        for (way, to) in neighbours(grid.topology(), from) {
            let (found, team) = (labels.get(to), floods[own].team);
            let met = floods.get(found.wrapping_sub(MARK) as usize).map(|flood| flood.team);
            let rival = met.filter(|&other| other != team);
            if (found != label && rival.is_none())
                || step_from(&labels.view(grid), from, way).is_none()
            {
                continue;
            }
            if let Some(rival) = rival {
                floods.iter_mut().filter(|flood| flood.team == rival).for_each(|f| f.team = team);
            } else {
                labels.set(to, MARK + own as u32);
                floods[own].cells.push(to);
            }
        }
    }
}
