//! Going to problems and leaks, and mending them. [`Findings`] is what the views show of both.

use std::sync::Arc;

use glam::DVec3;
use jamb_checks::{Checker, Leak, Mark, Problem, Report, Seal};
use jamb_document::{ObjectId, Selection, objects};
use jamb_formats::compiled::Portal;
use jamb_geometry::{Aabb, Ray};
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay};

use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("leak hole", "Go to the leak", go_to_hole)
        .help("Takes every view to the hole through which the map leaks.")
        .menu("Build/Leaks and problems")
        .keys(&["F9"])
        .enabled_when(has_trail),
    Command::new("leak next", "Next leak point", |editor, _| follow_trail(editor, 1))
        .help("Moves the camera one point along the leak's trail, toward the void.")
        .menu("Build/Leaks and problems")
        .keys(&["Period"])
        .enabled_when(has_trail),
    Command::new("leak previous", "Previous leak point", |editor, _| follow_trail(editor, -1))
        .help("Moves the camera one point back along the leak's trail.")
        .menu("Build/Leaks and problems")
        .keys(&["Comma"])
        .enabled_when(has_trail),
    Command::new("leak trail", "Show the leak's trail", switch_trail)
        .help("Shows or hides the line from an entity through the hole.")
        .menu("Build/Leaks and problems")
        .checked_when(|editor| !editor.findings.hides_trail),
    Command::new("fix", "Fix all problems of a kind", fix_kind)
        .help("Applies the fix of every problem with this code, such as `duplicate-brush`.")
        .usage("CODE")
        .menu("Build/Leaks and problems"),
];

/// Portals are drawn afresh for each frame, so only those nearest to the camera are.
const MOST_PORTALS_DRAWN: usize = 400;
/// How much of what lies around an object is shown with it.
const SURROUNDINGS: f64 = 48.0;
/// A camera right on the trail would see it end on, as a dot.
const EYE_OFFSET: DVec3 = DVec3::new(0.0, 0.0, 6.0);

#[derive(Default)]
pub struct Findings {
    /// The latest verdict, which may be an edit or two behind the map.
    pub report: Option<Arc<Report>>,
    /// Those of the problem that the mapper is looking at.
    pub marks: Vec<Mark>,
    /// From a compiler's `.lin` or `.pts`. It is shown in place of Jamb's own.
    loaded_trail: Vec<DVec3>,
    /// From a compiler's `.prt`.
    pub portals: Vec<Portal>,
    hides_trail: bool,
    /// The point of the trail that the camera was last taken to.
    visited_point: Option<usize>,
}

impl Findings {
    /// A compiler's trail is dropped once the leak that it showed is mended.
    pub fn set_report(&mut self, report: Report) {
        if self.leak().is_some() && report.seal == Seal::Sealed {
            self.loaded_trail.clear();
        }
        if self.report.as_ref().is_none_or(|old| old.seal != report.seal) {
            self.visited_point = None;
        }
        let is_current = |problem: &Problem| problem.marks == self.marks;
        if !report.problems.iter().any(is_current) {
            self.marks.clear();
        }
        self.report = Some(Arc::new(report));
    }

    pub fn has_compiler_files(&self) -> bool {
        !self.loaded_trail.is_empty() || !self.portals.is_empty()
    }

    pub fn forget_compiler_files(&mut self) {
        (self.loaded_trail, self.portals) = Default::default();
    }

    pub fn leak(&self) -> Option<&Leak> {
        if let Seal::Leaking(leak) = &self.report.as_ref()?.seal { Some(leak) } else { None }
    }

    /// From the entity outward. Empty when there is none.
    pub fn trail(&self) -> &[DVec3] {
        match self.leak() {
            Some(leak) if self.loaded_trail.is_empty() => &leak.trail,
            _ => &self.loaded_trail,
        }
    }

    pub(crate) fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if !self.hides_trail {
            overlay.path(self.trail(), Ink::Problem, 3.0);
            if let Some(hole) = self.leak().and_then(|leak| leak.hole.as_ref()) {
                overlay.rim(&hole.rim, Ink::Problem, 2.0);
                overlay.handle(hole.center, Ink::Problem);
                overlay.label(hole.center, "Leak", Ink::Problem);
            }
        }
        for mark in &self.marks {
            match mark {
                Mark::Point(point) => overlay.handle(*point, Ink::Problem),
                Mark::Box(bounds) => overlay.outline(*bounds, Ink::Problem, 2.0),
                Mark::Path(points) => overlay.path(points, Ink::Problem, 2.0),
                Mark::Polygon(corners) => overlay.polygon(corners.iter().copied(), Ink::Problem),
            }
        }
        let eye = editor.views[0].camera.position;
        let distance = |portal: &Portal| DVec3::from(portal.corners[0]).distance_squared(eye);
        let mut portals: Vec<_> = self.portals.iter().collect();
        if portals.len() > MOST_PORTALS_DRAWN {
            portals.select_nth_unstable_by(MOST_PORTALS_DRAWN, |a, b| {
                distance(a).total_cmp(&distance(b))
            });
        }
        for portal in portals.into_iter().take(MOST_PORTALS_DRAWN) {
            let corners = Vec::from_iter(portal.corners.iter().copied().map(DVec3::from));
            let ink = if portal.is_hint { Ink::Clip } else { Ink::Travel };
            overlay.rim(&corners, ink, 1.0);
        }
    }
}

/// Shows a compiler's trail. Some write it from the void inward, and it is turned round.
pub fn load_trail(editor: &mut Editor, points: &[[f64; 3]]) {
    let mut trail: Vec<_> = points.iter().copied().map(DVec3::from).collect();
    let to_entity = |end: Option<&DVec3>| {
        let origins = editor.document().entities().filter_map(|(_, it)| it.vector("origin"));
        origins.filter_map(|origin| Some(origin.distance(*end?))).fold(f64::INFINITY, f64::min)
    };
    if to_entity(trail.last()) < to_entity(trail.first()) {
        trail.reverse();
    }
    let findings = &mut editor.findings;
    (findings.loaded_trail, findings.visited_point, findings.hides_trail) = (trail, None, false);
}

fn has_trail(editor: &Editor) -> bool {
    !editor.findings.trail().is_empty()
}

/// The window keeps a report coming. Without one, as in `jamb edit`, the map is checked here.
fn current_report(editor: &mut Editor) -> Outcome<Arc<Report>> {
    match &editor.findings.report {
        Some(report) if report.document.is_same_revision(editor.document()) => Ok(report.clone()),
        _ if editor.now.is_some() => Err("the map is still being checked".into()),
        _ => {
            let report = Checker::new(editor.game().clone(), None).check(editor.document());
            Ok(editor.findings.report.insert(Arc::new(report)).clone())
        }
    }
}

/// Selects a problem's objects and marks its place. With `moves_camera`, also goes there.
pub fn show(editor: &mut Editor, problem: &Problem, moves_camera: bool) {
    select(editor, problem.objects.iter().copied());
    editor.findings.marks.clone_from(&problem.marks);
    match Aabb::enclosing(problem.marks.iter().map(Mark::bounds)) {
        _ if !moves_camera => {}
        _ if problem.code == "leak" && has_trail(editor) => look_at_hole(editor),
        Some(marked) => go_to(editor, marked),
        // A missing material may be all over the map, and one place with it is enough.
        None => problem.objects.iter().take(1).for_each(|&first| go_to_object(editor, first)),
    }
}

/// Those that the map still has. The world comes without its brushes.
pub fn select(editor: &mut Editor, objects: impl IntoIterator<Item = ObjectId>) {
    let document = editor.document();
    let mut selection = Selection::default();
    for id in objects.into_iter().filter(|&id| document.contains(id)) {
        match id {
            ObjectId::Entity(entity) if entity != document.world() => {
                selection.extend(Selection::of_entity(document, entity).objects().iter().copied());
            }
            _ => selection.extend([id]),
        }
    }
    editor.select(selection);
}

pub fn go_to_object(editor: &mut Editor, id: ObjectId) {
    let document = editor.document();
    let bounds = objects::bounds(document, editor.game(), id).or_else(|| match id {
        ObjectId::Entity(id) if id != document.world() => document.primitive_bounds(id),
        _ => None,
    });
    bounds.into_iter().for_each(|bounds| go_to(editor, bounds));
}

/// Frames `bounds`. Where a wall would hide it, the 3D camera looks from a side that has room.
fn go_to(editor: &mut Editor, bounds: Aabb) {
    editor.views.iter_mut().for_each(|view| view.frame(bounds.grown(SURROUNDINGS)));
    let (framing, center, game) = (editor.views[0].camera, bounds.center(), editor.game().clone());
    let wanted = framing.position.distance(center);
    let sides = [25.0, 70.0, -25.0].into_iter().flat_map(|pitch| {
        (0..8).map(move |turn| Camera {
            yaw: framing.yaw + 45.0 * f64::from(turn),
            pitch,
            ..framing
        })
    });
    let index = editor.index();
    let with_room = [framing].into_iter().chain(sides).map(|camera| {
        let hits = index.hits(&game, Ray { origin: center, direction: -camera.forward() });
        let wall = hits.iter().find(|hit| {
            matches!(hit.object, ObjectId::Primitive(_)) && !bounds.contains_point(hit.point)
        });
        (camera, wall.map_or(wanted, |hit| wanted.min(hit.distance * 0.9)))
    });
    if let Some((camera, room)) =
        with_room.reduce(|best, next| if next.1 > best.1 { next } else { best })
    {
        editor.views[0].camera = Camera { position: center - camera.forward() * room, ..camera };
    }
}

/// Applies the fixes as one undo step. Those that refuse are skipped, unless all do.
pub fn fix(editor: &mut Editor, problems: &[&Problem]) -> Outcome {
    let first = problems.iter().find_map(|problem| problem.fix.as_ref());
    let label = &first.ok_or("no such problem has an automatic fix")?.label;
    let fixable = || problems.iter().filter(|problem| problem.fix.is_some());
    let label =
        if fixable().count() == 1 { label.clone() } else { format!("Fix {}", problems[0].code) };
    let fixed = editor.edit(&label, |edit| {
        let (mut fixed, mut refusal) = (0, None);
        for problem in fixable() {
            let before = edit.document.clone();
            match problem.apply_fix(edit) {
                Ok(()) => fixed += 1,
                Err(reason) => (edit.document, refusal) = (before, Some(reason)),
            }
        }
        refusal.filter(|_| fixed == 0).map_or(Ok(fixed), Err)
    })?;
    editor.findings.marks.clear();
    editor.notify(Notice::Done(format!("Fixed {fixed} of {}", problems.len())));
    Ok(())
}

fn fix_kind(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let code = arguments.word()?;
    arguments.end()?;
    let report = current_report(editor)?;
    fix(editor, &Vec::from_iter(report.problems.iter().filter(|problem| problem.code == code)))
}

fn switch_trail(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.findings.hides_trail ^= true;
    Ok(())
}

fn require_trail(editor: &mut Editor) -> Outcome {
    if !has_trail(editor) {
        current_report(editor)?;
    }
    if has_trail(editor) { Ok(()) } else { Err("no leak has been found".into()) }
}

fn go_to_hole(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    require_trail(editor)?;
    look_at_hole(editor);
    Ok(())
}

/// With no hole to show, the entity that the trail starts from.
fn look_at_hole(editor: &mut Editor) {
    editor.findings.hides_trail = false;
    let trail = editor.findings.trail();
    let Some(hole) = editor.findings.leak().and_then(|leak| leak.hole.clone()) else {
        return go_to(editor, Aabb::around(trail[0], DVec3::splat(SURROUNDINGS)));
    };
    let place = trail.iter().position(|&point| point == hole.center);
    editor.findings.visited_point = place.and_then(|place| place.checked_sub(1));
    let around = Aabb::from_points(hole.rim).grown(hole.viewpoint.distance(hole.center));
    editor.views.iter_mut().for_each(|view| view.frame(around));
    editor.views[0].camera = looking(hole.viewpoint, hole.center);
}

fn follow_trail(editor: &mut Editor, step: isize) -> Outcome {
    require_trail(editor)?;
    let trail = editor.findings.trail();
    let last_leg = trail.len().saturating_sub(2);
    let place = editor.findings.visited_point.map_or(0, |it| it.saturating_add_signed(step));
    let place = place.min(last_leg);
    let (point, ahead) = (trail[place], trail[(place + 1).min(trail.len() - 1)]);
    editor.views.iter_mut().for_each(|view| view.camera.position = point);
    editor.views[0].camera = looking(point + EYE_OFFSET, ahead);
    (editor.findings.visited_point, editor.findings.hides_trail) = (Some(place), false);
    editor.notify(Notice::Done(format!("Leak point {} of {}", place + 1, last_leg + 1)));
    Ok(())
}

fn looking(eye: DVec3, target: DVec3) -> Camera {
    let ahead = target - eye;
    let pitch = (-ahead.z).atan2(ahead.truncate().length());
    Camera::perspective(eye, ahead.y.atan2(ahead.x).to_degrees(), pitch.to_degrees())
}
