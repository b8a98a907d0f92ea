//! What Quake, Half-Life and Quake II have in common: entities that each have one timer, fire
//! each other by name, and push a player who slides along what is in the way.

mod clock;
mod context;
mod engine;
mod firing;
mod loop_guard;
mod pusher;
mod server;
mod spawn;
mod table;
mod touch;
mod walker;

pub use self::clock::Clock;
pub use self::context::Context;
pub use self::engine::{EntryPoints, Physics};
pub use self::pusher::Turn;
pub use self::server::Server;
pub use self::spawn::PUSH_PER_SPEED;
pub use self::table::{Edicts, GameCode, is_left_out_at_normal_skill};
pub use self::walker::{JUMP_INPUT, STEP_HEIGHT, STEP_SECONDS, Sliding, WALKABLE, Walker};
