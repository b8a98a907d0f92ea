//! Composes one view's frame from what is retained: its instances, glows, marks and labels.

use glam::DVec3;
use jamb_document::EntityId;
use jamb_geometry::Aabb;
use jamb_render::{Colour, Frame, Glow, Instance, Lightmaps, Overlay, Style};

use crate::chunks::Highlight;
use crate::culling::Culling;
use crate::entity_names;
use crate::game_view::Effects;
use crate::label::Label;
use crate::marks::Marks;
use crate::materials::MaterialCache;
use crate::models::Models;
use crate::palette::{LOCKED_TINT, SELECTION_TINT};
use crate::retained::Retained;
use crate::shapes::ARROW_REACH;
use crate::view_params::ViewParams;
use crate::volumes::{Volumes, may_cast_shadow};

const GHOST_OPACITY: f32 = 0.45;

/// A map that is ready to be drawn in one view.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<'a> {
    pub retained: &'a Retained,
    pub materials: &'a MaterialCache,
    pub models: &'a Models,
    pub effects: &'a Effects,
    pub culling: &'a Culling,
    pub volumes: Option<&'a Volumes>,
    pub lightmaps: Option<&'a Lightmaps>,
}

/// Composes a view's frame and lends it to `consume`.
pub(crate) fn with_frame<T>(
    map: Option<Prepared>,
    params: &ViewParams,
    consume: impl FnOnce(&Frame) -> T,
) -> (T, Vec<Label>) {
    let projector = params.projector();
    let mut marks = Marks {
        projector: &projector,
        palette: &params.options.palette,
        overlay: Overlay::default(),
        labels: Vec::new(),
    };
    let shows_aids = !params.options.is_playing;
    if shows_aids && let Some(Prepared { retained, .. }) = map {
        add_guides(&mut marks, retained, params);
    }
    if let Some(overlay) = params.overlay {
        marks.add_tool_overlay(overlay);
    }
    if shows_aids && let Some(Prepared { retained, materials, .. }) = map {
        entity_names::add_names(&mut marks.labels, retained, materials, params, &projector);
    }
    if params.viewpoint.is_some()
        && let Some(moment) = params.moment
    {
        marks.fade(moment.fade);
    }
    let (instances, glows) = map.map(|map| gather(map, params)).unwrap_or_default();
    let frame = Frame {
        camera: *projector.camera(),
        size_pixels: params.size_pixels(),
        pixels_per_point: params.pixels_per_point,
        style: Style {
            has_bold_highlights: map.is_none_or(|map| !map.culling.culls_selection),
            ..params.options.style()
        },
        instances: &instances,
        occluder: map.and_then(|map| map.culling.occluder()),
        glows: &glows,
        overlay: &marks.overlay,
        lightmaps: map.and_then(|map| map.lightmaps),
        shader_time: params.shows_shaders().then_some(params.options.seconds),
        fogs: map.map_or(&[], |map| &map.effects.fogs),
        lights: map.and_then(|map| map.effects.lights.as_deref()),
    };
    (consume(&frame), marks.labels)
}

fn add_guides(marks: &mut Marks, retained: &Retained, params: &ViewParams) {
    let centre = |id: EntityId| -> Option<DVec3> {
        if retained.hidden.contains(&id) {
            return None;
        }
        let visual = retained.visuals.get(&id)?;
        Some(
            params
                .world_from_drawn(Some(id), retained.selected.contains(&id))
                .transform_point3(visual.bounds.center()),
        )
    };
    for link in &retained.links {
        if let (Some(from), Some(to)) = (centre(link.from), centre(link.to)) {
            marks.link(from, to);
        }
    }
    for (&id, visual) in retained.guided.iter().filter_map(|id| retained.visuals.get_key_value(id))
    {
        if let Some(direction) = visual.facing
            && !visual.is_point
        {
            let moved = params.world_from_drawn(Some(id), true);
            let reach = direction.abs().dot(visual.bounds.size()) / 2.0 + ARROW_REACH;
            let ends = [0.0, reach].map(|along| visual.bounds.center() + direction * along);
            marks.arrow(ends.map(|end| moved.transform_point3(end)), visual.colour);
        }
    }
    for door in &retained.doors {
        door.mark(marks, &params.options, &params.world_from_selection);
    }
}

fn gather<'a>(map: Prepared<'a>, params: &ViewParams) -> (Vec<Instance<'a>>, Vec<Glow>) {
    let Prepared { retained, models, effects, culling, volumes, .. } = map;
    let lights = effects.lights.as_deref().unwrap_or_default();
    let options = &params.options;
    let selection = options.palette.selection;
    let placed = |mesh, entity: Option<EntityId>, is_selected: bool| {
        let is_marked = is_selected && !options.is_playing;
        Instance {
            world_from_mesh: params.world_from_drawn(entity, is_selected),
            tint: if is_marked { selection.faded(SELECTION_TINT) } else { Colour::CLEAR },
            highlight: is_marked.then_some(selection),
            casts_shadows: entity.zip(volumes).is_none_or(|(id, it)| it.casts_shadows(id)),
            ..Instance::new(mesh)
        }
    };
    let mut instances = Vec::new();
    let mut glows = Vec::new();
    let surrounds_eye = |id| {
        retained.visuals.get(&id).is_some_and(|visual| visual.surrounds_eye(&params.view.camera))
    };
    let is_left_out = |id| surrounds_eye(id) || params.hides(id);
    let doors = if options.is_playing { &[][..] } else { &retained.doors };
    let meshed =
        retained.chunks.iter().filter(|it| it.parts.iter().any(|part| part.mesh.is_some()));
    for chunk in meshed.filter(|chunk| !chunk.mover().is_some_and(is_left_out)) {
        let door = chunk.mover().and_then(|id| doors.iter().find(|door| door.entity == id));
        for (part, highlight) in chunk.parts.iter().zip(Highlight::ALL) {
            let Some(mesh) = &part.mesh else { continue };
            let is_selected = highlight == Highlight::Selected;
            let mut instance = placed(mesh, chunk.mover(), is_selected);
            if culling.hides_part(chunk, is_selected)
                && door.is_none()
                && !may_cast_shadow(lights, chunk.bounds.transformed(&instance.world_from_mesh))
            {
                continue;
            }
            if highlight == Highlight::Locked && !options.is_playing {
                instance.tint = options.palette.locked.faded(LOCKED_TINT);
            }
            instances.push(instance);
            let Some(door) = door else { continue };
            instances.extend(door.open_poses().map(|open_from_drawn| Instance {
                world_from_mesh: params.world_from_selection * open_from_drawn,
                tint: door.colour(options).faded(0.45),
                opacity: GHOST_OPACITY,
                highlight: Some(door.colour(options).faded(0.7)),
                ..Instance::new(mesh)
            }));
        }
    }
    let projector = params.projector();
    let may_show = |bounds: Aabb| {
        let bounds = bounds.grown(retained.widest_reach);
        projector.sees_box(bounds.center(), bounds.size() / 2.0) || may_cast_shadow(lights, bounds)
    };
    for (id, visual) in retained.visuals_near(params, may_show).filter(|&(id, _)| !params.hides(id))
    {
        let is_selected = retained.selected.contains(&id);
        if let Some((key, drawn_from_model)) = &visual.model
            && !visual.surrounds_eye(&params.view.camera)
            && let Some(model) = models.mesh(key)
        {
            let lit = retained.lit_models.get(&id).filter(|(lit_key, _)| lit_key == key);
            let instance = placed(lit.map_or(&model.mesh, |(_, mesh)| mesh), Some(id), is_selected);
            let world_from_model = instance.world_from_mesh * *drawn_from_model;
            let bounds = model.bounds(&world_from_model);
            if (is_selected && !culling.culls_selection)
                || !culling.hides_box(bounds)
                || may_cast_shadow(lights, bounds)
            {
                instances.push(Instance {
                    world_from_mesh: model.as_seen(world_from_model, &params.view.camera),
                    is_model: true,
                    ..instance
                });
            }
        }
        let moved =
            |position| params.world_from_drawn(Some(id), is_selected).transform_point3(position);
        glows.extend(visual.glow.map(|glow| Glow { position: moved(glow.position), ..glow }));
    }
    // Where volumes light the view, these are among them.
    let scripted = if effects.lights.is_none() { params.moment } else { None };
    glows.extend(scripted.iter().flat_map(|moment| &moment.lights).map(|light| Glow {
        position: light.position.as_dvec3(),
        radius: f64::from(light.radius),
        colour: Colour::from_unit(light.colour.into()),
    }));
    if !options.is_playing {
        for (id, mesh) in &retained.face_markers {
            instances.push(Instance { tint: selection, ..placed(mesh, Some(*id), true) });
        }
    }
    (instances, glows)
}
