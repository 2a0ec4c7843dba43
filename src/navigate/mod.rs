//! Navigators: interchangeable ways to choose a unit's next step.
