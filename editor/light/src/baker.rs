//! Keeps a map's light up to date with its edits.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use jamb_assets::Game;
use jamb_document::Document;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::level::{Caches, Level};
use crate::lightmaps::Layout;
use crate::passes::{Event, Focus, Run};
use crate::probe::Probe;
use crate::texture_lights::texture_lights;
use crate::{LightError, Options, keys};

/// In rayon's common pool, the window's own short tasks would queue behind a bake.
pub(crate) static THREADS: LazyLock<ThreadPool> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("light {index}"));
    builder.start_handler(|_| give_way()).build().expect("the system starts threads")
});

/// Lets frames and the decoding of textures go before this thread. Only Linux has a niceness for each.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// [Follow](Self::follow) a revision, then [bake](Self::bake). Either can be cancelled at any
/// time, and the next call goes on from what was finished.
pub struct Baker {
    game: Arc<Game>,
    options: Options,
    caches: Caches,
    level: Option<Level>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Suns and pieces of surface lights count one each.
    pub lights: usize,
    pub lightmaps: usize,
    pub luxels: usize,
    /// No light, no ambient and no `_minlight`.
    pub is_unlit: bool,
}

impl Baker {
    pub fn new(game: Arc<Game>, options: Options) -> Self {
        Self { game, caches: Caches::new(options.compiler), options, level: None }
    }

    /// Takes a revision of the map, and outdates the light that its edits can affect. Casts no
    /// rays. After an error it still has the revision before.
    pub fn follow(&mut self, document: &Document, cancel: &AtomicBool) -> Result<(), LightError> {
        THREADS.install(|| {
            self.caches.shaders.set_texture_lights(texture_lights(document, &self.options));
            if let Some(level) = &mut self.level
                && level.texture_lights == self.caches.shaders.texture_lights
                && level.has_geometry_of(document, &self.game)
            {
                return level.follow_lights(document, &self.game);
            }
            let earlier = self.level.as_ref();
            let mut level =
                Level::new(earlier, document, &self.game, &self.options, &mut self.caches, cancel)?;
            if let Some(earlier) = self.level.take() {
                level.inherit(earlier);
            }
            self.level = Some(level);
            Ok(())
        })
    }

    /// Lights what is outdated, on all cores. A lightmap is reported whenever its bytes change:
    /// coarse if it is new, then exact, then after each bounce.
    pub fn bake(
        &mut self,
        focus: Focus,
        cancel: &AtomicBool,
        report: impl Fn(Event) + Sync,
    ) -> Result<(), LightError> {
        let Some(level) = &mut self.level else { return Ok(()) };
        let run = Run { focus, cancel, report: &report };
        THREADS.install(|| {
            run.coarse(level)?;
            run.direct(level)?;
            if !self.options.compiler.is_classic() {
                while level.bounces < self.options.bounces {
                    run.bounce(level, &self.options)?;
                }
            } else if level.bounces == 0 {
                run.indirect(level, &self.options)?;
            }
            Ok(())
        })
    }

    /// The same `Arc` for as long as only lights are edited.
    pub fn layout(&self) -> Arc<Layout> {
        self.level.as_ref().map(|level| level.layout.clone()).unwrap_or_default()
    }

    /// `None` before it has followed a map.
    pub fn probe(&self) -> Option<Probe<'_>> {
        self.level.as_ref().map(Probe::new)
    }

    /// The map's keys that change the compiler's result, and that the bake does not follow.
    pub fn ignored_keys(&self) -> Vec<&'static str> {
        let of_level = |level: &Level| keys::ignored_keys(&level.document, level.compiler);
        self.level.as_ref().map(of_level).unwrap_or_default()
    }

    pub fn summary(&self) -> Summary {
        let Some(Level { lights, lightmaps, .. }) = &self.level else {
            return Summary::default();
        };
        let has_ambient = lightmaps.iter().any(|it| it.tone.to_bytes(None) != [0; 3]);
        Summary {
            lights: lights.len(),
            lightmaps: lightmaps.len(),
            luxels: lightmaps.iter().map(|lightmap| lightmap.chart.luxel_count()).sum(),
            is_unlit: lights.len() == 0 && !has_ambient,
        }
    }
}
