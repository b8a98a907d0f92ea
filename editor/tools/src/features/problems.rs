//! Going to problems and leaks, and mending them. [`Findings`] is what the views show of both.

use std::sync::Arc;

use glam::DVec3;
use jamb_checks::{Checker, ExtraCheck, Leak, Mark, Problem, Report, Seal};
use jamb_document::edit::Outcome;
use jamb_document::{ObjectId, objects};
use jamb_formats::compiled::Portal;
use jamb_geometry::{Aabb, Ray};
use jamb_script::Compilation;
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay};

use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};
use crate::tool::selection::select_objects;

#[derive(Clone, Debug)]
pub enum ProblemAction {
    GoToLeak,
    /// Moves the camera this many points along the leak's trail.
    FollowTrail(isize),
    ToggleTrail,
    /// Selects a problem's objects and marks its place.
    Show {
        problem: Box<Problem>,
        moves_camera: bool,
    },
    /// Selects an object, and takes the views to it.
    GoToObject(ObjectId),
    Fix(Vec<Problem>),
    /// Fixes every problem with this code that is not silenced.
    FixKind(String),
}

type Command = FeatureCommand<ProblemAction, Findings>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("leak hole", "Go to the leak", |_| Ok(ProblemAction::GoToLeak))
        .help("Takes every view to the hole through which the map leaks.")
        .menu("Build/Leaks and problems")
        .keys(&["F9"])
        .enabled_when(has_trail),
    Command::new("leak next", "Next leak point", |_| Ok(ProblemAction::FollowTrail(1)))
        .help("Moves the camera one point along the leak's trail, toward the void.")
        .menu("Build/Leaks and problems")
        .keys(&["Period"])
        .enabled_when(has_trail),
    Command::new("leak previous", "Previous leak point", |_| Ok(ProblemAction::FollowTrail(-1)))
        .help("Moves the camera one point back along the leak's trail.")
        .menu("Build/Leaks and problems")
        .keys(&["Comma"])
        .enabled_when(has_trail),
    Command::new("leak trail", "Show the leak's trail", |_| Ok(ProblemAction::ToggleTrail))
        .help("Shows or hides the line from an entity through the hole.")
        .menu("Build/Leaks and problems")
        .checked_when(|findings| !findings.hides_trail),
    Command::new("fix", "Fix all problems of a kind", |words| {
        Ok(ProblemAction::FixKind(words.word()?))
    })
    .help("Applies the fix of every problem with this code, such as `duplicate-brush`.")
    .usage("CODE")
    .menu("Build/Leaks and problems"),
];

impl ProblemAction {
    pub(crate) fn apply(self, editor: &mut Editor, findings: &mut Findings) -> Outcome {
        match self {
            Self::GoToLeak => {
                require_trail(editor, findings)?;
                look_at_hole(editor, findings);
            }
            Self::FollowTrail(step) => follow_trail(editor, findings, step)?,
            Self::ToggleTrail => findings.hides_trail ^= true,
            Self::Show { problem, moves_camera } => show(editor, findings, &problem, moves_camera),
            Self::GoToObject(id) => {
                select_objects(editor, [id]);
                go_to_object(editor, id);
            }
            Self::Fix(problems) => fix(editor, findings, &Vec::from_iter(&problems))?,
            Self::FixKind(code) => fix_kind(editor, findings, &code)?,
        }
        Ok(())
    }
}

/// Portals are drawn afresh for each frame, so only those nearest to the camera are.
const MOST_PORTALS_DRAWN: usize = 400;
/// How much of what lies around an object is shown with it.
const SURROUNDINGS: f64 = 48.0;
/// A camera right on the trail would see it end on, as a dot.
const EYE_OFFSET: DVec3 = DVec3::new(0.0, 0.0, 6.0);

type ProblemFilter = Box<dyn Fn(&Problem) -> bool>;

#[derive(Default)]
pub struct Findings {
    /// What the map is checked against where no window keeps a report coming.
    pub scripts: Option<Compilation>,
    pub extra_check: Option<ExtraCheck>,
    is_silenced: Option<ProblemFilter>,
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

    /// Says which problems the mapper has chosen to live with. Fixing a whole kind leaves those
    /// alone.
    pub fn set_silenced(&mut self, is_silenced: impl Fn(&Problem) -> bool + 'static) {
        self.is_silenced = Some(Box::new(is_silenced));
    }

    pub fn has_compiler_files(&self) -> bool {
        !self.loaded_trail.is_empty() || !self.portals.is_empty()
    }

    pub fn forget_compiler_files(&mut self) {
        self.loaded_trail.clear();
        self.portals.clear();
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
pub fn load_trail(editor: &Editor, findings: &mut Findings, points: &[[f64; 3]]) {
    let mut trail: Vec<_> = points.iter().copied().map(DVec3::from).collect();
    let to_entity = |end: Option<&DVec3>| {
        let origins = editor.document().entities().filter_map(|(_, it)| it.vector("origin"));
        origins.filter_map(|origin| Some(origin.distance(*end?))).fold(f64::INFINITY, f64::min)
    };
    if to_entity(trail.last()) < to_entity(trail.first()) {
        trail.reverse();
    }

    findings.loaded_trail = trail;
    findings.visited_point = None;
    findings.hides_trail = false;
}

fn has_trail(findings: &Findings) -> bool {
    !findings.trail().is_empty()
}

/// The window keeps a report coming. Without one, as in `jamb edit`, the map is checked here.
fn current_report(editor: &mut Editor, findings: &mut Findings) -> Outcome<Arc<Report>> {
    match &findings.report {
        Some(report) if report.document.is_same_revision(editor.document()) => Ok(report.clone()),
        _ if editor.now.is_some() => Err("the map is still being checked".into()),
        _ => {
            let mut checker = Checker::new(editor.game().clone(), findings.scripts.clone());
            checker.extra = findings.extra_check.clone();
            let report = checker.check(editor.document());
            Ok(findings.report.insert(Arc::new(report)).clone())
        }
    }
}

/// Selects a problem's objects and marks its place. With `moves_camera`, also goes there.
fn show(editor: &mut Editor, findings: &mut Findings, problem: &Problem, moves_camera: bool) {
    select_objects(editor, problem.objects.iter().copied());
    findings.marks.clone_from(&problem.marks);
    if !moves_camera {
        return;
    }
    match Aabb::enclosing(problem.marks.iter().map(Mark::bounds)) {
        _ if problem.code == "leak" && has_trail(findings) => look_at_hole(editor, findings),
        Some(marked) => go_to(editor, marked),
        // A missing material may be all over the map, and one place with it is enough.
        None => {
            if let Some(&first) = problem.objects.first() {
                go_to_object(editor, first);
            }
        }
    }
}

fn go_to_object(editor: &mut Editor, id: ObjectId) {
    let document = editor.document();
    if !document.contains(id) {
        return;
    }
    let bounds = objects::bounds(document, editor.game(), id).or_else(|| match id {
        ObjectId::Entity(id) if id != document.world() => document.primitive_bounds(id),
        _ => None,
    });
    if let Some(bounds) = bounds {
        go_to(editor, bounds);
    }
}

/// Frames `bounds`. Where a wall would hide it, the 3D camera looks from a side that has room.
fn go_to(editor: &mut Editor, bounds: Aabb) {
    for view in &mut editor.views {
        view.frame(bounds.grown(SURROUNDINGS));
    }
    let framing = editor.views[0].camera;
    let center = bounds.center();
    let game = editor.game().clone();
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
fn fix(editor: &mut Editor, findings: &mut Findings, problems: &[&Problem]) -> Outcome {
    let first = problems.iter().find_map(|problem| problem.fix.as_ref());
    let label = &first.ok_or("no such problem has an automatic fix")?.label;
    let fixable = || problems.iter().filter(|problem| problem.fix.is_some());
    let label =
        if fixable().count() == 1 { label.clone() } else { format!("Fix {}", problems[0].code) };
    let fixed = editor.edit(&label, |edit| {
        let mut fixed = 0;
        let mut refusal = None;
        for problem in fixable() {
            let before = edit.document.clone();
            match problem.apply_fix(edit) {
                Ok(()) => fixed += 1,
                Err(reason) => (edit.document, refusal) = (before, Some(reason)),
            }
        }
        match refusal {
            Some(refusal) if fixed == 0 => Err(refusal),
            _ => Ok(fixed),
        }
    })?;
    findings.marks.clear();
    editor.notify(Notice::Done(format!("Fixed {fixed} of {}", problems.len())));
    Ok(())
}

fn fix_kind(editor: &mut Editor, findings: &mut Findings, code: &str) -> Outcome {
    let report = current_report(editor, findings)?;
    let of_kind = report.problems.iter().filter(|problem| problem.code == code);
    let is_silenced =
        |problem: &&Problem| findings.is_silenced.as_ref().is_some_and(|ask| ask(problem));
    let (silenced, shown): (Vec<_>, Vec<_>) = of_kind.partition(is_silenced);
    if shown.is_empty() && !silenced.is_empty() {
        return Err(format!("every {code} problem is silenced in the map's side file").into());
    }
    fix(editor, findings, &shown)
}

fn require_trail(editor: &mut Editor, findings: &mut Findings) -> Outcome {
    if !has_trail(findings) {
        current_report(editor, findings)?;
    }
    if has_trail(findings) { Ok(()) } else { Err("no leak has been found".into()) }
}

/// With no hole to show, the entity that the trail starts from.
fn look_at_hole(editor: &mut Editor, findings: &mut Findings) {
    findings.hides_trail = false;
    let trail = findings.trail();
    let Some(hole) = findings.leak().and_then(|leak| leak.hole.clone()) else {
        return go_to(editor, Aabb::around(trail[0], DVec3::splat(SURROUNDINGS)));
    };
    let place = trail.iter().position(|&point| point == hole.center);
    findings.visited_point = place.and_then(|place| place.checked_sub(1));
    let around = Aabb::from_points(hole.rim).grown(hole.viewpoint.distance(hole.center));
    for view in &mut editor.views {
        view.frame(around);
    }
    editor.views[0].camera = looking(hole.viewpoint, hole.center);
}

fn follow_trail(editor: &mut Editor, findings: &mut Findings, step: isize) -> Outcome {
    require_trail(editor, findings)?;
    let trail = findings.trail();
    let last_leg = trail.len().saturating_sub(2);
    let place = findings.visited_point.map_or(0, |it| it.saturating_add_signed(step));
    let place = place.min(last_leg);
    let point = trail[place];
    let ahead = trail[(place + 1).min(trail.len() - 1)];
    for view in &mut editor.views {
        view.camera.position = point;
    }
    editor.views[0].camera = looking(point + EYE_OFFSET, ahead);
    findings.visited_point = Some(place);
    findings.hides_trail = false;
    editor.notify(Notice::Done(format!("Leak point {} of {}", place + 1, last_leg + 1)));
    Ok(())
}

fn looking(eye: DVec3, target: DVec3) -> Camera {
    let ahead = target - eye;
    let pitch = (-ahead.z).atan2(ahead.truncate().length());
    Camera::perspective(eye, ahead.y.atan2(ahead.x).to_degrees(), pitch.to_degrees())
}
