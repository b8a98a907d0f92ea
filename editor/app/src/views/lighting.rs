//! The light that the views ask for, and the card that tells how its bake is going.

use egui::{Align2, ProgressBar, Rect, RichText, Ui};
use glam::Vec3;
use jamb_document::surfaces::SurfaceId;
use jamb_document::{Document, format_vector};
use jamb_light::{Focus, LightError, Luxel, Options, Pass, Source};
use jamb_scene::{LightRequest, LightStatus, Scene};
use jamb_view::moment::Moment;
use jamb_workspace::Shading;

use crate::context::Context;
use crate::map::{chosen_preset, light_options};
use crate::theme::GAP;
use crate::widgets;

const CARD_WIDTH: f32 = 300.0;
const MOST_LIGHTS_NAMED: usize = 4;

/// What the mapper's choice of mode and build preset asks for. `None` in the modes without light.
pub(super) fn request(cx: &Context) -> Option<Result<LightRequest, LightError>> {
    if !matches!(cx.map.shading(cx.settings), Shading::Lit | Shading::Lightmap) {
        return None;
    }
    let options = light_options(cx.map, cx.settings);
    let viewpoint = cx.workbench().preview.viewpoint();
    let camera = viewpoint.map_or(cx.editor().views[0].camera, |viewpoint| viewpoint.camera);
    let focus = Focus { eye: camera.position, forward: camera.forward() };
    Some(options.map(|options| LightRequest { options, focus }))
}

/// The bake's state in the 3D view's lower right corner, and above it the luxel that is pointed at.
pub(super) fn show(
    cx: &mut Context,
    ui: &Ui,
    view: Rect,
    scene: Option<&Scene>,
    request: &Result<LightRequest, LightError>,
    moment: &Moment,
) {
    let is_probing = cx.map.shading(cx.settings) == Shading::Lightmap
        && request.is_ok()
        && ui.rect_contains_pointer(view);
    let luxel = match scene {
        Some(scene) if is_probing => luxel_under_pointer(cx, scene, moment),
        _ => None,
    };
    let corners = view.shrink(GAP * 1.5);
    if let Some(luxel) = luxel {
        // It lets the pointer through, or it would vanish from under it.
        let area = egui::Area::new(egui::Id::unique("luxel")).interactable(false);
        let area = area.pivot(Align2::RIGHT_TOP).fixed_pos(corners.right_top());
        card(cx, ui, area, |ui| show_luxel(cx.document(), ui, &luxel));
    }
    let area = egui::Area::new(egui::Id::unique("light"));
    let area = area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(corners.right_bottom());
    card(cx, ui, area, |ui| match (request, scene) {
        (Err(error), _) => warn(cx, ui, &error.to_string()),
        (Ok(request), Some(scene)) => show_status(cx, ui, scene, &request.options),
        (Ok(_), None) => warn(cx, ui, "light needs a graphics adapter"),
    });
}

/// Whether the views are lit by the game's light volumes, which need no bake.
pub(super) fn has_volumes(cx: &Context) -> bool {
    cx.map.shading(cx.settings) == Shading::Lit && cx.map.game().profile.engine.lights_by_volumes()
}

pub(super) fn show_volumes(cx: &Context, ui: &Ui, view: Rect, scene: Option<&Scene>) {
    if scene.is_some_and(Scene::lacks_light_volumes) {
        let area = egui::Area::new(egui::Id::unique("light")).pivot(Align2::RIGHT_BOTTOM);
        let area = area.fixed_pos(view.shrink(GAP * 1.5).right_bottom());
        card(cx, ui, area, |ui| warn(cx, ui, "this map has no lights, so it is shown unlit"));
    }
}

fn card(cx: &Context, ui: &Ui, area: egui::Area, contents: impl FnOnce(&mut Ui)) {
    area.fade_in(false).show(ui.ctx(), |ui| {
        cx.theme.card().show(ui, |ui| {
            ui.set_max_width(CARD_WIDTH);
            ui.style_mut().interaction.selectable_labels = false;
            contents(ui);
        });
    });
}

fn warn(cx: &Context, ui: &mut Ui, text: &str) {
    ui.label(RichText::new(widgets::sentence(text)).color(cx.theme.warning));
}

fn show_status(cx: &Context, ui: &mut Ui, scene: &Scene, options: &Options) {
    match scene.light_status().unwrap_or(LightStatus::Baking(None)) {
        LightStatus::Failed(failure) => return warn(cx, ui, &failure.to_string()),
        LightStatus::NoLights => {
            return warn(cx, ui, "this map has no lights, so it is shown unlit");
        }
        LightStatus::Baking(progress) => {
            let (text, share) = match progress {
                Some((Pass::Direct, share)) => ("Lighting".to_owned(), share),
                Some((Pass::Bounce(pass), share)) => {
                    (format!("Bounce {pass} of {}", options.bounces), share)
                }
                Some((Pass::Indirect, share)) => ("Bouncing".to_owned(), share),
                Some((Pass::Coarse, _)) | None => ("Lighting".to_owned(), 0.0),
            };
            ui.add(ProgressBar::new(share).desired_width(150.0).desired_height(16.0).text(text));
        }
        LightStatus::Done => {
            let preset = chosen_preset(cx.editor(), cx.settings).unwrap_or_default();
            ui.weak(format!("Lit as the {preset} build lights it"));
        }
    }
    let arguments = options.ignored.iter().map(String::as_str);
    let ignored = Vec::from_iter(arguments.chain(scene.ignored_light_keys().iter().copied()));
    if !ignored.is_empty() {
        warn(cx, ui, &format!("not shown: {}", ignored.join(" ")));
    }
}

/// A face that a run has moved is asked about where it was drawn.
fn luxel_under_pointer(cx: &mut Context, scene: &Scene, moment: &Moment) -> Option<Luxel> {
    let probe = scene.light_probe()?;
    let editor = &mut cx.map.workbench.editor;
    let pointer = editor.pointer();
    let hits = editor.hits(&pointer);
    let is_matter = |material: &str| !editor.game().materials.get(material).is_tool();
    let hit = hits.iter().find(|hit| {
        let material = SurfaceId::of_hit(hit).and_then(|it| it.material(editor.document()));
        material.is_some_and(|material| is_matter(&material))
    })?;
    let owner = editor.document().owner(hit.object)?;
    let drawn_from_world = moment.poses.get(&owner).copied().unwrap_or_default().inverse();
    let point = drawn_from_world.transform_point3(hit.point);
    probe.nearest(owner, point, drawn_from_world.transform_vector3(hit.normal))
}

fn show_luxel(document: &Document, ui: &mut Ui, luxel: &Luxel) {
    let [red, green, blue] = luxel.bytes;
    ui.strong(format!("Luxel {red} {green} {blue}"));
    let mut line = |name: &str, light: Vec3| {
        ui.label(format!("{:.0} {:.0} {:.0} from {name}", light.x, light.y, light.z));
    };
    for &(source, light) in luxel.lights.iter().take(MOST_LIGHTS_NAMED) {
        let name = match source {
            Source::Entity(id) if id == document.world() => "the sun and sky".to_owned(),
            Source::Entity(id) => {
                let origin = document.entity(id).map(|light| format_vector(light.origin()));
                format!("the light at {}", origin.unwrap_or_default())
            }
            Source::Material(name) => name.to_string(),
            Source::Bounce => "bounce".to_owned(),
        };
        line(&name, light);
    }
    if let Some(rest) = luxel.lights.get(MOST_LIGHTS_NAMED..)
        && !rest.is_empty()
    {
        line(&format!("{} more", rest.len()), rest.iter().map(|(_, light)| light).sum());
    }
    if luxel.ambient != Vec3::ZERO {
        line("ambient", luxel.ambient);
    }
    if luxel.is_buried {
        ui.weak("It is buried in a brush.");
    }
}
