//! Conversions to and from `glam`'s vectors.

use super::Point;
use crate::values::Pos;
use glam::{IVec2, Vec2};

impl From<IVec2> for Pos {
    #[inline]
    fn from(vector: IVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Pos> for IVec2 {
    #[inline]
    fn from(pos: Pos) -> Self {
        Self::new(pos.x, pos.y)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}
