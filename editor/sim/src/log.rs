//! The log: what happened, to which entity, and when.

use crate::level::Level;
use crate::mover_state::MoverState;

#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    /// Negative for what a level does before a player can join it.
    pub time_ms: i32,
    /// The entity's number in the map. `None` for the player and for scripts.
    pub entity: Option<usize>,
    pub kind: LogKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LogKind {
    /// A mover was set off.
    Used(Cause),
    State(MoverState),
    Sound(Sound),
    /// The entity fired one of its targets.
    Fired {
        target: usize,
    },
    AreaPortal {
        is_open: bool,
    },
    /// The player, who had no room to be pushed into, stopped a mover.
    Blocked,
    Refused(Refusal),
    /// A message on the player's screen, or a line on the console.
    Print(String),
    /// The entity took this much health from the player.
    Hurt(i32),
    Launched,
    Teleported,
    Respawned {
        fell_out: bool,
    },
    /// A change to the picture that is no motion.
    Cue(Cue),
    /// Something that the game does and the preview only mentions.
    Note(String),
    /// Something wrong with the level, such as a loop of targets.
    Warning(String),
    /// Something that stops the game.
    Error(String),
}

/// What used an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A line of an events file, or the timeline.
    Event,
    FiredBy(usize),
    Script,
    Approach,
    Touch,
    UseKey,
    Shot,
    Blocked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sound {
    Start,
    End,
    Named(String),
    /// By a script. On any channel but 0 it takes the place of the last one.
    Scripted {
        name: String,
        channel: i32,
    },
    /// A script stops the sound on a channel, or with 0 on all.
    Stopped {
        channel: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Hide,
    Show,
    LightOn,
    LightOff,
    /// The entity is a camera, and has taken over the view.
    Camera,
    FirstPerson,
    FadeIn,
    FadeOut,
}

/// Why a mover stayed as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NeedsTrigger,
    NeedsShot,
    NeedsUseKey,
    IgnoresUseKey,
    NotShootable,
    NotAtRest,
    StaysOpen,
    NotTeamLeader,
    AlreadyStarted,
    Locked,
    Busy,
    Inactive,
    NeedsAim,
    IgnoresFiring,
    OriginTooNear,
    NeedsGoldKey,
    NeedsSilverKey,
    NeedsTouch,
    NeedsName,
    MasterIsOff,
    StillFiring,
    WrongSignal,
    OutOfReach,
    NotFrobable,
    WrongSide,
}

type Label<'a> = &'a dyn Fn(usize) -> String;

impl LogEntry {
    /// One line for a log, without the time.
    pub fn describe(&self, level: &Level) -> String {
        self.describe_with(level, &|entity| level.label(entity))
    }

    /// The same with [`Level::short_label`]s.
    pub fn describe_briefly(&self, level: &Level) -> String {
        self.describe_with(level, &|entity| level.short_label(entity))
    }

    fn describe_with(&self, level: &Level, label: Label<'_>) -> String {
        let subject = self.entity.map(label);
        let text = match &self.kind {
            LogKind::Used(cause) => format!("was set off by {}", cause.describe(label)),
            LogKind::State(state) => describe_state(*state).to_owned(),
            LogKind::Sound(Sound::Start) => "plays its start sound".to_owned(),
            LogKind::Sound(Sound::End) => "plays its end sound".to_owned(),
            LogKind::Sound(Sound::Named(name) | Sound::Scripted { name, .. }) => {
                format!("plays {name}")
            }
            LogKind::Sound(Sound::Stopped { .. }) => "stops its sound".to_owned(),
            LogKind::Fired { target } => format!("fires {}", label(*target)),
            LogKind::AreaPortal { is_open }
                if self.entity.is_some_and(|it| level.mover_of(it).is_none()) =>
            {
                if *is_open { "opens" } else { "closes" }.to_owned()
            }
            LogKind::AreaPortal { is_open: true } => "opens its area portal".to_owned(),
            LogKind::AreaPortal { is_open: false } => "closes its area portal".to_owned(),
            LogKind::Blocked => "is blocked by the player".to_owned(),
            LogKind::Refused(Refusal::NeedsTrigger) => {
                format!("does not respond: {}", describe_awaited_trigger(level, self.entity, label))
            }
            LogKind::Cue(cue) => cue.describe().to_owned(),
            LogKind::Refused(refusal) => format!("does not respond: {}", refusal.describe()),
            LogKind::Print(text) if subject.is_some() => format!("prints \"{text}\""),
            LogKind::Hurt(amount) if subject.is_some() => format!("hurts the player by {amount}"),
            LogKind::Hurt(amount) => format!("The player is hurt by {amount}"),
            LogKind::Launched => "launches the player".to_owned(),
            LogKind::Teleported => "teleports the player".to_owned(),
            LogKind::Respawned { fell_out: true } => "The player fell out of the map".to_owned(),
            LogKind::Respawned { fell_out: false } => "The player died".to_owned(),
            LogKind::Print(text)
            | LogKind::Note(text)
            | LogKind::Warning(text)
            | LogKind::Error(text) => {
                return subject.map_or_else(|| text.clone(), |name| format!("{name}: {text}"));
            }
        };
        subject.map_or_else(|| text.clone(), |name| format!("{name} {text}"))
    }
}

/// Names what would fire a mover, since that is where the mapper has to look.
fn describe_awaited_trigger(level: &Level, entity: Option<usize>, label: Label<'_>) -> String {
    let leader = entity.and_then(|it| level.mover_of(it)).map(|it| level.movers[it.leader].entity);
    let mut sources = leader.into_iter().flat_map(|leader| level.sources_of(leader));
    match (sources.next().map(label), sources.count()) {
        (None, _) => format!("{}, and nothing targets it", Refusal::NeedsTrigger.describe()),
        (Some(first), 0) => format!("it waits for {first} to fire it"),
        (Some(first), more) => format!("it waits for {first} or {more} more to fire it"),
    }
}

impl Cue {
    fn describe(self) -> &'static str {
        match self {
            Self::Hide => "is hidden",
            Self::Show => "is shown",
            Self::LightOn => "comes on",
            Self::LightOff => "goes out",
            Self::Camera => "takes over the view",
            Self::FirstPerson => "The view returns to the player",
            Self::FadeIn => "The view fades in",
            Self::FadeOut => "The view fades out",
        }
    }
}

fn describe_state(state: MoverState) -> &'static str {
    match state {
        MoverState::Pos1 => "is back where it started",
        MoverState::ToPos2 => "sets off",
        MoverState::Pos2 => "has arrived",
        MoverState::ToPos1 => "heads back",
        MoverState::Moving => "is moving",
        MoverState::Rest => "is at rest",
    }
}

impl Cause {
    fn describe(self, label: Label<'_>) -> String {
        match self {
            Self::FiredBy(entity) => return label(entity),
            Self::Event => "the timeline",
            Self::Script => "the script",
            Self::Approach => "the player coming near",
            Self::Touch => "the player's touch",
            Self::UseKey => "the use key",
            Self::Shot => "a shot",
            Self::Blocked => "being blocked",
        }
        .to_owned()
    }
}

impl Refusal {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NeedsTrigger => "it waits for something to fire it",
            Self::NeedsShot => "it has health, so it waits to be shot",
            Self::NeedsUseKey => "it waits for the use key",
            Self::IgnoresUseKey => "the use key does not work it in this game",
            Self::NotShootable => "shots do not work it",
            Self::NotAtRest => "it is not back at rest",
            Self::StaysOpen => "once open, it stays open",
            Self::AlreadyStarted => "a use only starts it, and it has been started",
            Self::Locked => "it is locked",
            Self::Busy => "it was opened this way, and has not closed since",
            Self::Inactive => "it is inactive",
            Self::NeedsAim => "the player must be looking at it",
            Self::IgnoresFiring => "firing passes it by in this game",
            Self::OriginTooNear => "the use key fails while its origin is within reach",
            Self::NeedsGoldKey => "it needs the gold key",
            Self::NeedsSilverKey => "it needs the silver key",
            Self::NeedsTouch => "its flags say that only a touch works it",
            Self::NeedsName => "only a named plat answers to a use",
            Self::MasterIsOff => "its master is off",
            Self::StillFiring => "it has not finished its list",
            Self::WrongSignal => "a triggerstate of on only lowers it, and off only raises it",
            Self::OutOfReach => "the use key does not reach it from here",
            Self::NotFrobable => "its frobable key is off",
            Self::WrongSide => "it is for the players of the other side",
            Self::NotTeamLeader => "only the first door of its team can be used",
        }
    }
}
