//! Steppers that look only a little way ahead.
