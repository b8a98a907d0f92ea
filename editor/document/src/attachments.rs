//! The entities that The Dark Mod spawns with another and binds to it, such as a torch's flame.

use std::collections::BTreeMap;

use glam::DAffine3;
use jamb_assets::Game;
use jamb_assets::profile::{axes_of_angles, read_vector};

use crate::Entity;

/// Of one entity, at any depth. It also ends a definition that attaches itself.
const MAX_ATTACHMENTS: usize = 32;
const PREFIX: &str = "def_attach";

/// By lower-case key, with those of the definition.
type Keys = BTreeMap<String, String>;

pub(crate) struct Attachment {
    keys: Keys,
    pub entity_from_attachment: DAffine3,
}

impl Attachment {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys.get(&key.to_ascii_lowercase()).map(String::as_str)
    }

    /// What a key `def_attachSUFFIX` spawns. `None` for what hangs from a joint, since no skeleton is posed.
    fn child(&self, game: &Game, suffix: &str, class: &str) -> Option<Self> {
        let place_name = self.get(&format!("pos_attach{suffix}")).unwrap_or_default();
        let name = self.get(&format!("name_attach{suffix}")).unwrap_or(place_name);
        let mut child = Self { keys: inherited(game, class), ..*self };
        for (key, value) in with_prefix(&self.keys, "set ") {
            let own_key = match key.split_once(" on ") {
                None => key.to_owned(),
                Some((key, target)) if target.eq_ignore_ascii_case(name) => key.to_owned(),
                // It may be meant for something that the child attaches.
                Some(_) => format!("set {key}"),
            };
            child.keys.insert(own_key, value.to_owned());
        }
        let mut places = with_prefix(&self.keys, "attach_pos_name_");
        let (joint, offset) = match places.find(|&(_, name)| name == place_name) {
            Some((id, _)) => (
                self.get(&format!("attach_pos_joint_{id}")),
                self.frame("attach_pos_", &format!("_{id}"))
                    * child.frame("", &format!("_{place_name}")),
            ),
            None => (child.get("joint"), child.frame("", "")),
        };
        if joint.is_some_and(|joint| !joint.is_empty()) {
            return None;
        }
        child.entity_from_attachment *= offset;
        Some(child)
    }

    /// From the keys `origin` and `angles`, between that prefix and suffix.
    fn frame(&self, prefix: &str, suffix: &str) -> DAffine3 {
        let [origin, angles] = ["origin", "angles"].map(|key| {
            self.get(&format!("{prefix}{key}{suffix}")).map(read_vector).unwrap_or_default()
        });
        DAffine3::from_mat3_translation(axes_of_angles(angles), origin)
    }
}

pub(crate) fn attachments(game: &Game, entity: &Entity) -> Vec<Attachment> {
    let from_class = game.profile.classes.inherited_keys(entity.class());
    let own = entity.properties().iter().map(|it| (it.key().to_ascii_lowercase(), it.value()));
    let has_any = from_class.is_some_and(|keys| with_prefix(keys, PREFIX).next().is_some())
        || own.clone().any(|(key, _)| key.starts_with(PREFIX));
    if !has_any {
        return Vec::new();
    }
    let mut keys = inherited(game, entity.class());
    keys.extend(own.map(|(key, value)| (key, value.to_owned())));
    let mut all = vec![Attachment { keys, entity_from_attachment: DAffine3::IDENTITY }];
    let mut next = 0;
    while let Some(parent) = all.get(next) {
        let named =
            with_prefix(&parent.keys, PREFIX).filter(|&(_, class)| !matches!(class, "" | "-"));
        let room = MAX_ATTACHMENTS + 1 - all.len();
        let children =
            named.take(room).filter_map(|(suffix, class)| parent.child(game, suffix, class));
        all.extend(Vec::from_iter(children));
        next += 1;
    }
    all.split_off(1)
}

fn inherited(game: &Game, class: &str) -> Keys {
    let from_class = game.profile.classes.inherited_keys(class);
    let mut keys = from_class.map(|keys| Keys::clone(keys)).unwrap_or_default();
    keys.insert("classname".into(), class.into());
    keys
}

/// The rest of each such key, with its value.
fn with_prefix<'a>(keys: &'a Keys, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let from_there = keys.range(prefix.to_owned()..);
    from_there.map_while(move |(key, value)| Some((key.strip_prefix(prefix)?, value.as_str())))
}
