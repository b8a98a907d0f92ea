//! Everything that is kept between frames for one map, following the document by its change sets.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::{
    Changes, Document, EntityId, FaceId, FilteredSurface, Filters, ObjectId, Selection, Shape,
};
use jamb_geometry::{Aabb, MaterialName, PatchMesh};
use jamb_light::SurfaceKey;
use jamb_render::{Gpu, LightVolume, Mesh, MeshBuilder};
use rayon::prelude::*;

use crate::baked_light::{BakedLight, CornerLight};
use crate::cache::GameAssets;
use crate::chunks::{Chunk, Chunks, Highlight};
use crate::doors::{self, DoorPreview};
use crate::entity_visual::EntityVisual;
use crate::links::{Link, LinkIndex};
use crate::models::ModelKey;
use crate::shapes::{self, ARROW_REACH, Look};
use crate::view_params::ViewParams;
use crate::volumes::may_cast_shadow;

/// With more entities selected than this, their links and door previews would only be clutter.
const MAX_GUIDED_ENTITIES: usize = 64;

/// What a scene shows.
#[derive(Clone, Copy)]
pub struct Content<'a> {
    pub document: &'a Document,
    /// Another `Arc` than last time reloads everything.
    pub game: &'a Arc<Game>,
    pub selection: &'a Selection,
    pub visibility: Visibility<'a>,
}

/// Which objects are drawn.
#[derive(Clone, Copy)]
pub struct Visibility<'a> {
    /// Asked about primitives and point entities that changed, and about all of them when `revision` changes.
    pub is_shown: &'a (dyn Fn(ObjectId) -> bool + Sync),
    /// Asked likewise, about what is shown and not selected.
    pub is_locked: &'a (dyn Fn(ObjectId) -> bool + Sync),
    /// For the faces that they hide of what is shown. Read when `revision` changes.
    pub filters: &'a Filters,
    pub revision: u64,
}

impl Visibility<'_> {
    pub const ALL: Self =
        Self { is_shown: &|_| true, is_locked: &|_| false, filters: &Filters::NONE, revision: 0 };
}

pub(crate) struct Retained {
    pub game: Arc<Game>,
    pub document: Document,
    pub selection: Selection,
    visibility_revision: u64,
    pub filters: Filters,

    pub chunks: Chunks,
    pub visuals: BTreeMap<EntityId, EntityVisual>,
    /// The farthest that any model or glow has reached past its entity's box.
    pub widest_reach: f64,
    /// Entities of which nothing is shown.
    pub hidden: BTreeSet<EntityId>,
    /// Entities that are selected, or have a primitive that is.
    pub selected: BTreeSet<EntityId>,
    /// The selected faces of each entity.
    pub face_markers: Vec<(EntityId, Mesh)>,
    link_index: LinkIndex,
    /// The selected entities, unless they are too many for guides.
    pub guided: Vec<EntityId>,
    pub links: Vec<Link>,
    pub doors: Vec<DoorPreview>,
    /// How many objects have been meshed so far.
    pub meshed: usize,
    /// `None` until a view has asked for light.
    pub light: Option<BakedLight>,
    /// The models that have baked light, which so cannot share a mesh.
    pub lit_models: HashMap<EntityId, (ModelKey, Mesh)>,
}

impl Retained {
    pub fn new(assets: &mut GameAssets, content: &Content) -> Self {
        let mut retained = Self {
            game: content.game.clone(),
            document: content.document.clone(),
            selection: Selection::default(),
            visibility_revision: content.visibility.revision,
            filters: content.visibility.filters.clone(),

            chunks: Chunks::default(),
            visuals: BTreeMap::new(),
            widest_reach: 0.0,
            hidden: BTreeSet::new(),
            selected: BTreeSet::new(),
            face_markers: Vec::new(),
            link_index: LinkIndex::default(),
            guided: Vec::new(),
            links: Vec::new(),
            doors: Vec::new(),
            meshed: 0,
            light: None,
            lit_models: HashMap::new(),
        };
        let everything = Changes {
            entities: content.document.entities().map(|(id, _)| id).collect(),
            primitives: content.document.primitives().map(|(id, _)| id).collect(),
        };
        retained.apply(assets, content, everything);
        retained
    }

    /// Returns whether anything changed.
    pub fn follow(&mut self, assets: &mut GameAssets, content: &Content) -> bool {
        let changes = content.document.changes_since(&self.document);
        let is_same = changes.is_empty()
            && *content.selection == self.selection
            && content.visibility.revision == self.visibility_revision;
        if !is_same {
            self.apply(assets, content, changes);
        }
        !is_same
    }

    fn apply(&mut self, assets: &mut GameAssets, content: &Content, mut changes: Changes) {
        let Content { document, selection, visibility, .. } = *content;
        let earlier = std::mem::replace(&mut self.document, document.clone());
        for &id in &changes.entities {
            self.link_index.update(&self.game, id, earlier.entity(id), document.entity(id));
        }
        let mut entities: BTreeSet<EntityId> = changes.entities.iter().copied().collect();
        entities.extend(jamb_document::models::changed_by_world(&earlier, document, &self.game));
        // An entity that lost a primitive has changed as much as one that gained it.
        for revision in [&earlier, document] {
            entities.extend(changes.primitives.iter().filter_map(|&id| revision.owner(id.into())));
        }
        self.update_visuals(assets, &entities, &mut changes);
        self.update_primitives(assets, &changes);

        if *selection != self.selection {
            for &object in selection.objects().symmetric_difference(self.selection.objects()) {
                self.chunks.reconsider(object);
                entities.extend(document.owner(object));
            }
            self.selection = selection.clone();
        }
        if std::mem::replace(&mut self.visibility_revision, visibility.revision)
            != visibility.revision
        {
            self.chunks.reconsider_all();
            entities.extend(self.visuals.keys());
            if !self.filters.hide_same_faces(visibility.filters, &self.game) {
                document.primitives().for_each(|(id, _)| self.chunks.outdate(id.into()));
            }
            self.filters = visibility.filters.clone();
        }
        for id in entities {
            let is_hidden = |visual: &EntityVisual| match visual.is_point {
                true => !(visibility.is_shown)(id.into()),
                false => {
                    !document.primitives_of(id).any(|(id, _)| (visibility.is_shown)(id.into()))
                }
            };
            match self.visuals.get(&id).is_some_and(is_hidden) {
                true => self.hidden.insert(id),
                false => self.hidden.remove(&id),
            };
        }

        self.chunks.refresh(|object| match (visibility.is_shown)(object) {
            false => None,
            true if selection.contains(object) => Some(Highlight::Selected),
            true if (visibility.is_locked)(object) => Some(Highlight::Locked),
            true => Some(Highlight::Plain),
        });
        self.update_guides(assets.renderer.gpu());
    }

    /// In id order: the shown entities in chunks whose box `is_near`, and those that a view may
    /// show elsewhere than they are drawn. It spares a frame the walk through a huge map's entities.
    pub fn visuals_near(
        &self,
        params: &ViewParams,
        is_near: impl Fn(Aabb) -> bool,
    ) -> impl Iterator<Item = (EntityId, &EntityVisual)> {
        let mut ids = Vec::from_iter(self.selected.iter().copied());
        ids.extend(params.moment.into_iter().flat_map(|moment| moment.poses.keys()));
        for chunk in self.chunks.iter().filter(|chunk| is_near(chunk.bounds)) {
            ids.extend(chunk.mover());
            for part in &chunk.parts {
                // Entities sort before primitives.
                ids.extend(part.objects.iter().map_while(|&object| match object {
                    ObjectId::Entity(id) => Some(id),
                    ObjectId::Primitive(_) => None,
                }));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        let shown = ids.into_iter().filter(|id| !self.hidden.contains(id));
        shown.filter_map(|id| Some((id, self.visuals.get(&id)?)))
    }

    /// Gives the materials their shaders, which outdates the meshes that were built without.
    pub fn load_shaders(&mut self, assets: &mut GameAssets) {
        if assets.materials.load_shaders(&self.game, &mut assets.renderer) {
            assets.models.reload(&self.game, &mut assets.renderer, &mut assets.materials);
        }
        if !assets.materials.has_any_shader() {
            return;
        }
        self.chunks.outdate_all();
        let Some(light) = &self.light else { return };
        for (&id, (key, mesh)) in &mut self.lit_models {
            let gpu = assets.renderer.gpu();
            if let Some(new) = key.lit_mesh(id, &self.game, &assets.materials, gpu, light) {
                *mesh = new;
            }
        }
    }

    /// Builds the missing meshes of what a view may show, and of what may cast a shadow into it.
    pub fn prepare(
        &mut self,
        assets: &GameAssets,
        params: &ViewParams,
        lights: &[LightVolume],
        is_hidden: impl Fn(&Chunk, bool) -> bool,
    ) {
        let projector = params.projector();
        let mut chunks = std::mem::take(&mut self.chunks);
        let is_needed = |chunk: &Chunk, is_selected: bool| {
            let bounds =
                chunk.bounds.transformed(&params.world_from_drawn(chunk.mover(), is_selected));
            // A door's ghost may be in view without it.
            (projector.sees_box(bounds.center(), bounds.size() / 2.0 + ARROW_REACH)
                && !is_hidden(chunk, is_selected))
                || may_cast_shadow(lights, bounds)
                || chunk
                    .mover()
                    .is_some_and(|id| !self.doors.is_empty() && self.selected.contains(&id))
        };
        self.meshed += chunks.build(
            is_needed,
            |objects| self.build(assets, objects),
            || assets.renderer.gpu().flush(),
        );
        self.chunks = chunks;
    }

    /// Shows the light's next layout if it is ready. Returns whether that changed anything.
    pub fn settle_light(&mut self, assets: &GameAssets) -> bool {
        let Some(light) = &mut self.light else { return false };
        let mut outdated = light.settle();
        for (&id, (lit_key, _)) in &self.lit_models {
            let model = self.visuals.get(&id).and_then(|visual| visual.model.as_ref());
            if model.is_none_or(|(key, _)| key != lit_key) {
                outdated.insert(id.into());
            }
        }
        for &object in &outdated {
            let ObjectId::Entity(id) = object else {
                self.chunks.outdate(object);
                continue;
            };
            self.lit_models.remove(&id);
            if let Some((key, _)) = self.visuals.get(&id).and_then(|visual| visual.model.as_ref()) {
                let gpu = assets.renderer.gpu();
                let mesh = key.lit_mesh(id, &self.game, &assets.materials, gpu, light);
                self.lit_models.extend(mesh.map(|mesh| (id, (key.clone(), mesh))));
            }
        }
        !outdated.is_empty()
    }

    /// Adds to `changes` the primitives whose entity now shows them differently.
    fn update_visuals(
        &mut self,
        assets: &mut GameAssets,
        entities: &BTreeSet<EntityId>,
        changes: &mut Changes,
    ) {
        for &id in entities {
            let visual = EntityVisual::new(&self.document, &self.game, id);
            let look = |visual: &EntityVisual| (visual.colour, visual.is_see_through);
            if self.visuals.remove(&id).as_ref().map(look) != visual.as_ref().map(look) {
                changes.primitives.extend(
                    self.document
                        .entity(id)
                        .into_iter()
                        .flat_map(|_| self.document.primitives_of(id))
                        .map(|(id, _)| id),
                );
            }
            match visual.as_ref().filter(|visual| visual.is_point) {
                Some(visual) => {
                    self.chunks.put(id.into(), visual.bounds, visual.is_roomy.then_some(id))
                }
                None => self.chunks.remove(id.into()),
            }
            self.visuals.extend(visual.map(|visual| (id, visual)));
        }
        let models =
            entities.iter().filter_map(|id| Some(&self.visuals.get(id)?.model.as_ref()?.0));
        assets.models.load(
            &self.game,
            &mut assets.renderer,
            &mut assets.materials,
            models.collect(),
        );
        for visual in entities.iter().filter_map(|id| self.visuals.get(id)) {
            let model = visual.model.as_ref().and_then(|(key, world_from_model)| {
                Some(assets.models.mesh(key)?.bounds(world_from_model))
            });
            let glow = visual.glow.map(|it| Aabb::around(it.position, DVec3::splat(it.radius)));
            for Aabb { min, max } in model.into_iter().chain(glow) {
                let past = (visual.bounds.min - min).max(max - visual.bounds.max);
                self.widest_reach = self.widest_reach.max(past.max_element());
            }
        }
    }

    fn update_primitives(&mut self, assets: &mut GameAssets, changes: &Changes) {
        let document = &self.document;
        let materials = &assets.materials;
        let unknown_in = |ids: &[_]| -> Vec<MaterialName> {
            let names = ids
                .iter()
                .filter_map(|&id| document.primitive(id))
                .flat_map(|primitive| primitive.shape().materials());
            let distinct: ustr::UstrSet = names.collect();
            distinct.into_iter().filter(|&name| !materials.contains(name)).collect()
        };
        let unknown = changes.primitives.par_chunks(4096).flat_map_iter(unknown_in).collect();
        assets.materials.load(&self.game, &mut assets.renderer, unknown);
        for &id in &changes.primitives {
            match document
                .primitive(id)
                .and_then(|primitive| Some((primitive.owner(), primitive.bounds()?)))
            {
                Some((owner, bounds)) => self.chunks.put(
                    id.into(),
                    bounds,
                    self.visuals.contains_key(&owner).then_some(owner),
                ),
                None => self.chunks.remove(id.into()),
            }
        }
    }

    fn build(&self, assets: &GameAssets, objects: &[ObjectId]) -> Option<Mesh> {
        let mut mesh = MeshBuilder::default();
        for &object in objects {
            match object {
                ObjectId::Primitive(id) => {
                    let primitive = &self.document[id];
                    let edge_colour =
                        self.visuals.get(&primitive.owner()).map(|visual| visual.colour.faded(0.7));
                    let class = self.document[primitive.owner()].class();
                    let look = |surface| self.look_of(class, surface);
                    match primitive.shape() {
                        Shape::Brush(brush) => {
                            let light = |face| {
                                let key = SurfaceKey::Face(FaceId { brush: id, face });
                                let light = self.light.as_ref();
                                light.map_or(CornerLight::Shaded, |it| {
                                    it.of(key, brush.corners(face), None)
                                })
                            };
                            shapes::add_brush(
                                &mut mesh,
                                brush,
                                &assets.materials,
                                look,
                                edge_colour,
                                light,
                            )
                        }
                        Shape::Patch(patch) => {
                            let light = |grid: &PatchMesh| {
                                let corners = grid.vertices.iter().map(|vertex| vertex.position);
                                let light = self.light.as_ref();
                                light.map_or(CornerLight::Shaded, |it| {
                                    it.of(SurfaceKey::Patch(id), corners, Some(patch))
                                })
                            };
                            shapes::add_patch(
                                &mut mesh,
                                patch,
                                &assets.materials,
                                look,
                                edge_colour,
                                light,
                            )
                        }
                        Shape::Broken(_) => {}
                    }
                }
                ObjectId::Entity(id) => {
                    Self::add_point_entity(assets, &mut mesh, &self.visuals[&id])
                }
            }
        }
        mesh.finish(assets.renderer.gpu())
    }

    pub fn look_of(&self, class: &str, surface: FilteredSurface) -> Look {
        if self.filters.hide_surface(&self.game, surface) {
            Look::Hidden
        } else if surface.is_see_through(&self.game, class) {
            Look::SeeThrough
        } else {
            Look::Usual
        }
    }

    fn add_point_entity(assets: &GameAssets, mesh: &mut MeshBuilder, visual: &EntityVisual) {
        if visual.model.as_ref().is_some_and(|(key, _)| assets.models.mesh(key).is_some()) {
            return shapes::add_box_edges(mesh, visual.bounds, visual.colour.faded(0.6));
        }
        shapes::add_box_faces(mesh, visual.bounds, visual.colour.faded(0.6));
        shapes::add_box_edges(mesh, visual.bounds, visual.colour);
        if let Some(direction) = visual.facing {
            shapes::add_facing_arrow(mesh, visual.bounds, direction, visual.colour);
        }
    }

    /// Remakes what is drawn for the selection alone.
    fn update_guides(&mut self, gpu: &Gpu) {
        let document = &self.document;
        let mut markers: BTreeMap<EntityId, MeshBuilder> = BTreeMap::new();
        for face in self.selection.faces() {
            let Some(primitive) = document.primitive(face.brush) else { continue };
            if let Some(brush) = primitive.brush().filter(|brush| face.face < brush.faces().len()) {
                shapes::add_face_marker(
                    markers.entry(primitive.owner()).or_default(),
                    brush,
                    face.face,
                );
            }
        }
        self.face_markers =
            markers.into_iter().filter_map(|(id, mesh)| Some((id, mesh.finish(gpu)?))).collect();

        let owners = self.selection.objects().iter().filter_map(|&object| document.owner(object));
        self.selected = owners.filter(|owner| self.visuals.contains_key(owner)).collect();
        let mut guided = Vec::new();
        if self.selected.len() <= MAX_GUIDED_ENTITIES {
            guided.extend(self.selected.difference(&self.hidden));
        }
        self.links = self.link_index.around(document, &self.game, &guided);
        self.doors = doors::previews(document, &self.game, &self.link_index, &guided);
        self.guided = guided;
    }
}
