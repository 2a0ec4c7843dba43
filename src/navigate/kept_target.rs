use crate::grid::Target;
use crate::values::Pos;
use alloc::vec::Vec;

/// A copy of a [`Target`] that borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KeptTarget {
    /// An `AnyOf` here is empty, and stands for the cells in `any_of`.
    pub(crate) kind: Target<'static>,
    pub(crate) any_of: Vec<Pos>,
}

impl Default for KeptTarget {
    fn default() -> Self {
        Self { kind: Target::AnyOf(&[]), any_of: Vec::new() }
    }
}

impl KeptTarget {
    #[inline]
    pub(crate) fn get(&self) -> Target<'_> {
        match self.kind {
            Target::AnyOf(_) => Target::AnyOf(&self.any_of),
            single => single,
        }
    }

    /// Keeps `target`, and says whether it is a new one.
    #[inline]
    pub(crate) fn replace(&mut self, target: Target<'_>) -> bool {
        if self.get() == target {
            return false;
        }
        self.any_of.clear();
        self.kind = match target {
            Target::Cell(pos) => Target::Cell(pos),
            Target::NextTo(pos) => Target::NextTo(pos),
            Target::Edge => Target::Edge,
            Target::AnyOf(cells) => {
                self.any_of.extend_from_slice(cells);
                Target::AnyOf(&[])
            }
        };
        true
    }
}
