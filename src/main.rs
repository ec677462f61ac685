fn main() -> std::process::ExitCode {
    silence_ffmpeg();
    pugeye::run(std::env::args_os())
}

/// FFmpeg's own log is noise beside our messages, and can show a stream's password. OpenCV offers
/// no way to turn it off but this variable.
#[allow(unsafe_code)]
fn silence_ffmpeg() {
    // SAFETY: no other thread has started yet.
    unsafe { std::env::set_var("OPENCV_FFMPEG_LOGLEVEL", "-8") };
}
