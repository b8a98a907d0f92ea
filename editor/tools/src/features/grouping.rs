//! Groups: making them, opening them to edit what is inside, and linked copies.

use jamb_document::{EntityId, ObjectId, Selection, edit, hierarchy, objects};
use jamb_geometry::Aabb;
use jamb_view::overlay::{Ink, Overlay};

use super::has_objects;
use super::layers::unused_name;
use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("group", "Group", group)
        .help("Joins the selection in a group, which a click then selects whole.")
        .usage("[NAME]")
        .menu("Edit/Group")
        .keys(&["Ctrl+G"])
        .enabled_when(has_objects),
    Command::new("ungroup", "Ungroup", |editor, _| editor.edit("Ungroup", edit::ungroup))
        .help("Dissolves the selected groups. Groups inside them stay.")
        .menu("Edit/Group")
        .keys(&["Ctrl+Shift+G"])
        .enabled_when(has_group),
    Command::new("rename group", "Rename the group", rename)
        .help("Renames the selected groups.")
        .usage("NAME")
        .menu("Edit/Group")
        .enabled_when(has_group),
    Command::new("enter group", "Open the group", |editor, _| {
        let group = selected_group(editor).ok_or("select a group first")?;
        open(editor, Some(group));
        Ok(())
    })
    .help("Opens the selected group, as a double click does, to edit what is inside.")
    .menu("Edit/Group")
    .enabled_when(has_group),
    Command::new("leave group", "Close the group", |editor, _| close(editor))
        .help("Closes the open group and selects it, as a double click outside it does.")
        .menu("Edit/Group")
        .enabled_when(|editor| editor.visibility().open_group.is_some()),
    Command::new("duplicate linked", "Make a linked copy", |editor, _| {
        editor.edit("Linked copy", edit::duplicate_linked)
    })
    .help("Copies the selected group, so that an edit inside either is made in both.")
    .menu("Edit/Group")
    .keys(&["Ctrl+Shift+D"])
    .enabled_when(has_group),
    Command::new("separate", "Separate from its linked copies", |editor, _| {
        editor.edit("Separate", edit::separate_linked)
    })
    .help("Makes the selected linked groups ordinary ones.")
    .menu("Edit/Group")
    .enabled_when(|editor| {
        selected_group(editor).is_some_and(|id| edit::is_linked(editor.document(), id))
    }),
];

/// The closed group of the object that was selected first, or else of the last in the file.
pub fn selected_group(editor: &Editor) -> Option<EntityId> {
    let ends = [editor.selection().first(), editor.selection().objects().last().copied()];
    ends.into_iter().flatten().find_map(|id| editor.closed_group_of(id))
}

fn has_group(editor: &Editor) -> bool {
    selected_group(editor).is_some()
}

fn group(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.optional_word().unwrap_or_else(|| unused_name(editor.document(), "Group"));
    arguments.end()?;
    editor.edit("Group", |edit| edit::group(edit, &name).map(drop))
}

fn rename(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word()?;
    arguments.end()?;
    editor.edit("Rename group", |edit| {
        let groups = edit::outermost_selected_groups(edit)?;
        groups.into_iter().try_for_each(|id| edit::rename_container(edit, id, &name))
    })
}

/// Opens a group, or with `None` closes them all. Nothing stays selected.
pub fn open(editor: &mut Editor, group: Option<EntityId>) {
    editor.select(Selection::default());
    editor.change_visibility(|visibility| visibility.open_group = group);
    let copies = group.map_or(0, |id| edit::linked_copies(editor.document(), id).count());
    if copies > 0 {
        let count = copies + 1;
        editor.notify(Notice::Warning(format!(
            "edits here are made in each of {count} linked copies"
        )));
    }
}

pub(crate) fn close(editor: &mut Editor) -> Outcome {
    let group = editor.visibility().open_group.ok_or("no group is open")?;
    let outer = hierarchy::container_of(editor.document(), group.into());
    open(editor, Some(outer).filter(|&id| hierarchy::is_group(editor.document(), id)));
    editor.select(Selection::of(hierarchy::contents(editor.document(), group)));
    Ok(())
}

/// Opens the group under a double click, or closes the open one for a double click outside it.
/// Returns whether it did either.
pub(super) fn double_click(editor: &mut Editor, under: Option<ObjectId>) -> bool {
    let Some(object) = under else { return close(editor).is_ok() };
    let Some(group) = editor.closed_group_of(object) else { return false };
    open(editor, Some(group));
    editor.select(editor.with_groups(Selection::of([object])));
    true
}

/// A named box round the open group and the selected one.
pub(crate) fn draw(editor: &Editor, overlay: &mut Overlay) {
    let document = editor.document();
    for &(group, bounds) in &editor.sight.marked_groups {
        let is_open = editor.visibility().open_group == Some(group);
        let link = if edit::is_linked(document, group) { " (linked)" } else { "" };
        let lead = if is_open { "Inside " } else { "" };
        // Doors and entities have their own labels over their middles.
        let top = bounds.min.with_z(bounds.max.z);
        overlay.outline(bounds.grown(1.0), Ink::Locked, if is_open { 1.0 } else { 2.0 });
        overlay.label(
            top,
            format!("{lead}{}{link}", hierarchy::name(document, group)),
            Ink::Locked,
        );
    }
}

/// The groups that [`draw`] marks, with their bounds.
pub(crate) fn marked(editor: &Editor) -> Vec<(EntityId, Aabb)> {
    let document = editor.document();
    let with_bounds = |group| {
        let contents = hierarchy::contents(document, group).into_iter();
        let boxes = contents.filter_map(|id| objects::bounds(document, editor.game(), id));
        Some((group, Aabb::enclosing(boxes)?))
    };
    let groups = [editor.visibility().open_group, selected_group(editor)];
    groups.into_iter().flatten().filter_map(with_bounds).collect()
}
