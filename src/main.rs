fn main() -> std::process::ExitCode {
    pugeye::run(std::env::args_os())
}
