//! A recorded case with a baker, and the lightmaps that it has reported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::{Document, Entity, EntityId};
use jamb_light::{Baker, Compiler, Event, Focus, LightError, LightmapId, Options, Pass};

pub fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces/light")
}

pub fn classic_cases() -> PathBuf {
    cases().with_file_name("light-classic")
}

pub struct Bench {
    pub document: Document,
    pub baker: Baker,
    pub images: BTreeMap<LightmapId, Vec<[u8; 3]>>,
    pub game: Arc<Game>,
    pub options: Options,
}

impl Bench {
    pub fn new(case: &str, options: Options) -> Self {
        let folder = cases().join(case);
        let data = Vec::from_iter([folder.join("game")].into_iter().filter(|it| it.exists()));
        let game = Game::load(Profile::built_in("quake3").unwrap(), &data, &[]).unwrap();
        Self::of(Document::open(&folder.join("case.map")).unwrap(), Arc::new(game), options)
    }

    /// A case whose name starts with its game's, with the arguments that it was recorded with.
    pub fn classic(case: &str) -> Self {
        let folder = classic_cases().join(case);
        let (game, _) = case.split_once('-').unwrap();
        let compiler = if game == "halflife" { Compiler::Hlrad } else { Compiler::Ericw };
        let arguments = std::fs::read_to_string(folder.join("arguments.txt")).unwrap_or_default();
        let options =
            Options::of_arguments(compiler, &Vec::from_iter(arguments.split_whitespace()));
        let game = Game::built_in(game).unwrap();
        game.materials.set_wads("../flat.wad", Some(&folder.join("case.map")));
        Self::of(Document::open(&folder.join("case.map")).unwrap(), Arc::new(game), options)
    }

    pub fn of(document: Document, game: Arc<Game>, options: Options) -> Self {
        let baker = Baker::new(game.clone(), options.clone());
        Self { document, baker, images: BTreeMap::new(), game, options }
    }

    pub fn follow(&mut self) -> Result<(), LightError> {
        self.baker.follow(&self.document, &AtomicBool::new(false))
    }

    /// Returns how many samples the exact pass lit.
    pub fn bake(&mut self) -> usize {
        self.bake_until(usize::MAX)
    }

    /// Cancels the bake once it has reported that many events.
    pub fn bake_until(&mut self, limit: usize) -> usize {
        self.follow().unwrap();
        let cancel = AtomicBool::new(false);
        let events = Mutex::new(Vec::new());
        let outcome = self.baker.bake(Focus::default(), &cancel, |event| {
            let mut events = events.lock().unwrap();
            events.push(event);
            cancel.fetch_or(events.len() >= limit, Ordering::Relaxed);
        });
        assert_eq!(outcome.is_err(), cancel.into_inner());
        let mut lit = 0;
        for event in events.into_inner().unwrap() {
            match event {
                Event::Lightmap(image) => drop(self.images.insert(image.id, image.luxels)),
                Event::Progress { pass: Pass::Direct, done, .. } => lit = lit.max(done),
                Event::Progress { .. } => {}
            }
        }
        let layout = self.baker.layout();
        self.images.retain(|id, _| layout.lightmaps.contains_key(id));
        lit
    }

    #[track_caller]
    pub fn assert_same_as_a_fresh_bake(&self, what: &str) {
        let mut fresh = Self::of(self.document.clone(), self.game.clone(), self.options.clone());
        fresh.bake();
        assert!(self.images == fresh.images, "{what} left other light than a fresh bake gives");
    }

    pub fn first(&self, class: &str) -> EntityId {
        self.document.entities().find(|(_, entity)| entity.class() == class).unwrap().0
    }

    pub fn set(&mut self, id: EntityId, key: &str, value: &str) {
        self.document.update_entity(id, |entity| entity.set(key, value)).unwrap();
    }

    pub fn add_light(&mut self, origin: &str, intensity: &str) -> EntityId {
        let id = self.document.add_entity(Entity::new("light").unwrap());
        self.set(id, "origin", origin);
        self.set(id, "light", intensity);
        id
    }
}
