//! Playing the level: starting and leaving, and what the mouse and the action keys do meanwhile.

use glam::Vec3;
use jamb_assets::profile::OpenedBy;
use jamb_sim::{Action, EYE_HEIGHT, Pose};

use crate::command::{Arguments, Command, Scope};
use crate::input::{Button, PointerEvent};
use crate::tool::Hint;
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("play", "Play from the camera", play_from_camera)
        .help("Walks the level from where the 3D camera is, or stops. The map does not change.")
        .menu("Play")
        .keys(&["F5"])
        .scope(Scope::Everywhere),
    Command::new("play from start", "Play from a player start", play_from_start)
        .help("Walks the level from the selected player start, or else the first.")
        .menu("Play")
        .keys(&["Shift+F5"])
        .scope(Scope::Everywhere),
    Command::new("play on", "Play on from this moment", play_on)
        .help("Takes over the player where the timeline is. The rest of that run is forgotten.")
        .menu("Play")
        .keys(&["Ctrl+F5"])
        .enabled_when(|editor| editor.preview.run().is_some_and(|run| run.has_player())),
    Command::new("play stop", "Stop", stop)
        .help("Shows the map as it is drawn again. The run stays on the timeline.")
        .menu("Play")
        .keys(&["Escape"])
        .scope(Scope::Walking)
        .enabled_when(|editor| editor.preview.is_showing()),
    Command::new("play rest", "Pause and free the pointer", rest)
        .help(
            "Stops time until the view is clicked, so that the log and the inspector can be used.",
        )
        .keys(&["Tab"])
        .scope(Scope::Walking)
        .enabled_when(is_walking),
    Command::new("play use", "Press the use key", |editor, _| editor.preview.act(Action::UseKey))
        .help("While playing, works what is under the crosshair, in games that have a use key.")
        .keys(&["E"])
        .scope(Scope::Walking)
        .enabled_when(is_walking),
    Command::new("play spectate", "Fly as a spectator", spectate)
        .help("While playing, flies through everything and touches nothing, or walks again.")
        .keys(&["N"])
        .scope(Scope::Walking)
        .enabled_when(is_walking),
];

const USE_HINT: Hint = ("E", "use");
const HINTS: &[Hint] = &[
    ("W A S D", "move"),
    ("Space", "jump"),
    ("C", "crouch"),
    ("Click", "shoot"),
    USE_HINT,
    ("N", "spectator"),
    ("Tab", "pause"),
    ("Esc", "stop"),
];

/// The use key is offered only where something answers to it.
pub(crate) fn hints(editor: &Editor) -> Vec<Hint> {
    let mut movers = editor.preview.timeline().into_iter().flat_map(|it| &it.level().movers);
    let has_use = movers.any(|mover| mover.opened_by == Some(OpenedBy::UseKey));
    HINTS.iter().copied().filter(|&hint| has_use || hint != USE_HINT).collect()
}

fn is_walking(editor: &Editor) -> bool {
    editor.preview.is_walking()
}

fn play_from_camera(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    if editor.preview.is_in_walk() {
        return stop(editor, arguments);
    }
    let camera = editor.views[0].camera;
    let position = camera.position.as_vec3() - Vec3::Z * EYE_HEIGHT;
    start(editor, Pose { position, angles: Vec3::new(camera.pitch as f32, camera.yaw as f32, 0.0) })
}

fn play_from_start(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let level = editor.level();
    let selected = editor.selection().entities().find_map(|id| level.player_start_at(id));
    let class = level.profile.player_starts.first().map_or("player start", String::as_str);
    let missing =
        || format!("the map has no player start; place an {class}, or play from the camera");
    start(editor, selected.or_else(|| level.player_start()).ok_or_else(missing)?)
}

fn start(editor: &mut Editor, pose: Pose) -> Outcome {
    editor.cancel_gesture();
    let level = editor.level();
    editor.preview.start_walk(level, pose);
    Ok(())
}

fn play_on(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.cancel_gesture();
    editor.run();
    editor.preview.resume_walk()
}

fn stop(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.preview.stop();
    Ok(())
}

fn rest(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.preview.rest();
    Ok(())
}

fn spectate(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let is_spectator = editor.preview.player().is_some_and(|player| player.is_spectator);
    editor.preview.act(Action::Spectate(!is_spectator))
}

/// Returns whether the event was for the run, so that tools and the camera must not see it.
pub(crate) fn take_pointer(editor: &mut Editor, view: usize, event: PointerEvent) -> bool {
    let preview = &mut editor.preview;
    if preview.is_walking() {
        match event {
            PointerEvent::Motion(motion) => {
                let turn = editor.navigation.turn(motion);
                preview.look(turn.x, turn.y);
            }
            PointerEvent::Pressed(Button::Left) => {
                let outcome = preview.act(Action::AimedShot);
                editor.report(outcome);
            }
            _ => {}
        }
        return true;
    }
    // The 3D view is not the editor's camera, so nothing can be picked in it.
    if view != 0 || preview.viewpoint().is_none() || editor.is_button_held() {
        return false;
    }
    match event {
        PointerEvent::Pressed(Button::Left) if editor.preview.is_resting() => {
            let outcome = editor.preview.resume_walk();
            editor.report(outcome);
        }
        PointerEvent::Pressed(_) => editor.preview.set_first_person(false),
        _ => {}
    }
    event != PointerEvent::Left
}
