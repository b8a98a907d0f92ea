//! The `jamb` program.

fn main() -> std::process::ExitCode {
    jamb::cli::main()
}
