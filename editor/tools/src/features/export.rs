//! The parts of a map that can be exported or built, as the selection and the camera mark them.

use jamb_document::edit::Outcome;
use jamb_document::export::{Part, Region};
use jamb_document::{Document, ObjectId};

use crate::core::Editor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    Whole,
    Selection,
    Region,
}

impl Extent {
    pub const ALL: [Self; 3] = [Self::Whole, Self::Selection, Self::Region];

    pub fn label(self) -> &'static str {
        match self {
            Self::Whole => "Whole map",
            Self::Selection => "Selection",
            Self::Region => "Sealed region",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Whole => "Everything, hidden or not.",
            Self::Selection => "Only what is selected. A door comes with its hinge.",
            Self::Region => {
                "What touches the box around the selection, walled in, with a player start at the \
                 camera. A single selected brush only marks the box, and is left out."
            }
        }
    }

    /// What to give to [`jamb_document::export::Export::new`].
    pub fn of(self, editor: &Editor) -> Outcome<(Document, Part)> {
        let mut document = editor.document().clone();
        let selection = editor.selection();
        let part = match self {
            Self::Whole => Part::Whole,
            Self::Selection => Part::Selection(selection.clone()),
            Self::Region => {
                let bounds =
                    editor.selection_bounds().ok_or("select what the region should hold")?;
                if let (1, Some(ObjectId::Primitive(id))) =
                    (selection.objects().len(), selection.first())
                    && document.is_world_or_group(document[id].owner())
                {
                    document.remove_primitive(id);
                }
                let camera = editor.views[0].camera;
                Part::Region(Region { bounds, start: Some((camera.position, camera.yaw)) })
            }
        };
        Ok((document, part))
    }
}
