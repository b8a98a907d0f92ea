//! The scene: each entity's node with its mesh, keys, light and animations.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::MoverKind;
use jamb_document::orientation::{Body, Orientation};
use jamb_document::{Document, Entity};
use jamb_geometry::MaterialName;
use jamb_sim::{Level, Pose, Timeline};
use serde_json::{Map, Value, json};

use super::file::{File, Target};
use super::motion::{self, Clip};
use super::space::{Space, parts, quaternion};
use super::{lights, materials, track};
use crate::export::meshes::{PaintedModel, Piece, UNREAD_MODELS, loss_note, own_pieces, y_up};

/// Also returns what the mapper should know.
pub(super) fn build(document: &Document, game: &Game) -> (File, Vec<String>) {
    let level = Arc::new(Level::compile(document, game));
    let frames = Vec::from_iter((0..level.entities.len()).map(|it| drawn_frame(&level, game, it)));
    let mut scene = Scene::new(&level, game, &frames);
    for (number, frame) in frames.iter().enumerate() {
        scene.fill(number, frame);
    }
    let lights = lights::all(document, game, scene.space);
    let lights_note =
        lights.as_ref().err().map(|cause| format!("the lights are left out: {cause}"));
    for (owner, light) in lights.unwrap_or_default() {
        if let Some(number) = level.number_of(owner) {
            let mut node = scene.child(number, "light", &(frames[number].inverse() * light.frame));
            node["extensions"] = scene.file.add_light(light.description);
            scene.attach(number, node);
        }
    }
    let (clips, still) = motion::clips(&level, game, &frames);
    for clip in clips {
        scene.animate(&clip);
    }
    let Scene { mut file, nodes, parents, materials, models, .. } = scene;
    let roots = Vec::from_iter((0..parents.len()).filter(|&number| parents[number].is_none()));
    file.add("scenes", json!({ "nodes": roots }));
    for node in nodes {
        file.add("nodes", node);
    }
    let mut names = Vec::from_iter(materials);
    names.sort_by_key(|&(_, index)| index);
    let names = Vec::from_iter(names.into_iter().map(|(name, _)| name));
    let unread = models.iter().filter(|(_, mesh)| **mesh == ModelMesh::Unread);
    let still = still.into_iter().filter_map(|id| Some(level.label(level.number_of(id)?)));
    let notes = [
        lights_note,
        materials::add_all(&mut file, game, &names),
        loss_note(UNREAD_MODELS, unread.map(|(model, _)| model.request.path())),
        loss_note("movers with no animation, since using them moves nothing", still),
    ];
    (file, notes.into_iter().flatten().collect())
}

/// `drawn_from_node`: a point entity's place and facing, a pivot, or else the middle of the brushes.
fn drawn_frame(level: &Level, game: &Game, number: usize) -> DAffine3 {
    let (document, entity) = (level.document(), &level.entities[number]);
    let keys = &document[entity.id];
    if document.is_world_or_group(entity.id) {
        return DAffine3::IDENTITY;
    }
    if document.is_point_entity(entity.id) {
        let axes = Orientation::of(game, keys, Body::Point).axes(keys);
        let (_, rotation, origin) = parts(&DAffine3::from_mat3_translation(axes, keys.origin()));
        return DAffine3::from_rotation_translation(rotation, origin);
    }
    let turns = level.mover_of(number).is_some_and(|mover| {
        matches!(mover.kind(), MoverKind::HingedDoor | MoverKind::Rotating | MoverKind::Pendulum)
    });
    match document.primitive_bounds(entity.id) {
        Some(bounds) if !turns && entity.pivot == DVec3::ZERO => {
            DAffine3::from_translation(bounds.center())
        }
        _ => DAffine3::from_translation(entity.pivot),
    }
}

/// The entity that carries each one: its `bind`, or the brush entity that a `misc_model` targets.
/// A link that would close a circle is dropped.
fn parents(level: &Level) -> Vec<Option<usize>> {
    let stated = |number: usize| {
        let entity = &level.entities[number];
        let is_baked = entity.class == "misc_model";
        let key = if is_baked { &level.profile.links.target_key } else { "bind" };
        let mut named = level.named(entity.keys.get(key)?).iter().copied();
        named.find(|&it| !is_baked || level.entities[it].has_model)
    };
    let mut parents = Vec::from_iter((0..level.entities.len()).map(stated));
    let mut reached_from = vec![None; parents.len()];
    for start in 0..parents.len() {
        let mut number = start;
        while reached_from[number].is_none() {
            reached_from[number] = Some(start);
            match parents[number] {
                Some(parent) if reached_from[parent] != Some(start) => number = parent,
                _ => parents[number] = None,
            }
        }
    }
    parents
}

fn extras(entity: &Entity) -> Value {
    let pairs = entity.properties().iter().map(|property| {
        let key = property.key();
        let value = entity.get(key).unwrap_or_default();
        if !key.eq_ignore_ascii_case("wad") {
            return (key.to_owned(), value.into());
        }
        // The mapper's folders are nobody else's business.
        let names = value.split(';').filter_map(|path| path.rsplit(['/', '\\']).next());
        (key.to_owned(), Vec::from_iter(names).join(";").into())
    });
    Map::from_iter(pairs).into()
}

#[derive(Clone, Copy, PartialEq)]
enum ModelMesh {
    Index(usize),
    Empty,
    Unread,
}

struct Scene<'a> {
    level: &'a Level,
    game: &'a Game,
    space: Space,
    file: File,
    /// The entities' come first, in map order.
    nodes: Vec<Value>,
    names: Vec<String>,
    parents: Vec<Option<usize>>,
    /// `world_from_node` as the level starts.
    rest: Vec<DAffine3>,
    hidden: BTreeSet<usize>,
    /// Each with its index in the file.
    materials: BTreeMap<MaterialName, usize>,
    models: BTreeMap<PaintedModel, ModelMesh>,
}

impl<'a> Scene<'a> {
    fn new(level: &'a Arc<Level>, game: &'a Game, frames: &[DAffine3]) -> Self {
        let mut rest = frames.to_vec();
        for (number, entity) in level.entities.iter().enumerate() {
            if entity.has_model && !level.document().is_point_entity(entity.id) {
                rest[number] = entity.world_from_drawn(Pose::at(entity.origin)) * frames[number];
            }
        }
        let mut hidden = BTreeSet::new();
        for view in Timeline::new(level.clone(), Vec::new()).movers() {
            if level.entities[view.entity].has_model {
                rest[view.entity] = view.world_from_drawn * frames[view.entity];
            }
            if !view.is_visible {
                hidden.insert(view.entity);
            }
        }
        let name = |number| level.short_label(number).replace(' ', "_");
        let mut scene = Self {
            level,
            game,
            space: Space { units_per_metre: game.profile.units_per_metre },
            file: File::default(),
            nodes: Vec::new(),
            names: (0..frames.len()).map(name).collect(),
            parents: parents(level),
            rest,
            hidden,
            materials: BTreeMap::new(),
            models: BTreeMap::new(),
        };
        for (number, entity) in level.entities.iter().enumerate() {
            let parent_from_node = scene.parent_from_world(number) * scene.rest[number];
            let mut node = scene.space.node(&scene.names[number], &parent_from_node);
            node["extras"] = extras(&level.document()[entity.id]);
            scene.nodes.push(node);
        }
        for number in 0..frames.len() {
            if let Some(parent) = scene.parents[number] {
                scene.adopt(parent, number);
            }
        }
        scene
    }

    fn parent_from_world(&self, number: usize) -> DAffine3 {
        self.parents[number].map_or(DAffine3::IDENTITY, |parent| self.rest[parent].inverse())
    }

    fn adopt(&mut self, parent: usize, child: usize) {
        match &mut self.nodes[parent]["children"] {
            Value::Array(children) => children.push(child.into()),
            absent => *absent = json!([child]),
        }
    }

    fn child(&self, parent: usize, role: &str, parent_from_child: &DAffine3) -> Value {
        self.space.node(&format!("{}_{role}", self.names[parent]), parent_from_child)
    }

    fn attach(&mut self, parent: usize, node: Value) {
        self.nodes.push(node);
        self.adopt(parent, self.nodes.len() - 1);
    }

    /// Gives an entity's node its brushes, patches and model.
    fn fill(&mut self, number: usize, drawn_from_node: &DAffine3) {
        if self.hidden.contains(&number) {
            return;
        }
        let (document, id) = (self.level.document(), self.level.entities[number].id);
        let node_from_drawn = drawn_from_node.inverse();
        let own = own_pieces(document, self.game, id).into_iter();
        let own = own.map(|piece| piece.transformed(&node_from_drawn)).collect();
        let own_mesh = self.add_mesh(&self.names[number].clone(), own);
        if let Some(mesh) = own_mesh {
            self.nodes[number]["mesh"] = mesh.into();
        }
        let Some((model, drawn_from_model)) = PaintedModel::of(document, self.game, id) else {
            return;
        };
        let ModelMesh::Index(mesh) = self.model_mesh(model) else { return };
        let node_from_model = node_from_drawn * drawn_from_model;
        if own_mesh.is_none() && node_from_model.abs_diff_eq(DAffine3::IDENTITY, 1e-6) {
            self.nodes[number]["mesh"] = mesh.into();
        } else {
            let mut node = self.child(number, "model", &node_from_model);
            node["mesh"] = mesh.into();
            self.attach(number, node);
        }
    }

    fn model_mesh(&mut self, model: PaintedModel) -> ModelMesh {
        if let Some(&known) = self.models.get(&model) {
            return known;
        }
        let mesh = model.pieces(self.game).map_or(ModelMesh::Unread, |pieces| {
            self.add_mesh(model.request.path(), pieces).map_or(ModelMesh::Empty, ModelMesh::Index)
        });
        self.models.insert(model, mesh);
        mesh
    }

    /// With one primitive for each material. `None` if there is nothing to draw.
    fn add_mesh(&mut self, name: &str, mut pieces: Vec<Piece>) -> Option<usize> {
        if pieces.is_empty() {
            return None;
        }
        pieces.sort_by_key(|piece| piece.material);
        let runs = pieces.chunk_by(|a, b| a.material == b.material);
        let primitives = Vec::from_iter(runs.map(|run| self.add_primitive(run)));
        Some(self.file.add("meshes", json!({ "name": name, "primitives": primitives })))
    }

    fn add_primitive(&mut self, pieces: &[Piece]) -> Value {
        let mut indices = Vec::new();
        let mut first = 0;
        for piece in pieces {
            for polygon in &piece.polygons {
                let fan = polygon[1..].array_windows().flat_map(|&[b, c]| [polygon[0], b, c]);
                indices.extend(fan.map(|index| (first + index) as u32));
            }
            first += piece.vertices.len();
        }
        let vertices = || pieces.iter().flat_map(|piece| &piece.vertices);
        let normal = |normal: DVec3| y_up(normal.normalize_or(DVec3::Z)).as_vec3().to_array();
        let positions = Vec::from_iter(vertices().map(|it| self.space.point(it.position)));
        let normals = Vec::from_iter(vertices().map(|it| normal(it.normal)));
        let uvs = Vec::from_iter(vertices().map(|it| it.uv.as_vec2().to_array()));
        let next_material = self.materials.len();
        json!({
            "attributes": {
                "POSITION": self.file.add_floats(&positions, Some(Target::Vertices)),
                "NORMAL": self.file.add_floats(&normals, Some(Target::Vertices)),
                "TEXCOORD_0": self.file.add_floats(&uvs, Some(Target::Vertices)),
            },
            "indices": self.file.add_indices(&indices),
            "material": *self.materials.entry(pieces[0].material).or_insert(next_material),
        })
    }

    fn animate(&mut self, clip: &Clip) {
        let Some(leader) = self.level.number_of(clip.leader) else { return };
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for (id, poses) in &clip.poses {
            let Some(node) = self.level.number_of(*id) else { continue };
            let parent_from_world = self.parent_from_world(node);
            let keys = track::keys(poses.iter().map(|pose| parent_from_world * *pose));
            let times = Vec::from_iter(keys.iter().map(|key| [key.seconds as f32]));
            let places = Vec::from_iter(keys.iter().map(|key| self.space.point(key.translation)));
            let turns = Vec::from_iter(keys.iter().map(|key| quaternion(key.rotation)));
            let input = self.file.add_floats(&times, None);
            for (path, output) in [
                ("translation", self.file.add_floats(&places, None)),
                ("rotation", self.file.add_floats(&turns, None)),
            ] {
                let target = json!({ "node": node, "path": path });
                channels.push(json!({ "sampler": samplers.len(), "target": target }));
                samplers.push(json!({ "input": input, "output": output }));
            }
        }
        let name = format!("{}_{}", self.names[leader], clip.verb);
        self.file
            .add("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }
}
