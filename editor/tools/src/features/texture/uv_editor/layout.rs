//! A surface laid flat: a face in its own plane, in map units, or a patch on its texture, in
//! texels. The second axis runs down, as on screen.

use glam::{DAffine2, DVec2, DVec3};
use jamb_document::ObjectId;
use jamb_document::objects::texture_size;
use jamb_document::surfaces::{self, SurfaceId};
use jamb_geometry::{FaceUvFrame, MaterialName, Patch, span};

use crate::core::Editor;

pub(crate) struct UvLayout {
    pub id: SurfaceId,
    pub material: MaterialName,
    pub texture_size: DVec2,
    pub texels: DAffine2,
    /// Corners or control points.
    pub points: Vec<DVec2>,
    pub edges: Vec<[usize; 2]>,
    /// For a face: the layout's origin in the world, and its two axes there.
    in_world: Option<[DVec3; 3]>,
}

impl UvLayout {
    /// The first selected face, or else the selected patch that was picked first.
    pub fn of_selection(editor: &Editor) -> Option<Self> {
        let document = editor.document();
        let game = editor.game();
        let selection = editor.selection();
        if let Some(&face) = selection.faces().first() {
            let id = SurfaceId::Face(face);
            let uv_frame = surfaces::uv_frame(document, game, face)?;
            return (!uv_frame.corners.is_empty()).then_some(Self::of_face(
                id,
                id.material(document)?,
                &uv_frame,
            ));
        }
        let ObjectId::Primitive(id) = selection.first()? else { return None };
        let patch = document[id].patch()?;
        Some(Self::of_patch(SurfaceId::Patch(id), patch, texture_size(game, patch.material)))
    }

    fn of_face(id: SurfaceId, material: MaterialName, uv_frame: &FaceUvFrame) -> Self {
        let origin = uv_frame.center;
        let [right, up] = uv_frame.plane.tangents();
        let map = uv_frame.texels();
        let flat =
            |corner: &DVec3| DVec2::new((corner - origin).dot(right), (origin - corner).dot(up));
        let step = |along: DVec3| DVec2::from(map.gradients.map(|it| it.dot(along)));
        let count = uv_frame.corners.len();
        Self {
            id,
            material,
            texture_size: uv_frame.texture_size,
            texels: DAffine2::from_cols(step(right), step(-up), map.uv(origin)),
            points: uv_frame.corners.iter().map(flat).collect(),
            edges: (0..count).map(|index| [index, (index + 1) % count]).collect(),
            in_world: Some([origin, right, -up]),
        }
    }

    fn of_patch(id: SurfaceId, patch: &Patch, texture_size: DVec2) -> Self {
        Self {
            id,
            material: patch.material,
            texture_size,
            texels: DAffine2::IDENTITY,
            points: patch.points().iter().map(|point| point.uv * texture_size).collect(),
            edges: patch.net().collect(),
            in_world: None,
        }
    }

    pub fn is_patch(&self) -> bool {
        self.in_world.is_none()
    }

    pub fn world_point(&self, place: DVec2) -> Option<DVec3> {
        self.in_world.map(|[origin, right, down]| origin + right * place.x + down * place.y)
    }

    fn middle(&self) -> DVec2 {
        let [low, high] = span(self.points.iter().copied());
        low.midpoint(high)
    }

    /// A face's bottom left corner, or a patch's middle.
    pub fn usual_pivot(&self) -> DVec2 {
        if self.is_patch() {
            return self.middle();
        }
        let corners = self.points.iter().copied();
        corners.max_by(|a, b| (a.y - a.x).total_cmp(&(b.y - b.x))).unwrap_or_else(|| self.middle())
    }

    /// To a corner or the middle, if one is within `reach`.
    pub fn snapped(&self, place: DVec2, reach: f64) -> DVec2 {
        let mut targets = self.points.iter().copied().chain([self.middle()]);
        targets.find(|target| target.distance(place) < reach).unwrap_or(place)
    }
}
