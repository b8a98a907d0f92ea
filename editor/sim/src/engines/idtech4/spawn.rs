//! Entities coming into the level and leaving it, in the game's order.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use jamb_document::scenery::inlines_statics;
use jamb_script::{Machine, Run, leading_number};

use super::class::Class;
use super::components::{Appearance, Mover};
use super::context::{Context, number};
use super::entity::{Entity, Frame, Placement};
use super::keys::Keys;
use super::queue::{EntityEvent, Queue};
use super::scripts::keys_of;
use super::state::IdTech4;
use crate::math::axes;
use crate::mover_state::MoverState;
use crate::world::World;

/// The game has this many for the whole level. Jamb allows them on top of the map's.
const MAX_SPAWNED_ENTITIES: usize = 4096;

/// Their script objects wait on animations and on senses, so they are compiled and not run.
const ANIMATED_SPAWN_CLASSES: [&str; 4] = ["idAI", "idActor", "idPlayer", "idWeapon"];

impl IdTech4 {
    /// Spawns the level's entities and resolves their keys. Threads start in the first frame.
    pub(crate) fn spawn(world: &mut World) -> Self {
        let level = Arc::clone(&world.level);
        let program = level.scripts.as_ref().and_then(|scripts| scripts.program.clone());
        let mut engine = Self {
            machine: Machine::new(program.unwrap_or_default()),
            entities: Vec::new(),
            by_name: Arc::default(),
            queue: Queue::default(),
            now_ms: 0,
            player: None,
            has_touched: false,
            touching: Vec::new(),
            spawn_keys: Default::default(),
            persistent_keys: Keys::default(),
            camera: None,
            fade: None,
            failure: None,
        };
        let mut context = Context::new(&mut engine, world);
        if let Some(error) = level.scripts.as_ref().and_then(|scripts| scripts.error()) {
            context.fail(format!("file {}, line {}: {}", error.file, error.line(), error.message));
        }
        let game_main = format!("{}_main", level.profile.scripts.prefix);
        if let Some(function) = context.engine.machine.program().find_function(&game_main) {
            context.call_now(function, None);
        }
        for (entity, source) in level.entities.iter().enumerate() {
            let mut keys = keys_of(&source.keys);
            if entity == 0 {
                keys.set("name", "world");
            }
            context.spawn_entity(entity, Class::of(&source.spawn_class, &level.profile), keys);
            if entity == 0 {
                context.queue_start_up();
            }
        }
        if let Some(start) =
            level.entities.iter().find(|entity| level.profile.player_starts.contains(&entity.class))
        {
            context.spawn_player(spawn_frame(&keys_of(&start.keys)));
        }
        context.run_queue();
        context.find_switched_lights();
        if level.profile.scripts.world_fires_targets {
            context.schedule(1, 0, EntityEvent::FireTargets);
        }
        for body in &world.bodies {
            engine.entities[body.entity].last_pose = body.pose();
        }
        engine
    }
}

/// From the keys `origin`, and `rotation` or else `angle`.
pub fn spawn_frame(keys: &Keys) -> Frame {
    let numbers: Vec<_> = keys.text("rotation").split_whitespace().map(leading_number).collect();
    let rotation = numbers
        .first_chunk()
        .map(Mat3::from_cols_array)
        .filter(|rotation| rotation.determinant().is_normal());
    Frame {
        origin: keys.vector("origin"),
        axes: rotation.unwrap_or_else(|| axes(Vec3::Y * keys.number("angle"))),
    }
}

impl Context<'_> {
    /// False when the level is previewed without its scripts, so keys that name a function mean nothing.
    pub fn has_scripts(&self) -> bool {
        self.world.level.scripts.is_some()
    }

    fn queue_start_up(&mut self) {
        let (program, keys) = (Arc::clone(self.engine.machine.program()), self[0].keys.clone());
        if let Some(main) = program.main() {
            self.queue_call(main);
        }
        for (key, name) in keys.with_prefix("call") {
            match program.find_function(name) {
                Some(function) => self.queue_call(function),
                None if !self.has_scripts() => {}
                None => self.fail(format!(
                    "Function '{name}' not found in script for '{key}' key on worldspawn"
                )),
            }
        }
    }

    /// `entity` is the next number, or that of a removed entity which was not of the map.
    fn spawn_entity(&mut self, entity: usize, class: Class, keys: Keys) {
        let keys = keys.inheriting(&self.world.level.profile);
        let name: Arc<str> = keys
            .get("name")
            .map_or_else(|| format!("{}_{entity}", keys.text("classname")).into(), Arc::from);
        let placement = Placement::new(spawn_frame(&keys));
        let is_mover = matches!(class, Class::Mover | Class::HingedDoor | Class::Elevator);
        let state = Entity {
            name: Arc::clone(&name),
            class,
            is_removed: false,
            is_hidden: false,
            spawn_frame: placement.world,
            binding: None,
            followers: Vec::new(),
            targets: Vec::new(),
            body: self.add_body(entity, class, &keys, &placement),
            last_pose: placement.local,
            appearance: Appearance::new(&keys),
            awaited_action: None,
            mover: is_mover.then(|| Box::new(Mover::new(&keys, placement.local))),
            hinge: None,
            door: None,
            elevator: (class == Class::Elevator).then(Box::default),
            trigger: None,
            placement,
            keys: keys.clone(),
        };
        match self.engine.entities.get_mut(entity) {
            Some(slot) => *slot = state,
            None => self.engine.entities.push(state),
        }
        Arc::make_mut(&mut self.engine.by_name).insert(Arc::clone(&name), entity);
        self.schedule(0, entity, EntityEvent::Link);
        match class {
            Class::Door => self.spawn_door(entity),
            Class::Plat => self.spawn_plat(entity),
            Class::Elevator => self.schedule(1, entity, EntityEvent::StartElevator),
            Class::Bobbing | Class::Pendulum => self.start_swaying(entity),
            Class::Trigger | Class::Counter | Class::Timer => self.spawn_trigger(entity),
            Class::Rotating if keys.flag_or("start_on", true) => self.toggle_rotation(entity),
            _ => {}
        }
        let is_animated = matches!(class, Class::Ai | Class::Player)
            || ANIMATED_SPAWN_CLASSES.contains(&keys.text("spawnclass"));
        let object = if is_animated { None } else { keys.get("scriptobject") };
        self.add_entity(number(entity), &name, object);
    }

    /// Brush entities other than triggers have a body, and so does a mover or a static entity that is
    /// a model.
    fn add_body(
        &mut self,
        entity: usize,
        class: Class,
        keys: &Keys,
        placement: &Placement,
    ) -> Option<usize> {
        let source = self.world.level.entities.get(entity)?;
        if source.class.starts_with("trigger_")
            || class == Class::Trigger
            || !(source.has_model || source.has_clip_model || class.moves())
        {
            return None;
        }
        let has_row = class == Class::HingedDoor
            || source.has_model && (class.moves() || source.class.starts_with("func_"));
        let body = self.world.add_body(
            entity,
            placement.world.pose(),
            has_row.then_some(MoverState::Rest),
        );
        self.world.bodies[body].is_solid =
            keys.flag_or("solid", true) && !self.is_inlined(class, keys);
        Some(body)
    }

    fn is_inlined(&self, class: Class, keys: &Keys) -> bool {
        class == Class::Static
            && (keys.flag("inline") || inlines_statics(&self.world.level.entities[0].keys))
    }

    pub fn spawn_player(&mut self, frame: Frame) -> usize {
        let player = self.engine.entities.len();
        self.spawn_entity(
            player,
            Class::Player,
            Keys::from_iter([("classname", "player"), ("name", "player1")]),
        );
        self[player].placement = Placement::new(frame);
        *self.engine.player.insert(player)
    }

    /// What a script spawns takes part in its logic, but has nothing to draw or to collide with.
    pub fn spawn_from_script(&mut self, keys: Keys) -> Option<usize> {
        let (first, count) = (self.world.level.entities.len(), self.engine.entities.len());
        let is_free = |slot: &usize| self[*slot].is_removed && self[*slot].class != Class::Player;
        let entity = (first..count).find(is_free).unwrap_or(count);
        if entity - first >= MAX_SPAWNED_ENTITIES {
            self.fail("no free entities");
        } else if let Some(name) = keys.get("name").filter(|name| self.named(name).is_some()) {
            self.fail(format!("Multiple entities named '{name}'"));
        } else {
            self.spawn_entity(
                entity,
                Class::of(keys.text("classname"), &self.world.level.profile),
                keys,
            );
            return Some(entity);
        }
        None
    }

    /// Resolves the keys that name other entities, once those exist too.
    pub fn link(&mut self, entity: usize) {
        let keys = self[entity].keys.clone();
        self[entity].targets =
            keys.with_prefix("target").filter_map(|(_, name)| self.named(name)).map(Some).collect();
        if let Some(master) = self.named(keys.text("bind")) {
            self.bind(entity, master, keys.flag_or("bindOrientated", true));
        }
        if keys.flag("hide") {
            self.set_hidden(entity, true);
        }
        if self[entity].class == Class::HingedDoor {
            self.link_hinged_door(entity);
        }
    }

    pub fn rename(&mut self, entity: usize, name: &str) {
        if self.named(name).is_some_and(|other| other != entity) {
            return self.fail(format!("Multiple entities named '{name}'"));
        }
        let old = std::mem::replace(&mut self[entity].name, name.into());
        let by_name = Arc::make_mut(&mut self.engine.by_name);
        by_name.remove(&old);
        by_name.insert(name.into(), entity);
        self.engine.machine.name_entity(&old, None);
        self.engine.machine.name_entity(name, Some(number(entity)));
    }

    pub fn remove(&mut self, entity: usize) {
        if self[entity].is_removed {
            return;
        }
        self.remove_entity(number(entity));
        self.remove_followers(entity);
        self.unbind(entity);
        self.set_hidden(entity, true);
        self.cancel(entity, |_| true);
        self[entity].is_removed = true;
        Arc::make_mut(&mut self.engine.by_name).retain(|_, named| *named != entity);
        for target in self.engine.entities.iter_mut().flat_map(|other| &mut other.targets) {
            target.take_if(|target| *target == entity);
        }
    }
}
