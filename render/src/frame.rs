//! What to draw in one frame: plain data, made anew each time.

use glam::{DAffine3, DVec3, DVec4};
use jamb_formats::material::program::Fog;

use crate::{Camera, Colour, LightVolume, Lightmaps, Mesh, Overlay};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FaceMode {
    #[default]
    Textured,
    /// Each face in the mean colour of its picture.
    Flat,
    /// Edges alone.
    Wireframe,
    /// Textures under the frame's lightmaps or light volumes.
    Lit,
    /// The baked light alone, each luxel as a square.
    Lightmap,
}

impl FaceMode {
    pub fn shows_light(self) -> bool {
        matches!(self, Self::Lit | Self::Lightmap)
    }
}

/// One showing of a mesh.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub mesh: &'a Mesh,
    /// Moves the mesh with its textures fixed to it.
    pub world_from_mesh: DAffine3,
    /// Mixed into every face by its opacity.
    pub tint: Colour,
    /// Below 1, the whole mesh is see-through.
    pub opacity: f32,
    /// Draws the edges boldly in this colour: over other edges, at any distance, and dimmed behind walls.
    pub highlight: Option<Colour>,
    /// The compiler puts a model's vertices into the world, so its shaders reckon with where they are shown.
    pub is_model: bool,
    pub casts_shadows: bool,
}

impl<'a> Instance<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self {
            mesh,
            world_from_mesh: DAffine3::IDENTITY,
            tint: Colour::CLEAR,
            opacity: 1.0,
            highlight: None,
            is_model: false,
            casts_shadows: true,
        }
    }
}

/// How many glows light one frame; the nearest in view are chosen.
pub const MAX_GLOWS: usize = 8;

/// A point light that brightens the faces within its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    pub position: DVec3,
    pub radius: f64,
    pub colour: Colour,
}

/// How many fogs one frame shows; the nearest in view are chosen.
pub const MAX_FOGS: usize = 8;

/// A box of fog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FogVolume {
    pub fog: Fog,
    pub min: DVec3,
    pub max: DVec3,
    /// The side through which it is seen, as a plane that is positive inside. Without one, the eye
    /// is taken to be inside.
    pub surface: Option<DVec4>,
}

/// The editing grid. Lines thin out by themselves as they get too close to tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridStyle {
    pub step: f64,
    /// Lines on faces, in perspective views. Clear for none.
    pub on_faces: Colour,
    /// Lines behind everything: on the ground in perspective, on the view plane otherwise. Clear for none.
    pub backdrop: Colour,
    /// The X, Y and Z axes in the backdrop.
    pub axes: [Colour; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub faces: FaceMode,
    pub background: Colour,
    /// For edges that have no colour of their own.
    pub edge_colour: Colour,
    /// Edges fade out at this distance in a perspective view; 0 draws none, in any view.
    pub edge_distance: f64,
    /// Whether faces painted as [aids](crate::Paint::is_aid) are drawn.
    pub show_aids: bool,
    /// Without it, [highlights](Instance::highlight) are thin and walls hide them.
    pub has_bold_highlights: bool,
    pub grid: Option<GridStyle>,
}

/// Knows what walls hide from a frame's eye.
pub trait Occluder {
    /// True only if nothing in the box can be seen.
    fn hides(&self, min: DVec3, max: DVec3) -> bool;
    /// True only if walls fill the whole view.
    fn hides_backdrop(&self) -> bool;
}

pub struct Frame<'a> {
    pub camera: Camera,
    pub size_pixels: [u32; 2],
    pub pixels_per_point: f32,
    pub style: Style,
    /// In any order, in view or not.
    pub instances: &'a [Instance<'a>],
    /// With one, what walls hide is not drawn and needs no picture.
    pub occluder: Option<&'a dyn Occluder>,
    pub glows: &'a [Glow],
    pub overlay: &'a Overlay,
    /// Those that the meshes' [`Light`](crate::Light)s have their slots in.
    pub lightmaps: Option<&'a Lightmaps>,
    /// In seconds. `None` shows each face with its one picture, in place of its shader.
    pub shader_time: Option<f64>,
    pub fogs: &'a [FogVolume],
    /// With these, [`FaceMode::Lit`] is black but for their light.
    pub lights: Option<&'a [LightVolume]>,
}
