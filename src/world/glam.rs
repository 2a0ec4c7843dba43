//! Conversions to and from `glam`'s vectors.

use super::Point;
use glam::Vec2;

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
