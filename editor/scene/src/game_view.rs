//! What a scene keeps only once a view has asked to see the map as the game draws it.

use jamb_render::{FaceMode, FogVolume, LightVolume};

use crate::cache::GameAssets;
use crate::fog::Fogs;
use crate::retained::Retained;
use crate::view_params::ViewParams;
use crate::volumes::Volumes;

#[derive(Default)]
pub(crate) struct GameView {
    /// `None` until the meshes have their shaders.
    fogs: Option<Fogs>,
    pub volumes: Option<Volumes>,
}

/// What one frame gets from a [`GameView`].
#[derive(Default)]
pub(crate) struct Effects {
    pub fogs: Vec<FogVolume>,
    /// `None` unless volumes light the view.
    pub lights: Option<Vec<LightVolume>>,
}

impl GameView {
    /// Loads and works out what the view needs. `is_baked` tells whether the map's bake is on show.
    pub fn effects(
        &mut self,
        retained: &mut Retained,
        assets: &mut GameAssets,
        params: &ViewParams,
        is_baked: bool,
    ) -> Effects {
        if !params.shows_shaders() {
            return Effects::default();
        }
        let fogs = self.fogs.get_or_insert_with(|| {
            retained.load_shaders(assets);
            Fogs::new(&retained.document, &assets.materials)
        });
        let Retained { game, document, chunks, selected, light, .. } = &*retained;
        fogs.follow(document, &assets.materials);
        let is_lit = params.options.faces == FaceMode::Lit;
        let light = if is_lit && is_baked { light.as_ref() } else { None };
        let mut effects =
            Effects { fogs: fogs.volumes(&assets.materials, chunks, light), lights: None };
        if is_lit && game.profile.engine.lights_by_volumes() {
            let volumes = self.volumes.get_or_insert_with(|| Volumes::new(document, game, assets));
            volumes.follow(document, game, assets);
            effects.lights = (!volumes.is_empty()).then(|| volumes.seen(game, params, selected));
        }
        effects
    }
}
