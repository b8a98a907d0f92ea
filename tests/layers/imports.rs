//! Reads which files of a crate import which, following re-exports to where a name is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

/// A module's path within its crate; empty for the root.
pub type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that its code names, as it is written.
    paths: Vec<Vec<String>>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Vec<String>>,
}

/// Pairs of a module and one that it imports. Inline test modules and `pub use` are no imports.
pub fn of_crate(source_folder: &Path) -> BTreeSet<(ModulePath, ModulePath)> {
    let mut modules = BTreeMap::new();
    read_folder(source_folder, Vec::new(), &mut modules);
    let mut imports = BTreeSet::new();
    for (from, module) in &modules {
        let targets = module.paths.iter().filter_map(|path| resolve(&modules, from.clone(), path));
        imports.extend(targets.filter(|to| to != from).map(|to| (from.clone(), to)));
    }
    imports
}

fn read_folder(folder: &Path, path: ModulePath, modules: &mut BTreeMap<ModulePath, Module>) {
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [&path[..], std::slice::from_ref(&name)].concat();
        if file.is_dir() {
            read_folder(&file, child, modules);
        } else if file.extension().is_some_and(|it| it == "rs") && name != "tests" && name != "main"
        {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let own = if name == "mod" || name == "lib" { path.clone() } else { child };
            scan(code.parse().unwrap(), modules.entry(own).or_default());
        }
    }
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

fn is_colon(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == ':')
}

fn scan(stream: TokenStream, module: &mut Module) {
    let tokens = Vec::from_iter(stream);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        match token {
            TokenTree::Group(group) => scan(group.stream(), module),
            TokenTree::Ident(word) if word == "use" => {
                let is_export =
                    tokens[at.saturating_sub(2)..at].iter().any(|it| is_word(Some(it), "pub"));
                let mut paths = Vec::new();
                at = read_path(&tokens, at + 1, Vec::new(), &mut paths);
                for path in paths {
                    module.aliases.insert(path.last().unwrap().clone(), path.clone());
                    if !is_export {
                        module.paths.push(path);
                    }
                }
                continue;
            }
            TokenTree::Ident(_) if is_colon(tokens.get(at + 1)) && is_colon(tokens.get(at + 2)) => {
                at = read_path(&tokens, at, Vec::new(), &mut module.paths);
                continue;
            }
            _ => {}
        }
        at += 1;
    }
}

/// Reads `a::b` or `a::{b, c::d}` from `at`, and returns where it ends.
fn read_path(
    tokens: &[TokenTree],
    mut at: usize,
    mut path: Vec<String>,
    found: &mut Vec<Vec<String>>,
) -> usize {
    loop {
        match tokens.get(at) {
            Some(TokenTree::Ident(word)) if word == "self" && !path.is_empty() => {}
            Some(TokenTree::Ident(word)) => path.push(word.to_string()),
            Some(TokenTree::Group(group)) => {
                let inner = Vec::from_iter(group.stream());
                for part in inner.split(|token| token.to_string() == ",") {
                    if !part.is_empty() {
                        read_path(part, 0, path.clone(), found);
                    }
                }
                return at + 1;
            }
            _ => break,
        }
        at += 1;
        if !(is_colon(tokens.get(at)) && is_colon(tokens.get(at + 1))) {
            break;
        }
        at += 2;
    }
    if !path.is_empty() {
        found.push(path);
    }
    at
}

/// The module that defines what `path` names; `None` for another crate's, or a local name.
fn resolve(
    modules: &BTreeMap<ModulePath, Module>,
    mut here: ModulePath,
    path: &[String],
) -> Option<ModulePath> {
    for (index, word) in path.iter().enumerate() {
        let child = [&here[..], std::slice::from_ref(word)].concat();
        let alias = modules[&here].aliases.get(word).filter(|alias| alias[0] != *word);
        match (word.as_str(), alias) {
            ("crate", _) => here.clear(),
            ("super", _) => drop(here.pop()),
            ("self", _) => {}
            _ if modules.contains_key(&child) => here = child,
            (_, Some(alias)) => {
                return resolve(modules, here, &[&alias[..], &path[index + 1..]].concat());
            }
            _ => return (index > 0).then_some(here),
        }
    }
    // A module that is only named, as in `use crate::widgets`, counts where it is used.
    None
}
