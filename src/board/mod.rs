//! A tower-defence board that never lets the route be sealed.
