//! A field's goals and options. Its distances and arrows are rebuilt by its first update.

use super::version::V1;
use crate::field::{FlowField, Goal, TieBreak};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

stored_by_name!(TieBreak, StoredTieBreak, [Staircase, Checkerboard, Straight]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGoal {
    pos: Pos,
    next_to: bool,
    handicap: Cost,
}

stored_as!(
    Goal,
    StoredGoal,
    |goal| StoredGoal { pos: goal.pos, next_to: goal.next_to, handicap: goal.handicap },
    |StoredGoal { pos, next_to, handicap }| Ok(Self { pos, next_to, handicap }),
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredField {
    goals: Vec<Goal>,
    tie_break: TieBreak,
    fleeing: bool,
}

stored_as!(
    FlowField,
    V1<StoredField>,
    |field| V1(StoredField {
        goals: field.goals().to_vec(),
        tie_break: field.tie_break(),
        fleeing: field.is_fleeing(),
    }),
    |V1(stored)| Ok(Self::unbuilt(stored.goals.into_iter(), stored.tie_break, stored.fleeing)),
);
