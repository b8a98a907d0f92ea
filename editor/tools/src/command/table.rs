//! Joins every feature's commands into the one table, and runs lines against it.

use std::borrow::BorrowMut;

use super::{About, Arguments, Command, HostCommand, Scope, split_words};
use crate::{Editor, Outcome, features};

pub enum Entry<Host: 'static> {
    Editor(&'static Command),
    Host(&'static HostCommand<Host>),
}

impl<Host> Clone for Entry<Host> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Host> Copy for Entry<Host> {}

impl<Host: BorrowMut<Editor>> Entry<Host> {
    pub fn about(self) -> &'static About {
        match self {
            Self::Editor(command) => &command.about,
            Self::Host(command) => &command.about,
        }
    }

    pub fn is_enabled(self, host: &Host) -> bool {
        match self {
            Self::Editor(command) => (command.is_enabled)(host.borrow()),
            Self::Host(command) => (command.is_enabled)(host),
        }
    }

    /// `None` unless it is a switch.
    pub fn is_checked(self, host: &Host) -> Option<bool> {
        match self {
            Self::Editor(command) => command.is_checked.map(|ask| ask(host.borrow())),
            Self::Host(command) => command.is_checked.map(|ask| ask(host)),
        }
    }

    /// Whether its keys reach it now.
    pub fn is_in_scope(self, host: &Host, is_typing: bool) -> bool {
        let editor: &Editor = host.borrow();
        match self.about().scope {
            Scope::Everywhere => true,
            _ if is_typing => false,
            Scope::Walking => editor.preview.is_walking(),
            _ if editor.preview.is_walking() => false,
            Scope::Views => true,
            Scope::Faces => !editor.selection().faces().is_empty(),
            Scope::Tool(name) => editor.tool_name() == name,
        }
    }

    pub fn run(self, host: &mut Host, words: impl IntoIterator<Item = String>) -> Outcome {
        let about = self.about();
        let mut arguments =
            Arguments::new(words, format!("{} {}", about.name, about.usage).trim_end().to_owned());
        if about.usage.is_empty() {
            arguments.end()?;
        }
        let editor: &mut Editor = host.borrow_mut();
        if editor.is_mid_drag() && !about.works_mid_drag {
            return Err("finish the drag first, or cancel it with Esc".into());
        }
        match self {
            Self::Editor(command) => (command.run)(editor, &mut arguments),
            Self::Host(command) => (command.run)(host, &mut arguments),
        }
    }
}

pub struct CommandTable<Host: 'static = Editor> {
    /// One for each feature. Menus draw a line between groups.
    groups: Vec<Vec<Entry<Host>>>,
}

impl<Host: BorrowMut<Editor>> CommandTable<Host> {
    /// The editor's commands, then the host's.
    pub fn new(host_features: &[&'static [HostCommand<Host>]]) -> Self {
        let of_editor =
            features::COMMANDS.iter().map(|feature| feature.iter().map(Entry::Editor).collect());
        let of_host = host_features.iter().map(|feature| feature.iter().map(Entry::Host).collect());
        Self { groups: of_editor.chain(of_host).collect() }
    }

    pub fn groups(&self) -> &[Vec<Entry<Host>>] {
        &self.groups
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<Host>> {
        self.groups.iter().flatten().copied()
    }

    pub fn find(&self, name: &str) -> Option<Entry<Host>> {
        self.entries().find(|entry| entry.about().name == name)
    }

    /// The command that a line names and the words after its name; `None` for an empty line.
    pub fn parse(&self, line: &str) -> Outcome<Option<(Entry<Host>, Vec<String>)>> {
        let mut words = split_words(line)?;
        let Some(first) = words.first() else { return Ok(None) };
        let name_words = |entry: &Entry<Host>| entry.about().name.split(' ');
        let fits = |entry: &Entry<Host>| {
            name_words(entry).enumerate().all(|(index, word)| {
                words.get(index).is_some_and(|it| it.eq_ignore_ascii_case(word))
            })
        };
        match self.entries().filter(fits).max_by_key(|entry| name_words(entry).count()) {
            Some(entry) => Ok(Some((entry, words.split_off(name_words(&entry).count())))),
            None => {
                let kin: Vec<_> = self
                    .entries()
                    .filter(|entry| name_words(entry).next() == Some(first))
                    .map(|it| it.about().name)
                    .collect();
                Err(match kin[..] {
                    [] => {
                        format!("there is no command `{first}`; `jamb commands` lists them").into()
                    }
                    _ => format!(
                        "`{}` is not a command; there are: {}",
                        words.join(" "),
                        kin.join(", ")
                    )
                    .into(),
                })
            }
        }
    }

    pub fn run(&self, host: &mut Host, line: &str) -> Outcome {
        self.parse(line)?.map_or(Ok(()), |(entry, words)| entry.run(host, words))
    }
}
