//! The state of a `func_elevator`.

#[derive(Clone, Debug, Default)]
pub struct Elevator {
    /// The one that it is at or heads for. 0 until it is first sent.
    pub floor: i32,
    pub last_floor: i32,
    /// Where it will go once its inner door is closed.
    pub pending_floor: Option<i32>,
    /// Until when it ignores a touch.
    pub touch_rests_until_ms: i32,
}
