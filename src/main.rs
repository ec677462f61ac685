fn main() -> std::process::ExitCode {
    silence_ffmpeg();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap();
    pugeye::run(std::env::args_os())
}

/// FFmpeg's own log is noise beside our messages, and can show a stream's password. OpenCV offers
/// no way to turn it off but this variable.
#[allow(unsafe_code)]
fn silence_ffmpeg() {
    // SAFETY: no other thread has started yet.
    unsafe { std::env::set_var("OPENCV_FFMPEG_LOGLEVEL", "-8") };
}

/// glibc gives each thread a heap of its own, and each then keeps the room of the largest picture that it has held.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn share_one_heap() {
    // SAFETY: it only sets a number in the allocator, before any other thread has started.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}
