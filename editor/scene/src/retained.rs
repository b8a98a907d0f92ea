//! Everything that is kept between frames for one game, following the document by its change sets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::{Changes, Document, EntityId, ObjectId, Selection, Shape};
use jamb_geometry::{Aabb, MaterialName};
use jamb_render::{Gpu, Mesh, MeshBuilder, Renderer};
use rayon::prelude::*;

use crate::Shot;
use crate::chunks::{Chunk, Chunks, Standing};
use crate::doors::{self, DoorPreview};
use crate::figures::Figure;
use crate::links::{Link, LinkIndex};
use crate::models::Models;
use crate::paints::Paints;
use crate::pictures::Pictures;
use crate::shapes::{self, ARROW_REACH};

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
    pub revision: u64,
}

impl Visibility<'_> {
    pub const ALL: Self = Self { is_shown: &|_| true, is_locked: &|_| false, revision: 0 };
}

pub(crate) struct Retained {
    pub game: Arc<Game>,
    pub document: Document,
    pub selection: Selection,
    visibility_revision: u64,
    pub paints: Paints,
    pub pictures: Pictures,
    pub models: Models,
    pub chunks: Chunks,
    pub figures: BTreeMap<EntityId, Figure>,
    /// The farthest that any model or glow has reached past its entity's box.
    pub widest_reach: f64,
    /// Entities of which nothing is shown.
    pub hidden: BTreeSet<EntityId>,
    /// Entities that are selected, or have a primitive that is.
    pub selected: BTreeSet<EntityId>,
    /// The selected faces of each entity.
    pub face_markers: Vec<(EntityId, Mesh)>,
    link_index: LinkIndex,
    pub links: Vec<Link>,
    pub doors: Vec<DoorPreview>,
    /// How many objects have been meshed so far.
    pub meshed: usize,
}

impl Retained {
    pub fn new(renderer: &mut Renderer, content: &Content) -> Self {
        renderer.textures.clear();
        let mut retained = Self {
            game: content.game.clone(),
            document: content.document.clone(),
            selection: Selection::default(),
            visibility_revision: content.visibility.revision,
            paints: Paints::default(),
            pictures: Pictures::new(content.game.clone()),
            models: Models::default(),
            chunks: Chunks::default(),
            figures: BTreeMap::new(),
            widest_reach: 0.0,
            hidden: BTreeSet::new(),
            selected: BTreeSet::new(),
            face_markers: Vec::new(),
            link_index: LinkIndex::default(),
            links: Vec::new(),
            doors: Vec::new(),
            meshed: 0,
        };
        let everything = Changes {
            entities: content.document.entities().map(|(id, _)| id).collect(),
            primitives: content.document.primitives().map(|(id, _)| id).collect(),
        };
        retained.apply(renderer, content, everything);
        retained
    }

    /// Returns whether anything changed.
    pub fn follow(&mut self, renderer: &mut Renderer, content: &Content) -> bool {
        let changes = content.document.changes_since(&self.document);
        let is_same = changes.is_empty()
            && *content.selection == self.selection
            && content.visibility.revision == self.visibility_revision;
        if !is_same {
            self.apply(renderer, content, changes);
        }
        !is_same
    }

    fn apply(&mut self, renderer: &mut Renderer, content: &Content, mut changes: Changes) {
        let Content { document, selection, visibility, .. } = *content;
        let earlier = std::mem::replace(&mut self.document, document.clone());
        for &id in &changes.entities {
            self.link_index.update(&self.game, id, earlier.entity(id), document.entity(id));
        }
        let mut entities: BTreeSet<EntityId> = changes.entities.iter().copied().collect();
        // An entity that lost a primitive has changed as much as one that gained it.
        for revision in [&earlier, document] {
            entities.extend(changes.primitives.iter().filter_map(|&id| revision.owner(id.into())));
        }
        self.update_figures(renderer, &entities, &mut changes);
        self.update_primitives(renderer, &changes);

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
            entities.extend(self.figures.keys());
        }
        for id in entities {
            let is_hidden = |figure: &Figure| match figure.is_point {
                true => !(visibility.is_shown)(id.into()),
                false => {
                    !document.primitives_of(id).any(|(id, _)| (visibility.is_shown)(id.into()))
                }
            };
            match self.figures.get(&id).is_some_and(is_hidden) {
                true => self.hidden.insert(id),
                false => self.hidden.remove(&id),
            };
        }

        self.chunks.refresh(|object| match (visibility.is_shown)(object) {
            false => None,
            true if selection.contains(object) => Some(Standing::Selected),
            true if (visibility.is_locked)(object) => Some(Standing::Locked),
            true => Some(Standing::Plain),
        });
        self.update_guides(renderer.gpu());
    }

    /// In id order: the shown entities in chunks whose box `is_near`, and those that a shot may
    /// show elsewhere than they are drawn. It spares a frame the walk through a huge map's entities.
    pub fn figures_near(
        &self,
        shot: &Shot,
        is_near: impl Fn(Aabb) -> bool,
    ) -> impl Iterator<Item = (EntityId, &Figure)> {
        let mut ids = Vec::from_iter(self.selected.iter().copied());
        ids.extend(shot.moment.into_iter().flat_map(|moment| moment.poses.keys()));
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
        shown.filter_map(|id| Some((id, self.figures.get(&id)?)))
    }

    /// Builds the missing meshes of what a shot may show.
    pub fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        let (projector, mut chunks) = (shot.projector(), std::mem::take(&mut self.chunks));
        let is_needed = |chunk: &Chunk, is_selected| {
            let bounds =
                chunk.bounds.transformed(&shot.world_from_drawn(chunk.mover(), is_selected));
            // A door's ghost may be in view without it.
            projector.sees_box(bounds.center(), bounds.size() / 2.0 + ARROW_REACH)
                || chunk
                    .mover()
                    .is_some_and(|id| !self.doors.is_empty() && self.selected.contains(&id))
        };
        self.meshed += chunks.build(is_needed, |objects| self.build(gpu, objects), || gpu.flush());
        self.chunks = chunks;
    }

    /// Adds to `changes` the primitives whose entity now shows them differently.
    fn update_figures(
        &mut self,
        renderer: &mut Renderer,
        entities: &BTreeSet<EntityId>,
        changes: &mut Changes,
    ) {
        for &id in entities {
            let figure = Figure::new(&self.document, &self.game, id);
            let colour = figure.as_ref().map(|figure| figure.colour);
            if self.figures.remove(&id).map(|figure| figure.colour) != colour {
                changes.primitives.extend(
                    self.document
                        .entity(id)
                        .into_iter()
                        .flat_map(|_| self.document.primitives_of(id))
                        .map(|(id, _)| id),
                );
            }
            match figure.as_ref().filter(|figure| figure.is_point) {
                Some(figure) => {
                    self.chunks.put(id.into(), figure.bounds, figure.is_roomy.then_some(id))
                }
                None => self.chunks.remove(id.into()),
            }
            self.figures.extend(figure.map(|figure| (id, figure)));
        }
        let models =
            entities.iter().filter_map(|id| Some(&self.figures.get(id)?.model.as_ref()?.0));
        self.models.load(&self.game, renderer, &mut self.paints, models.collect());
        for figure in entities.iter().filter_map(|id| self.figures.get(id)) {
            let model = figure.model.as_ref().and_then(|(key, world_from_model)| {
                let [min, max] = self.models.mesh(key)?.bounds();
                Some(Aabb { min, max }.transformed(world_from_model))
            });
            let glow = figure.glow.map(|it| Aabb::around(it.position, DVec3::splat(it.radius)));
            for Aabb { min, max } in model.into_iter().chain(glow) {
                let past = (figure.bounds.min - min).max(max - figure.bounds.max);
                self.widest_reach = self.widest_reach.max(past.max_element());
            }
        }
    }

    fn update_primitives(&mut self, renderer: &mut Renderer, changes: &Changes) {
        let (document, paints) = (&self.document, &self.paints);
        let unknown_in = |ids: &[_]| -> Vec<MaterialName> {
            let names = ids
                .iter()
                .filter_map(|&id| document.primitive(id))
                .flat_map(|primitive| primitive.shape().materials());
            let distinct: ustr::UstrSet = names.collect();
            distinct.into_iter().filter(|&name| !paints.knows(name)).collect()
        };
        let unknown = changes.primitives.par_chunks(4096).flat_map_iter(unknown_in).collect();
        self.paints.learn(&self.game, &mut renderer.textures, unknown);
        for &id in &changes.primitives {
            match document
                .primitive(id)
                .and_then(|primitive| Some((primitive.owner(), primitive.bounds()?)))
            {
                Some((owner, bounds)) => self.chunks.put(
                    id.into(),
                    bounds,
                    self.figures.contains_key(&owner).then_some(owner),
                ),
                None => self.chunks.remove(id.into()),
            }
        }
    }

    fn build(&self, gpu: &Gpu, objects: &[ObjectId]) -> Option<Mesh> {
        let mut mesh = MeshBuilder::default();
        for &object in objects {
            match object {
                ObjectId::Primitive(id) => {
                    let primitive = &self.document[id];
                    let edge_colour =
                        self.figures.get(&primitive.owner()).map(|figure| figure.colour.faded(0.7));
                    match primitive.shape() {
                        Shape::Brush(brush) => {
                            shapes::add_brush(&mut mesh, brush, &self.paints, edge_colour)
                        }
                        Shape::Patch(patch) => {
                            shapes::add_patch(&mut mesh, patch, &self.paints, edge_colour)
                        }
                        Shape::Broken(_) => {}
                    }
                }
                ObjectId::Entity(id) => self.add_point_entity(&mut mesh, &self.figures[&id]),
            }
        }
        mesh.finish(gpu)
    }

    fn add_point_entity(&self, mesh: &mut MeshBuilder, figure: &Figure) {
        if figure.model.as_ref().is_some_and(|(key, _)| self.models.mesh(key).is_some()) {
            return shapes::add_box_edges(mesh, figure.bounds, figure.colour.faded(0.6));
        }
        shapes::add_box_faces(mesh, figure.bounds, figure.colour.faded(0.6));
        shapes::add_box_edges(mesh, figure.bounds, figure.colour);
        if let Some(direction) = figure.facing {
            shapes::add_facing_arrow(mesh, figure.bounds, direction, figure.colour);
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
        self.selected = owners.filter(|owner| self.figures.contains_key(owner)).collect();
        let guided =
            self.selected.iter().copied().filter(|_| self.selected.len() <= MAX_GUIDED_ENTITIES);
        let guided: Vec<EntityId> = guided.filter(|id| !self.hidden.contains(id)).collect();
        self.links = self.link_index.around(document, &self.game, &guided);
        self.doors = doors::previews(document, &self.game, &self.link_index, &guided);
    }
}
