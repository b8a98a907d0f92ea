//! Moving the camera: look, fly, orbit, pan, zoom and frame.

use glam::{DVec2, DVec3};
use jamb_document::{Selection, objects};
use jamb_geometry::Aabb;
use jamb_view::camera::Camera;

use crate::command::{Arguments, Command};
use crate::input::{Button, Pointer};
use crate::keymap::Preset;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("frame", "Frame the selection", frame)
        .help("Moves every view to show the selection, or else the whole map, keeping its angle.")
        .menu("View")
        .keys(&["Ctrl+U"]),
    Command::new("camera inside", "Go inside the selection", go_inside)
        .help("Puts the 3D camera in the selection, such as a room that was just drawn.")
        .menu("View")
        .keys(&["Alt+U"])
        .enabled_when(|editor| !editor.selection().is_empty()),
    Command::new("camera", "Move the camera to", place_camera)
        .help("Puts the 3D camera there. Positive pitch looks down.")
        .usage("X Y Z [YAW PITCH]")
        .menu("View/Camera"),
    Command::new("camera level", "Keep the camera's height", set_level)
        .help("With it on, forward stays level wherever you look. Only Q and X change height.")
        .usage("[on|off]")
        .menu("View/Camera")
        .keys(&["Shift+L"])
        .checked_when(|editor| editor.navigation.is_level),
];

const DEGREES_PER_POINT: f64 = 0.2;
const FAST_FACTOR: f64 = 3.0;
pub const FLY_SPEED_RANGE: [f64; 2] = [32.0, 8192.0];
/// One notch of the wheel moves as far as flying for this long.
const WHEEL_SECONDS: f64 = 0.125;
const ZOOM_PER_NOTCH: f64 = 1.25;
/// How far ahead the camera pivots when nothing is under the pointer.
const VOID_PIVOT_DISTANCE: f64 = 256.0;
const SMALLEST_ORBIT: f64 = 8.0;
/// The camera stops this short of its box, so that it can still see the wall.
const WALL_CLEARANCE: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Navigation {
    /// Units a second.
    pub fly_speed: f64,
    /// Whether flying forward leaves the height alone.
    pub is_level: bool,
    /// What mouse motion is multiplied by. A negative Y inverts looking up and down.
    pub look_scale: DVec2,
    /// Whose habits the mouse follows.
    pub preset: Preset,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { fly_speed: 400.0, is_level: false, look_scale: DVec2::ONE, preset: Preset::Jamb }
    }
}

impl Navigation {
    /// The degrees of yaw and pitch that a motion of the mouse turns by.
    pub(super) fn turn(&self, motion: DVec2) -> DVec2 {
        DVec2::new(-motion.x, motion.y) * self.look_scale * DEGREES_PER_POINT
    }
}

impl Editor {
    /// The map's own box for the camera, or else the game's world.
    pub fn camera_bounds(&self) -> Aabb {
        let half_size = DVec3::splat(self.game().profile.world_half_size);
        self.camera_box.unwrap_or(Aabb::around(DVec3::ZERO, half_size))
    }

    /// Each axis is held on its own, so the camera slides along a wall.
    pub fn confine_camera(&mut self) {
        let bounds = self.camera_bounds();
        let half_size = (bounds.size() / 2.0 - WALL_CLEARANCE).max(DVec3::ZERO);
        let Aabb { min, max } = Aabb::around(bounds.center(), half_size);
        let position = &mut self.views[0].camera.position;
        *position = position.clamp(min, max);
    }
}

fn set_level(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    editor.navigation.is_level = arguments.switch(editor.navigation.is_level)?;
    Ok(())
}

fn frame(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let whole_map = || {
        objects::selection_bounds(
            editor.document(),
            editor.game(),
            &Selection::all(editor.document()),
        )
    };
    let bounds = editor.selection_bounds().or_else(whole_map).ok_or("the map is empty")?;
    editor.views.iter_mut().for_each(|view| view.frame(bounds));
    editor.confine_camera();
    Ok(())
}

/// It keeps its heading, and stands back from the middle to see the far wall whole.
fn go_inside(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    const HEIGHT: f64 = 96.0;
    let bounds = editor.selection_bounds().ok_or("select a room first")?;
    let (old, middle) = (editor.views[0].camera, bounds.center());
    let place = middle - old.level_forward() * bounds.size() / 4.0;
    let place = place.with_z(middle.z.min(bounds.min.z + HEIGHT));
    editor.views[0].camera = Camera::perspective(place, old.yaw, 10.0);
    editor.confine_camera();
    Ok(())
}

fn place_camera(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (position, old) = (arguments.vector()?, editor.views[0].camera);
    let (yaw, pitch) = if arguments.is_empty() {
        (old.yaw, old.pitch)
    } else {
        (arguments.number()?, arguments.number()?)
    };
    arguments.end()?;
    editor.views[0].camera = Camera::perspective(position, yaw, pitch);
    editor.confine_camera();
    Ok(())
}

/// Flies the 3D camera for `seconds`. `wish` is forward, right and up, each from -1 to 1.
pub fn fly(editor: &mut Editor, wish: DVec3, is_fast: bool, seconds: f64) {
    let speed = editor.navigation.fly_speed * if is_fast { FAST_FACTOR } else { 1.0 };
    let camera = &mut editor.views[0].camera;
    let forward =
        if editor.navigation.is_level { camera.level_forward() } else { camera.forward() };
    let direction = forward * wish.x + camera.right() * wish.y + DVec3::Z * wish.z;
    camera.position += direction.normalize_or_zero() * speed * seconds;
    editor.confine_camera();
}

pub(crate) fn wheel(editor: &mut Editor, pointer: &Pointer, steps: f64) {
    if pointer.view.camera.flat_axis().is_some() {
        editor.views[editor.active_view].zoom(pointer.position, ZOOM_PER_NOTCH.powf(steps));
    } else {
        fly(editor, DVec3::X * steps, pointer.modifiers.shift, steps.abs() * WHEEL_SECONDS);
    }
}

/// The gesture for a drag with the middle or the right button.
pub(crate) fn drag(editor: &mut Editor, button: Button, pointer: &Pointer) -> Box<dyn Gesture> {
    let is_flat = pointer.view.camera.flat_axis().is_some();
    let orbits =
        if button == Button::Right { pointer.modifiers.alt } else { pointer.modifiers.shift };
    if !is_flat && !orbits && button == Button::Right {
        return Box::new(Look);
    }
    let grabbed =
        editor.hit(pointer).map_or(pointer.ray().at(VOID_PIVOT_DISTANCE), |hit| hit.point);
    if orbits && !is_flat {
        Box::new(Orbit { pivot: grabbed })
    } else {
        Box::new(Pan {
            units_per_point: pointer.view.units_per_point(grabbed),
            last: pointer.position,
        })
    }
}

struct Look;

impl Gesture for Look {
    fn label(&self) -> &'static str {
        "Look"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let turn = editor.navigation.turn(pointer.motion);
        editor.views[editor.active_view].camera.turn(turn.x, turn.y);
        Ok(())
    }

    fn wheel(&mut self, editor: &mut Editor, steps: f64) -> bool {
        let speed = (editor.navigation.fly_speed * ZOOM_PER_NOTCH.powf(steps))
            .round()
            .clamp(FLY_SPEED_RANGE[0], FLY_SPEED_RANGE[1]);
        editor.navigation.fly_speed = speed;
        editor.notify(Notice::Done(format!("Fly speed: {speed} units a second")));
        true
    }

    fn grabs_pointer(&self) -> bool {
        true
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("W A S D", "fly"), ("Q X", "up, down"), ("Shift", "faster"), ("Wheel", "fly speed")]
    }
}

struct Orbit {
    pivot: DVec3,
}

impl Gesture for Orbit {
    fn label(&self) -> &'static str {
        "Orbit"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let turn = editor.navigation.turn(pointer.motion);
        editor.views[editor.active_view].camera.orbit(self.pivot, turn.x, turn.y);
        editor.confine_camera();
        Ok(())
    }

    fn wheel(&mut self, editor: &mut Editor, steps: f64) -> bool {
        let camera = &mut editor.views[editor.active_view].camera;
        let arm = camera.position - self.pivot;
        let radius = (arm.length() / ZOOM_PER_NOTCH.powf(steps)).max(SMALLEST_ORBIT);
        camera.position = self.pivot + arm.normalize_or(-camera.forward()) * radius;
        editor.confine_camera();
        true
    }

    fn grabs_pointer(&self) -> bool {
        true
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Wheel", "nearer or farther")]
    }
}

/// What was grabbed stays under the pointer.
struct Pan {
    units_per_point: f64,
    last: DVec2,
}

impl Gesture for Pan {
    fn label(&self) -> &'static str {
        "Pan"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let step = (pointer.position - std::mem::replace(&mut self.last, pointer.position))
            * self.units_per_point;
        let camera = &mut editor.views[editor.active_view].camera;
        camera.position += camera.up() * step.y - camera.right() * step.x;
        editor.confine_camera();
        Ok(())
    }

    /// Zooming would change how far a point is.
    fn wheel(&mut self, _: &mut Editor, _: f64) -> bool {
        true
    }
}
