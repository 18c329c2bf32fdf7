//! The `holmgang` command.

// Parsing YAML is mostly small allocations, which mimalloc makes much cheaper.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    holmgang::command_line()
}
