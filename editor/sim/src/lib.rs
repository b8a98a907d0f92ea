//! Movers, triggers, collision and walking, in the game's fixed steps.
