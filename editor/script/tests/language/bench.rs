//! A minimal host, and short ways to compile and run text.

use jamb_script::*;

pub fn compile_with(
    conventions: &Conventions,
    text: &str,
    calls: &[String],
    files: &[(&str, &str)],
) -> Compilation {
    let file = |name: &str, text: &str| ScriptText { name: name.to_owned(), text: text.into() };
    let read = |path: &str| {
        files.iter().find(|(name, _)| *name == path).map(|(name, text)| file(name, text))
    };
    compile(Request {
        conventions,
        script: Some(file("maps/test.script", text)),
        calls,
        read: &read,
    })
}

pub fn compile_text(text: &str) -> Compilation {
    compile_with(&Conventions::default(), text, &[], &[])
}

/// Holds the entity `$thing`, whose script object is `gadget` if the script has that type.
#[derive(Clone)]
pub struct Bench {
    pub machine: Machine,
    now_ms: i32,
    queue: Vec<(i32, Task)>,
    pub lines: Vec<String>,
}

impl Bench {
    pub fn new(compilation: &Compilation) -> Self {
        let program =
            compilation.program.clone().unwrap_or_else(|| panic!("{}", compilation.problems[0]));
        let mut bench = Self {
            machine: Machine::new(program.clone()),
            now_ms: 0,
            queue: Vec::new(),
            lines: Vec::new(),
        };
        if let Some(main) = program.main() {
            bench.queue_call(main);
        }
        bench.add_entity(EntityNumber(0), "thing", Some("gadget"));
        bench
    }

    pub fn run(mut self, frames: usize) -> Self {
        for _ in 0..frames {
            self.now_ms += FRAME_MS;
            while self.queue.first().is_some_and(|(due_ms, _)| *due_ms <= self.now_ms) {
                let (_, task) = self.queue.remove(0);
                self.run_task(task);
            }
        }
        self
    }
}

impl Host for Bench {
    fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    fn now_ms(&self) -> i32 {
        self.now_ms
    }

    fn post(&mut self, delay_ms: i32, task: Task) {
        let due_ms = self.now_ms.saturating_add(delay_ms);
        self.queue.insert(
            self.queue.partition_point(|(other_ms, _)| *other_ms <= due_ms),
            (due_ms, task),
        );
    }

    fn print(&mut self, line: ConsoleLine) {
        self.lines.push(line.to_string());
    }

    fn answers(&self, _: EntityNumber, event: &Event) -> bool {
        event.is_answered_by(&[Receiver::Entity])
    }

    fn event(&mut self, call: &EventCall<'_>) -> Reply {
        match call.event.name.as_str() {
            "trigger" => self.signal(EntityNumber(0), Signal::Trigger),
            "remove" => self.remove_entity(EntityNumber(0)),
            name => self.lines.push(format!("{name}/{}", call.arguments.len())),
        }
        Reply::NOTHING
    }
}

/// The console after two seconds, with `|` between lines.
pub fn console(text: &str) -> String {
    Bench::new(&compile_text(&format!("#define P( x ) sys.println( x )\n{text}")))
        .run(125)
        .lines
        .join("|")
}
