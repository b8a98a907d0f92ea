//! The one table of the editor's commands and those of a host around it, such as the window.

use jamb_document::edit::Outcome;

use super::action::Action;
use super::commands::{EditorCommand, GROUPS};
use super::state::Workbench;
use crate::command::{About, Arguments, Command, Scope, split_words};
use crate::tool::selection::has_faces;

/// `A` is the host's action, and `P` the type of its commands' predicates.
pub enum Entry<A: 'static = Action, P: 'static = ()> {
    Editor(&'static EditorCommand),
    Host(&'static Command<A, P>),
}

impl<A, P> Clone for Entry<A, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, P> Copy for Entry<A, P> {}

impl<A, P> Entry<A, P> {
    pub fn about(self) -> &'static About {
        match self {
            Self::Editor(command) => &command.about,
            Self::Host(command) => &command.about,
        }
    }

    /// `ask_host` evaluates a host command's predicate.
    pub fn is_enabled(self, workbench: &Workbench, ask_host: impl FnOnce(P) -> bool) -> bool
    where
        P: Copy,
    {
        match self {
            Self::Editor(command) => command.is_enabled.as_ref().is_none_or(|ask| ask(workbench)),
            Self::Host(command) => command.is_enabled.is_none_or(ask_host),
        }
    }

    /// `None` unless it is a switch.
    pub fn is_checked(self, workbench: &Workbench, ask_host: impl FnOnce(P) -> bool) -> Option<bool>
    where
        P: Copy,
    {
        match self {
            Self::Editor(command) => command.is_checked.as_ref().map(|ask| ask(workbench)),
            Self::Host(command) => command.is_checked.map(ask_host),
        }
    }

    /// Whether its keys reach it now.
    pub fn is_in_scope(self, workbench: &Workbench, is_typing: bool) -> bool {
        match self.about().scope {
            Scope::Everywhere => true,
            _ if is_typing => false,
            Scope::Walking => workbench.preview.is_walking(),
            _ if workbench.preview.is_walking() => false,
            Scope::Views => true,
            Scope::Faces => has_faces(&workbench.editor),
            Scope::Tool(name) => workbench.tools.active().name() == name,
        }
    }

    /// The action for the words after its name.
    pub fn parse(self, words: impl IntoIterator<Item = String>) -> Outcome<A>
    where
        A: From<Action>,
    {
        let About { name, usage, .. } = self.about();
        let mut arguments = Arguments::new(words, format!("{name} {usage}").trim_end().to_owned());
        if usage.is_empty() {
            arguments.end()?;
        }
        let action = match self {
            Self::Editor(command) => (command.parse)(&mut arguments)?.into(),
            Self::Host(command) => (command.parse)(&mut arguments)?,
        };
        arguments.end()?;
        Ok(action)
    }
}

/// A command, and the words after its name.
type Found<A, P> = (Entry<A, P>, Vec<String>);

pub struct CommandTable<A: 'static = Action, P: 'static = ()> {
    /// Menus draw a line between groups.
    groups: Vec<Vec<Entry<A, P>>>,
}

impl Workbench {
    /// Parses a line as one of the editor's own commands, and applies it.
    pub fn run_command(&mut self, line: &str) -> Outcome {
        let action = CommandTable::<Action, ()>::new(&[]).parse(line)?;
        action.map_or(Ok(()), |action| self.apply(action))
    }
}

impl<A, P> CommandTable<A, P> {
    /// The editor's commands, then the host's.
    pub fn new(host_groups: &[&'static [Command<A, P>]]) -> Self {
        let of_editor = GROUPS.iter().map(|group| group.iter().map(Entry::Editor).collect());
        let of_host = host_groups.iter().map(|group| group.iter().map(Entry::Host).collect());
        Self { groups: of_editor.chain(of_host).collect() }
    }

    pub fn groups(&self) -> &[Vec<Entry<A, P>>] {
        &self.groups
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<A, P>> {
        self.groups.iter().flatten().copied()
    }

    pub fn find(&self, name: &str) -> Option<Entry<A, P>> {
        self.entries().find(|entry| entry.about().name == name)
    }

    /// The command that a line names and the words after its name; `None` for an empty line.
    pub fn find_line(&self, line: &str) -> Outcome<Option<Found<A, P>>> {
        let mut words = split_words(line)?;
        let Some(first) = words.first() else { return Ok(None) };
        let name_words = |entry: &Entry<A, P>| entry.about().name.split(' ');
        let fits = |entry: &Entry<A, P>| {
            name_words(entry).enumerate().all(|(index, word)| {
                words.get(index).is_some_and(|it| it.eq_ignore_ascii_case(word))
            })
        };
        match self.entries().filter(fits).max_by_key(|entry| name_words(entry).count()) {
            Some(entry) => Ok(Some((entry, words.split_off(name_words(&entry).count())))),
            None => {
                let similar: Vec<_> = self
                    .entries()
                    .filter(|entry| name_words(entry).next() == Some(first))
                    .map(|it| it.about().name)
                    .collect();
                Err(match similar[..] {
                    [] => {
                        format!("there is no command `{first}`; `jamb commands` lists them").into()
                    }
                    _ => format!(
                        "`{}` is not a command; there are: {}",
                        words.join(" "),
                        similar.join(", ")
                    )
                    .into(),
                })
            }
        }
    }

    /// The action that a line asks for; `None` for an empty line.
    pub fn parse(&self, line: &str) -> Outcome<Option<A>>
    where
        A: From<Action>,
    {
        self.find_line(line)?.map(|(entry, words)| entry.parse(words)).transpose()
    }
}
