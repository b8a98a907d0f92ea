//! Text from a file or a program, made fit to show.

use std::ffi::{OsStr, OsString};

/// Without escape sequences and other control characters, but for tabs and line feeds.
pub fn plain_text(text: &str) -> String {
    let stripped = anstream::adapter::strip_str(text).flat_map(str::chars);
    stripped.filter(|&it| matches!(it, '\t' | '\n') || !it.is_control()).collect()
}

/// With every character that would be unseen, or would move others, written as its code.
pub(crate) fn spelled_out(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// Whose rules a command is quoted by, for the mapper to paste. Jamb itself uses no shell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    pub fn line(
        self,
        environment: &[(String, OsString)],
        program: &OsStr,
        arguments: &[OsString],
    ) -> String {
        let mut words = Vec::new();
        for (name, value) in environment {
            let (name, value) = (self.quote(name.as_ref()), self.quote(value));
            words.push(match self {
                Self::Posix => format!("{name}={value}"),
                Self::PowerShell => {
                    format!("[Environment]::SetEnvironmentVariable({name}, {value});")
                }
            });
        }
        if self == Self::PowerShell {
            words.push("&".into());
        }
        words.push(self.quote(program));
        words.extend(arguments.iter().map(|argument| self.quote(argument)));
        words.join(" ")
    }

    fn quote(self, word: &OsStr) -> String {
        let word = spelled_out(&word.to_string_lossy());
        let is_plain =
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-+_./:=".contains(c));
        match self {
            Self::Posix if is_plain => word,
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // It splits even plain words at a dot, and takes curly quotes for straight ones.
            Self::PowerShell => {
                let repeats = |c| if "'‘’‚‛".contains(c) { 2 } else { 1 };
                let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, repeats(c)));
                format!("'{}'", String::from_iter(doubled))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quoting() {
        let line = |shell: Shell| {
            let arguments = ["-vis", r"C:\Jo's ‘maps’\$a.map"].map(OsString::from);
            shell.line(&[("HOME".into(), "a b".into())], "q3map2".as_ref(), &arguments)
        };
        assert_eq!(line(Shell::Posix), r"HOME='a b' q3map2 -vis 'C:\Jo'\''s ‘maps’\$a.map'");
        assert_eq!(
            line(Shell::PowerShell),
            r"[Environment]::SetEnvironmentVariable('HOME', 'a b'); & 'q3map2' '-vis' 'C:\Jo''s ‘‘maps’’\$a.map'"
        );
    }
}
