//! What the keys of one class mean, from all that is known about it.
//!
//! The most particular source wins: the profile's entry for the class, its mover, the profile's
//! patterns, `[links]`, and last a definition file, which can therefore only add.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Game;
use crate::definitions::{EntityClass, KeyType};
use crate::profile::{
    AngleKeys, AngleMeaning, AngleSpelling, Engine, EntityRules, KeyMeaning, MoverClass, Need,
    Pivot, Profile, matches, rank,
};

/// One class's part of the table.
#[derive(Clone, Debug)]
pub struct ClassKeys<'a> {
    pub mover: Option<&'a MoverClass>,
    pub definition: Option<&'a EntityClass>,
    profile: &'a Profile,
    own: Option<&'a EntityRules>,
    /// The entries whose patterns fit, the narrowest first.
    shared: Vec<&'a EntityRules>,
    is_light: bool,
}

impl<'a> ClassKeys<'a> {
    pub fn new(game: &'a Game, class: &str) -> Self {
        let profile = &game.profile;
        let definition = game.definitions.class(class);
        // Only id Tech 4's game code follows inheritance. Elsewhere a base class just lends its text.
        let ancestors = match definition {
            Some(definition) if profile.engine == Engine::IdTech4 => &definition.ancestors[..],
            _ => &[],
        };
        let fits =
            |pattern| matches(pattern, class) || ancestors.iter().any(|it| matches(pattern, it));
        let fitting = profile.entities.iter().filter(|(pattern, _)| fits(pattern));
        let (own, mut shared): (Vec<_>, Vec<_>) =
            fitting.partition(|(pattern, _)| pattern.eq_ignore_ascii_case(class));
        shared.sort_by_key(|(pattern, _)| Reverse(rank(pattern)));
        Self {
            mover: profile.mover(class),
            definition,
            profile,
            own: own.first().map(|&(_, rules)| rules),
            shared: shared.into_iter().map(|(_, rules)| rules).collect(),
            is_light: matches("light*", class),
        }
    }

    fn entries(&self) -> impl Iterator<Item = &'a EntityRules> {
        self.own.into_iter().chain(self.shared.iter().copied())
    }

    /// One field of the narrowest entry that has it.
    pub fn rule<T>(&self, field: impl Fn(&'a EntityRules) -> Option<T>) -> Option<T> {
        self.entries().find_map(field)
    }

    pub fn meaning(&self, key: &str) -> KeyMeaning {
        let stated = |rules: &EntityRules| {
            let fitting = rules.keys.iter().filter(|(pattern, _)| matches(pattern, key));
            fitting.max_by_key(|(pattern, _)| rank(pattern)).map(|(_, &meaning)| meaning)
        };
        let of_mover = || self.mover_keys().find(|(own, _)| own.eq_ignore_ascii_case(key));
        self.own
            .and_then(stated)
            .or_else(|| of_mover().map(|(_, meaning)| meaning))
            .or_else(|| self.shared.iter().copied().find_map(stated))
            .or_else(|| self.link_meaning(key))
            .unwrap_or_else(|| self.declared_meaning(key))
    }

    /// The keys that the profile spells out for this class, which may matter even when absent.
    pub fn listed_keys(&self) -> impl Iterator<Item = &'a str> {
        let patterns = self.entries().flat_map(|rules| rules.keys.keys().map(String::as_str));
        let plain = patterns.filter(|key| !key.contains(['*', '#']));
        plain.chain(self.mover_keys().map(|(key, _)| key))
    }

    /// Whether it fires what its keys are called, as a multi_manager does.
    pub fn fires_its_keys(&self) -> bool {
        let mut meanings = self.entries().flat_map(|rules| rules.keys.values());
        meanings.any(|&meaning| meaning == KeyMeaning::KeyReference)
    }

    fn mover_keys(&self) -> impl Iterator<Item = (&'a str, KeyMeaning)> {
        let team_keys = &self.profile.links.team_keys;
        self.mover.into_iter().flat_map(move |mover| {
            let geometry = [
                (mover.direction_key.as_ref(), KeyMeaning::Direction),
                (mover.slide_key.as_ref(), KeyMeaning::Vector),
                (mover.swing_angles.as_ref().map(|it| &it.key), KeyMeaning::Swing),
                (mover.height.as_ref().map(|it| &it.key), KeyMeaning::Length),
            ];
            let teams = team_keys.iter().map(|key| (Some(key), KeyMeaning::Team));
            let all = geometry.into_iter().chain(teams);
            all.filter_map(|(key, meaning)| Some((key?.as_str(), meaning)))
        })
    }

    fn link_meaning(&self, key: &str) -> Option<KeyMeaning> {
        let links = &self.profile.links;
        let unnumbered = key.trim_end_matches(|last: char| last.is_ascii_digit());
        if links.name_keys().any(|name_key| name_key.eq_ignore_ascii_case(key)) {
            Some(KeyMeaning::Name)
        } else if links.target_key.eq_ignore_ascii_case(unnumbered) {
            Some(KeyMeaning::Reference)
        } else if links.team_keys.iter().any(|team_key| team_key.eq_ignore_ascii_case(key)) {
            // On anything but a mover it may be the side that the entity fights on.
            Some(KeyMeaning::Plain)
        } else {
            None
        }
    }

    fn declared_meaning(&self, key: &str) -> KeyMeaning {
        match self.declared_type(key) {
            _ if self.is_light && key.eq_ignore_ascii_case("mangle") => KeyMeaning::LightAngles,
            Some(KeyType::Target) => KeyMeaning::Reference,
            Some(KeyType::TargetName) => KeyMeaning::Name,
            Some(KeyType::Direction) if !key.eq_ignore_ascii_case("angle") => KeyMeaning::Direction,
            _ => KeyMeaning::Plain,
        }
    }

    pub fn declared_type(&self, key: &str) -> Option<KeyType> {
        Some(self.definition?.key(key)?.key_type)
    }

    /// `None` for a class whose angles nothing describes.
    pub fn angles(&self, is_point: bool) -> Option<AngleMeaning> {
        let stated = |rules: &EntityRules| match rules.brush_angles {
            Some(meaning) if !is_point => Some(meaning),
            _ => rules.angles,
        };
        let of_mover = self.mover.map(|mover| match mover.angle_keys {
            AngleKeys::Ignored => AngleMeaning::Ignored,
            // An importer may turn the whole entity by an `angle` that an edit added.
            AngleKeys::Direction
                if self.profile.body.is_some() && mover.direction_key.is_some() =>
            {
                AngleMeaning::Ignored
            }
            AngleKeys::Direction => AngleMeaning::Direction,
            // A model is not turned in the map, as brushes are.
            AngleKeys::Pose if is_point => AngleMeaning::Facing,
            AngleKeys::Pose => AngleMeaning::Pose,
        });
        let is_direction = self.declared_type("angle") == Some(KeyType::Direction);
        self.own
            .and_then(stated)
            .or(of_mover)
            .or_else(|| self.shared.iter().copied().find_map(stated))
            .or((self.is_light && is_point).then_some(AngleMeaning::Cone))
            .or(is_direction.then_some(AngleMeaning::Direction))
    }

    pub fn spelling(&self) -> AngleSpelling {
        self.rule(|rules| rules.spelling).unwrap_or(match self.profile.pivot {
            Pivot::OriginKey => AngleSpelling::Rotation,
            _ => AngleSpelling::default(),
        })
    }

    /// The keys without which an entity of this class does nothing.
    pub fn needs(&self) -> BTreeMap<&'a str, &'a Need> {
        let mut needs = BTreeMap::new();
        for (key, need) in self.entries().flat_map(|rules| &rules.needs) {
            needs.entry(key.as_str()).or_insert(need);
        }
        needs.retain(|_, need| !need.without.is_empty());
        needs
    }
}
