//! Commands that reshape brushes by their vertices.

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_document::format_vector;
use jamb_geometry::TextureLock;

use super::vertex_tool::{VertexTool, move_corners};
use crate::command::{FeatureCommand, Scope};
use crate::core::Editor;
use crate::features::texture::materials::switch_lock;
use crate::tool::ToolKind;
use crate::tool::handles::PointSet;
use crate::tool::selection::has_primitives;

#[derive(Clone, Debug)]
pub enum VertexAction {
    /// Picks the handles at these places.
    Pick(Vec<DVec3>),
    Move(DVec3),
    Weld,
    Remove,
    SnapToIntegers,
    SnapToGrid,
    /// `None` switches it the other way.
    UvLock(Option<bool>),
}

type Command = FeatureCommand<VertexAction>;
type PickCommand = FeatureCommand<VertexAction, VertexTool>;

pub(crate) const PICKS: &[PickCommand] = &[
    PickCommand::new("vertex pick", "Pick vertices at", |words| {
        Ok(VertexAction::Pick([vec![words.vector()?], words.vectors()?].concat()))
    })
    .help("Picks the handles at these places, with the vertex tool if none is in use.")
    .usage("X Y Z [X Y Z]..."),
    PickCommand::new("vertex move", "Move picked vertices by", |words| {
        Ok(VertexAction::Move(words.vector()?))
    })
    .help("Moves the picked vertices, edges or faces.")
    .usage("X Y Z")
    .menu("Brush/Vertices")
    .enabled_when(VertexTool::has_picks),
    PickCommand::new("vertex weld", "Weld", |_| Ok(VertexAction::Weld))
        .help("Joins the picked vertices at the one nearest their middle.")
        .menu("Brush/Vertices")
        .enabled_when(VertexTool::has_picks),
    PickCommand::new("vertex remove", "Remove picked vertices", |_| Ok(VertexAction::Remove))
        .help("Removes the picked vertices, edges or faces. The brush closes over the gap.")
        .menu("Brush/Vertices")
        .keys(&["Delete", "Backspace"])
        .scope(Scope::Tool(ToolKind::Vertex.name()))
        .enabled_when(VertexTool::has_picks),
];

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("snap integers", "Snap vertices to whole numbers", |_| {
        Ok(VertexAction::SnapToIntegers)
    })
    .help("Rounds every vertex of the selected brushes.")
    .menu("Brush/Vertices")
    .keys(&["Ctrl+Shift+V"])
    .enabled_when(has_primitives),
    Command::new("snap grid", "Snap vertices to the grid", |_| Ok(VertexAction::SnapToGrid))
        .help("Moves every vertex of the selected brushes to the nearest grid point.")
        .menu("Brush/Vertices")
        .keys(&["Ctrl+Alt+Shift+V"])
        .enabled_when(has_primitives),
    Command::new("uv lock", "UV lock", |words| Ok(VertexAction::UvLock(words.switch())))
        .help("With it on, textures stretch with a vertex, edge or face that is moved.")
        .usage("[on|off]")
        .menu("Texture")
        .keys(&["U"])
        .checked_when(|editor| editor.preferences.get().uv_lock == TextureLock::On),
];

impl VertexAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: &mut VertexTool) -> Outcome {
        match self {
            Self::Pick(places) => {
                let handles: PointSet =
                    tool.part.handles(editor).map(|(middle, _)| middle).collect();
                if let Some(&place) = places.iter().find(|&&place| !handles.contains(place)) {
                    return Err(format!(
                        "no selected brush has a handle at {}",
                        format_vector(place)
                    )
                    .into());
                }
                tool.picked = places.into_iter().collect();
            }
            Self::Move(offset) => {
                let corners = picked_corners(editor, tool)?;
                let uv_lock = editor.preferences.get().uv_lock;
                editor.edit_in_run(tool.part.move_label(), |edit| {
                    move_corners(edit, &corners, offset, uv_lock)
                })?;
                tool.shift_picks(offset);
            }
            Self::Weld => {
                let corners = picked_corners(editor, tool)?;
                let middle = corners.iter().sum::<DVec3>() / corners.iter().count() as f64;
                let target =
                    corners.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
                tool.weld(editor, target.unwrap_or(middle))?;
            }
            Self::Remove => {
                let corners = picked_corners(editor, tool)?;
                let spared = |vertex| (!corners.contains(vertex)).then_some(vertex);
                editor.edit("Remove vertices", |edit| {
                    edit::reshape(edit, spared, TextureLock::Off)
                })?;
                tool.picked = PointSet::default();
            }
            Self::SnapToIntegers => snap(editor, 1.0)?,
            Self::SnapToGrid => snap(editor, editor.grid().step)?,
            Self::UvLock(is_on) => {
                editor.preferences.update(|it| switch_lock(&mut it.uv_lock, is_on))
            }
        }
        Ok(())
    }
}

fn picked_corners(editor: &Editor, tool: &VertexTool) -> Outcome<PointSet> {
    let corners = tool.corners(editor);
    if corners.is_empty() {
        return Err("pick some vertices, edges or faces first".into());
    }
    Ok(corners)
}

fn snap(editor: &mut Editor, step: f64) -> Outcome {
    let snapped = |it: DVec3| Some((it / step).round() * step + 0.0);
    let uv_lock = editor.preferences.get().uv_lock;
    editor.edit("Snap vertices", |edit| edit::reshape(edit, snapped, uv_lock))
}
