//! Finds keys, flag help and the model in the free text of a QUAKED comment.

use super::infer::{declared_type, default_in, guess_type, split_closing_default};
use super::source::Declaration;
use super::{Choice, Key, KeyType};

/// Words that start a remark with a colon, and are no key.
const REMARKS: [&str; 12] = [
    "note",
    "notes",
    "example",
    "eg",
    "default",
    "defaults",
    "warning",
    "todo",
    "fixme",
    "http",
    "https",
    "spawnflags",
];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// No banner yet, or one that says nothing of what follows.
    Unmarked,
    /// A list of keys or flags, where any other line continues the entry before it.
    List,
    Notes,
}

/// The entry that a following line may continue.
#[derive(Clone, Copy)]
enum Entry {
    Key(usize),
    Flag(usize),
}

struct KeyLines<'a> {
    /// More than one for `a OR b : ...`.
    names: Vec<&'a str>,
    key_type: Option<KeyType>,
    lines: Vec<&'a str>,
}

/// Fills in `class`, whose flags are already named. What is neither key nor flag becomes its help.
pub fn read(text: &str, class: &mut Declaration) {
    let mut keys: Vec<KeyLines> = Vec::new();
    let mut help: Vec<&str> = Vec::new();
    let (mut section, mut entry) = (Section::Unmarked, None);
    for indented_line in text.lines() {
        let line = indented_line.trim();
        let banner = banner(line);
        if line.is_empty() || banner.is_some() {
            (section, entry) = (banner.unwrap_or(section), None);
            if help.last().is_some_and(|last| !last.is_empty()) {
                help.push("");
            }
        } else if let Some(path) = model_line(line) {
            class.model.get_or_insert_with(|| path.to_owned());
        } else if section == Section::Notes {
            help.push(line);
        } else if let Some((index, flag_help)) = flag_line(line, class) {
            append_line(&mut class.flags[index].help, flag_help);
            entry = Some(Entry::Flag(index));
        } else if let Some(key) = key_line(line, section) {
            entry = Some(Entry::Key(keys.len()));
            keys.push(key);
        } else {
            let continues = section == Section::List
                || choice_line(line).is_some()
                || indented_line.starts_with(|c: char| !c.is_uppercase());
            entry = entry.filter(|_| continues);
            match entry {
                Some(Entry::Key(index)) => keys[index].lines.push(line),
                Some(Entry::Flag(index)) => append_line(&mut class.flags[index].help, line),
                None => help.push(line),
            }
        }
    }
    class.help = help.join("\n").trim_end().to_owned();
    for key in keys {
        class.keys.extend(key.names.iter().map(|name| key.to_key(name)));
    }
}

impl KeyLines<'_> {
    fn to_key(&self, name: &str) -> Key {
        let help = self.lines.join("\n").trim().to_owned();
        let mut key = Key {
            name: name.into(),
            label: name.into(),
            default: default_in(&help),
            choices: self.lines[1..].iter().filter_map(|line| choice_line(line)).collect(),
            key_type: KeyType::Text,
            help,
        };
        key.key_type = self.key_type.unwrap_or_else(|| guess_type(&key));
        if key.key_type == KeyType::Choice {
            let others = self.lines[1..].iter().filter(|line| choice_line(line).is_none());
            key.help = self.lines[0].to_owned();
            others.for_each(|line| append_line(&mut key.help, line));
            let marked = key.choices.iter().find(|choice| choice.label.contains("(default)"));
            key.default = marked.map(|choice| choice.value.clone()).or(key.default);
        } else {
            key.choices.clear();
        }
        if let Some((help, default)) = split_closing_default(&key.help) {
            (key.help, key.default) = (help.into(), Some(default.into()));
        }
        key
    }
}

fn append_line(text: &mut String, line: &str) {
    if !text.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

fn banner(line: &str) -> Option<Section> {
    let title = line.strip_prefix("---").or_else(|| line.strip_prefix("==="))?.to_ascii_uppercase();
    let has = |words: &[&str]| words.iter().any(|word| title.contains(word));
    Some(if has(&["NOTE", "DESCRIPTION"]) {
        Section::Notes
    } else if has(&["KEYS", "FLAGS", "PROPERTIES"]) {
        Section::List
    } else {
        Section::Unmarked
    })
}

fn model_line(line: &str) -> Option<&str> {
    let (path, _) = line.strip_prefix("model=")?.trim_start().strip_prefix('"')?.split_once('"')?;
    (!path.is_empty()).then_some(path)
}

/// Splits off a leading name, quoted or bare.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_!".contains(c);
    let unquoted = text.strip_prefix('"');
    let start = unquoted.unwrap_or(text);
    let (name, rest) = start.split_at(start.find(|c| !is_name(c)).unwrap_or(start.len()));
    let rest = if unquoted.is_some() { rest.strip_prefix('"')? } else { rest };
    name.contains(|c: char| c.is_ascii_alphabetic()).then_some((name, rest))
}

fn without_separator(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix([':', '=']).or_else(|| text.strip_prefix("- ")).unwrap_or(text).trim_start()
}

/// `FAST : help`, `FAST help` or `4: FAST - help`, for a word of the first line.
fn flag_line<'a>(line: &'a str, class: &Declaration) -> Option<(usize, &'a str)> {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let line = if after_number.len() < line.len() { without_separator(after_number) } else { line };
    let (name, rest) = split_name(line)?;
    let index = class.flags.iter().position(|flag| flag.name == name)?;
    Some((index, without_separator(rest)))
}

/// `"rate" help` or `rate : help`; the name may have aliases and a `(type)`.
fn key_line(line: &str, section: Section) -> Option<KeyLines<'_>> {
    const MAX_ALIASES: usize = 4;
    let (name, mut rest) = split_name(line)?;
    let mut names = vec![name];
    while names.len() <= MAX_ALIASES
        && let Some(next) = [" OR ", " or ", ", "].iter().find_map(|word| rest.strip_prefix(word))
        && let Some((alias, after)) = split_name(next)
        && next.starts_with('"') == line.starts_with('"')
    {
        names.push(alias);
        rest = after;
    }
    let typed = rest.trim_start().strip_prefix('(').and_then(|text| text.split_once(')'));
    let typed = typed.and_then(|(word, after)| Some((declared_type(word)?, after)));
    let rest = typed.map_or(rest, |(_, after)| after);

    let is_capitalised = name.starts_with(char::is_uppercase);
    let is_listed =
        section == Section::List && name.contains(char::is_lowercase) && rest.starts_with(" :");
    let is_bare_key = rest.trim_start().starts_with(':')
        && (typed.is_some() || is_listed || !is_capitalised)
        && !REMARKS.contains(&name.to_ascii_lowercase().as_str());
    (line.starts_with('"') || is_bare_key).then(|| KeyLines {
        names,
        key_type: typed.map(|(key_type, _)| key_type),
        lines: vec![without_separator(rest)],
    })
}

/// `1) metal`, `1 - metal`, `1 : metal` or `1 = metal`, perhaps after a bullet.
fn choice_line(line: &str) -> Option<Choice> {
    let line = line.strip_prefix("* ").unwrap_or(line);
    let after =
        line.strip_prefix('-').unwrap_or(line).trim_start_matches(|c: char| c.is_ascii_digit());
    let value = &line[..line.len() - after.len()];
    value.parse::<i32>().ok()?;
    let label = after.trim_start().strip_prefix([')', '-', ':', '='])?.trim();
    (!label.is_empty()).then(|| Choice { value: value.into(), label: label.into() })
}
