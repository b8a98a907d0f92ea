//! A compiled program: functions of three-address instructions, object types, events and constants.

use std::collections::BTreeMap;

use crate::events::Event;
use crate::operators::{Binary, Unary};
use crate::source::{Place, Sources};
use crate::types::Type;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Constant,
    Global,
    Local,
}

/// Where a value lives. With a component, it is one member of a vector: `v_x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub space: Space,
    pub index: u32,
    pub component: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub index: u32,
    pub component: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Function(FunctionId),
    /// Looked up again in the object that is the first argument.
    Method(FunctionId),
    SystemEvent(u32),
    /// The first argument is the entity.
    EntityEvent(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Instruction {
    Copy {
        from: Operand,
        to: Operand,
    },
    Unary {
        operator: Unary,
        of: Operand,
        to: Operand,
    },
    Binary {
        operator: Binary,
        left: Operand,
        right: Operand,
        to: Operand,
    },
    /// Null unless the entity has a script object of this type.
    Cast {
        object: u32,
        of: Operand,
        to: Operand,
    },
    ReadField {
        object: Operand,
        field: Field,
        to: Operand,
    },
    WriteField {
        object: Operand,
        field: Field,
        from: Operand,
    },
    Jump {
        target: u32,
    },
    Branch {
        test: Operand,
        when: bool,
        target: u32,
    },
    Push(Operand),
    Call {
        callee: Callee,
        arguments: u32,
        as_thread: bool,
        to: Operand,
    },
    Return(Option<Operand>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// With its namespaces or its object: `map_x::main`.
    pub name: String,
    /// A method's first is its object.
    pub parameters: Vec<Type>,
    pub result: Type,
    pub is_method: bool,
    /// Of its name, where the body is.
    pub place: Place,
    /// Parameters, variables and temporaries.
    pub(crate) local_count: u32,
    /// Empty until the body has been compiled.
    pub(crate) code: Vec<Instruction>,
    /// One for each instruction.
    pub(crate) places: Vec<Place>,
}

impl Function {
    pub fn short_name(&self) -> &str {
        self.name.rsplit("::").next().unwrap_or(&self.name)
    }

    /// Such as `float map_x::height(entity)`.
    pub fn signature(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(|kind| kind.keyword()).collect();
        format!("{} {}({})", self.result.keyword(), self.name, parameters.join(", "))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ObjectType {
    pub name: String,
    pub parent: Option<u32>,
    /// With those of its ancestors, which come first.
    pub field_count: u32,
    /// Its own, by short name.
    pub methods: BTreeMap<String, FunctionId>,
}

/// One `$name` in a script.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityUse {
    pub name: String,
    /// Covers the dollar sign and the name.
    pub place: Place,
    /// The event sent to it here, as an index into [`Program::events`].
    pub event: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub sources: Sources,
    /// Every event that the scripts may call.
    pub events: Vec<Event>,
    /// The `$name`s in the map's own scripts, in order.
    pub entity_uses: Vec<EntityUse>,
    pub(crate) functions: Vec<Function>,
    pub(crate) objects: Vec<ObjectType>,
    pub(crate) constants: Vec<Value>,
    /// Their first values.
    pub(crate) globals: Vec<Value>,
    /// The global behind each `$name`.
    pub(crate) entity_globals: BTreeMap<String, u32>,
    /// The global `main` of the map's same-name script.
    pub(crate) main: Option<FunctionId>,
}

impl Program {
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    /// The game's and the map's, in the order that they were declared.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The function with this full name, as a `call` key spells it.
    pub fn find_function(&self, name: &str) -> Option<FunctionId> {
        let index = self
            .functions
            .iter()
            .rposition(|function| function.name == name && !function.is_method)?;
        Some(FunctionId(index as u32))
    }

    /// What a `call` key can name: the functions of the map's scripts that take no parameters.
    pub fn callable_functions(&self) -> impl Iterator<Item = &Function> {
        (self.functions.iter()).filter(|function| {
            function.parameters.is_empty() && self.sources.file(function.place).belongs_to_map
        })
    }

    /// The function that starts by itself when the map loads.
    pub fn main(&self) -> Option<FunctionId> {
        self.main
    }

    /// What a `scriptobject` key can name.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().map(|object| object.name.as_str())
    }

    /// True when the script holds this string, and so may give it to an entity as its name.
    pub fn has_string(&self, text: &str) -> bool {
        self.constants
            .iter()
            .chain(&self.globals)
            .any(|value| matches!(value, Value::Text(held) if **held == *text))
    }

    /// The map's functions that may send an entity this event with this string.
    pub fn senders(&self, event: &str, text: &str) -> impl Iterator<Item = &Function> {
        let may_be_text = move |operand: Operand| {
            operand.space != Space::Constant
                || self.constants[operand.index as usize].text() == text
        };
        let sends = move |pair: &[Instruction]| match *pair {
            [
                Instruction::Push(argument),
                Instruction::Call { callee: Callee::EntityEvent(sent), .. },
            ] => self.events[sent as usize].name == event && may_be_text(argument),
            _ => false,
        };
        self.functions.iter().filter(move |function| {
            self.sources.file(function.place).belongs_to_map && function.code.windows(2).any(sends)
        })
    }

    /// The object type, then its ancestors.
    pub(crate) fn lineage(&self, object: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(object), |object| self.objects[*object as usize].parent)
    }

    /// The methods of this name that an object has or inherits, nearest first.
    pub(crate) fn methods(&self, object: u32, name: &str) -> impl Iterator<Item = FunctionId> {
        self.lineage(object)
            .filter_map(move |object| self.objects[object as usize].methods.get(name).copied())
    }
}
