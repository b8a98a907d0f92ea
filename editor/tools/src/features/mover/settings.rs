//! Commands for how far a mover goes, which way, and how fast.

use glam::DVec3;
use jamb_checks::sweep::deck_height;
use jamb_document::edit::{self, Edit, Outcome, Stay};
use jamb_document::{EntityId, objects};
use jamb_geometry::Aabb;
use jamb_sim::{Level, Motion, MoverSummary};

use crate::command::FeatureCommand;
use crate::core::Editor;
use crate::tool::selection::has_objects;
use crate::tool::surface::floor_below;

/// A lift that is no thicker comes to rest on the floor: a player steps on to it.
const THICKEST_RESTING_LIFT: f64 = 16.0;
/// How far inside a lift's outline the floor is sought.
const SHAFT_INSET: f64 = 2.0;
/// Games that round a key may miss a wanted distance by this much.
const ROUNDING: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub enum MoverChange {
    /// Units or degrees, the way that it goes now. A negative number reverses it.
    Distance(f64),
    Seconds(f64),
    Speed(f64),
    /// The way that it slides, or the axis that it bobs along or turns about.
    Direction(DVec3),
    Stay(Stay),
}

#[derive(Clone, Debug)]
pub enum MoverAction {
    /// Without `movers`, the selected ones.
    Change {
        movers: Option<Vec<EntityId>>,
        change: MoverChange,
    },
    DownToFloor,
}

type Command = FeatureCommand<MoverAction>;

fn of_selected(change: MoverChange) -> Outcome<MoverAction> {
    Ok(MoverAction::Change { movers: None, change })
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("mover distance", "Set how far it goes", |words| {
        of_selected(MoverChange::Distance(words.number()?))
    })
    .help(
        "Makes the selected movers go this many units or degrees: each way if they bob or sway, \
         and each second if they spin.",
    )
    .usage("AMOUNT")
    .menu("Door/Mover")
    .enabled_when(has_objects),
    Command::new("mover time", "Set how long it takes", |words| {
        of_selected(MoverChange::Seconds(words.number()?))
    })
    .help("Makes the selected movers take this long, in the game's own key and unit.")
    .usage("SECONDS")
    .menu("Door/Mover")
    .enabled_when(has_objects),
    Command::new("mover direction", "Set which way it goes", |words| {
        of_selected(MoverChange::Direction(words.vector()?))
    })
    .help("Makes the selected movers slide this way, or bob along or turn about this axis.")
    .usage("X Y Z")
    .menu("Door/Mover")
    .enabled_when(has_objects),
    Command::new("mover floor", "Down to the floor", |_| Ok(MoverAction::DownToFloor))
        .help("Makes the selected lifts, which are drawn raised, go down to the floor below them.")
        .menu("Door/Mover")
        .enabled_when(has_objects),
];

impl MoverAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let selected = edit::selected_movers(editor.document(), editor.game(), editor.selection());
        match self {
            Self::Change { movers, change } => {
                let movers = movers.unwrap_or(selected);
                if movers.is_empty() {
                    return Err("select a sliding door, a lift or another mover first".into());
                }
                editor.edit(change.label(), |edit| {
                    movers.into_iter().try_for_each(|id| change.apply(edit, id))
                })
            }
            Self::DownToFloor => down_to_floor(editor, selected),
        }
    }
}

/// The mover as its game has it, with the level to ask for keys.
fn spawned(edit: &Edit<'_>, id: EntityId) -> Outcome<(Level, MoverSummary)> {
    let level = Level::excerpt(&edit.document, edit.game, [id]);
    match level.mover_summary(id) {
        Some(mover) => Ok((level, mover)),
        None if level.hinged_door(id).is_some() => {
            Err("a hinged door is set on its card, or with `swing about`".into())
        }
        None => Err(format!("the game would not move this {}", edit.document[id].class()).into()),
    }
}

impl MoverChange {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Distance(_) => "Set travel",
            Self::Seconds(_) => "Set travel time",
            Self::Speed(_) => "Set speed",
            Self::Direction(_) => "Set direction",
            Self::Stay(_) => "Set wait",
        }
    }

    pub(super) fn apply(self, edit: &mut Edit<'_>, id: EntityId) -> Outcome {
        let (level, mover) = spawned(edit, id)?;
        let changes = match (self, &mover.motion) {
            (Self::Stay(stay), _) => return edit::set_stay(edit, id, stay),
            (Self::Distance(distance), &Motion::Slide { direction, .. }) if distance < 0.0 => {
                edit::set_slide_direction(edit, id, -direction)?;
                return set_amount(edit, id, -distance);
            }
            (Self::Distance(degrees), Motion::Turn { swing, .. } | Motion::Spin { swing, .. }) => {
                return set_amount(edit, id, degrees * swing.degrees.signum());
            }
            (Self::Distance(distance), Motion::Bob { .. } | Motion::Sway { .. }) => {
                return set_amount(edit, id, distance.abs());
            }
            (Self::Distance(distance), _) => return set_amount(edit, id, distance),
            (Self::Seconds(seconds), _) => level.keys_for_seconds(id, seconds)?,
            (Self::Speed(speed), _) => level.keys_for_speed(id, speed)?,
            (Self::Direction(direction), Motion::Slide { .. }) => {
                return edit::set_slide_direction(edit, id, direction);
            }
            (Self::Direction(axis), _) => level.keys_for_axis(id, axis)?,
        };
        edit.document.update_entity(id, |entity| entity.apply(&changes))?;
        // In id Tech 4, how far a bobbing mover or a pendulum goes depends on its time.
        match (self, mover.motion.amount(), &mover.motion) {
            (Self::Seconds(_), Some(amount), Motion::Bob { .. } | Motion::Sway { .. }) => {
                set_amount(edit, id, amount)
            }
            _ => Ok(()),
        }
    }
}

fn set_amount(edit: &mut Edit<'_>, id: EntityId, wanted: f64) -> Outcome {
    let (level, before) = spawned(edit, id)?;
    if before.motion.amount().is_some_and(|present| (present - wanted).abs() < 1e-3) {
        return Ok(());
    }
    let changes = level.keys_for_amount(id, wanted)?;
    edit.document.update_entity(id, |entity| entity.apply(&changes))?;
    let (_, after) = spawned(edit, id)?;
    if after.motion.amount().is_none_or(|amount| (amount - wanted).abs() > ROUNDING) {
        return Err("its flags or its other keys keep it from going that far".into());
    }
    Ok(())
}

fn down_to_floor(editor: &mut Editor, mut lifts: Vec<EntityId>) -> Outcome {
    let level = Level::excerpt(editor.document(), editor.game(), lifts.iter().copied());
    lifts.retain(|&id| {
        matches!(level.mover_summary(id), Some(MoverSummary { motion: Motion::Lift { .. }, .. }))
    });
    if lifts.is_empty() {
        return Err("select a lift first".into());
    }
    let drops = lifts
        .iter()
        .map(|&id| drop_to_floor(editor, id).ok_or("there is no floor below this lift"));
    let drops = drops.collect::<Result<Vec<_>, _>>()?;
    editor.edit("Down to the floor", |edit| {
        lifts.into_iter().zip(drops).try_for_each(|(id, drop)| set_amount(edit, id, drop))
    })
}

/// A thick lift sinks until only a low step is left, since a deck flush with the floor flickers.
fn drop_to_floor(editor: &mut Editor, id: EntityId) -> Option<f64> {
    let document = editor.document();
    let game = editor.game();
    let deck = deck_height(document, game, id)?;
    let parts =
        objects::body(document, game, id).into_iter().filter_map(|it| document[it].bounds());
    let model = objects::model_hull(document, game, id).map(|hull| hull.bounds());
    let bounds = Aabb::enclosing(parts.chain(model))?;
    let thickness = deck - bounds.min.z;
    let step = if thickness <= THICKEST_RESTING_LIFT { thickness } else { edit::USUAL_LIP };
    // The corners of a round lift's box are outside its shaft, so the sides' middles are tried.
    let reach = (bounds.size() / 2.0 - SHAFT_INSET).max(DVec3::ZERO);
    let places = [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y]
        .map(|side| (bounds.center() + side * reach).with_z(deck - step));
    let floors = places.into_iter().filter_map(|place| floor_below(editor, place));
    Some(deck - step - floors.map(|floor| floor.z).reduce(f64::max)?)
}
