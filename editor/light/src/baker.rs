//! Keeps a map's light up to date with its edits.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use jamb_assets::Game;
use jamb_checks::Problem;
use jamb_document::Document;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::level::{Caches, Level};
use crate::lightmaps::Layout;
use crate::passes::{Event, Focus, Run};
use crate::probe::Probe;
use crate::{LightError, Options, check_game, dark_doors};

/// In rayon's common pool, the window's own short tasks would queue behind a bake.
static THREADS: LazyLock<ThreadPool> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("light {index}"));
    builder.build().expect("the system starts threads")
});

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
    pub fn new(game: Arc<Game>, options: Options) -> Result<Self, LightError> {
        check_game(&game.profile)?;
        Ok(Self { game, options, caches: Caches::default(), level: None })
    }

    /// Takes a revision of the map, and outdates the light that its edits can affect. Casts no
    /// rays. After an error it still has the revision before.
    pub fn follow(&mut self, document: &Document, cancel: &AtomicBool) -> Result<(), LightError> {
        THREADS.install(|| {
            if let Some(level) = &mut self.level
                && level.has_geometry_of(document, &self.game)
            {
                return level.follow_lights(document, &self.game);
            }
            let mut level =
                Level::new(document, &self.game, &self.options, &mut self.caches, cancel)?;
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
            while level.bounces < self.options.bounces {
                run.bounce(level, &self.options)?;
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

    /// The hinged doors that will open to show black, as the last bake lit them.
    pub fn dark_doors(&self) -> Vec<Problem> {
        self.level.as_ref().map(|level| dark_doors::check(level, &self.game)).unwrap_or_default()
    }

    pub fn summary(&self) -> Summary {
        let Some(Level { lights, lightmaps, range, .. }) = &self.level else {
            return Summary::default();
        };
        let has_ambient = lightmaps.iter().any(|lightmap| lightmap.ambient != Vec3::ZERO);
        Summary {
            lights: lights.len(),
            lightmaps: lightmaps.len(),
            luxels: lightmaps.iter().map(|lightmap| lightmap.chart.luxel_count()).sum(),
            is_unlit: lights.len() == 0 && !has_ambient && range.min == Vec3::ZERO,
        }
    }
}
