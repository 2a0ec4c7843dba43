use crate::topology::{Hex, Square, Tiling, Wrap, Wrapped};
use crate::values::Bounds;
use serde::{Deserialize, Serialize};

stored_by_name!(Square, StoredSquare, [Four, Eight, EightCut, EightSqueeze, King]);
stored_by_name!(Hex, StoredHex, [OddR, EvenR, OddQ, EvenQ]);
stored_by_name!(Wrap, StoredWrap, [X, Y, Both]);

#[derive(Serialize, Deserialize)]
enum StoredTiling {
    Square(Square),
    Hex(Hex),
}

stored_as!(
    Tiling,
    StoredTiling,
    |tiling| match *tiling {
        Tiling::Square(square) => StoredTiling::Square(square),
        Tiling::Hex(hex) => StoredTiling::Hex(hex),
    },
    |stored| Ok(match stored {
        StoredTiling::Square(square) => square.into(),
        StoredTiling::Hex(hex) => hex.into(),
    }),
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredWrapped {
    tiling: Tiling,
    bounds: Bounds,
    wrap: Wrap,
}

stored_as!(
    Wrapped,
    StoredWrapped,
    |it| StoredWrapped { tiling: it.tiling, bounds: it.bounds, wrap: it.wrap },
    |stored| Self::new(stored.tiling, stored.bounds, stored.wrap),
);
