//! How fast a player goes, and how high.

use jamb_assets::profile::Profile;

/// In units, and units a second.
#[derive(Clone, Copy)]
pub struct Pace {
    pub run_speed: f32,
    pub crouched_speed: f32,
    pub jump_speed: f32,
    /// Below this speed friction no longer weakens.
    pub stop_speed: f32,
    pub step_height: f32,
}

const QUAKE3: Pace = Pace {
    run_speed: 320.0,
    crouched_speed: 80.0,
    jump_speed: 270.0,
    stop_speed: 100.0,
    step_height: 18.0,
};

impl Pace {
    /// That of the profile's body, else Quake III's.
    pub fn of(profile: &Profile) -> Self {
        let Some(body) = profile.body_in_units() else { return QUAKE3 };
        let run_speed = body.speed as f32;
        Self {
            run_speed,
            crouched_speed: run_speed / 2.0,
            jump_speed: body.jump_speed as f32,
            stop_speed: run_speed * QUAKE3.stop_speed / QUAKE3.run_speed,
            // A box that is raised by just a stair's height still brushes it.
            step_height: body.step as f32 + 0.25,
        }
    }
}
