//! Camera bookmarks and the camera's box, which are kept in the map's side file.

use glam::DVec3;
use jamb_document::{Selection, objects};
use jamb_geometry::Aabb;
use jamb_tools::Outcome;
use jamb_tools::action::CameraAction;
use jamb_workspace::{Bookmark, CameraBox};

use super::open_map::OpenMap;

/// Room to look at what the box was fitted to from outside.
const BOX_MARGIN: f64 = 256.0;

impl OpenMap {
    fn bookmark_named(&self, name: &str) -> Outcome<usize> {
        let mut bookmarks = self.side_file.bookmarks.iter();
        let index = bookmarks.position(|bookmark| bookmark.name.eq_ignore_ascii_case(name));
        index.ok_or_else(|| format!("there is no bookmark `{name}`").into())
    }

    /// An empty name takes the first free number.
    pub fn add_bookmark(&mut self, mut name: String) {
        if name.is_empty() {
            let mut numbered = (1..).map(|number| format!("View {number}"));
            name = numbered.find(|name| self.bookmark_named(name).is_err()).unwrap_or_default();
        }
        self.say(format!("Bookmarked as {name}"));
        let old = self.bookmark_named(&name);
        let camera = self.editor().views[0].camera;
        let bookmark = Bookmark {
            name,
            position: camera.position.to_array(),
            yaw_degrees: camera.yaw,
            pitch_degrees: camera.pitch,
        };
        match old {
            Ok(index) => self.side_file.bookmarks[index] = bookmark,
            Err(_) => self.side_file.bookmarks.push(bookmark),
        }
        self.save_side_file();
    }

    pub fn remove_bookmark(&mut self, name: &str) -> Outcome {
        let index = self.bookmark_named(name)?;
        self.side_file.bookmarks.remove(index);
        self.save_side_file();
        Ok(())
    }

    pub fn go_to_bookmark(&mut self, name: &str) -> Outcome {
        self.go_to(self.bookmark_named(name)?)
    }

    pub fn go_to_next_bookmark(&mut self) -> Outcome {
        let index = self.next_bookmark.checked_rem(self.side_file.bookmarks.len());
        self.go_to(index.ok_or("this map has no bookmarks")?)
    }

    fn go_to(&mut self, index: usize) -> Outcome {
        let Bookmark { name, position, yaw_degrees, pitch_degrees } =
            self.side_file.bookmarks[index].clone();
        self.next_bookmark = index + 1;
        self.workbench.apply(CameraAction::Place {
            position: DVec3::from(position),
            yaw_and_pitch: Some((yaw_degrees, pitch_degrees)),
        })?;
        self.say(name);
        Ok(())
    }

    /// `None` fits the box to the selection, or else to the whole map.
    pub fn set_camera_box(&mut self, bounds: Option<Aabb>) -> Outcome {
        let editor = self.editor();
        let document = editor.document();
        let whole_map =
            || objects::selection_bounds(document, editor.game(), &Selection::all(document));
        let fitted = || Some(editor.selection_bounds().or_else(whole_map)?.grown(BOX_MARGIN));
        let bounds = bounds.or_else(fitted).ok_or("the map is empty")?;
        self.side_file.camera_box =
            Some(CameraBox { min: bounds.min.into(), max: bounds.max.into() });
        self.apply_camera_box();
        self.say("The camera now stays inside the map's box");
        self.save_side_file();
        Ok(())
    }

    pub fn clear_camera_box(&mut self) {
        self.side_file.camera_box = None;
        self.apply_camera_box();
        self.save_side_file();
    }
}
