//! An entity's keys as id Tech 4 holds them: in order, ignoring case, the last value winning.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::{NumberKey, Profile, read_vector};
use jamb_script::leading_number;

/// Scripts that set keys without end would otherwise use up all memory.
const MAX_KEYS: usize = 4096;

/// Shared between snapshots until one of them changes a key.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    own: Arc<Vec<(String, String)>>,
    /// Its definition's, by lower-case key.
    inherited: Option<Arc<BTreeMap<String, String>>>,
}

impl<'a> FromIterator<(&'a str, &'a str)> for Keys {
    fn from_iter<Pairs: IntoIterator<Item = (&'a str, &'a str)>>(pairs: Pairs) -> Self {
        let mut keys = Self::default();
        pairs.into_iter().for_each(|(key, value)| keys.set(key, value));
        keys
    }
}

impl Keys {
    pub fn set(&mut self, key: &str, value: &str) {
        let pairs = Arc::make_mut(&mut self.own);
        match pairs.iter().position(|(known, _)| known.eq_ignore_ascii_case(key)) {
            Some(index) => value.clone_into(&mut pairs[index].1),
            None if pairs.len() < MAX_KEYS => pairs.push((key.to_owned(), value.to_owned())),
            None => {}
        }
    }

    /// With what the definition of its `classname` gives.
    pub fn inheriting(self, profile: &Profile) -> Self {
        Self { inherited: profile.classes.inherited_keys(self.text("classname")).cloned(), ..self }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let inherited = || Some(self.inherited.as_ref()?.get(&key.to_ascii_lowercase())?.as_str());
        self.own(key).or_else(inherited)
    }

    /// As the map or a script gives it.
    pub fn own(&self, key: &str) -> Option<&str> {
        self.own
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub fn number_or(&self, key: &str, default: f32) -> f32 {
        self.get(key).map_or(default, leading_number)
    }

    pub fn number(&self, key: &str) -> f32 {
        self.number_or(key, 0.0)
    }

    /// A key that the game's profile names and gives a default for; zero if it does not.
    pub fn profile_number(&self, key: Option<&NumberKey>) -> f32 {
        key.map_or(0.0, |key| self.number_or(&key.key, key.default as f32))
    }

    pub fn flag_or(&self, key: &str, default: bool) -> bool {
        self.number_or(key, f32::from(default)).trunc() != 0.0
    }

    pub fn flag(&self, key: &str) -> bool {
        self.flag_or(key, false)
    }

    pub fn vector_or(&self, key: &str, default: Vec3) -> Vec3 {
        self.get(key).map_or(default, |text| read_vector(text).as_vec3())
    }

    pub fn vector(&self, key: &str) -> Vec3 {
        self.vector_or(key, Vec3::ZERO)
    }

    pub fn with_prefix<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let has_prefix = move |key: &str| {
            key.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        };
        let own = self.own.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let inherited = self.inherited.iter().flat_map(|keys| keys.iter());
        let inherited = inherited.map(|(key, value)| (key.as_str(), value.as_str()));
        let inherited =
            inherited.filter(move |(key, _)| has_prefix(key) && self.own(key).is_none());
        own.filter(move |(key, _)| has_prefix(key)).chain(inherited)
    }
}
