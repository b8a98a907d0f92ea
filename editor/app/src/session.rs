//! One open map and everything about it. Opening a map builds a [`MapSession`], and closing drops it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::DVec3;
use jamb_assets::{Game, samples};
use jamb_job::Wake;
use jamb_scene::opening_camera;
use jamb_tools::Editor;
use jamb_workspace::{MapScripts, OpenedMap, Shading};

use crate::map::{LoadedMap, MapServices, MapSource, OpenMap, Sample};
use crate::panels::PanelStates;
use crate::views::{Graphics, Viewports, Welcome};

pub struct MapSession {
    pub map: OpenMap,
    pub(crate) views: Viewports,
    pub(crate) panels: PanelStates,
    is_in_front: Arc<AtomicBool>,
}

/// What the window gives a new session.
pub(crate) struct SessionSetup<'a> {
    pub services: &'a MapServices,
    pub graphics: Option<Graphics>,
    pub wake: Wake,
    /// Another map's, to use in place of the same game that was read with this one.
    pub shared_game: Option<Arc<Game>>,
    pub view_size: glam::DVec2,
}

impl MapSession {
    /// Also returns the source, which may hold a recovery file.
    pub(crate) fn new(loaded: LoadedMap, setup: SessionSetup<'_>) -> (Self, MapSource) {
        let LoadedMap { opened: OpenedMap { document, side_file, game, .. }, file, source } =
            loaded;
        let game = setup.shared_game.unwrap_or_else(|| Arc::new(game));
        let is_in_front = Arc::new(AtomicBool::new(true));
        let wake = while_set(is_in_front.clone(), setup.wake);
        let mut map =
            OpenMap::new(document, game, file, side_file, source.name(), setup.services, wake);
        aim_cameras(&mut map.workbench.editor, setup.view_size);
        map.apply_camera_box();
        if matches!(source, MapSource::Sample(_)) && setup.graphics.is_some() {
            map.own_shading = Some(Shading::Lit);
        }
        let mut views = Viewports::new(&map, setup.graphics);
        match &source {
            MapSource::Sample(Sample::Manor) => {
                views.welcome = Welcome::to_sample(&mut map.workbench)
            }
            MapSource::Sample(Sample::Vault) => {
                map.scripts = MapScripts::in_memory("vault.script", samples::VAULT_SCRIPT);
                map.run_when_compiled();
            }
            MapSource::Recovered(recovered) => {
                for script in &recovered.scripts {
                    map.scripts.restore(script.clone());
                }
                map.workbench.editor.set_saved(None);
            }
            _ => {}
        }
        (Self { map, views, panels: PanelStates::default(), is_in_front }, source)
    }

    /// Takes over the cameras and the unsaved script text of the session that this one replaces.
    pub(crate) fn continue_from(&mut self, old: &Self) {
        self.map.workbench.editor.views = old.map.editor().views;
        for script in old.map.scripts.unsaved_texts() {
            self.map.scripts.restore(script);
        }
    }

    fn set_in_front(&mut self, is_in_front: bool) {
        let was_in_front = self.is_in_front.swap(is_in_front, Ordering::Relaxed);
        if is_in_front && !was_in_front {
            self.map.look_at_disk();
        } else if was_in_front && !is_in_front {
            self.map.workbench.cancel_gesture();
            self.map.workbench.preview.rest();
        }
    }
}

fn while_set(flag: Arc<AtomicBool>, wake: Wake) -> Wake {
    Arc::new(move || {
        if flag.load(Ordering::Relaxed) {
            wake();
        }
    })
}

fn aim_cameras(editor: &mut Editor, view_size: glam::DVec2) {
    let camera = opening_camera(editor.document(), editor.game(), view_size);
    let is_empty = editor.document().primitive_count() == 0;
    editor.views[0].size = view_size;
    editor.views[0].camera = camera;
    for view in &mut editor.views[1..] {
        view.camera.position = if is_empty { DVec3::ZERO } else { camera.position };
    }
}

/// The open maps, in the order of their tabs. There is always at least one.
pub struct Sessions {
    all: Vec<MapSession>,
    active: usize,
}

impl Sessions {
    pub(crate) fn new(first: MapSession) -> Self {
        Self { all: vec![first], active: 0 }
    }

    pub fn all(&self) -> &[MapSession] {
        &self.all
    }

    pub(crate) fn all_mut(&mut self) -> &mut [MapSession] {
        &mut self.all
    }

    pub fn active_index(&self) -> usize {
        self.active
    }

    pub fn active(&self) -> &MapSession {
        &self.all[self.active]
    }

    pub fn active_mut(&mut self) -> &mut MapSession {
        &mut self.all[self.active]
    }

    /// An index past the last tab goes round.
    pub(crate) fn activate(&mut self, index: usize) {
        self.active = index % self.all.len();
        for (index, session) in self.all.iter_mut().enumerate() {
            session.set_in_front(index == self.active);
        }
    }

    pub(crate) fn push(&mut self, session: MapSession) {
        self.all.push(session);
        self.activate(self.all.len() - 1);
    }

    /// Returns the one that was there.
    pub(crate) fn replace(&mut self, index: usize, session: MapSession) -> MapSession {
        let old = std::mem::replace(&mut self.all[index], session);
        self.activate(index);
        old
    }

    /// `None` if it is the only one.
    pub(crate) fn remove(&mut self, index: usize) -> Option<MapSession> {
        if self.all.len() == 1 {
            return None;
        }
        let old = self.all.remove(index);
        let active = if index < self.active { self.active - 1 } else { self.active };
        self.activate(active.min(self.all.len() - 1));
        Some(old)
    }
}
