//! Groups: making them, opening them to edit what is inside, and linked copies.

use jamb_document::edit::{self, Outcome};
use jamb_document::{EntityId, ObjectId, Selection, hierarchy};
use jamb_view::overlay::{Ink, Overlay};

use super::layers::unused_name;
use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};
use crate::tool::selection::has_objects;

#[derive(Clone, Debug)]
pub enum GroupAction {
    /// Without a name it gets a numbered one.
    Group {
        name: Option<String>,
    },
    Ungroup,
    RenameSelected(String),
    Rename {
        group: EntityId,
        name: String,
    },
    Enter,
    Leave,
    DuplicateLinked,
    Separate,
}

type Command = FeatureCommand<GroupAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("group", "Group", |words| Ok(GroupAction::Group { name: words.optional_word() }))
        .help("Joins the selection in a group, which a click then selects whole.")
        .usage("[NAME]")
        .menu("Edit/Group")
        .keys(&["Ctrl+G"])
        .enabled_when(has_objects),
    Command::new("ungroup", "Ungroup", |_| Ok(GroupAction::Ungroup))
        .help("Dissolves the selected groups. Groups inside them stay.")
        .menu("Edit/Group")
        .keys(&["Ctrl+Shift+G"])
        .enabled_when(has_group),
    Command::new("rename group", "Rename the group", |words| {
        Ok(GroupAction::RenameSelected(words.word()?))
    })
    .help("Renames the selected groups.")
    .usage("NAME")
    .menu("Edit/Group")
    .enabled_when(has_group),
    Command::new("enter group", "Open the group", |_| Ok(GroupAction::Enter))
        .help("Opens the selected group, as a double click does, to edit what is inside.")
        .menu("Edit/Group")
        .enabled_when(has_group),
    Command::new("leave group", "Close the group", |_| Ok(GroupAction::Leave))
        .help("Closes the open group and selects it, as a double click outside it does.")
        .menu("Edit/Group")
        .enabled_when(|editor| editor.visibility().open_group.is_some()),
    Command::new("duplicate linked", "Make a linked copy", |_| Ok(GroupAction::DuplicateLinked))
        .help("Copies the selected group, so that an edit inside either is made in both.")
        .menu("Edit/Group")
        .keys(&["Ctrl+Shift+D"])
        .enabled_when(has_group),
    Command::new("separate", "Separate from its linked copies", |_| Ok(GroupAction::Separate))
        .help("Makes the selected linked groups ordinary ones.")
        .menu("Edit/Group")
        .enabled_when(|editor| {
            editor.selected_group().is_some_and(|id| edit::is_linked(editor.document(), id))
        }),
];

impl GroupAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Group { name } => {
                let name = name.unwrap_or_else(|| unused_name(editor.document(), "Group"));
                editor.edit("Group", |edit| edit::group(edit, &name).map(drop))
            }
            Self::Ungroup => editor.edit("Ungroup", edit::ungroup),
            Self::RenameSelected(name) => editor.edit("Rename group", |edit| {
                let groups = edit::outermost_selected_groups(edit)?;
                groups.into_iter().try_for_each(|id| edit::rename_container(edit, id, &name))
            }),
            Self::Rename { group, .. } if !hierarchy::is_group(editor.document(), group) => {
                Err("that group is gone".into())
            }
            Self::Rename { group, name } => {
                editor.edit("Rename group", |edit| edit::rename_container(edit, group, &name))
            }
            Self::Enter => {
                let group = editor.selected_group().ok_or("select a group first")?;
                open(editor, Some(group));
                Ok(())
            }
            Self::Leave => close(editor),
            Self::DuplicateLinked => editor.edit("Linked copy", edit::duplicate_linked),
            Self::Separate => editor.edit("Separate", edit::separate_linked),
        }
    }
}

fn has_group(editor: &Editor) -> bool {
    editor.selected_group().is_some()
}

/// Opens a group, or with `None` closes them all. Nothing stays selected.
pub(super) fn open(editor: &mut Editor, group: Option<EntityId>) {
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
pub(crate) fn double_click(editor: &mut Editor, under: Option<ObjectId>) -> bool {
    let Some(object) = under else { return close(editor).is_ok() };
    let Some(group) = editor.closed_group_of(object) else { return false };
    open(editor, Some(group));
    editor.select(editor.with_groups(Selection::of([object])));
    true
}

/// A named box round the open group and the selected one.
pub(crate) fn draw(editor: &Editor, overlay: &mut Overlay) {
    let document = editor.document();
    for &(group, bounds) in editor.marked_groups() {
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
