use super::KeptTarget;
use crate::field::{FlowField, Goal};
use crate::grid::{Grid, Seen, Target, is_edge};
use crate::search::Pathfinder;
use crate::values::{Error, NoPath, Path, Pos};
use alloc::vec::Vec;

const DEFAULT_FIELDS: usize = 8;

/// The memory that all [`Navigator`](super::Navigator)s share: one [`Pathfinder`], and the fields
/// of the targets asked for most recently.
///
/// Keep one (one per thread) for every unit and every map. What it holds changes how long a step
/// takes, never which step it is, so there is no need to save it with a game.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub(super) finder: Pathfinder,
    pub(super) fields: Fields,
    /// The last walk.
    pub(super) path: Path,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::with_fields(DEFAULT_FIELDS)
    }
}

impl Workspace {
    /// A workspace that keeps up to eight fields, and has not yet allocated anything.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A workspace that keeps up to this many fields, and at least one. Allow one for each target
    /// that [`SharedField`](super::SharedField) units head for at a time, on each map; with fewer,
    /// fields are built again and again.
    #[must_use]
    pub fn with_fields(count: usize) -> Self {
        let fields = Fields { kept: Vec::new(), limit: count.max(1), clock: 0 };
        Self { finder: Pathfinder::new(), fields, path: Path::default() }
    }

    /// The shared pathfinder, for queries and navigators of your own.
    pub fn pathfinder(&mut self) -> &mut Pathfinder {
        &mut self.finder
    }

    pub(super) fn field_path<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
    ) -> Result<&Path, NoPath> {
        self.fields.current(grid, target)?.write_path(grid, from, &mut self.path)?;
        Ok(&self.path)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fields {
    kept: Vec<KeptField>,
    limit: usize,
    /// Counts uses, to tell which field has waited longest.
    clock: u64,
}

#[derive(Clone, Debug, Default)]
struct KeptField {
    target: KeptTarget,
    /// Tells this field's map from others with the same target.
    seen: Seen,
    field: FlowField,
    last_used: u64,
}

impl Fields {
    /// The field towards a checked target, right for the map as it is now.
    pub(super) fn current<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        target: Target<'_>,
    ) -> Result<&FlowField, NoPath> {
        let packed = grid.packed();
        let serves =
            |kept: &KeptField| kept.target.get() == target && kept.seen.edits(packed).is_some();
        let found = self.kept.iter().position(serves);
        let index = found.unwrap_or_else(|| self.make_room());
        let kept = &mut self.kept[index];
        self.clock += 1;
        kept.last_used = self.clock;
        if found.is_none() {
            // The target has been checked, so only a grid whose bounds shift can fail here.
            rebuild(&mut kept.field, grid, target).or(Err(NoPath::Stuck))?;
            kept.target.replace(target);
            kept.seen.note(packed);
        } else if !kept.seen.is_current(packed) {
            kept.field.update(grid);
            kept.seen.note(packed);
        }
        Ok(&kept.field)
    }

    /// The place for a new field. One built on a grid that records no edits is of no further use.
    fn make_room(&mut self) -> usize {
        if let Some(spent) = self.kept.iter().position(|kept| !kept.seen.is_recorded()) {
            return spent;
        }
        if self.kept.len() < self.limit {
            self.kept.push(KeptField::default());
        }
        (0..self.kept.len()).min_by_key(|&index| self.kept[index].last_used).unwrap_or(0)
    }
}

/// Walls are goals too, so that they attract once they are opened.
fn rebuild<G: Grid + ?Sized>(
    field: &mut FlowField,
    grid: &G,
    target: Target<'_>,
) -> Result<(), Error> {
    match target {
        Target::Cell(_) | Target::AnyOf(_) => field.rebuild(grid, target.cells()),
        Target::NextTo(solid) => field.rebuild(grid, [Goal::next_to(solid)]),
        Target::Edge => {
            field.rebuild(grid, grid.bounds().cells().filter(|&pos| is_edge(grid, pos)))
        }
    }
}
