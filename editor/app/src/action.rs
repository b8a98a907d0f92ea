//! Everything that the window can be asked to do, as plain values. Panels, dialogs, menus, keys and
//! the palette queue these, and `dispatch` carries them out.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;

use jamb_assets::definitions::KeyType;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_formats::map::Dialect;
use jamb_geometry::{Aabb, MaterialName};
use jamb_tools::action::Placing;
use jamb_tools::features::export::Extent;
use jamb_tools::input::{Button, Modifiers};
use jamb_tools::{Notice, Outcome};
use jamb_workspace::build::TrustRequest;
use jamb_workspace::build::pack::PackReport;
use jamb_workspace::{MapFile, Recovered, SaveError, Shading, Silenced};

use crate::map::{LoadedMap, Sample};
use crate::panel_id::PanelId;
use crate::thumbnails::AssetItem;

pub enum Action {
    /// Anything that `jamb edit` can do too.
    Tools(jamb_tools::Action),
    /// One that takes long enough to be felt, once its progress bar is on screen.
    Announced(Box<Action>),
    File(FileAction),
    Export(ExportAction),
    Game(GameAction),
    Edit(EditAction),
    View(ViewAction),
    Build(BuildAction),
    Script(ScriptAction),
    Window(WindowAction),
    Notify(Notice),
}

impl Action {
    /// Whether it is refused in the middle of a drag. The tools judge their own actions.
    pub fn must_wait_for_drag(&self) -> bool {
        !matches!(
            self,
            Self::Tools(_)
                | Self::Announced(_)
                | Self::Notify(_)
                | Self::Edit(EditAction::ReleasePointer(..))
                | Self::Window(WindowAction::ShowPanel(_))
        )
    }
}

/// Where a path is optional, `None` asks for one. Those that end in `To` replace what is there.
pub enum FileAction {
    New,
    Open(Option<PathBuf>),
    OpenLatest,
    OpenSample(Sample),
    Loaded(Box<LoadedMap>),
    AskToRevert,
    Revert,
    OfferRecovery,
    Recover(Recovered),
    Save(AfterSave),
    SaveAs(Option<PathBuf>, AfterSave),
    SaveTo(PathBuf, AfterSave),
    Saved(Box<Result<(MapFile, Document), SaveError>>, AfterSave),
    /// Asks first if the map has unsaved work.
    Close,
    /// As `Close`, for the map at this place among the tabs.
    CloseTab(usize),
    CloseUnsaved,
    /// Asks first if any map has unsaved work.
    Quit,
    SaveAllAndQuit,
    QuitUnsaved,
}

/// Files that are made from the map, or played against it.
pub enum ExportAction {
    ChooseOptions,
    Map(ExportOptions),
    MapTo(PathBuf, ExportOptions),
    /// As `MapTo`, over an OBJ's companion files that Jamb did not write.
    MapOver(PathBuf, ExportOptions),
    Prefab(String),
    PrefabTo(PathBuf),
    Run(Option<PathBuf>),
    RunTo(PathBuf),
    LoadRun(Option<PathBuf>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterSave {
    Stay,
    CloseMap,
    /// Goes on to the other unsaved maps first.
    Quit,
}

#[derive(Clone, Copy, Default)]
pub struct ExportOptions {
    pub extent: Extent,
    pub format: ExportFormat,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ExportFormat {
    #[default]
    Own,
    Map(Dialect),
    Obj,
    Glb,
}

pub enum GameAction {
    SetUp(GameFor),
    Choose(GameFor, Box<Profile>),
    /// As `Choose`, and the set-up in the settings replaces what the command line asked for.
    AcceptSetUp(GameFor, Box<Profile>),
    LoadDefinitions(Option<PathBuf>),
    InstallAssets(Option<PathBuf>),
    /// Opens the dialog, on this class.
    DeclareDoor(Option<String>),
    SizeBody,
    /// In the profile at this path, which the map then has.
    ChangeProfile(PathBuf, jamb_workspace::project::ProfileChange),
    Reload,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameFor {
    ThisMap,
    NewMap,
}

/// Edits that need the window: its clipboard, its dialogs or its views.
pub enum EditAction {
    Cut,
    Copy,
    Paste(Placing),
    PlaceMidView(AssetItem),
    ImportPrefab,
    PickAsset {
        key: String,
        key_type: KeyType,
        current: String,
    },
    /// Opens the list of models if the entity that was just placed is nothing without one.
    OfferModel,
    /// `model` is what the selected entity shows.
    PickSkin {
        key: String,
        model: String,
        current: String,
    },
    ToggleFavourite(MaterialName),
    /// `None` offers to replace the current material.
    ReplaceMaterial(Option<MaterialName>),
    /// Ends the drag of a very large selection.
    ReleasePointer(Button, Modifiers),
    /// Silences these problems, or stops silencing them.
    ToggleSilence(Silenced),
}

pub enum ViewAction {
    SetPaneCount(usize),
    NextView,
    ToggleMaximised,
    SetShading(Shading),
    NextShading,
    Toggle2dFaces,
    ToggleLabels,
    ToggleAnimation,
    /// An empty name takes the first free number.
    AddBookmark(String),
    GoToBookmark(String),
    NextBookmark,
    RemoveBookmark(String),
    /// `None` fits the box to the selection, or else the map.
    SetCameraBox(Option<Aabb>),
    ClearCameraBox,
}

pub enum BuildAction {
    /// Without a preset, the last one used.
    Start {
        preset: Option<String>,
        then_launches: bool,
    },
    Cancel,
    Launch,
    /// Stores the user's consent, and then tries again.
    Trust(Box<TrustRequest>, Box<BuildAction>),
    /// A `Start` or a `Launch` that may replace a file which Jamb did not write.
    Overwriting(Box<BuildAction>),
    ChoosePreset(String),
    SetBots(u8),
    /// `None` asks where to.
    Pack(Option<PathBuf>),
    PackTo(PathBuf),
    Packed(PathBuf, Box<PackReport>),
    SetExtent(Extent),
    SetUp,
    LocateProgram(String),
    SetProgram(String, PathBuf),
    LoadCompiled(Option<PathBuf>),
    UnloadCompiled,
}

pub enum ScriptAction {
    ShowPanels,
    Create,
    Save,
    SaveAndRun,
    FindSelected,
    ShowLine { file: String, line: usize },
    RenameMentions { old: String, new: String },
    ResolveConflict { file: String, keeps_mine: bool },
}

pub enum WindowAction {
    ShowPanel(PanelId),
    TogglePanel(PanelId),
    ResetPanels,
    RestartGraphics,
    /// By its place among the tabs.
    ShowMap(usize),
    NextMap,
    PreviousMap,
    Find,
    /// Shows the inspector, with the keyboard in its row for a new key.
    TypeKey,
    ToggleTheme,
    ToggleMute,
    /// From 0 to 1. It also unmutes.
    SetVolume(f64),
    /// By the name that a sound key would hold.
    PlaySound(String),
    /// Puts changed settings into effect, and saves them.
    ApplySettings,
    /// With this much of its line typed.
    Palette(String),
    Preferences {
        shows_keys: bool,
    },
    Shortcuts,
    Welcome,
    Ask(Question),
    ChoosePath(PathRequest),
    /// As `ChoosePath`, in Jamb's own browser.
    Browse(PathRequest),
    /// Hands a path to the dialog that asked for it.
    PathChosen(PathBuf),
}

macro_rules! actions_from {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

actions_from!(
    File(FileAction),
    Export(ExportAction),
    Game(GameAction),
    Edit(EditAction),
    View(ViewAction),
    Build(BuildAction),
    Script(ScriptAction),
    Window(WindowAction)
);

impl<A: Into<jamb_tools::Action>> From<A> for Action {
    fn from(action: A) -> Self {
        Self::Tools(action.into())
    }
}

/// Some text, and a row of buttons that each have an action or none.
pub struct Question {
    pub title: String,
    pub text: String,
    /// The first is the one that Enter gives.
    pub answers: Vec<(&'static str, Option<Action>)>,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    pub fn message(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(title, text).or_dismiss("OK")
    }

    /// For an output that the guard has refused. Enter keeps the file.
    pub fn replace(error: &SaveError, action: impl Into<Action>) -> Self {
        Self::new("Replace the file?", format!("{error}.")).or_cancel().answer("Replace", action)
    }

    pub fn answer(mut self, label: &'static str, action: impl Into<Action>) -> Self {
        self.answers.push((label, Some(action.into())));
        self
    }

    pub fn or_dismiss(mut self, label: &'static str) -> Self {
        self.answers.push((label, None));
        self
    }

    pub fn or_cancel(self) -> Self {
        self.or_dismiss("Cancel")
    }
}

impl From<Question> for Action {
    fn from(question: Question) -> Self {
        WindowAction::Ask(question).into()
    }
}

pub enum Wanted {
    /// One that exists, with one of these extensions. With none, any.
    File(&'static [&'static str]),
    /// One to write, and the name to offer. A typed name without an extension gets this one's.
    NewFile(String),
    Folder,
}

impl Wanted {
    pub fn extensions(&self) -> Vec<&str> {
        match self {
            Self::File(extensions) => extensions.to_vec(),
            Self::NewFile(name) => name.rsplit_once('.').map(|it| it.1).into_iter().collect(),
            Self::Folder => Vec::new(),
        }
    }
}

/// A path to ask the user for, and the action that it completes.
pub struct PathRequest {
    pub title: String,
    pub wanted: Wanted,
    then: Box<dyn FnOnce(PathBuf) -> Action>,
}

impl From<PathRequest> for Action {
    fn from(request: PathRequest) -> Self {
        WindowAction::ChoosePath(request).into()
    }
}

impl PathRequest {
    pub fn new<A: Into<Action>>(
        title: impl Into<String>,
        wanted: Wanted,
        then: impl FnOnce(PathBuf) -> A + 'static,
    ) -> Self {
        Self { title: title.into(), wanted, then: Box::new(|path| then(path).into()) }
    }

    /// For a command whose path may be typed, and is asked for when it is left out.
    pub fn unless_given(self, path: Option<PathBuf>) -> Action {
        match path {
            Some(path) => self.answer(path, false),
            None => self.into(),
        }
    }

    /// The completed action, behind a question if it would replace a file. `was_confirmed` if the
    /// user has already agreed to replace `path` as it is spelt.
    pub fn answer(self, mut path: PathBuf, mut was_confirmed: bool) -> Action {
        if !matches!(self.wanted, Wanted::NewFile(_)) {
            return (self.then)(path);
        }
        if let (None, [extension]) = (path.extension(), &self.wanted.extensions()[..]) {
            path.set_extension(extension);
            was_confirmed = false;
        }
        if was_confirmed || !path.exists() {
            return (self.then)(path);
        }
        let text = format!("{} is already there.", path.display());
        let question = Question::new("Replace the file?", text);
        question.answer("Replace", (self.then)(path)).or_cancel().into()
    }
}

/// The actions of a frame. Adding one needs no `&mut`, so a panel can while it reads the map.
#[derive(Default)]
pub struct ActionQueue {
    typed: RefCell<VecDeque<Action>>,
    others: RefCell<VecDeque<Action>>,
}

impl ActionQueue {
    pub fn push(&self, action: impl Into<Action>) {
        self.others.borrow_mut().push_back(action.into());
    }

    /// For what was typed into a field. It goes before the click or the key that left the field,
    /// which may select something else, save, or close the map.
    pub fn push_typed(&self, action: impl Into<Action>) {
        self.typed.borrow_mut().push_back(action.into());
    }

    /// For typed text that cannot be taken. The key that left its field then closes nothing.
    pub fn refuse_typed(&self, reason: String) {
        let closes = |action: &Action| {
            matches!(
                action,
                Action::File(FileAction::Close | FileAction::CloseTab(_) | FileAction::Quit)
            )
        };
        self.others.borrow_mut().retain(|action| !closes(action));
        self.push(Action::Notify(Notice::Refused(reason)));
    }

    /// Queues the refusal, if it is one, for the status bar.
    pub fn report<T>(&self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|refusal| self.push(Action::Notify(Notice::Refused(refusal.0)))).ok()
    }

    pub fn pop(&self) -> Option<Action> {
        self.typed.borrow_mut().pop_front().or_else(|| self.others.borrow_mut().pop_front())
    }
}
