//! Shifting, scaling, turning and fitting the pictures on the selection.

use glam::DVec2;
use jamb_document::edit;
use jamb_geometry::{Adjustment, AlignmentField, TextureFrame};
use jamb_view::camera::Camera;

use super::has_surfaces;
use crate::command::{Arguments, Command, Scope};
use crate::{Editor, Outcome};

/// What one press of a scaling key multiplies by.
const SCALE_STEP: f64 = 1.25;

const fn command(
    name: &'static str,
    label: &'static str,
    help: &'static str,
    run: fn(&mut Editor, &mut Arguments) -> Outcome,
) -> Command {
    Command::new(name, label, run).help(help).enabled_when(has_surfaces)
}

macro_rules! justify {
    ($side:literal, $axis:literal, $share:literal) => {
        command(
            concat!("texture justify ", $side),
            concat!("Justify ", $side),
            concat!("Shifts the picture so that its ", $side, " lies at the surface's."),
            |editor, arguments| {
                spread(editor, arguments, Adjustment::Justify { axis: $axis, share: $share })
            },
        )
        .usage("[together]")
        .menu("Texture/Justify")
    };
}

pub(super) const COMMANDS: &[Command] = &[
    command(
        "texture fit",
        "Fit texture",
        "Stretches the picture to cover each surface once, or that many times.",
        |editor, arguments| fit(editor, arguments, [true, true]),
    )
    .usage("[ACROSS DOWN] [together]")
    .menu("Texture")
    .keys(&["Shift+F"]),
    command(
        "texture fit width",
        "Fit width",
        "Fits the picture's width, and keeps its proportions.",
        |editor, arguments| fit(editor, arguments, [true, false]),
    )
    .usage("[REPEATS] [together]")
    .menu("Texture"),
    command(
        "texture fit height",
        "Fit height",
        "Fits the picture's height, and keeps its proportions, as trim needs.",
        |editor, arguments| fit(editor, arguments, [false, true]),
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
        |editor, _| adjust(editor, Adjustment::AlignToEdge),
    )
    .menu("Texture"),
    command(
        "texture flip horizontally",
        "Flip texture horizontally",
        "Mirrors the picture left to right, as the view sees it.",
        |editor, _| in_view(editor, "Flip texture", |axes| Adjustment::flip(axes[0].0)),
    )
    .menu("Texture")
    .keys(&["Ctrl+F"])
    .scope(Scope::Faces),
    command(
        "texture flip vertically",
        "Flip texture vertically",
        "Mirrors the picture top to bottom, as the view sees it.",
        |editor, _| in_view(editor, "Flip texture", |axes| Adjustment::flip(axes[1].0)),
    )
    .menu("Texture")
    .keys(&["Ctrl+Alt+F"])
    .scope(Scope::Faces),
    command(
        "texture reset",
        "Reset texture",
        "Lays the picture upright in the face, unshifted and at the game's usual scale.",
        |editor, _| reset(editor, false),
    )
    .menu("Texture")
    .keys(&["Shift+R"]),
    command(
        "texture reset world",
        "Reset to world axes",
        "Projects the picture along the nearest world axis, so that neighbours line up.",
        |editor, _| reset(editor, true),
    )
    .menu("Texture")
    .keys(&["Alt+Shift+R"]),
    command(
        "texture shift",
        "Shift texture by",
        "Moves the picture by texels, across and down.",
        |editor, arguments| typed(editor, arguments, |it| Ok(Adjustment::Shift(pair(it)?))),
    )
    .usage("ACROSS DOWN"),
    command(
        "texture scale",
        "Scale texture by",
        "Enlarges the picture about the surface's middle. A negative factor mirrors it.",
        |editor, arguments| {
            typed(editor, arguments, |it| Ok(Adjustment::Scale { factors: pair(it)?, about: None }))
        },
    )
    .usage("ACROSS DOWN"),
    command(
        "texture rotate",
        "Rotate texture by",
        "Turns the picture anticlockwise about the surface's middle.",
        |editor, arguments| {
            typed(editor, arguments, |it| {
                Ok(Adjustment::Rotate { degrees: it.number()?, about: None })
            })
        },
    )
    .usage("DEGREES"),
    command(
        "texture shear",
        "Shear texture by",
        "Slants the picture, where the map's face format can store that.",
        |editor, arguments| {
            typed(editor, arguments, |it| Ok(Adjustment::Shear { factors: pair(it)?, about: None }))
        },
    )
    .usage("ACROSS DOWN"),
    command(
        "texture set",
        "Set a texture number",
        "Sets one of the numbers that the face inspector shows.",
        |editor, arguments| {
            typed(editor, arguments, |it| Ok(Adjustment::Set(field(&it.word()?)?, it.number()?)))
        },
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
                |editor, _| nudge(editor, $direction * editor.grid.step),
            )
            .menu("Texture/Nudge")
            .keys(&[$key])
            .scope(Scope::Faces),
            command(
                concat!("texture ", $word, " far"),
                concat!("Shift texture far ", $word),
                concat!("Moves the picture ", $word, " by two grid steps."),
                |editor, _| nudge(editor, $direction * 2.0 * editor.grid.step),
            )
            .keys(&[concat!("Shift+", $key)]),
            command(
                concat!("texture ", $word, " fine"),
                concat!("Shift texture one texel ", $word),
                concat!("Moves the picture ", $word, " by one texel."),
                |editor, _| nudge(editor, $direction),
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
                |editor, _| turn(editor, 15_f64.copysign($sign)),
            )
            .menu("Texture/Nudge")
            .keys(&[$key])
            .scope(Scope::Faces),
            command(
                concat!("texture ", $word, " far"),
                concat!("Turn texture 90° ", $word),
                concat!("Turns the picture 90° ", $word, "."),
                |editor, _| turn(editor, 90_f64.copysign($sign)),
            )
            .menu("Texture/Nudge")
            .keys(&[concat!("Shift+", $key)]),
            command(
                concat!("texture ", $word, " fine"),
                concat!("Turn texture 1° ", $word),
                concat!("Turns the picture 1° ", $word, "."),
                |editor, _| turn(editor, $sign),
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
            |editor, _| stretch(editor, $screen_axis, $factor),
        )
        .menu("Texture/Nudge")
    };
}

pub(super) const NUDGES: &[Command] = [
    nudges!("left", "Left", DVec2::NEG_X),
    nudges!("right", "Right", DVec2::X),
    nudges!("up", "Up", DVec2::Y),
    nudges!("down", "Down", DVec2::NEG_Y),
    turns!("anticlockwise", "PageUp", 1.0),
    turns!("clockwise", "PageDown", -1.0),
]
.as_flattened();

pub(super) const STRETCHES: &[Command] = &[
    stretch!("wider", 0, SCALE_STEP),
    stretch!("narrower", 0, 1.0 / SCALE_STEP),
    stretch!("taller", 1, SCALE_STEP),
    stretch!("shorter", 1, 1.0 / SCALE_STEP),
];

/// The undo step's name.
pub fn label(adjustment: Adjustment) -> &'static str {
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

pub fn adjust(editor: &mut Editor, adjustment: Adjustment) -> Outcome {
    editor.edit(label(adjustment), |edit| edit::adjust_textures(edit, adjustment))
}

fn typed(
    editor: &mut Editor,
    arguments: &mut Arguments,
    read: fn(&mut Arguments) -> Outcome<Adjustment>,
) -> Outcome {
    let adjustment = read(arguments)?;
    arguments.end()?;
    adjust(editor, adjustment)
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

fn fit(editor: &mut Editor, arguments: &mut Arguments, axes: [bool; 2]) -> Outcome {
    let mut repeats = axes.map(|is_fitted| is_fitted.then_some(1.0));
    if arguments.has_number() {
        for count in repeats.iter_mut().flatten() {
            *count = arguments.number()?;
        }
    }
    spread(editor, arguments, Adjustment::Fit(repeats))
}

/// On each surface, or after `together` across them all.
fn spread(editor: &mut Editor, arguments: &mut Arguments, adjustment: Adjustment) -> Outcome {
    let apply = if arguments.keyword("together") {
        edit::adjust_textures_as_one
    } else {
        edit::adjust_textures
    };
    arguments.end()?;
    editor.edit(label(adjustment), |edit| apply(edit, adjustment))
}

fn reset(editor: &mut Editor, to_world: bool) -> Outcome {
    adjust(
        editor,
        Adjustment::Reset { scale: editor.game().profile.default_texture_scale, to_world },
    )
}

fn turn(editor: &mut Editor, degrees: f64) -> Outcome {
    adjust_in_run(editor, Adjustment::Rotate { degrees, about: None })
}

/// A quick run of these is one undo step.
pub fn adjust_in_run(editor: &mut Editor, adjustment: Adjustment) -> Outcome {
    editor.edit_in_run(label(adjustment), |edit| edit::adjust_textures(edit, adjustment))
}

/// `texels` is to the right and up.
fn nudge(editor: &mut Editor, texels: DVec2) -> Outcome {
    in_view(editor, "Shift texture", |axes| {
        let [right, up] = axes.map(|(axis, sign)| DVec2::AXES[axis] * sign);
        Adjustment::Shift(right * texels.x + up * texels.y)
    })
}

fn stretch(editor: &mut Editor, screen_axis: usize, factor: f64) -> Outcome {
    in_view(editor, "Scale texture", |axes| {
        let mut factors = DVec2::ONE;
        factors[axes[screen_axis].0] = factor;
        Adjustment::Scale { factors, about: None }
    })
}

/// For right and for up on screen, the picture's axis that looks most like it, and its sign.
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
    let sight = frame.center - camera.position;
    let depth = sight.dot(camera.forward());
    let slide =
        if camera.flat_axis().is_none() && depth > 0.0 { sight / depth } else { camera.forward() };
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
