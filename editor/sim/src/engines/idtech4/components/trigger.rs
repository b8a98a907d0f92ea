//! The state of a trigger, a counter or a timer.

use jamb_script::FunctionId;

#[derive(Clone, Debug)]
pub struct Trigger {
    pub function: Option<FunctionId>,
    pub wait_seconds: f32,
    pub delay_seconds: f32,
    /// It ignores everything until then.
    pub ready_ms: i32,
    /// `triggerFirst`: the next activation only arms it.
    pub needs_arming: bool,
    /// Whether a trigger can be touched, or a timer runs.
    pub is_enabled: bool,
    /// A counter's activations still to come; `None` once it is spent.
    pub remaining: Option<i32>,
}
