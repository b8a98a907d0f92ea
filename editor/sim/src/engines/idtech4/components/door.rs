//! The state of a `func_door` or a `func_plat`.

use glam::Vec3;
use jamb_script::ThreadNumber;

use crate::engines::idtech4::motion::Timing;
use crate::mover_state::MoverState;

#[derive(Clone, Debug)]
pub struct Door {
    /// Closed and open, in the master's frame.
    pub ends: [Vec3; 2],
    pub timing: Timing,
    pub wait_seconds: f32,
    pub state: MoverState,
    pub is_enabled: bool,
    /// The first door of its team, which may be itself.
    pub leader: usize,
    /// On the leader, the whole team.
    pub team: Vec<usize>,
    pub waiter: Option<ThreadNumber>,
    /// Whether the player was near at the last look, so that a lock is reported once.
    pub is_approached: bool,
}

impl Door {
    pub fn add_waiter(&mut self, thread: ThreadNumber) -> bool {
        if self.state.is_between_ends() {
            self.waiter = Some(thread);
        }
        self.state.is_between_ends()
    }
}
