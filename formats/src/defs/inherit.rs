//! Turns declarations into classes: later files over earlier ones, children over their parents.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::source::Declaration;
use super::{ClassKind, EntityClass, KeyType, Warning, entity_def};

/// The longest real lineages have about fifteen members.
const MAX_ANCESTORS: usize = 64;
/// Bounds the text that inheritance may copy, over all classes.
const MAX_INHERITED_BYTES: usize = 512 << 20;
const DEFAULT_COLOR: [f32; 3] = [0.6, 0.6, 0.6];
const DEFAULT_BOUNDS: [[f64; 3]; 2] = [[-8.0; 3], [8.0; 3]];

/// Declarations by lower-case name, earliest first.
type Names<'a> = BTreeMap<String, Vec<&'a Declaration>>;

pub fn resolve(declarations: &[Declaration], warnings: &mut Vec<Warning>) -> Vec<EntityClass> {
    // Bases have names of their own: FGDs commonly derive `light` from `Light`.
    let (mut bases, mut classes) = (Names::new(), Names::new());
    for declaration in declarations {
        let names = if declaration.is_base { &mut bases } else { &mut classes };
        names.entry(declaration.name.to_ascii_lowercase()).or_default().push(declaration);
    }
    let mut resolver =
        Resolver { bases: &bases, classes: &classes, warnings, warned: HashSet::new() };
    let mut inherited_bytes = 0;
    let mut resolved = Vec::with_capacity(classes.len());
    for &class in classes.values().filter_map(|namesakes| namesakes.last()) {
        let mut lineage = Vec::new();
        resolver.gather(class, &mut lineage, &mut Vec::new());
        inherited_bytes += lineage.iter().map(|ancestor| ancestor.text_bytes).sum::<usize>();
        if inherited_bytes > MAX_INHERITED_BYTES && lineage.len() > 1 {
            lineage.truncate(1);
            resolver.warn(
                class,
                "the files inherit too much text; parents are skipped from here on".into(),
            );
        }
        resolved.push(merge(&lineage));
    }
    resolved
}

struct Resolver<'a> {
    bases: &'a Names<'a>,
    classes: &'a Names<'a>,
    warnings: &'a mut Vec<Warning>,
    warned: HashSet<String>,
}

impl<'a> Resolver<'a> {
    /// Lists `class` and its ancestors once each, depth first, earlier parents first.
    fn gather(
        &mut self,
        class: &'a Declaration,
        lineage: &mut Vec<&'a Declaration>,
        path: &mut Vec<&'a Declaration>,
    ) {
        let holds =
            |list: &[&Declaration], wanted| list.iter().any(|&item| std::ptr::eq(item, wanted));
        lineage.push(class);
        path.push(class);
        for name in class.parents.iter().take(MAX_ANCESTORS) {
            match self.parent(class, name) {
                None => self.warn(
                    class,
                    format!("{} inherits from {name}, which is not declared", class.name),
                ),
                Some(parent) if holds(path, parent) => {
                    self.warn(class, format!("{} inherits from itself through {name}", class.name));
                }
                Some(parent) if holds(lineage, parent) => {}
                Some(_) if lineage.len() > MAX_ANCESTORS => {
                    self.warn(
                        path[0],
                        format!("{} has more than {MAX_ANCESTORS} ancestors", path[0].name),
                    );
                }
                Some(parent) => self.gather(parent, lineage, path),
            }
        }
        path.pop();
    }

    /// The latest declaration of that name. A class that names itself extends the one it replaces.
    fn parent(&self, child: &Declaration, name: &str) -> Option<&'a Declaration> {
        let name = name.to_ascii_lowercase();
        [self.bases, self.classes].iter().find_map(|names| {
            let namesakes = names.get(&name)?;
            let earlier = namesakes.iter().take_while(|&&other| !std::ptr::eq(other, child));
            earlier.last().copied()
        })
    }

    /// Warns once, however many classes share the faulty ancestor.
    fn warn(&mut self, class: &Declaration, message: String) {
        if self.warned.insert(message.clone()) {
            self.warnings.push(Warning { place: class.place.clone(), message });
        }
    }
}

/// Bases that only share keys between classes, as an FGD's do, are left out.
fn ancestors(lineage: &[&Declaration]) -> Vec<String> {
    let is_declared = |name: &&String| lineage.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    let missing = lineage.iter().flat_map(|class| &class.parents).filter(|name| !is_declared(name));
    let declared = lineage[1..].iter().filter(|class| !class.is_base).map(|class| &class.name);
    declared.chain(missing).take(2 * MAX_ANCESTORS).cloned().collect()
}

fn merge(lineage: &[&Declaration]) -> EntityClass {
    let own = lineage[0];
    let from_pairs = entity_def::interpret(lineage);
    let sources = || [own, &from_pairs].into_iter().chain(lineage[1..].iter().copied());
    let kind = sources().find_map(|class| class.kind).unwrap_or(ClassKind::Brush);

    let mut seen = HashSet::new();
    let keys = sources().flat_map(|class| &class.keys);
    let mut keys: Vec<_> =
        keys.filter(|key| seen.insert(key.name.to_ascii_lowercase())).cloned().collect();
    for key in keys.iter_mut().filter(|key| key.key_type == KeyType::Angle) {
        let text = format!("{} {}", key.label, key.help).to_ascii_lowercase();
        if text.contains("-2") || (kind == ClassKind::Brush && text.contains("direction")) {
            key.key_type = KeyType::Direction;
        }
    }
    let mut flags: Vec<_> = sources().flat_map(|class| &class.flags).cloned().collect();
    flags.sort_by_key(|flag| flag.mask);
    flags.dedup_by_key(|flag| flag.mask);
    let mut seen = HashSet::new();
    let initial_keys = from_pairs.initial_keys.iter().filter(|(key, _)| seen.insert(key));

    EntityClass {
        name: own.name.clone(),
        kind,
        color: sources().find_map(|class| class.color).unwrap_or(DEFAULT_COLOR),
        bounds: sources().find_map(|class| class.bounds).unwrap_or(DEFAULT_BOUNDS),
        help: sources()
            .map(|class| &class.help)
            .find(|help| !help.is_empty())
            .cloned()
            .unwrap_or_default(),
        keys,
        flags,
        model: sources().find_map(|class| {
            let for_no_keys = class.model_rules.iter().find_map(|rule| rule.choose(&|_| None));
            for_no_keys.map(|choice| choice.path).or(class.model.clone())
        }),
        skin: from_pairs.skin.clone(),
        model_rules: sources().flat_map(|class| class.model_rules.iter().cloned()).collect(),
        initial_keys: initial_keys.cloned().collect(),
        values: Arc::new(entity_def::values(lineage)),
        ancestors: ancestors(lineage),
        is_hidden: from_pairs.is_hidden,
        declared_at: own.place.clone(),
    }
}
