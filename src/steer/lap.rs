use crate::values::Pos;

/// Notices a repeated step in constant memory, by Brent's method: it compares every step with a
/// marked one, and moves the mark after 1, 2, 4, 8... steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lap {
    /// Both ends of the marked step. It means nothing while `steps` is 0.
    pub(crate) mark: [Pos; 2],
    /// How many steps have been recorded.
    pub(crate) steps: u32,
}

impl Lap {
    /// Whether this is the marked step over again.
    #[inline]
    pub(crate) fn is_closed_by(&self, step: [Pos; 2]) -> bool {
        self.mark == step && self.steps != 0
    }

    #[inline]
    pub(crate) fn record(&mut self, step: [Pos; 2]) {
        if self.steps & self.steps.wrapping_add(1) == 0 {
            self.mark = step;
        }
        self.steps = self.steps.wrapping_add(1);
    }
}
