//! Moving the camera: look, fly, orbit, pan, zoom and frame.

use glam::{DVec2, DVec3};
use jamb_document::edit::Outcome;
use jamb_document::{Selection, objects};
use jamb_view::camera::{Camera, View};

use super::marker::{MarkerGrip, yaw_of};
use crate::command::FeatureCommand;
use crate::core::{Editor, FLY_SPEED_RANGE, Notice};
use crate::input::{MouseAction, Pointer};
use crate::tool::Hint;

#[derive(Clone, Copy, Debug)]
pub enum CameraAction {
    /// Shows the selection, or else the whole map.
    Frame,
    /// Puts the selection in the middle of every view, and keeps their zoom.
    Centre,
    GoInside,
    Place {
        position: DVec3,
        yaw_and_pitch: Option<(f64, f64)>,
    },
    /// `None` switches it the other way.
    KeepLevel(Option<bool>),
}

type Command = FeatureCommand<CameraAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("frame", "Frame the selection", |_| Ok(CameraAction::Frame))
        .help("Moves every view to show the selection, or else the whole map, keeping its angle.")
        .menu("View")
        .keys(&["Ctrl+U"]),
    Command::new("centre", "Centre all views", |_| Ok(CameraAction::Centre))
        .help(
            "Centres the 2D views on the selection, and turns the 3D camera to it. \
             With nothing selected, centres them on the camera.",
        )
        .menu("View")
        .keys(&["Home"]),
    Command::new("camera inside", "Go inside the selection", |_| Ok(CameraAction::GoInside))
        .help("Puts the 3D camera in the selection, such as a room that was just drawn.")
        .menu("View")
        .keys(&["Alt+U"])
        .enabled_when(|editor| !editor.selection().is_empty()),
    Command::new("camera", "Move the camera to", |words| {
        Ok(CameraAction::Place {
            position: words.vector()?,
            yaw_and_pitch: words.optional(|words| Ok((words.number()?, words.number()?)))?,
        })
    })
    .help("Puts the 3D camera there. Positive pitch looks down.")
    .usage("X Y Z [YAW PITCH]")
    .menu("View/Camera"),
    Command::new("camera level", "Keep the camera's height", |words| {
        Ok(CameraAction::KeepLevel(words.switch()))
    })
    .help("With it on, forward stays level wherever you look. Only Q and X change height.")
    .usage("[on|off]")
    .menu("View/Camera")
    .keys(&["Shift+L"])
    .checked_when(|editor| editor.preferences.get().navigation.is_level),
];

impl CameraAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Frame => frame(editor)?,
            Self::Centre => centre(editor),
            Self::GoInside => go_inside(editor)?,
            Self::Place { position, yaw_and_pitch } => {
                let camera = &mut editor.views[0].camera;
                let (yaw, pitch) = yaw_and_pitch.unwrap_or((camera.yaw, camera.pitch));
                *camera = Camera::perspective(position, yaw, pitch);
            }
            Self::KeepLevel(is_on) => editor
                .preferences
                .update(|it| it.navigation.is_level = is_on.unwrap_or(!it.navigation.is_level)),
        }
        editor.confine_camera();
        Ok(())
    }
}

const FAST_FACTOR: f64 = 3.0;

/// One notch of the wheel moves as far as flying for this long.
const WHEEL_SECONDS: f64 = 0.125;
const ZOOM_PER_NOTCH: f64 = 1.25;
/// How far ahead the camera pivots when nothing is under the pointer.
const VOID_PIVOT_DISTANCE: f64 = 256.0;
const SMALLEST_ORBIT: f64 = 8.0;

fn frame(editor: &mut Editor) -> Outcome {
    let whole_map = || {
        objects::selection_bounds(
            editor.document(),
            editor.game(),
            &Selection::all(editor.document()),
        )
    };
    let bounds = editor.selection_bounds().or_else(whole_map).ok_or("the map is empty")?;
    for view in &mut editor.views {
        view.frame(bounds);
    }
    Ok(())
}

fn centre(editor: &mut Editor) {
    let bounds = editor.selection_bounds();
    let [View { camera: eye, .. }, flat_views @ ..] = &mut editor.views;
    let middle = bounds.map_or(eye.position, |bounds| bounds.center());
    for view in flat_views {
        view.camera.position = middle;
    }
    let ahead = middle - eye.position;
    if ahead.truncate() != DVec2::ZERO {
        eye.yaw = yaw_of(ahead);
    }
    if ahead != DVec3::ZERO {
        eye.pitch = (-ahead.z).atan2(ahead.truncate().length()).to_degrees();
    }
}

/// It keeps its heading, and stands back from the middle to see the far wall whole.
fn go_inside(editor: &mut Editor) -> Outcome {
    const HEIGHT: f64 = 96.0;
    let bounds = editor.selection_bounds().ok_or("select a room first")?;
    let old = editor.views[0].camera;
    let middle = bounds.center();
    let place = middle - old.level_forward() * bounds.size() / 4.0;
    let place = place.with_z(middle.z.min(bounds.min.z + HEIGHT));
    editor.views[0].camera = Camera::perspective(place, old.yaw, 10.0);
    Ok(())
}

/// Flies the 3D camera for `seconds`. `wish` is forward, right and up, each from -1 to 1.
pub fn fly(editor: &mut Editor, wish: DVec3, is_fast: bool, seconds: f64) {
    let navigation = editor.preferences.get().navigation;
    let speed = navigation.fly_speed * if is_fast { FAST_FACTOR } else { 1.0 };
    let camera = &mut editor.views[0].camera;
    let forward = if navigation.is_level { camera.level_forward() } else { camera.forward() };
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

/// Turns the active view's camera by a motion of the mouse.
pub(crate) fn look(editor: &mut Editor, motion: DVec2) {
    let turn = editor.preferences.get().navigation.turn(motion);
    editor.views[editor.active_view].camera.turn(turn.x, turn.y);
}

/// A drag that moves the camera, and leaves the map free to be edited meanwhile.
pub(crate) enum CameraDrag {
    Look,
    Orbit {
        pivot: DVec3,
    },
    /// What was grabbed stays under the pointer.
    Pan {
        units_per_point: f64,
        last: DVec2,
    },
    /// Places or aims the 3D camera from a 2D view.
    Marker(MarkerGrip),
}

impl CameraDrag {
    /// `None` where the action does not apply: a 2D view can only be panned.
    pub fn start(editor: &mut Editor, action: MouseAction, pointer: &Pointer) -> Option<Self> {
        let is_3d = pointer.view.camera.flat_axis().is_none();
        let mut grabbed =
            || editor.hit(pointer).map_or(pointer.ray().at(VOID_PIVOT_DISTANCE), |hit| hit.point);
        match action {
            MouseAction::Look if is_3d => Some(Self::Look),
            MouseAction::Orbit if is_3d => Some(Self::Orbit { pivot: grabbed() }),
            MouseAction::Pan => Some(Self::Pan {
                units_per_point: pointer.view.units_per_point(grabbed()),
                last: pointer.position,
            }),
            _ => None,
        }
    }

    pub fn update(&mut self, editor: &mut Editor, pointer: &Pointer) {
        match self {
            Self::Look => return look(editor, pointer.motion),
            Self::Marker(grip) => return grip.follow(editor, pointer),
            Self::Orbit { pivot } => {
                let turn = editor.preferences.get().navigation.turn(pointer.motion);
                editor.views[editor.active_view].camera.orbit(*pivot, turn.x, turn.y);
            }
            Self::Pan { units_per_point, last } => {
                let step = (pointer.position - *last) * *units_per_point;
                *last = pointer.position;
                let camera = &mut editor.views[editor.active_view].camera;
                camera.position += camera.up() * step.y - camera.right() * step.x;
            }
        }
        editor.confine_camera();
    }

    /// A pan ignores the wheel, since zooming would change how far a point is.
    pub fn wheel(&self, editor: &mut Editor, steps: f64) {
        let factor = ZOOM_PER_NOTCH.powf(steps);
        if let Self::Look = self {
            let [slowest, fastest] = FLY_SPEED_RANGE;
            let speed = (editor.preferences.get().navigation.fly_speed * factor)
                .round()
                .clamp(slowest, fastest);
            editor.preferences.update(|it| it.navigation.fly_speed = speed);
            editor.notify(Notice::Done(format!("Fly speed: {speed} units a second")));
        } else if let Self::Orbit { pivot } = self {
            let camera = &mut editor.views[editor.active_view].camera;
            let arm = camera.position - pivot;
            let radius = (arm.length() / factor).max(SMALLEST_ORBIT);
            camera.position = pivot + arm.normalize_or(-camera.forward()) * radius;
            editor.confine_camera();
        }
    }

    pub fn grabs_pointer(&self) -> bool {
        matches!(self, Self::Look | Self::Orbit { .. })
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Look => vec![
                Hint::Fixed("W A S D", "fly"),
                Hint::Fixed("Q X", "up, down"),
                Hint::Fixed("Shift", "faster"),
                Hint::Fixed("Wheel", "fly speed"),
            ],
            Self::Orbit { .. } => vec![Hint::Fixed("Wheel", "nearer or farther")],
            Self::Pan { .. } => Vec::new(),
            Self::Marker(grip) => grip.hints(),
        }
    }
}
