//! What one view asks to be shown.

use glam::{DAffine3, DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::spawn_angles;
use jamb_document::orientation::with_one_angle_key;
use jamb_document::{Document, EntityId};
use jamb_geometry::Aabb;
use jamb_render::{Colour, FaceMode, GridStyle, Projector, Style};
use jamb_view::camera::{Camera, Lens, View};
use jamb_view::moment::{Moment, Viewpoint};
use jamb_view::overlay::Overlay;

use crate::palette::Palette;

/// Edges over faces fade out at this distance in a 3D view.
const EDGE_DISTANCE: f64 = 2048.0;

/// A view's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub palette: Palette,
    pub faces: FaceMode,
    /// `None` hides the grid.
    pub grid_step: Option<f64>,
    /// Nothing farther is drawn in a 3D view. May be infinite.
    pub far_clip: f64,
    /// Entities nearer than this are named; 0 names none.
    pub label_distance: f64,
    pub show_swept_volumes: bool,
    pub show_door_triggers: bool,
    /// Shows what a player would see: no tool brushes, boxes, edges, grid, selection or names.
    pub is_playing: bool,
    /// Draws shaders in [`FaceMode::Textured`] too, as [`FaceMode::Lit`] and a player's view always do.
    pub has_shaders: bool,
    /// The time of shaders and of lights' materials.
    pub seconds: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            palette: Palette::DARK,
            faces: FaceMode::Textured,
            grid_step: Some(16.0),
            far_clip: f64::INFINITY,
            label_distance: 1024.0,
            show_swept_volumes: false,
            show_door_triggers: false,
            is_playing: false,
            has_shaders: false,
            seconds: 0.0,
        }
    }
}

impl Options {
    pub(crate) fn style(&self) -> Style {
        let Options { palette, faces, grid_step, is_playing, .. } = *self;
        let (edge_colour, edge_distance): (Colour, f64) = match faces {
            FaceMode::Wireframe => (palette.wire, f64::INFINITY),
            _ => (palette.edge, if is_playing { 0.0 } else { EDGE_DISTANCE }),
        };
        let grid = grid_step.filter(|&step| step > 0.0 && !is_playing).map(|step| GridStyle {
            step,
            on_faces: palette.grid_on_faces,
            backdrop: palette.grid_backdrop,
            axes: palette.axes.map(|colour| colour.faded(0.7)),
        });
        Style {
            faces,
            background: palette.background,
            edge_colour,
            edge_distance,
            show_aids: !is_playing,
            has_bold_highlights: true,
            grid,
        }
    }
}

#[derive(Clone, Copy)]
pub struct ViewParams<'a> {
    /// The camera, and the size in points.
    pub view: View,
    pub pixels_per_point: f32,
    pub options: Options,
    /// What a run moves, hides and lights.
    pub moment: Option<&'a Moment>,
    /// Set when the view is the player's or a script's.
    pub viewpoint: Option<Viewpoint>,
    /// Shows the selection moved, for a drag too large to apply to the document at every step.
    pub world_from_selection: DAffine3,
    pub overlay: Option<&'a Overlay>,
}

impl<'a> ViewParams<'a> {
    /// The map as it is drawn, at one pixel to a point.
    pub fn new(view: View) -> Self {
        let world_from_selection = DAffine3::IDENTITY;
        Self {
            view,
            pixels_per_point: 1.0,
            options: Options::default(),
            moment: None,
            viewpoint: None,
            world_from_selection,
            overlay: None,
        }
    }

    /// The map as a run has it.
    pub fn at(self, moment: &'a Moment) -> Self {
        Self { moment: Some(moment), ..self }
    }

    /// What the player or a script's camera sees.
    pub fn through(mut self, viewpoint: Viewpoint) -> Self {
        self.view.camera = viewpoint.camera;
        self.viewpoint = Some(viewpoint);
        self.options.is_playing = true;
        if !self.options.faces.shows_light() {
            self.options.faces = FaceMode::Textured;
        }
        self
    }

    /// Whether faces are drawn with all their stages, so that time can change the picture.
    pub fn shows_shaders(&self) -> bool {
        let Options { faces, has_shaders, is_playing, .. } = self.options;
        let is_asked = faces == FaceMode::Textured && (has_shaders || is_playing);
        self.view.camera.lens == Lens::Perspective && (is_asked || faces == FaceMode::Lit)
    }

    pub(crate) fn hides(&self, entity: EntityId) -> bool {
        self.moment.is_some_and(|moment| moment.hidden.contains(&entity))
    }

    pub fn size_pixels(&self) -> [u32; 2] {
        (self.view.size * f64::from(self.pixels_per_point))
            .round()
            .to_array()
            .map(|side| side as u32)
    }

    /// Where an entity, or what is selected of it, is shown. The world has no entity here.
    pub(crate) fn world_from_drawn(&self, entity: Option<EntityId>, is_selected: bool) -> DAffine3 {
        let pose =
            entity.and_then(|entity| self.moment?.poses.get(&entity)).copied().unwrap_or_default();
        if is_selected { self.world_from_selection * pose } else { pose }
    }

    pub(crate) fn projector(&self) -> Projector {
        let camera = self.view.camera;
        let lens = match camera.lens {
            Lens::Perspective => jamb_render::Lens::Perspective {
                vertical_fov_degrees: (self.viewpoint.and_then(|it| it.vertical_fov_degrees))
                    .unwrap_or(self.view.vertical_field_of_view_radians().to_degrees()),
                far: self.options.far_clip,
            },
            Lens::Orthographic { units_per_point } => {
                jamb_render::Lens::Orthographic { units_per_point }
            }
        };
        let camera = jamb_render::Camera {
            eye: camera.position,
            forward: camera.forward(),
            up: self.viewpoint.map_or(camera.up(), |viewpoint| viewpoint.up()),
            lens,
        };
        Projector::new(camera, self.size_pixels(), self.pixels_per_point)
    }
}

/// Looks from the map's first player start, or frames the map in a view of this size if it has none.
pub fn opening_camera(document: &Document, game: &Game, size: DVec2) -> Camera {
    let first_of = |class: &String| {
        document.entities().find(|(_, entity)| entity.class().eq_ignore_ascii_case(class))
    };
    if let Some((_, start)) = game.profile.player_starts.iter().find_map(first_of) {
        let angles = spawn_angles(&with_one_angle_key(game, start).keys());
        let eye = start.origin() + DVec3::Z * game.profile.eye_above_start(start.class());
        return Camera::perspective(eye, angles.y, angles.x);
    }
    let points = document.entities().filter(|&(id, _)| document.is_point_entity(id));
    let points = points.map(|(_, entity)| Aabb::around(entity.origin(), DVec3::ZERO));
    let bounds = Aabb::enclosing(
        document.primitives().filter_map(|(_, primitive)| primitive.bounds()).chain(points),
    );
    let mut view = View { camera: Camera::perspective(DVec3::ZERO, 50.0, 30.0), size };
    view.frame(bounds.unwrap_or(Aabb::around(DVec3::ZERO, DVec3::splat(128.0))));
    view.camera
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_opens_at_eye_level_whether_its_start_marks_the_waist_or_the_feet() {
        let map = r#"{ "classname" "info_player_start" "origin" "0 0 100" }"#;
        let document = Document::from_bytes(map).unwrap();
        for (game, height) in [("quake3", 126.0), ("doom3", 168.0)] {
            let camera = opening_camera(&document, &Game::built_in(game).unwrap(), DVec2::ONE);
            assert_eq!(camera.position.z, height);
        }
    }
}
