fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    have_freed_memory_given_back();
    flipside::main()
}

/// Once glibc has freed a large block it keeps later ones in its heap, where the textures of each
/// screen leave holes, and it keeps such a heap for each thread. It takes other orders only from the
/// environment or through `unsafe`, so the process replaces itself. If that fails, it simply goes on.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn have_freed_memory_given_back() {
    use std::os::unix::process::CommandExt;
    use std::{env, process::Command};

    /// More than any machine's picture, which is made afresh in every frame.
    const LARGE: usize = 3 << 20;
    const VARIABLE: &str = "MALLOC_MMAP_THRESHOLD_";

    // Started through the dynamic loader, as `ld.so flipside`, the executable is not this program.
    let is_ours = |path: &std::path::PathBuf| path.ends_with(env!("CARGO_BIN_NAME"));
    if let (None, Some(program)) = (env::var_os(VARIABLE), env::current_exe().ok().filter(is_ours))
    {
        _ = Command::new(program)
            .args(env::args_os().skip(1))
            .env(VARIABLE, LARGE.to_string())
            .env("MALLOC_TRIM_THRESHOLD_", (4 * LARGE).to_string())
            .env("MALLOC_ARENA_MAX", "2")
            .exec();
    }
}
