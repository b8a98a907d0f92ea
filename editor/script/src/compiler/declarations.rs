//! Declarations: namespaces, objects, events, functions and variables.

use std::collections::BTreeMap;

use super::scopes::{ScopeId, ScopeKind, Symbol};
use super::{Body, Compiler, local};
use crate::events::{Edition, Event, Parameter, built_in_event};
use crate::lexer::Kind;
use crate::problem::{Parsed, ProblemKind, closest_name};
use crate::program::{Callee, Field, Function, FunctionId, Instruction, ObjectType, Operand};
use crate::token::Token;
use crate::types::Type;

const TYPES: [Type; 6] =
    [Type::Void, Type::Float, Type::Vector, Type::Text, Type::Boolean, Type::Entity];

impl Compiler<'_> {
    pub(super) fn starts_declaration(&self) -> bool {
        self.type_ahead().is_some()
            || ["namespace", "object", "scriptEvent"].iter().any(|word| self.token.is(word))
    }

    pub(super) fn declaration(&mut self) -> Parsed<()> {
        if self.accept(";")? {
            return Ok(());
        } else if self.token.is("namespace") {
            return self.nested(Self::namespace);
        } else if self.token.is("scriptEvent") {
            return self.event_declaration();
        } else if self.accept("object")? {
            return self.object();
        }
        let kind = self.type_name()?;
        let mut name = self.name()?;
        if self.accept("::")? {
            return self.qualified_function(kind, &name);
        } else if self.accept("(")? {
            return self.function(kind, &name, self.scope);
        }
        loop {
            self.variable(kind, &name)?;
            if !self.accept(",")? {
                return self.expect(";");
            }
            name = self.name()?;
        }
    }

    fn type_ahead(&self) -> Option<Type> {
        let object = || self.program.objects.iter().position(|object| self.token.is(&object.name));
        TYPES
            .into_iter()
            .find(|kind| self.token.is(kind.keyword()))
            .or_else(|| Some(Type::Object(object()? as u32)))
    }

    fn type_name(&mut self) -> Parsed<Type> {
        let Some(kind) = self.type_ahead() else {
            let suggestion = match &*self.token.text {
                "}" => Some("There is one '}' too many, or an object has no members.".to_owned()),
                "int" => Some("Numbers are all of type float.".to_owned()),
                "bool" => Some("Write boolean.".to_owned()),
                word => closest_name(
                    word,
                    TYPES.map(Type::keyword).into_iter().chain(self.program.object_names()),
                )
                .map(|closest| format!("Did you mean {closest}?")),
            };
            let message = format!("\"{}\" is not a type", self.token.text);
            return Err(self.error(ProblemKind::Other, message).suggest_if(suggestion));
        };
        self.advance()?;
        Ok(kind)
    }

    fn namespace(&mut self) -> Parsed<()> {
        if self.scopes.kind(self.scope) != ScopeKind::Namespace {
            return Err(self.error(
                ProblemKind::Other,
                "A namespace may only be defined globally, or within another",
            ));
        }
        self.advance()?;
        let name = self.name()?;
        let inner = match self.scopes.taken(self.scope, &name.text) {
            Some(Symbol::Namespace(reopened)) => reopened,
            Some(other) => return Err(self.clash(&name.text, other)),
            None => {
                let inner = self.scopes.open(self.scope, ScopeKind::Namespace, &name.text);
                self.scopes.define(self.scope, name.text.clone(), Symbol::Namespace(inner));
                inner
            }
        };
        self.expect("{")?;
        let outer = std::mem::replace(&mut self.scope, inner);
        while !self.accept("}")? {
            if self.token.kind == Kind::End {
                // The game lets this pass, so it cannot be an error here.
                let message = format!("namespace {} is never closed", name.text);
                self.warn(ProblemKind::Oddity, name.place, message, "Add the missing '}'.");
                break;
            }
            self.declaration()?;
        }
        self.scope = outer;
        Ok(())
    }

    fn object(&mut self) -> Parsed<()> {
        let name = self.name()?;
        if self.scopes.kind(self.scope) != ScopeKind::Namespace {
            return Err(self.error(
                ProblemKind::Other,
                "Objects cannot be defined within functions or other objects",
            ));
        } else if self.program.object_names().any(|known| name.is(known)) {
            return Err(self.error(
                ProblemKind::Other,
                format!("'{}' : redefinition of an object", name.text),
            ));
        }
        let mut parent = None;
        if self.accept(":")? && !self.accept("object")? {
            let Type::Object(object) = self.type_name()? else {
                return Err(
                    self.error(ProblemKind::Other, "Objects may only inherit from objects.")
                );
            };
            parent = Some(object);
        }
        let object = self.program.objects.len() as u32;
        let field_count =
            parent.map_or(0, |parent| self.program.objects[parent as usize].field_count);
        self.program.objects.push(ObjectType {
            name: name.text.to_string(),
            parent,
            field_count,
            methods: BTreeMap::new(),
        });
        self.scopes.define(self.scope, name.text.clone(), Symbol::Object(object));
        let members = self.scopes.open(self.scope, ScopeKind::Object(object), &name.text);
        self.expect("{")?;
        loop {
            if !self.accept(";")? {
                self.member(object, members)?;
            }
            if self.accept("}")? {
                return self.expect(";");
            }
        }
    }

    fn member(&mut self, object: u32, members: ScopeId) -> Parsed<()> {
        let kind = self.type_name()?;
        let name = self.name()?;
        if self.accept("(")? {
            return self.function(kind, &name, members);
        }
        let index = self.program.objects[object as usize].field_count;
        self.program.objects[object as usize].field_count += 1;
        self.scopes.define_with_members(members, &name.text, kind, |component, kind| {
            Symbol::Field(Field { index, component }, kind)
        });
        self.expect(";")
    }

    /// From after the opening parenthesis to after the closing one.
    fn parameter_list(&mut self) -> Parsed<Vec<(Type, Token)>> {
        let mut parameters = Vec::new();
        if !self.accept(")")? {
            loop {
                parameters.push((self.type_name()?, self.name()?));
                if !self.accept(",")? {
                    break;
                }
            }
            self.expect(")")?;
        }
        Ok(parameters)
    }

    fn event_declaration(&mut self) -> Parsed<()> {
        if self.scope != ScopeId::GLOBAL {
            return Err(self.error(
                ProblemKind::Other,
                "scriptEvents can only be defined in the global namespace",
            ));
        }
        self.advance()?;
        let result = self.type_name()?;
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.parameter_list()?;
        let types: Vec<_> = parameters.iter().map(|(kind, _)| *kind).collect();
        self.expect(";")?;
        match self.scopes.taken(self.scope, &name.text) {
            Some(Symbol::Event(known))
                if self.program.events[known as usize].has_signature(result, &types) => {}
            Some(Symbol::Event(known)) => {
                let known = &self.program.events[known as usize];
                let message = format!("'{}' does not match the engine's event", name.text);
                return Err(self
                    .error(ProblemKind::Other, message)
                    .suggest(format!("The engine has {known}.")));
            }
            Some(other) => return Err(self.clash(&name.text, other)),
            None => {
                let event = built_in_event(&name.text)
                    .filter(|event| event.has_signature(result, &types))
                    .cloned();
                let event = event.unwrap_or_else(|| self.mod_event(&name, result, parameters));
                self.declare_event(ScopeId::GLOBAL, event);
            }
        }
        Ok(())
    }

    fn mod_event(&mut self, name: &Token, result: Type, parameters: Vec<(Type, Token)>) -> Event {
        self.warn(
            ProblemKind::UnknownEvent,
            name.place,
            format!(
                "'{}' is not an event of the stock game; the preview logs its calls",
                name.text
            ),
            "The game stops with \"Unknown event\" unless the mod's code defines it.",
        );
        let parameters = (parameters.into_iter())
            .map(|(kind, name)| Parameter { name: name.text.to_string(), kind, is_required: false })
            .collect();
        Event {
            name: name.text.to_string(),
            parameters,
            result,
            receivers: Vec::new(),
            edition: Edition::Base,
        }
    }

    /// `void owner::name(`, from after the `::`.
    fn qualified_function(&mut self, result: Type, owner: &Token) -> Parsed<()> {
        let scope = match self.scopes.visible(self.scope, &owner.text) {
            Some(Symbol::Object(object)) => self.scopes.of_object(object),
            Some(Symbol::Namespace(namespace)) => namespace,
            _ => {
                return Err(
                    self.error(ProblemKind::Other, format!("Unknown object name '{}'", owner.text))
                );
            }
        };
        let name = self.name()?;
        self.expect("(")?;
        self.function(result, &name, scope)
    }

    /// A prototype or a definition, from after the opening parenthesis.
    fn function(&mut self, result: Type, name: &Token, owner: ScopeId) -> Parsed<()> {
        if self.scopes.kind(self.scope) == ScopeKind::Function {
            return Err((self.error(
                ProblemKind::Other,
                "Functions may not be defined within other functions",
            ))
            .suggest("The function before this one probably lacks a '}'."));
        }
        let object = if let ScopeKind::Object(object) = self.scopes.kind(owner) {
            Some(object)
        } else {
            None
        };
        let parameters = self.parameter_list()?;
        let types = object
            .map(Type::Object)
            .into_iter()
            .chain(parameters.iter().map(|(kind, _)| *kind))
            .collect();
        let id = self.declare_function(name, owner, result, types)?;
        if !self.accept("{")? {
            return self.expect(";");
        }

        let inner = self.scopes.open(owner, ScopeKind::Function, &name.text);
        let outer = std::mem::replace(&mut self.scope, inner);
        self.body = Body { result: Some(result), object, ..Body::default() };
        if let Some(object) = object {
            let own = self.new_local();
            self.scopes.define(inner, "self".into(), Symbol::Variable(own, Type::Object(object)));
        }
        for (kind, name) in &parameters {
            self.declare_variable(*kind, name, |name| {
                format!("'{name}' defined more than once in function parameters")
            })?;
        }
        self.function_body(name)?;
        self.scope = outer;
        let Body { code, places, local_count, .. } = std::mem::take(&mut self.body);
        let function = &mut self.program.functions[id.0 as usize];
        (function.code, function.places, function.local_count, function.place) =
            (code, places, local_count, name.place);
        Ok(())
    }

    fn declare_function(
        &mut self,
        name: &Token,
        owner: ScopeId,
        result: Type,
        parameters: Vec<Type>,
    ) -> Parsed<FunctionId> {
        if let Some(existing) = self.scopes.taken(owner, &name.text) {
            let Symbol::Function(id) = existing else {
                return Err(self.clash(&name.text, existing));
            };
            let known = self.program.function(id);
            if known.result != result || known.parameters != parameters {
                return Err(self.clash(&name.text, existing));
            } else if !known.code.is_empty() {
                let file = &self.tokens.library.sources.file(known.place).name;
                let suggestion = format!(
                    "It has a body at {file}:{}, which a namespace does not hide.",
                    known.place.line
                );
                return Err(self
                    .error(ProblemKind::Redeclared, format!("{} redeclared", known.name))
                    .suggest(suggestion));
            }
            return Ok(id);
        }
        let id = FunctionId(self.program.functions.len() as u32);
        let mut is_method = false;
        if let ScopeKind::Object(object) = self.scopes.kind(owner) {
            self.program.objects[object as usize].methods.insert(name.text.to_string(), id);
            is_method = true;
        }
        self.program.functions.push(Function {
            name: self.scopes.qualified(owner, &name.text),
            parameters,
            result,
            is_method,
            place: name.place,
            local_count: 0,
            code: Vec::new(),
            places: Vec::new(),
        });
        self.scopes.define(owner, name.text.clone(), Symbol::Function(id));
        Ok(id)
    }

    fn function_body(&mut self, name: &Token) -> Parsed<()> {
        let parent =
            self.body.object.and_then(|object| self.program.objects[object as usize].parent);
        let inherited = parent.and_then(|parent| self.program.methods(parent, &name.text).next());
        if let Some(inherited) = inherited.filter(|_| name.is("init")) {
            self.call_inherited(inherited);
        }
        while !self.accept("}")? {
            self.statement()?;
        }
        if let Some(inherited) = inherited.filter(|_| name.is("destroy")) {
            let target = self.here();
            for instruction in
                self.body.code.iter_mut().filter(|code| matches!(code, Instruction::Return(_)))
            {
                *instruction = Instruction::Jump { target };
            }
            self.call_inherited(inherited);
        }
        if self.body.result != Some(Type::Void) && !self.body.has_returned_value {
            let message = format!(
                "{} never returns a value, so its callers get whatever was returned last",
                name.text
            );
            self.warn(
                ProblemKind::Oddity,
                name.place,
                message,
                "Add a return, or declare it void.",
            );
        }
        self.emit(Instruction::Return(None));
        Ok(())
    }

    fn call_inherited(&mut self, method: FunctionId) {
        let to = self.temporary();
        self.emit(Instruction::Push(local(0)));
        self.emit(Instruction::Call {
            callee: Callee::Function(method),
            arguments: 1,
            as_thread: false,
            to,
        });
    }

    fn declare_variable(
        &mut self,
        kind: Type,
        name: &Token,
        redeclared: fn(&str) -> String,
    ) -> Parsed<Operand> {
        match self.scopes.taken(self.scope, &name.text) {
            Some(Symbol::Variable(_, known)) if known == kind => {
                return Err((self.error(ProblemKind::Redeclared, redeclared(&name.text))).suggest(
                    "Blocks have no scope, and a local may not hide a global. Choose another name.",
                ));
            }
            Some(other) => return Err(self.clash(&name.text, other)),
            None => {}
        }
        let operand = if self.body.result.is_some() { self.new_local() } else { self.new_global() };
        self.scopes.define_with_members(self.scope, &name.text, kind, |component, kind| {
            Symbol::Variable(Operand { component, ..operand }, kind)
        });
        Ok(operand)
    }

    fn variable(&mut self, kind: Type, name: &Token) -> Parsed<()> {
        let variable = self.declare_variable(kind, name, |name| format!("{name} redeclared"))?;
        if !self.accept("=")? {
            return Ok(());
        }
        if self.body.result.is_some() {
            let value = self.value()?;
            let from = (self.convert_for_store(value, kind)).ok_or_else(|| {
                self.error(
                    ProblemKind::TypeMismatch,
                    format!("bad initialization for '{}'", name.text),
                )
            })?;
            self.emit(Instruction::Copy { from, to: variable });
            return Ok(());
        }
        let is_negative = self.accept("-")?;
        match self.literal_ahead(is_negative) {
            Some((value, found)) if found == kind && (!is_negative || kind == Type::Float) => {
                self.program.globals[variable.index as usize] = value;
                self.advance().map(drop)
            }
            _ => Err((self.error(ProblemKind::TypeMismatch, format!("wrong immediate type for '{}'", name.text)))
                .suggest("A global starts as one float, vector or string literal. Assign anything else in a function.")),
        }
    }
}
