fn main() -> std::process::ExitCode {
    wizards_arena::tinymud()
}
