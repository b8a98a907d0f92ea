//! What each name means, and from where it can be seen.

use std::collections::HashMap;
use std::rc::Rc;

use crate::program::{Field, FunctionId, Operand};
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScopeId(usize);

impl ScopeId {
    /// Around the global scope: built-in names that a script may use, or take for itself.
    pub const STAND_INS: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Namespace,
    Object(u32),
    Function,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Variable(Operand, Type),
    Field(Field, Type),
    Function(FunctionId),
    Event(u32),
    Namespace(ScopeId),
    Object(u32),
    System,
}

struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// `outer::inner::`, or nothing for the global scope.
    prefix: String,
    symbols: HashMap<Rc<str>, Symbol>,
}

pub(super) struct Scopes {
    scopes: Vec<Scope>,
    /// The scope of each object type's members.
    objects: Vec<ScopeId>,
}

impl Scopes {
    pub fn new() -> Self {
        let scope = |parent| Scope {
            kind: ScopeKind::Namespace,
            parent,
            prefix: String::new(),
            symbols: HashMap::new(),
        };
        let mut scopes = Self {
            scopes: vec![scope(None), scope(Some(ScopeId::STAND_INS))],
            objects: Vec::new(),
        };
        scopes.define(ScopeId::STAND_INS, "sys".into(), Symbol::System);
        scopes.define(ScopeId::GLOBAL, "sys".into(), Symbol::System);
        scopes
    }

    pub fn open(&mut self, parent: ScopeId, kind: ScopeKind, name: &str) -> ScopeId {
        let (id, prefix) = (ScopeId(self.scopes.len()), self.qualified(parent, name) + "::");
        self.scopes.push(Scope { kind, parent: Some(parent), prefix, symbols: HashMap::new() });
        if matches!(kind, ScopeKind::Object(_)) {
            self.objects.push(id);
        }
        id
    }

    pub fn kind(&self, scope: ScopeId) -> ScopeKind {
        self.scopes[scope.0].kind
    }

    pub fn of_object(&self, object: u32) -> ScopeId {
        self.objects[object as usize]
    }

    pub fn qualified(&self, scope: ScopeId, name: &str) -> String {
        format!("{}{name}", self.scopes[scope.0].prefix)
    }

    pub fn define(&mut self, scope: ScopeId, name: Rc<str>, symbol: Symbol) {
        self.scopes[scope.0].symbols.insert(name, symbol);
    }

    /// Defines a variable or field, and for a vector also the floats `name_x`, `name_y` and `name_z`.
    pub fn define_with_members(
        &mut self,
        scope: ScopeId,
        name: &Rc<str>,
        kind: Type,
        symbol: impl Fn(Option<u8>, Type) -> Symbol,
    ) {
        self.define(scope, name.clone(), symbol(None, kind));
        if kind == Type::Vector {
            for (axis, letter) in (0..).zip(['x', 'y', 'z']) {
                self.define(
                    scope,
                    format!("{name}_{letter}").into(),
                    symbol(Some(axis), Type::Float),
                );
            }
        }
    }

    pub fn forget_events(&mut self, scope: ScopeId) {
        self.scopes[scope.0].symbols.retain(|_, symbol| !matches!(symbol, Symbol::Event(_)));
    }

    pub fn own(&self, scope: ScopeId, name: &str) -> Option<Symbol> {
        self.scopes[scope.0].symbols.get(name).copied()
    }

    /// The scope itself and the namespaces around it. A method does not see its object's members this way.
    fn chain(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |scope| self.scopes[scope.0].parent)
            .filter(move |scope| *scope == from || self.kind(*scope) == ScopeKind::Namespace)
    }

    pub fn visible(&self, from: ScopeId, name: &str) -> Option<Symbol> {
        self.chain(from).find_map(|scope| self.own(scope, name))
    }

    /// What a new declaration of this name would clash with.
    pub fn taken(&self, from: ScopeId, name: &str) -> Option<Symbol> {
        self.chain(from)
            .filter(|scope| *scope != ScopeId::STAND_INS)
            .find_map(|scope| self.own(scope, name))
    }

    /// In no particular order.
    pub fn visible_names(&self, from: ScopeId) -> impl Iterator<Item = &str> {
        self.chain(from).flat_map(|scope| self.scopes[scope.0].symbols.keys().map(|name| &**name))
    }

    /// The full name under which some namespace holds `name`.
    pub fn elsewhere(&self, name: &str) -> Option<String> {
        (self.scopes.iter().rev())
            .find(|scope| scope.kind == ScopeKind::Namespace && scope.symbols.contains_key(name))
            .map(|scope| format!("{}{name}", scope.prefix))
    }
}
