//! Which model, frame and skin an entity shows, and at what scale.

use glam::DVec3;
use jamb_formats::defs::Keys;

use crate::files::split_extension;
use crate::game::Game;
use crate::models::{ModelRequest, Variant};

#[derive(Clone, Debug, PartialEq)]
pub struct EntityModel {
    pub request: ModelRequest,
    pub scale: DVec3,
}

impl EntityModel {
    /// What the class's rules choose, else the entity's `model` key, else the class's own model.
    pub fn of(game: &Game, class_name: &str, keys: Keys<'_, '_>) -> Option<Self> {
        let class = game.definitions.class(class_name);
        let first_of = |names: &[&str]| names.iter().find_map(|name| keys(name));
        let index = |names| first_of(names).and_then(|text| text.trim().parse().ok()).unwrap_or(0);
        let rules = class.map_or(&[][..], |class| &class.model_rules);
        let choice = rules.iter().find_map(|rule| rule.choose(keys));
        let mut request;
        if let Some(choice) = &choice {
            request = ModelRequest::new(&choice.path);
            let body = choice.body.unwrap_or(index(&["body"]));
            request.variant = Variant { skin: choice.skin, frame: choice.frame, body };
        } else {
            request =
                ModelRequest::new(keys("model").or(class.and_then(|it| it.model.as_deref()))?);
            request.variant = Variant {
                skin: index(&["skin"]),
                frame: index(&["_frame", "frame", "sequence"]),
                body: index(&["body"]),
            };
            let skin = first_of(&["_skin", "skin"]).or(class.and_then(|it| it.skin.as_deref()));
            request.skin_name = skin.map(str::to_lowercase);
        }
        let by_game = || game.profile.assets.model_scale.as_ref()?.scale(keys);
        let scale = choice.and_then(|choice| choice.scale).or_else(by_game).map(DVec3::from);
        // An importer takes a glTF file's metres as they are.
        let is_in_metres = !game.profile.has_compiler
            && matches!(split_extension(request.path()).1, "gltf" | "glb");
        let in_metres = is_in_metres.then(|| DVec3::splat(game.profile.units_per_metre));
        let scale = scale.or(in_metres).or_else(|| q3map2_scale(keys)).unwrap_or(DVec3::ONE);
        (!request.path().is_empty()).then_some(Self { request, scale })
    }
}

fn q3map2_scale(keys: Keys<'_, '_>) -> Option<DVec3> {
    let numbers = |key: &str| -> Option<Vec<f64>> {
        let finite = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        keys(key)?.split_whitespace().map(finite).collect()
    };
    match (numbers("modelscale_vec").as_deref(), numbers("modelscale").as_deref()) {
        (Some(&[x, y, z, ..]), _) => Some(DVec3::new(x, y, z)),
        (_, Some(&[all, ..])) if all != 0.0 => Some(DVec3::splat(all)),
        _ => None,
    }
}
