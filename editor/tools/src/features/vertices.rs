//! Commands that reshape brushes by their vertices.

use glam::DVec3;
use jamb_document::{edit, format_vector};
use jamb_geometry::TextureLock;

use super::patch_tool::PatchTool;
use super::patches::has_patches;
use super::select_tool::SelectTool;
use super::vertex_tool::{NAME, Part, VertexTool, move_corners};
use super::{has_primitives, selected_brushes};
use crate::command::{Arguments, Command, Scope};
use crate::handles::PointSet;
use crate::{Editor, Outcome};

macro_rules! tool {
    ($part:ident, $name:literal, $label:literal, $key:literal, $help:literal) => {
        Command::new($name, $label, |editor, _| toggle_tool(editor, Part::$part))
            .help($help)
            .menu("Tools")
            .keys(&[$key])
            .checked_when(|editor| part_in_use(editor) == Some(Part::$part))
    };
}

pub(super) const TOOLS: &[Command] = &[
    tool!(Vertex, "tool vertex", "Vertex tool", "V", "Moves, adds, removes and welds vertices."),
    tool!(Edge, "tool edge", "Edge tool", "E", "Moves the edges of the selected brushes."),
    tool!(Face, "tool face", "Face tool", "F", "Moves faces freely; their neighbours lean along."),
];

pub(super) const COMMANDS: &[Command] = &[
    Command::new("vertex pick", "Pick vertices at", pick_typed)
        .help("Picks the handles at these places, with the vertex tool if none is in use.")
        .usage("X Y Z [X Y Z]..."),
    Command::new("vertex move", "Move picked vertices by", |editor, arguments| {
        let offset = arguments.vector()?;
        arguments.end()?;
        move_picked(editor, offset)
    })
    .help("Moves the picked vertices, edges or faces.")
    .usage("X Y Z")
    .menu("Brush/Vertices")
    .enabled_when(has_picks),
    Command::new("vertex weld", "Weld", weld_together)
        .help("Joins the picked vertices at the one nearest their middle.")
        .menu("Brush/Vertices")
        .enabled_when(has_picks),
    Command::new("vertex remove", "Remove picked vertices", remove)
        .help("Removes the picked vertices, edges or faces. The brush closes over the gap.")
        .menu("Brush/Vertices")
        .keys(&["Delete", "Backspace"])
        .scope(Scope::Tool(NAME))
        .enabled_when(has_picks),
    Command::new("snap integers", "Snap vertices to whole numbers", |editor, _| snap(editor, 1.0))
        .help("Rounds every vertex of the selected brushes.")
        .menu("Brush/Vertices")
        .keys(&["Ctrl+Shift+V"])
        .enabled_when(has_primitives),
    Command::new("snap grid", "Snap vertices to the grid", |editor, _| {
        snap(editor, editor.grid.step)
    })
    .help("Moves every vertex of the selected brushes to the nearest grid point.")
    .menu("Brush/Vertices")
    .keys(&["Ctrl+Alt+Shift+V"])
    .enabled_when(has_primitives),
    Command::new("uv lock", "UV lock", set_uv_lock)
        .help("With it on, textures stretch with a vertex, edge or face that is moved.")
        .usage("[on|off]")
        .menu("Texture")
        .keys(&["U"])
        .checked_when(|editor| editor.shaping.uv_lock == TextureLock::On),
];

fn part_in_use(editor: &Editor) -> Option<Part> {
    editor.tool::<VertexTool>().map(|tool| tool.part)
}

fn toggle_tool(editor: &mut Editor, part: Part) -> Outcome {
    if part_in_use(editor) == Some(part) {
        editor.set_tool(SelectTool::default());
    } else if part == Part::Vertex
        && has_patches(editor)
        && selected_brushes(editor).next().is_none()
    {
        // A patch's vertices are its control points.
        return editor.toggle_tool(PatchTool::default());
    } else {
        editor.set_tool(VertexTool::new(part));
    }
    Ok(())
}

pub(super) fn has_picks(editor: &Editor) -> bool {
    editor.tool::<VertexTool>().is_some_and(|tool| !tool.picked.is_empty())
}

/// Calls `action` with the tool and the vertices of what it has picked, if there are any.
fn with_picks(
    editor: &mut Editor,
    action: impl FnOnce(&mut VertexTool, &mut Editor, PointSet) -> Outcome,
) -> Outcome {
    let outcome = editor.with_tool(|tool: &mut VertexTool, editor| {
        let corners = tool.corners(editor);
        (!corners.is_empty()).then(|| action(tool, editor, corners))
    });
    outcome.flatten().ok_or("pick some vertices, edges or faces first")?
}

fn pick_typed(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let mut tool = VertexTool::new(part_in_use(editor).unwrap_or(Part::Vertex));
    let mut picked = PointSet::default();
    while picked.is_empty() || !arguments.is_empty() {
        let place = arguments.vector()?;
        tool.picked = [place].into_iter().collect();
        if tool.corners(editor).is_empty() {
            return Err(
                format!("no selected brush has a handle at {}", format_vector(place)).into()
            );
        }
        picked.extend([place]);
    }
    tool.picked = picked;
    editor.set_tool(tool);
    Ok(())
}

pub(super) fn move_picked(editor: &mut Editor, offset: DVec3) -> Outcome {
    with_picks(editor, |tool, editor, corners| {
        let (label, uv_lock) = (tool.part.move_label(), editor.shaping.uv_lock);
        editor.edit_in_run(label, |edit| move_corners(edit, &corners, offset, uv_lock))?;
        tool.shift_picks(offset);
        Ok(())
    })
}

/// Moves every picked vertex onto `target`.
pub(super) fn weld(tool: &mut VertexTool, editor: &mut Editor, target: DVec3) -> Outcome {
    let (corners, uv_lock) = (tool.corners(editor), editor.shaping.uv_lock);
    let welded = |vertex| Some(if corners.contains(vertex) { target } else { vertex });
    editor.edit("Weld vertices", |edit| edit::reshape(edit, welded, uv_lock))?;
    tool.picked = [target].into_iter().collect();
    Ok(())
}

fn weld_together(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    with_picks(editor, |tool, editor, corners| {
        let middle = corners.iter().sum::<DVec3>() / corners.iter().count() as f64;
        let target =
            corners.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        weld(tool, editor, target.unwrap_or(middle))
    })
}

fn remove(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    with_picks(editor, |tool, editor, corners| {
        let spared = |vertex| (!corners.contains(vertex)).then_some(vertex);
        editor.edit("Remove vertices", |edit| edit::reshape(edit, spared, TextureLock::Off))?;
        tool.picked = PointSet::default();
        Ok(())
    })
}

fn snap(editor: &mut Editor, step: f64) -> Outcome {
    let (snapped, uv_lock) =
        (|it: DVec3| Some((it / step).round() * step + 0.0), editor.shaping.uv_lock);
    editor.edit("Snap vertices", |edit| edit::reshape(edit, snapped, uv_lock))
}

fn set_uv_lock(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let is_on = arguments.switch(editor.shaping.uv_lock == TextureLock::On)?;
    editor.shaping.uv_lock = if is_on { TextureLock::On } else { TextureLock::Off };
    Ok(())
}
