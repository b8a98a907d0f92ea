//! What scripts do to the picture: colours, lights, the camera and fades.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use jamb_script::{
    ConsoleLine, EntityNumber, EventCall, Program, Reply, Run, ThreadInfo, direction_angles,
};

use super::class::Class;
use super::components::{Fade, PARAMETER_COUNT};
use super::context::Context;
use super::motion::{duration_ms, the_short_way};
use super::state::IdTech4;
use crate::level::Level;
use crate::log::{Cue, LogKind};
use crate::script_state::{CameraView, ScriptState, ScriptedEntity, ScriptedLight};

const DEFAULT_LIGHT_RADIUS: f32 = 300.0;

impl ScriptState for IdTech4 {
    fn program(&self) -> &Arc<Program> {
        self.machine.program()
    }

    fn threads(&self) -> Box<dyn Iterator<Item = ThreadInfo> + '_> {
        Box::new(self.machine.threads())
    }

    fn failure(&self) -> Option<&ConsoleLine> {
        self.failure.as_ref()
    }

    fn entity_name(&self, entity: EntityNumber) -> Option<&str> {
        self.entities.get(entity.0 as usize).map(|entity| &*entity.name)
    }

    fn props(&self, level: &Level) -> Vec<ScriptedEntity> {
        let pairs = self.entities.iter().zip(&level.entities).enumerate();
        let changed = pairs.filter_map(|(number, (entity, source))| {
            let (now, drawn) = (entity.placement.world, entity.spawn_frame);
            let has_moved = now != drawn && !source.has_model;
            let is_visible = !entity.is_hidden && !entity.is_removed;
            if is_visible && !has_moved && !entity.appearance.is_switched {
                return None;
            }
            let is_dark = entity.is_removed || !entity.appearance.is_on;
            let colour = entity.appearance.colour(self.now_ms).truncate();
            let light =
                (entity.appearance.is_switched && !is_dark && colour != Vec3::ZERO).then(|| {
                    let radius = Vec3::splat(entity.keys.number_or("light", DEFAULT_LIGHT_RADIUS));
                    let radius = entity.keys.vector_or("light_radius", radius).max_element();
                    ScriptedLight { position: now.origin, radius, colour }
                });
            let world_from_drawn = has_moved
                .then(|| now.pose().world_from_local() * drawn.pose().world_from_local().inverse());
            Some(ScriptedEntity { entity: number, is_visible, world_from_drawn, light })
        });
        changed.collect()
    }

    fn light_parameters(&self) -> Vec<(usize, [f32; PARAMETER_COUNT])> {
        let lights = self.entities.iter().enumerate().filter(|(_, it)| it.class == Class::Light);
        let with_parameters = lights.map(|(number, light)| {
            let look = &light.appearance;
            let colour = if look.is_on { look.colour(self.now_ms).truncate() } else { Vec3::ZERO };
            let mut parameters = look.parameters;
            colour.write_to_slice(&mut parameters);
            (number, parameters)
        });
        with_parameters.collect()
    }

    fn camera(&self) -> Option<CameraView> {
        let camera = self.entities.get(self.camera?).filter(|camera| !camera.is_removed)?;
        let frame_of =
            |key| Some(self.entities[*self.by_name.get(camera.keys.get(key)?)?].placement.world);
        let mut pose = frame_of("attachedTo").unwrap_or(camera.placement.world).pose();
        if let Some(subject) = frame_of("attachedView") {
            pose.angles = the_short_way(direction_angles(subject.origin - pose.position));
        }
        Some(CameraView { pose, field_of_view: camera.keys.number_or("fov", 90.0) })
    }

    fn fade(&self) -> Vec4 {
        self.fade.map_or(Vec4::ZERO, |fade| fade.at(self.now_ms))
    }
}

impl Context<'_> {
    /// Marks the lights that the script names, that something targets or that are bound.
    pub fn find_switched_lights(&mut self) {
        let program = Arc::clone(self.engine.machine.program());
        let named = program.entity_uses.iter().filter_map(|used| self.named(&used.name));
        let linked = self
            .engine
            .entities
            .iter()
            .flat_map(|it| it.targets.iter().flatten().chain(&it.followers));
        for entity in named.chain(linked.copied()).collect::<Vec<_>>() {
            self[entity].appearance.is_switched = self[entity].class == Class::Light;
        }
    }

    pub fn switch_light(&mut self, entity: usize, is_on: bool) {
        if std::mem::replace(&mut self[entity].appearance.is_on, is_on) != is_on {
            self.cue_light(entity, is_on);
        }
    }

    fn cue_light(&mut self, entity: usize, is_on: bool) {
        self[entity].appearance.is_switched = true;
        self.log(entity, LogKind::Cue(if is_on { Cue::LightOn } else { Cue::LightOff }));
    }

    pub fn set_camera(&mut self, camera: Option<usize>) {
        if std::mem::replace(&mut self.engine.camera, camera) != camera {
            self.log(camera, LogKind::Cue(camera.map_or(Cue::FirstPerson, |_| Cue::Camera)));
        }
    }

    /// The first fade starts from the opposite opacity, and later ones from where the last has got to.
    pub fn fade_view(&mut self, colour: Vec3, opacity: f32, seconds: f32) {
        let (start_ms, to) = (self.engine.now_ms, colour.extend(opacity));
        let from = self.engine.fade.map_or(colour.extend(1.0 - opacity), |fade| fade.at(start_ms));
        self.engine.fade = Some(Fade { from, to, start_ms, duration_ms: duration_ms(seconds) });
        self.log(None, LogKind::Cue(if opacity < from.w { Cue::FadeIn } else { Cue::FadeOut }));
    }

    pub fn set_hidden(&mut self, entity: usize, is_hidden: bool) {
        if self[entity].is_hidden != is_hidden && self[entity].trigger.is_none() {
            self.log(entity, LogKind::Cue(if is_hidden { Cue::Hide } else { Cue::Show }));
        }
        let state = &mut self[entity];
        (state.is_hidden, state.appearance.is_on) = (is_hidden, !is_hidden);
        let is_solid = !is_hidden && state.keys.flag_or("solid", true);
        if let Some(body) = state.body {
            let body = &mut self.world.bodies[body];
            (body.is_visible, body.is_solid) = (!is_hidden, is_solid);
        }
    }

    pub fn appearance_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let now_ms = self.engine.now_ms;
        let state = &mut self[entity];
        let (is_light, look) = (state.class == Class::Light, &mut state.appearance);
        let (colour, index) = (look.colour(now_ms), call.float(0) as i32);
        match call.event.name.as_str() {
            "isHidden" => return Some(state.is_hidden.into()),
            "getColor" => return Some(colour.truncate().into()),
            "hide" => self.set_hidden(entity, true),
            "show" => self.set_hidden(entity, false),
            "getShaderParm" | "getLightParm" | "setShaderParm" | "setLightParm"
                if !(0..PARAMETER_COUNT as i32).contains(&index) =>
            {
                self.fail(format!("shader parm index ({index}) out of range"));
            }
            "getShaderParm" | "getLightParm" => {
                return Some(
                    (*colour
                        .to_array()
                        .get(index as usize)
                        .unwrap_or(&look.parameters[index as usize]))
                    .into(),
                );
            }
            "setShaderParm" | "setLightParm" => {
                if index < 4 && look.fade.take().is_some() {
                    colour.write_to_slice(&mut look.parameters);
                }
                look.parameters[index as usize] = call.float(1);
            }
            "setColor" | "setShaderParms" | "setLightParms" => {
                look.fade = None;
                look.parameters
                    .iter_mut()
                    .zip(call.arguments)
                    .for_each(|(parameter, given)| *parameter = given.float());
            }
            "On" if is_light => self.switch_light(entity, true),
            "Off" if is_light => self.switch_light(entity, false),
            name @ ("fadeInLight" | "fadeOutLight") if is_light => {
                let fades_in = name == "fadeInLight";
                let to =
                    if fades_in { state.keys.vector_or("_color", Vec3::ONE) } else { Vec3::ZERO }
                        .extend(1.0);
                look.fade = Some(Fade {
                    from: colour,
                    to,
                    start_ms: now_ms,
                    duration_ms: duration_ms(call.float(0)),
                });
                look.is_on |= fades_in;
                self.cue_light(entity, fades_in);
            }
            _ => return None,
        }
        Some(Reply::NOTHING)
    }
}
