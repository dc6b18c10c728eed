fn main() -> std::process::ExitCode {
    wizards_arena::wa_server()
}
