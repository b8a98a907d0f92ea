//! The keys without which an entity does nothing.

use jamb_assets::profile::{Need, read_number};
use jamb_assets::{ClassKeys, Game};

use crate::{Entity, links};

/// The needs of its class that an entity does not meet, each with its key.
pub fn unmet<'a>(game: &'a Game, entity: &Entity) -> Vec<(&'a str, &'a Need)> {
    let is_nonzero = |key: &str| {
        let is_zero = |word: &str| read_number(word) == 0.0 && word.parse::<f64>().is_ok();
        entity.get(key).is_some_and(|value| !value.split_whitespace().all(is_zero))
    };
    let is_met = |key: &str, need: &Need| {
        let has_key = match key {
            _ if need.nonzero => is_nonzero(key),
            _ if key == game.profile.links.name_key => links::name(game, entity).is_some(),
            _ => entity.get(key).is_some(),
        };
        let applies = need.with.is_empty() || need.with.iter().any(|it| entity.get(it).is_some());
        has_key || !applies || need.or.iter().any(|other| is_nonzero(other))
    };
    let needs = ClassKeys::new(game, entity.class()).needs();
    needs.into_iter().filter(|(key, need)| !is_met(key, need)).collect()
}
