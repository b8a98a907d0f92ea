//! Switching filters, which leave kinds of object and face out of every map's views.

use std::collections::BTreeSet;

use jamb_document::edit::Outcome;
use jamb_document::{Filter, Filters};

use crate::command::FeatureCommand;
use crate::core::Editor;

#[derive(Clone, Debug)]
pub enum FilterAction {
    /// A built-in filter, or one of the game's profile.
    Toggle(String),
    Clear,
}

type Command = FeatureCommand<FilterAction>;

macro_rules! filter {
    ($filter:ident, $word:literal, $key:literal, $label:literal, $what:literal) => {
        Command::new(concat!("filter ", $word), concat!("Show ", $label), |_| {
            Ok(FilterAction::Toggle(Filter::$filter.name().into()))
        })
        .help(concat!("Shows or leaves out ", $what, "."))
        .menu("View/Filters")
        .keys(&[$key])
        .checked_when(|editor| !editor.visibility().filters.names().contains($word))
    };
}

#[rustfmt::skip]
pub(crate) const BUILT_IN: &[Command] = &[
    filter!(World, "world", "Ctrl+Shift+1", "world brushes",
        "the brushes and patches of the world, its groups and its detail entities"),
    filter!(Entities, "entities", "Ctrl+Shift+2", "entities", "point entities and brush entities"),
    filter!(AreaPortal, "areaportal", "Ctrl+Shift+3", "area portals",
        "area portals and visportals"),
    filter!(Translucent, "translucent", "Ctrl+Shift+4", "translucent",
        "whatever has a face that can be seen through"),
    filter!(Liquid, "liquid", "Ctrl+Shift+5", "liquids", "water, slime and lava"),
    filter!(Caulk, "caulk", "Ctrl+Shift+6", "caulk",
        "faces of caulk or nodraw, and brushes that have no others"),
    filter!(Clip, "clip", "Ctrl+Shift+7", "clip brushes",
        "brushes that block players, monsters, bots or shots"),
    filter!(Paths, "paths", "Ctrl+Shift+8", "paths", "the entities of paths"),
    filter!(ClusterPortal, "clusterportal", "Ctrl+Shift+9", "cluster portals",
        "the bots' cluster portals"),
    filter!(Lights, "lights", "Ctrl+Shift+0", "lights", "light entities"),
    filter!(Structural, "structural", "Alt+Shift+S", "structural brushes",
        "brushes that are not detail"),
    filter!(Detail, "detail", "Alt+Shift+D", "detail", "detail brushes"),
    filter!(Patches, "patches", "Alt+P", "patches", "patches"),
    filter!(Hint, "hint", "Alt+H", "hint brushes", "hint and skip brushes"),
    filter!(Models, "models", "Shift+M", "models", "entities that place a model"),
    filter!(Trigger, "trigger", "Ctrl+Shift+T", "triggers", "triggers"),
    filter!(BotClip, "botclip", "Alt+M", "bot clip", "bot clip and do-not-enter brushes"),
    filter!(Sky, "sky", "Alt+K", "sky", "brushes that have a face of sky"),
    filter!(Decals, "decals", "Alt+E", "decals",
        "whatever has a material from the `decals` folder"),
    filter!(LightGrid, "lightgrid", "Alt+G", "light grid", "light grid brushes"),
];

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("filter", "The game's own filters", |words| {
        Ok(FilterAction::Toggle(words.rest()?))
    })
    .help("Shows or leaves out what a filter of the game's profile takes.")
    .usage("NAME")
    .menu("View/Filters")
    .enabled_when(|editor| !editor.game().profile.filters.is_empty()),
    Command::new("filter none", "Show every kind", |_| Ok(FilterAction::Clear))
        .help("Switches every filter off.")
        .menu("View/Filters")
        .keys(&["Alt+Shift+H"])
        .enabled_when(|editor| !editor.visibility().filters.names().is_empty()),
];

impl FilterAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let mut names = editor.preferences.filters();
        match self {
            Self::Toggle(name) if !Filters::exists(editor.game(), &name) => {
                let own = editor.game().profile.filters.keys().map(String::as_str);
                let all = BTreeSet::from_iter(Filter::ALL.iter().map(|it| it.name()).chain(own));
                let all = Vec::from_iter(all).join(", ");
                return Err(format!("there is no filter `{name}`; there are: {all}").into());
            }
            Self::Toggle(name) => {
                let name = name.to_ascii_lowercase();
                if !names.remove(&name) {
                    names.insert(name);
                }
            }
            Self::Clear => names.clear(),
        }
        editor.preferences.set_filters(names);
        editor.follow_filters();
        Ok(())
    }
}
