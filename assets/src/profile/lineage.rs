//! id Tech 4's classes: what each inherits from its definitions, and whose behaviour it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::keys::{read_number, read_vector};
use super::{MoverClass, MoverKind, Profile};
use crate::definitions::{ClassKind, EntityClass};

/// The `[classes]` table of a profile.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassRules {
    /// A class name that starts so marks a map as this game's.
    pub own_prefix: Option<String>,
    /// By `spawnclass`, the class whose behaviour it gives.
    pub spawn_classes: BTreeMap<String, String>,
    /// For a class with the own prefix whose definition is missing: a word in its name, and the
    /// class that it is then taken for. The first that fits counts.
    pub assumed: Vec<[String; 2]>,
    /// By lower-case name. Filled in when a game's definitions are loaded.
    #[serde(skip)]
    lineages: Arc<BTreeMap<String, Lineage>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Lineage {
    base: Option<String>,
    /// The ancestor without a definition by whose name `base` was chosen.
    assumed_from: Option<String>,
    mover: Option<MoverClass>,
    keys: Arc<BTreeMap<String, String>>,
}

impl ClassRules {
    pub fn is_own(&self, class: &str) -> bool {
        self.own_prefix.as_ref().is_some_and(|prefix| {
            class.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        })
    }

    fn lineage(&self, class: &str) -> Option<&Lineage> {
        if self.lineages.is_empty() {
            return None;
        }
        self.lineages.get(&class.to_ascii_lowercase())
    }

    fn assumed_for(&self, class: &str) -> Option<&str> {
        if !self.is_own(class) {
            return None;
        }
        let name = class.to_ascii_lowercase();
        let found = self.assumed.iter().find(|[word, _]| name.contains(word));
        found.map(|[_, base]| base.as_str())
    }

    /// The class whose behaviour this one has, which may be itself.
    pub fn base<'a>(&'a self, class: &'a str) -> &'a str {
        let base = match self.lineage(class) {
            Some(lineage) => lineage.base.as_deref(),
            None => self.assumed_for(class),
        };
        base.unwrap_or(class)
    }

    /// The missing definition, if the class has its behaviour only by its name or an ancestor's.
    pub fn missing_definition<'a>(&'a self, class: &'a str) -> Option<&'a str> {
        match self.lineage(class) {
            Some(lineage) => lineage.assumed_from.as_deref(),
            None => self.assumed_for(class).map(|_| class),
        }
    }

    /// The values, by lower-case key, that an entity of this class has unless the map gives its own.
    pub fn inherited_keys(&self, class: &str) -> Option<&Arc<BTreeMap<String, String>>> {
        let lineage = self.lineage(class).or_else(|| self.lineage(self.assumed_for(class)?));
        lineage.map(|lineage| &lineage.keys)
    }

    pub(super) fn mover(&self, class: &str) -> Option<&MoverClass> {
        self.lineage(class).or_else(|| self.lineage(self.assumed_for(class)?))?.mover.as_ref()
    }
}

impl Profile {
    /// Works out each class's behaviour and keys from the game's definitions.
    pub(crate) fn learn_classes(&mut self, classes: &[EntityClass]) {
        if self.classes.spawn_classes.is_empty() {
            return;
        }
        let by_name: BTreeMap<_, _> =
            classes.iter().map(|class| (class.name.to_ascii_lowercase(), class)).collect();
        let lineages =
            by_name.iter().map(|(name, class)| (name.clone(), self.trace(class, &by_name)));
        self.classes.lineages = Arc::new(lineages.collect());
    }

    /// In a game that Jamb does not know, finds the player starts by their names unless the
    /// profile lists them, and notes where their boxes stand.
    pub(crate) fn learn_player_starts(&mut self, classes: &[EntityClass]) {
        let Some(body) = &mut self.body else { return };
        let points = classes.iter().filter(|class| class.kind == ClassKind::Point);
        if self.player_starts.is_empty() {
            let is_start = |name: &String| {
                let name = name.to_ascii_lowercase();
                let has = |word| name.contains(word);
                name.ends_with("player") || (has("player") && (has("start") || has("spawn")))
            };
            self.player_starts =
                points.clone().map(|it| it.name.clone()).filter(is_start).collect();
        }
        let is_listed = |class: &&EntityClass| {
            self.player_starts.iter().any(|start| start.eq_ignore_ascii_case(&class.name))
        };
        let bottom = |class: &EntityClass| (class.name.to_ascii_lowercase(), class.bounds[0][2]);
        body.start_bottoms = points.filter(is_listed).map(bottom).collect();
    }

    fn trace(&self, class: &EntityClass, declared: &BTreeMap<String, &EntityClass>) -> Lineage {
        let rules = &self.classes;
        let spawn_class = class.values.get("spawnclass");
        let names = || std::iter::once(&class.name).chain(&class.ancestors);
        let is_known = |name: &&String| {
            self.listed_mover(name).is_some()
                || rules.spawn_classes.values().any(|known| known.eq_ignore_ascii_case(name))
        };
        let mut keys = Arc::clone(&class.values);
        let mut assumed_from = None;
        let mut base = match spawn_class {
            _ if self.listed_mover(&class.name).is_some() => Some(class.name.to_ascii_lowercase()),
            Some(spawn_class) => rules.spawn_classes.get(spawn_class).cloned(),
            None => names().find(is_known).map(|name| name.to_ascii_lowercase()),
        };
        if spawn_class.is_none() && base.is_none() {
            let mut missing =
                names().filter(|name| !declared.contains_key(&name.to_ascii_lowercase()));
            if let Some((name, assumed)) =
                missing.find_map(|name| Some((name, rules.assumed_for(name)?)))
            {
                assumed_from = Some(name.clone());
                base = Some(assumed.to_owned());
                for (key, value) in declared.get(assumed).iter().flat_map(|base| base.values.iter())
                {
                    Arc::make_mut(&mut keys).entry(key.clone()).or_insert_with(|| value.clone());
                }
            }
        }
        let mover = base.as_ref().and_then(|base| self.listed_mover(base));
        let mover = mover.map(|mover| with_defaults(mover, &keys, spawn_class.is_some()));
        Lineage { base, assumed_from, mover, keys }
    }
}

/// `is_whole` says that the definition leaves to the game's code whatever it does not give.
fn with_defaults(base: &MoverClass, keys: &BTreeMap<String, String>, is_whole: bool) -> MoverClass {
    let mut class = base.clone();
    let numbers =
        [&mut class.speed, &mut class.wait, &mut class.lip, &mut class.damage, &mut class.height];
    for number in numbers.into_iter().flatten() {
        if let Some(value) = keys.get(&number.key.to_ascii_lowercase()) {
            number.default = read_number(value);
        } else if is_whole && let Some(default) = number.code_default {
            number.default = default;
        }
    }
    if let Some(swing) = &mut class.swing_angles
        && let Some(value) = keys.get(&swing.key)
    {
        swing.default = read_vector(value).to_array();
        if swing.default == [0.0; 3] && class.kind == MoverKind::HingedDoor {
            class.kind = MoverKind::SlidingDoor;
        }
    }
    class
}
