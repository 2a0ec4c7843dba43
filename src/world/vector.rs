//! Plane arithmetic. It uses only operations that IEEE 754 rounds the same way everywhere.

pub(super) type Vector = [f64; 2];

#[inline]
pub(super) fn plus(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline]
pub(super) fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline]
pub(super) fn times([x, y]: Vector, factor: f64) -> Vector {
    [x * factor, y * factor]
}

#[inline]
pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub(super) fn length(vector: Vector) -> f64 {
    libm::sqrt(dot(vector, vector))
}

/// The same direction with length 1, if it has one.
#[inline]
pub(super) fn unit(vector: Vector) -> Option<Vector> {
    let length = length(vector);
    (length > 0.0).then(|| times(vector, 1.0 / length))
}

#[inline]
pub(super) fn between(start: Vector, end: Vector, share: f64) -> Vector {
    plus(start, times(minus(end, start), share))
}
