use core::{fmt, iter::Sum, ops};

/// The price of a step or a path, in 64-bit fixed point: exact, ordered and the same everywhere.
///
/// A straight step onto a cell of cost 1 is [`Cost::ONE`]. The resolution is 1/169 of that, so a
/// diagonal is 239/169, within 0.001% of √2. No path on any grid comes near the top of the range,
/// about 10<sup>17</sup>; the operators stop at either end instead of panicking.
///
/// ```
/// use gridnav::Cost;
///
/// let cost = Cost::from_steps(2) + Cost::DIAGONAL;
/// assert!(cost < Cost::from_steps(4));
/// assert_eq!(format!("{cost:.2}"), "3.41");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Distance")]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// A straight step onto a cell of cost 1.
    pub const ONE: Self = Self(169);
    /// A diagonal step onto a cell of cost 1.
    pub const DIAGONAL: Self = Self(239);

    /// That many straight steps over cells of cost 1.
    #[inline]
    #[must_use]
    pub const fn from_steps(steps: u32) -> Self {
        Self(steps as u64 * Self::ONE.0)
    }

    /// The nearest cost to a number of steps; `None` unless it is between 0 and `u32::MAX`.
    #[must_use]
    pub fn from_f64(steps: f64) -> Option<Self> {
        let in_range = (0.0..=f64::from(u32::MAX)).contains(&steps);
        in_range.then_some(Self((steps * Self::ONE.0 as f64 + 0.5) as u64))
    }

    /// The cost in straight steps over cells of cost 1.
    #[inline]
    #[must_use]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }
}

impl From<u32> for Cost {
    #[inline]
    fn from(steps: u32) -> Self {
        Self::from_steps(steps)
    }
}

impl ops::Add for Cost {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::Sub for Cost {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl ops::SubAssign for Cost {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl ops::Mul<u32> for Cost {
    type Output = Self;
    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times.into()))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, ops::Add::add)
    }
}

/// Two decimals unless the format asks for another precision; whole steps have none.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.to_f64();
        let shown = if f.precision().is_some() { steps } else { libm::round(steps * 100.) / 100. };
        fmt::Display::fmt(&shown, f)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cost").field(&self.to_f64()).finish()
    }
}
