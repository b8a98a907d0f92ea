//! The list of every feature's commands. Menus follow its order, and draw a line between groups.

use std::sync::LazyLock;

use jamb_document::edit::Outcome;

use super::action::Action;
use super::state::Workbench;
use crate::command::{About, Arguments, Command, FeatureCommand, ToolCommand};
use crate::features::brush::{clip_tool, csg, draw, hull_tool, push, vertex_tool, vertices};
use crate::features::camera::navigate;
use crate::features::door::{door_tool, guides, hinge_tool, swing};
use crate::features::entity::{bind, create, keys, link};
use crate::features::mover::{route_tool, settings};
use crate::features::organise::{darkradiant, filters, groups, hide, layers, netradiant, outline};
use crate::features::patch::{point_tool, shapes};
use crate::features::play::{timeline, walk};
use crate::features::select::{choose, regions, select_tool, similar};
use crate::features::texture::{align, materials, paste, wads};
use crate::features::transform::{repeat, rotate, rotate_tool, scale, translate};
use crate::features::{grid, history, prefab, problems, ruler};

type Parser = Box<dyn Fn(&mut Arguments) -> Outcome<Action> + Send + Sync>;
pub(super) type Predicate = Box<dyn Fn(&Workbench) -> bool + Send + Sync>;

/// A feature's command, with its own action and state types hidden.
pub struct EditorCommand {
    pub about: About,
    pub(super) parse: Parser,
    pub(super) is_enabled: Option<Predicate>,
    pub(super) is_checked: Option<Predicate>,
}

const ESCAPE: &[FeatureCommand<Action>] =
    &[Command::new("escape", "Back out one step", |_| Ok(Action::Escape))
        .help(
            "Cancels the drag, or else leaves the tool, stops the swing, or clears the selection.",
        )
        .keys(&["Escape"])];

pub(super) static GROUPS: LazyLock<Vec<Vec<EditorCommand>>> = LazyLock::new(|| {
    vec![
        plain(history::COMMANDS),
        joined([tools(&[select_tool::TOOL]), plain(ESCAPE)]),
        tools(&[regions::TOOL, ruler::TOOL]),
        tools(&[rotate_tool::TOOL, scale::SCALE_TOOL, scale::SHEAR_TOOL]),
        tools(&[clip_tool::TOOL, hull_tool::TOOL]),
        tools(vertex_tool::TOOLS),
        plain(choose::COMMANDS),
        plain(outline::COMMANDS),
        plain(regions::COMMANDS),
        plain(similar::COMMANDS),
        plain(draw::SHAPES),
        plain(draw::COMMANDS),
        plain(translate::COMMANDS),
        plain(repeat::COMMANDS),
        plain(translate::NUDGES),
        plain(rotate::COMMANDS),
        plain(scale::COMMANDS),
        plain(groups::COMMANDS),
        plain(layers::COMMANDS),
        plain(darkradiant::COMMANDS),
        plain(netradiant::COMMANDS),
        plain(push::COMMANDS),
        with(hull_tool::COMMANDS, |it| &it.tools.hull),
        joined([with(clip_tool::COMMANDS, |it| &it.tools.clip), plain(clip_tool::TYPED)]),
        joined([with(vertices::PICKS, |it| &it.tools.vertex), plain(vertices::COMMANDS)]),
        plain(csg::COMMANDS),
        plain(materials::COMMANDS),
        plain(wads::COMMANDS),
        plain(paste::COMMANDS),
        plain(align::COMMANDS),
        plain(align::NUDGES),
        plain(align::STRETCHES),
        plain(shapes::SHAPES),
        plain(shapes::COMMANDS),
        joined([tools(&[point_tool::TOOL]), plain(point_tool::COMMANDS)]),
        joined([plain(create::COMMANDS), plain(keys::COMMANDS)]),
        plain(bind::COMMANDS),
        plain(link::COMMANDS),
        plain(prefab::COMMANDS),
        tools(&[hinge_tool::TOOL]),
        plain(swing::COMMANDS),
        with(walk::COMMANDS, |it| &it.preview),
        with(timeline::COMMANDS, |it| &it.preview),
        plain(timeline::EVENTS),
        joined([with(timeline::SWITCHES, |it| &it.preview), plain(timeline::SMOOTH)]),
        joined([tools(&[door_tool::TOOL]), plain(door_tool::COMMANDS)]),
        plain(guides::COMMANDS),
        tools(&[route_tool::TOOL]),
        joined([plain(settings::COMMANDS), plain(route_tool::COMMANDS)]),
        plain(navigate::COMMANDS),
        plain(hide::COMMANDS),
        plain(filters::BUILT_IN),
        plain(filters::COMMANDS),
        plain(grid::COMMANDS),
        with(problems::COMMANDS, |it| &it.findings),
    ]
});

/// `state` gives what the commands' predicates look at.
fn with<A: Into<Action> + 'static, S: 'static>(
    commands: &[FeatureCommand<A, S>],
    state: fn(&Workbench) -> &S,
) -> Vec<EditorCommand> {
    let predicate = |ask: fn(&S) -> bool| -> Predicate { Box::new(move |it| ask(state(it))) };
    let erased = |&Command { about, parse, is_enabled, is_checked }| EditorCommand {
        about,
        parse: Box::new(move |arguments| parse(arguments).map(A::into)),
        is_enabled: Option::map(is_enabled, predicate),
        is_checked: Option::map(is_checked, predicate),
    };
    commands.iter().map(erased).collect()
}

fn plain<A: Into<Action> + 'static>(commands: &[FeatureCommand<A>]) -> Vec<EditorCommand> {
    with(commands, |it| &it.editor)
}

fn tools(commands: &[ToolCommand]) -> Vec<EditorCommand> {
    with(commands, |it| it.tools.active_ref())
}

fn joined(parts: [Vec<EditorCommand>; 2]) -> Vec<EditorCommand> {
    parts.into_iter().flatten().collect()
}
