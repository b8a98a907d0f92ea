//! How Quake III and the games built on it prepare a map.

use glam::{DVec3, Vec3};
use jamb_assets::profile::{
    Away, Effect, MoverKind, Profile, StartOpen, Swing, TeamMotion, TrainTurn, WhenOpen,
};
use jamb_document::Entity;

use super::trajectory::short_way;
use crate::level::{
    Behaviour, Call, Launch, LevelEntity, Mover, SpawnRules, TrainPath, duration_ms, stated_gravity,
};
use crate::math::{Bounds, Pose, axes};
use crate::player::{Hull, LEG_LENGTH};

const SPECTATOR_TELEPORTER: u32 = 1;
/// Bits of a train or of the corner that it leaves, with [`TrainTurn::CornerAngles`].
const ONLY_TURNS: u32 = 128;
const STARTS_WHERE_DRAWN: u32 = 256;
/// In a game with actions, any of these keys replaces the target keys.
const EVENT_KEYS: [&str; 10] = [
    "onAct",
    "onDie",
    "onDisable",
    "onEnable",
    "onFree",
    "onReach",
    "onReset",
    "onSpawn",
    "onTouch",
    "onUse",
];

pub struct Rules;

impl SpawnRules for Rules {
    fn behaviour(
        &self,
        entity: &LevelEntity,
        target: Option<&LevelEntity>,
        gravity: f32,
    ) -> Option<Behaviour> {
        Some(match entity.spawn_class.as_str() {
            "trigger_multiple" => {
                Behaviour::Multiple { wait_seconds: entity.number("wait").unwrap_or(0.5) }
            }
            "target_relay" => Behaviour::Relay,
            "target_delay" => {
                let seconds = entity.number("delay").or(entity.number("wait"));
                Behaviour::Delay { seconds: seconds.filter(|it| *it != 0.0).unwrap_or(1.0) }
            }
            "trigger_always" => Behaviour::Always,
            "target_print" => Behaviour::Print,
            "target_speaker" => Behaviour::Speaker,
            "trigger_push" => match target {
                Some(apex) => Behaviour::jump_pad(entity, apex.origin, gravity),
                None => Behaviour::NO_TARGET,
            },
            "trigger_teleport" | "target_teleporter" => Behaviour::teleport(
                target,
                1.0,
                entity.keys.spawnflags() & SPECTATOR_TELEPORTER != 0,
            ),
            "trigger_hurt" => Behaviour::hurt(entity),
            // Quake III has none of the rest. A profile gives them to its own classes.
            "once" => Behaviour::Multiple { wait_seconds: -1.0 },
            "sensor" => Behaviour::Sensor { wait_seconds: entity.nonzero("wait").unwrap_or(0.5) },
            "event-relay" => Behaviour::WaitingRelay {
                seconds: entity.number("wait").unwrap_or(0.0),
                event: Some("onAct"),
            },
            "waiting-relay" => {
                let usual = if entity.class == "target_delay" { 1.0 } else { 0.0 };
                let seconds = entity.nonzero("wait").or(entity.nonzero("delay")).unwrap_or(usual);
                Behaviour::WaitingRelay { seconds, event: None }
            }
            "activator" => {
                let word = entity.keys.get("pathtarget").unwrap_or_default().to_ascii_lowercase();
                let activates = match word.as_str() {
                    "on" => Some(true),
                    "off" => Some(false),
                    _ => None,
                };
                Behaviour::Activator { activates }
            }
            _ => return None,
        })
    }

    fn spawn_class(&self, entity: &LevelEntity, profile: &Profile) -> String {
        let server = &profile.server;
        let has = |key: &str| entity.keys.get(key).is_some();
        let fires = || {
            let remaps_shader = has("shader") && has("replacement")
                || has("targetShaderName") && has("targetShaderNewName");
            remaps_shader || !listed_calls(entity, profile).is_empty()
        };
        if server.lacks(&entity.class)
            || server.needs_target(&entity.class) && !fires()
            || server.needs_name(&entity.class) && !profile.links.name_keys().any(has)
        {
            return String::new();
        }
        server.classes.get(&entity.class).unwrap_or(&entity.class).clone()
    }

    fn calls<'a>(&self, entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
        let mut calls = listed_calls(entity, profile);
        match entity.spawn_class.as_str() {
            "" | "activator" => calls.clear(),
            "event-relay" => calls.retain(|call| is_event_key(call.key)),
            _ => {}
        }
        calls
    }

    fn hull(&self, profile: &Profile) -> Hull {
        if let Some(body) = profile.body_in_units() {
            return Hull::of_body(body);
        }
        let size = profile.server.player;
        let half_width = f32::from(size.half_width);
        let [standing, crouched] = size.top.map(|top| Bounds {
            min: Vec3::new(-half_width, -half_width, -LEG_LENGTH),
            max: Vec3::new(half_width, half_width, f32::from(top)),
        });
        let [eye_height, crouched_eye_height] = size.eye.map(f32::from);
        Hull { standing, crouched, eye_height, crouched_eye_height }
    }

    fn gravity(&self, worldspawn: &Entity, profile: &Profile) -> f32 {
        let of_body = profile.body_in_units().map(|body| body.gravity as f32);
        of_body.unwrap_or_else(|| stated_gravity(worldspawn, profile))
    }

    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        let keys = entity.keys.keys();
        let rules = &mover.class.rules;
        match mover.kind() {
            MoverKind::Plat => {
                mover.wait_seconds =
                    mover.class.wait.as_ref().map_or(1.0, |key| key.read(&keys) as f32);
                if mover.has(Effect::Toggle, entity) {
                    mover.when_open = WhenOpen::Toggles;
                }
            }
            MoverKind::Pendulum => {
                let frequency = mover.class.frequency.as_ref().and_then(|key| key.written(&keys));
                if let Some(frequency) = frequency.filter(|it| *it != 0.0) {
                    mover.duration_ms = (1000.0 / frequency as f32) as i32;
                }
                if mover.has(Effect::YAxis, entity) {
                    mover.rate = Vec3::X * mover.speed;
                }
            }
            MoverKind::Rotating if rules.may_sway && sways(entity) => {
                let frequency = entity.number("freq").unwrap_or(1000.0).clamp(0.001, 20.0);
                let axis = [Vec3::Z, Vec3::X, Vec3::Y][mover.class.axis_index(&keys)];
                mover.duration_ms = (1000.0 / frequency) as i32;
                mover.rate = axis * entity.number("delta").unwrap_or(0.0);
                mover.ends = mover.ends.map(|end| Pose { angles: entity.angles(), ..end });
                mover.swing = None;
            }
            MoverKind::HingedDoor if rules.start_open == StartOpen::YawOnly => {
                set_ends_in_yaw(mover, entity);
            }
            _ => {}
        }
        if mover.class.rules.toggle_skips_set_up && mover.when_open == WhenOpen::Toggles {
            mover.wait_seconds = 0.0;
        }
    }

    /// A member goes in right after the leader, which takes over its name.
    fn join_team(
        &self,
        movers: &mut [Mover],
        leader: usize,
        member: usize,
        names: &mut [Option<&str>],
    ) {
        movers[leader].team.insert(1, member);
        let leaders_entity = movers[leader].entity;
        let leader_opens_away = movers[leader].opens_away;
        let member = &mut movers[member];
        let rules = &member.class.rules;
        let is_hinged = member.kind() == MoverKind::HingedDoor;
        if let Some(name) = names[member.entity] {
            names[leaders_entity] = Some(name);
            if !(rules.is_tried && is_hinged) {
                names[member.entity] = None;
            }
        }
        member.opens_away = leader_opens_away && rules.away != Away::FirstLeaf;
        if is_hinged && rules.start_open == StartOpen::YawOnly {
            let [rest, open] = member.spawn_angles;
            member.ends[1].angles = open;
            member.starts_open = rest != Vec3::ZERO;
            let turn = short_way(if member.starts_open { rest - open } else { open });
            member.swing = Some(Swing { axis: DVec3::Z, degrees: f64::from(turn.y) });
        }
    }

    fn launch(&self, entity: &LevelEntity) -> Option<Launch> {
        (entity.spawn_class == "trigger_push").then_some(Launch::ToTarget)
    }

    fn leader_times_team(&self) -> bool {
        true
    }

    fn takes_firing(&self, leader: &Mover, entity: &LevelEntity) -> bool {
        let is_passed_by =
            leader.class.rules.fired_only_by_flag && !leader.has(Effect::TriggerOnly, entity);
        !is_passed_by && !leader.is_locked
    }

    fn door_notes(
        &self,
        door: &Mover,
        leader: &Mover,
        entities: &[LevelEntity],
    ) -> Vec<&'static str> {
        let own = &entities[door.entity];
        let first = &entities[leader.entity];
        let rules = &door.class.rules;
        let is_member = door.entity != leader.entity;
        let toggles = leader.when_open == WhenOpen::Toggles;
        let notes = [
            (leader.is_locked, "Neither the use key nor a button opens it until its key is 0."),
            (
                leader.has(Effect::Inactive, first),
                "It is inactive until a target_activate switches it on.",
            ),
            (leader.has(Effect::NeedsAim, first), "A player must be looking at it."),
            (
                rules.is_tried && toggles,
                "Once a player has opened it, neither the use key nor a button shuts it.",
            ),
            (
                toggles && keeps_spawn_timer(leader, first),
                "The first time that it opens, it closes at once.",
            ),
            (
                door.opens_away && door.class.opens_into_player(&own.keys.keys()),
                "Its negative swing or speed makes it open into the player.",
            ),
            (
                rules.start_open == StartOpen::YawOnly
                    && !is_member
                    && door.has(Effect::StartOpen, own),
                "It starts open, and a use opens it further.",
            ),
            (
                rules.away == Away::FirstLeaf && is_member,
                "Only a team's first leaf minds the player and the axis flags.",
            ),
            (
                rules.team == TeamMotion::Independent && leader.team.len() > 1 && !toggles,
                "The team closes when every leaf's wait is over.",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
    }

    fn train_stop(&self, train: &Mover, [own, first, corner]: [&LevelEntity; 3]) -> Pose {
        let usual = train.pose_at_corner(corner);
        if train.class.rules.train_turn != TrainTurn::CornerAngles {
            return usual;
        }
        let flags = own.keys.spawnflags() | corner.keys.spawnflags();
        Pose { position: shifted(usual.position, flags, own, first), angles: corner.angles() }
    }

    fn train_fault(&self, train: &Mover, path: &TrainPath) -> Option<&'static str> {
        match path.loops_to {
            _ if path.corners.is_empty() => {
                Some("its target names no corner, so it stays at 0 0 0")
            }
            None => Some("its path does not close, so it stays at 0 0 0"),
            Some(1..) if !train.class.rules.loops_to_any_corner => {
                Some("its path loops back to a corner other than the first, which hangs the game")
            }
            Some(_) => None,
        }
    }
}

/// Where those bits put a train that would otherwise be at `position`.
pub(super) fn shifted(
    position: Vec3,
    flags: u32,
    train: &LevelEntity,
    first: &LevelEntity,
) -> Vec3 {
    if flags & ONLY_TURNS != 0 {
        train.origin
    } else if flags & STARTS_WHERE_DRAWN != 0 {
        position + (train.origin - first.origin)
    } else {
        position
    }
}

fn is_event_key(key: &str) -> bool {
    EVENT_KEYS.iter().any(|event| event.eq_ignore_ascii_case(key))
}

fn listed_calls<'a>(entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
    let links = &profile.links;
    let pairs = entity.keys.properties().iter().filter(|pair| !pair.value().is_empty());
    let mut calls = Vec::new();
    if links.actions {
        for pair in pairs.clone().filter(|pair| is_event_key(pair.key())) {
            let mut parts = pair.value().splitn(2, ':');
            calls.push(Call {
                key: pair.key(),
                name: parts.next().unwrap_or_default(),
                action: parts.next(),
            });
        }
    }
    if !calls.is_empty() {
        return calls;
    }
    for key in std::iter::once(&links.target_key).chain(&profile.server.other_target_keys) {
        let Some(value) = entity.keys.get(key).filter(|value| !value.is_empty()) else { continue };
        let call = |name| Call { key: "target", name, action: None };
        if links.name_lists {
            calls.extend(links.names_in(value).map(|(_, name)| call(name)));
        } else {
            calls.push(call(value));
        }
    }
    calls
}

fn sways(entity: &LevelEntity) -> bool {
    let function = entity.keys.get("func").and_then(|text| text.split_whitespace().next());
    function.is_some_and(|name| name.eq_ignore_ascii_case("sin"))
}

/// Smokin' Guns spawns every door with its ends in yaw, which fix its duration. A use then sends
/// a team's leader from its rest by the whole swing, on the axis of its flags.
fn set_ends_in_yaw(door: &mut Mover, entity: &LevelEntity) {
    let turn = door.class.turn_angles(&entity.keys.keys()).unwrap_or_default().as_vec3();
    let in_yaw = Vec3::Y * turn.element_sum();
    let [rest, open] = if door.has(Effect::StartOpen, entity) {
        [in_yaw, entity.angles()]
    } else {
        [Vec3::ZERO, in_yaw]
    };
    door.spawn_angles = [rest, open];
    door.duration_ms = duration_ms(short_way(open - rest).length(), door.speed);
    door.ends[0].angles = rest;
    door.ends[1].angles = rest + turn;
    door.starts_open = false;
    if let Some(swing) = &mut door.swing {
        swing.axis = (axes(rest) * swing.axis.as_vec3()).as_dvec3();
        swing.degrees = f64::from(short_way(turn).element_sum());
    }
}

/// Whether Unvanquished leaves a door's timer set from spawning, with nothing for it to do yet.
pub(super) fn keeps_spawn_timer(door: &Mover, entity: &LevelEntity) -> bool {
    let is_plain_toggle =
        door.when_open == WhenOpen::Toggles && !door.has_own_name && !door.has_health;
    door.class.rules.toggle_skips_set_up
        && (is_plain_toggle || door.has(Effect::OpenByUseKey, entity))
}
