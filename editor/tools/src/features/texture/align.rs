//! Shifting, scaling, turning and fitting the textures on the selection.

use glam::DVec2;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::{Adjustment, AlignmentField, TextureFrame};
use jamb_view::camera::Camera;

use crate::command::{Arguments, FeatureCommand, Scope};
use crate::core::Editor;
use crate::tool::selection::has_surfaces;

/// What one press of a scaling key multiplies by.
const SCALE_STEP: f64 = 1.25;

#[derive(Clone, Copy, Debug)]
pub enum AlignAction {
    /// On each selected surface by itself.
    Adjust(Adjustment),
    /// Across all the selected surfaces as one.
    AdjustTogether(Adjustment),
    /// Like [`Self::Adjust`], but a quick run of these is one undo step.
    Step(Adjustment),
    Reset {
        to_world: bool,
    },
    /// To the right and up on screen, by as many texels as these grid steps have units.
    NudgeSteps(DVec2),
    NudgeTexels(DVec2),
    /// Axis 0 is across the screen, and 1 is up it.
    Flip {
        screen_axis: usize,
    },
    Stretch {
        screen_axis: usize,
        factor: f64,
    },
}

type Command = FeatureCommand<AlignAction>;

const fn command(
    name: &'static str,
    label: &'static str,
    help: &'static str,
    parse: fn(&mut Arguments) -> Outcome<AlignAction>,
) -> Command {
    Command::new(name, label, parse).help(help).enabled_when(has_surfaces)
}

macro_rules! justify {
    ($side:literal, $axis:literal, $share:literal) => {
        command(
            concat!("texture justify ", $side),
            concat!("Justify ", $side),
            concat!("Shifts the picture so that its ", $side, " lies at the surface's."),
            |words| Ok(spread(words, Adjustment::Justify { axis: $axis, share: $share })),
        )
        .usage("[together]")
        .menu("Texture/Justify")
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    command(
        "texture fit",
        "Fit texture",
        "Stretches the picture to cover each surface once, or that many times.",
        |words| fit(words, [true, true]),
    )
    .usage("[ACROSS DOWN] [together]")
    .menu("Texture")
    .keys(&["Shift+F"]),
    command(
        "texture fit width",
        "Fit width",
        "Fits the picture's width, and keeps its proportions.",
        |words| fit(words, [true, false]),
    )
    .usage("[REPEATS] [together]")
    .menu("Texture"),
    command(
        "texture fit height",
        "Fit height",
        "Fits the picture's height, and keeps its proportions, as trim needs.",
        |words| fit(words, [false, true]),
    )
    .usage("[REPEATS] [together]")
    .menu("Texture"),
    justify!("left", 0, 0.0),
    justify!("centre", 0, 0.5),
    justify!("right", 0, 1.0),
    justify!("top", 1, 0.0),
    justify!("middle", 1, 0.5),
    justify!("bottom", 1, 1.0),
    command(
        "texture align",
        "Align to an edge",
        "Stands the picture on an edge of the face; again for the next edge.",
        |_| Ok(AlignAction::Adjust(Adjustment::AlignToEdge)),
    )
    .menu("Texture"),
    command(
        "texture flip horizontally",
        "Flip texture horizontally",
        "Mirrors the picture left to right, as the view sees it.",
        |_| Ok(AlignAction::Flip { screen_axis: 0 }),
    )
    .menu("Texture")
    .keys(&["Ctrl+F"])
    .scope(Scope::Faces),
    command(
        "texture flip vertically",
        "Flip texture vertically",
        "Mirrors the picture top to bottom, as the view sees it.",
        |_| Ok(AlignAction::Flip { screen_axis: 1 }),
    )
    .menu("Texture")
    .keys(&["Ctrl+Alt+F"])
    .scope(Scope::Faces),
    command(
        "texture reset",
        "Reset texture",
        "Lays the picture upright in the face, unshifted and at the game's usual scale.",
        |_| Ok(AlignAction::Reset { to_world: false }),
    )
    .menu("Texture")
    .keys(&["Shift+R"]),
    command(
        "texture reset world",
        "Reset to world axes",
        "Projects the picture along the nearest world axis, so that neighbours line up.",
        |_| Ok(AlignAction::Reset { to_world: true }),
    )
    .menu("Texture")
    .keys(&["Alt+Shift+R"]),
    command(
        "texture shift",
        "Shift texture by",
        "Moves the picture by texels, across and down.",
        |words| Ok(AlignAction::Adjust(Adjustment::Shift(pair(words)?))),
    )
    .usage("ACROSS DOWN"),
    command(
        "texture scale",
        "Scale texture by",
        "Enlarges the picture about the surface's middle. A negative factor mirrors it.",
        |words| Ok(AlignAction::Adjust(Adjustment::Scale { factors: pair(words)?, about: None })),
    )
    .usage("ACROSS DOWN"),
    command(
        "texture rotate",
        "Rotate texture by",
        "Turns the picture anticlockwise about the surface's middle.",
        |words| {
            Ok(AlignAction::Adjust(Adjustment::Rotate { degrees: words.number()?, about: None }))
        },
    )
    .usage("DEGREES"),
    command(
        "texture shear",
        "Shear texture by",
        "Slants the picture, where the map's face format can store that.",
        |words| Ok(AlignAction::Adjust(Adjustment::Shear { factors: pair(words)?, about: None })),
    )
    .usage("ACROSS DOWN"),
    command(
        "texture set",
        "Set a texture number",
        "Sets one of the numbers that the face inspector shows.",
        |words| Ok(AlignAction::Adjust(Adjustment::Set(field(&words.word()?)?, words.number()?))),
    )
    .usage("shift-x|shift-y|scale-x|scale-y|rotation VALUE"),
];

macro_rules! nudges {
    ($word:literal, $key:literal, $direction:expr) => {
        [
            command(
                concat!("texture ", $word),
                concat!("Shift texture ", $word),
                concat!(
                    "Moves the picture ",
                    $word,
                    " on screen, by as many texels as the grid has units."
                ),
                |_| Ok(AlignAction::NudgeSteps($direction)),
            )
            .menu("Texture/Nudge")
            .keys(&[$key])
            .scope(Scope::Faces),
            command(
                concat!("texture ", $word, " far"),
                concat!("Shift texture far ", $word),
                concat!("Moves the picture ", $word, " by two grid steps."),
                |_| Ok(AlignAction::NudgeSteps($direction * 2.0)),
            )
            .keys(&[concat!("Shift+", $key)]),
            command(
                concat!("texture ", $word, " fine"),
                concat!("Shift texture one texel ", $word),
                concat!("Moves the picture ", $word, " by one texel."),
                |_| Ok(AlignAction::NudgeTexels($direction)),
            )
            .keys(&[concat!("Ctrl+", $key)])
            .scope(Scope::Faces),
        ]
    };
}

macro_rules! turns {
    ($word:literal, $key:literal, $sign:literal) => {
        [
            command(
                concat!("texture ", $word),
                concat!("Turn texture ", $word),
                concat!("Turns the picture 15° ", $word, "."),
                |_| Ok(turn(15_f64.copysign($sign))),
            )
            .menu("Texture/Nudge")
            .keys(&[$key])
            .scope(Scope::Faces),
            command(
                concat!("texture ", $word, " far"),
                concat!("Turn texture 90° ", $word),
                concat!("Turns the picture 90° ", $word, "."),
                |_| Ok(turn(90_f64.copysign($sign))),
            )
            .menu("Texture/Nudge")
            .keys(&[concat!("Shift+", $key)]),
            command(
                concat!("texture ", $word, " fine"),
                concat!("Turn texture 1° ", $word),
                concat!("Turns the picture 1° ", $word, "."),
                |_| Ok(turn($sign)),
            )
            .keys(&[concat!("Ctrl+", $key)])
            .scope(Scope::Faces),
        ]
    };
}

macro_rules! stretch {
    ($word:literal, $screen_axis:literal, $factor:expr) => {
        command(
            concat!("texture ", $word),
            concat!("Make texture ", $word),
            concat!("Makes the picture a step ", $word, ", as the view sees it."),
            |_| Ok(AlignAction::Stretch { screen_axis: $screen_axis, factor: $factor }),
        )
        .menu("Texture/Nudge")
    };
}

pub(crate) const NUDGES: &[Command] = [
    nudges!("left", "Left", DVec2::NEG_X),
    nudges!("right", "Right", DVec2::X),
    nudges!("up", "Up", DVec2::Y),
    nudges!("down", "Down", DVec2::NEG_Y),
    turns!("anticlockwise", "PageUp", 1.0),
    turns!("clockwise", "PageDown", -1.0),
]
.as_flattened();

pub(crate) const STRETCHES: &[Command] = &[
    stretch!("wider", 0, SCALE_STEP),
    stretch!("narrower", 0, 1.0 / SCALE_STEP),
    stretch!("taller", 1, SCALE_STEP),
    stretch!("shorter", 1, 1.0 / SCALE_STEP),
];

impl AlignAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Adjust(it) => editor.edit(label(it), |edit| edit::adjust_textures(edit, it)),
            Self::AdjustTogether(it) => {
                editor.edit(label(it), |edit| edit::adjust_textures_as_one(edit, it))
            }
            Self::Step(it) => editor.edit_in_run(label(it), |edit| edit::adjust_textures(edit, it)),
            Self::Reset { to_world } => {
                let scale = editor.game().profile.default_texture_scale;
                Self::Adjust(Adjustment::Reset { scale, to_world }).apply(editor)
            }
            Self::NudgeSteps(steps) => nudge(editor, steps * editor.grid().step),
            Self::NudgeTexels(texels) => nudge(editor, texels),
            Self::Flip { screen_axis } => {
                in_view(editor, "Flip texture", |axes| Adjustment::flip(axes[screen_axis].0))
            }
            Self::Stretch { screen_axis, factor } => in_view(editor, "Scale texture", |axes| {
                let mut factors = DVec2::ONE;
                factors[axes[screen_axis].0] = factor;
                Adjustment::Scale { factors, about: None }
            }),
        }
    }
}

/// The undo step's name.
pub(super) fn label(adjustment: Adjustment) -> &'static str {
    match adjustment {
        Adjustment::Step(field, step) => label(Adjustment::Set(field, step)),
        Adjustment::Shift(_) | Adjustment::Set(AlignmentField::Shift(_), _) => "Shift texture",
        Adjustment::Scale { .. } | Adjustment::Set(AlignmentField::Scale(_), _) => "Scale texture",
        Adjustment::Rotate { .. } | Adjustment::Set(AlignmentField::Rotation, _) => {
            "Rotate texture"
        }
        Adjustment::Shear { .. } => "Shear texture",
        Adjustment::Fit(_) => "Fit texture",
        Adjustment::Justify { .. } => "Justify texture",
        Adjustment::AlignToEdge => "Align texture",
        Adjustment::Reset { .. } => "Reset texture",
    }
}

fn pair(arguments: &mut Arguments) -> Outcome<DVec2> {
    Ok(DVec2::new(arguments.number()?, arguments.number()?))
}

fn field(word: &str) -> Outcome<AlignmentField> {
    Ok(match word {
        "shift-x" => AlignmentField::Shift(0),
        "shift-y" => AlignmentField::Shift(1),
        "scale-x" => AlignmentField::Scale(0),
        "scale-y" => AlignmentField::Scale(1),
        "rotation" => AlignmentField::Rotation,
        _ => {
            return Err(
                format!("`{word}` is not shift-x, shift-y, scale-x, scale-y or rotation").into()
            );
        }
    })
}

fn fit(arguments: &mut Arguments, axes: [bool; 2]) -> Outcome<AlignAction> {
    let mut repeats = axes.map(|is_fitted| is_fitted.then_some(1.0));
    if arguments.has_number() {
        for count in repeats.iter_mut().flatten() {
            *count = arguments.number()?;
        }
    }
    Ok(spread(arguments, Adjustment::Fit(repeats)))
}

fn spread(words: &mut Arguments, adjustment: Adjustment) -> AlignAction {
    if words.keyword("together") {
        AlignAction::AdjustTogether(adjustment)
    } else {
        AlignAction::Adjust(adjustment)
    }
}

fn turn(degrees: f64) -> AlignAction {
    AlignAction::Step(Adjustment::Rotate { degrees, about: None })
}

/// `texels` is to the right and up.
fn nudge(editor: &mut Editor, texels: DVec2) -> Outcome {
    in_view(editor, "Shift texture", |axes| {
        let [right, up] = axes.map(|(axis, sign)| DVec2::AXES[axis] * sign);
        Adjustment::Shift(right * texels.x + up * texels.y)
    })
}

/// For right and for up on screen, the texture's axis that looks most like it, and its sign.
type ScreenAxes = [(usize, f64); 2];

fn in_view(
    editor: &mut Editor,
    label: &str,
    adjustment: impl Fn(ScreenAxes) -> Adjustment,
) -> Outcome {
    let camera = editor.view().camera;
    editor.edit_in_run(label, |edit| {
        edit::selected_surfaces(edit)?.into_iter().try_for_each(|id| {
            let frame = id.texture_frame(&edit.document, edit.game);
            let axes = frame.map_or([(0, 1.0), (1, -1.0)], |frame| screen_axes(&camera, frame));
            edit::adjust_texture(edit, id, adjustment(axes))
        })
    })
}

fn screen_axes(camera: &Camera, frame: TextureFrame) -> ScreenAxes {
    // In perspective a step away from the eye also slides towards the middle of the view.
    let offset = frame.center - camera.position;
    let depth = offset.dot(camera.forward());
    let slide =
        if camera.flat_axis().is_none() && depth > 0.0 { offset / depth } else { camera.forward() };
    let [across, down] = frame.steps.map(|step| {
        let seen = step - slide * step.dot(camera.forward());
        DVec2::new(seen.dot(camera.right()), seen.dot(camera.up())).normalize_or_zero()
    });
    if across.x.abs() + down.y.abs() >= across.y.abs() + down.x.abs() {
        [(0, across.x.signum()), (1, down.y.signum())]
    } else {
        [(1, down.x.signum()), (0, across.y.signum())]
    }
}
