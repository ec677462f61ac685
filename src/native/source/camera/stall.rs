//! Gives up on a camera that sends nothing, so that it can be opened afresh. nokhwa would wait for ever.

use std::io;

#[derive(Debug, thiserror::Error)]
#[error("it has stopped sending pictures")]
pub struct Stalled;

#[cfg(target_os = "linux")]
pub use linux::Watchdog;

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use v4l::io::traits::CaptureStream;

    use super::*;

    /// A camera in a dark room can take seconds over its first frame.
    const PATIENCE_MS: u16 = 5000;
    const POLLIN: i16 = 1;

    /// A second handle on the device, since nokhwa lends out neither its own nor a timeout.
    pub struct Watchdog(v4l::Device);

    impl Watchdog {
        pub fn open(number: u32) -> io::Result<Self> {
            v4l::Device::new(number as usize).map(Self)
        }

        /// Takes one frame, because nokhwa starts the stream and waits for it in a single call.
        /// Any other failure is left to nokhwa, which tries other formats.
        pub fn try_stream(self) -> Result<(), Stalled> {
            let outcome =
                v4l::io::mmap::Stream::new(&self.0, v4l::buffer::Type::VideoCapture).and_then(|mut stream| {
                    stream.set_timeout(Duration::from_millis(PATIENCE_MS.into()));
                    stream.next().map(drop)
                });
            if outcome.is_err_and(|error| error.kind() == io::ErrorKind::TimedOut) { Err(Stalled) } else { Ok(()) }
        }

        /// Returns once the running stream has a frame or an error to give.
        pub fn await_frame(&self) -> Result<(), Stalled> {
            if matches!(self.0.handle().poll(POLLIN, PATIENCE_MS.into()), Ok(0)) { Err(Stalled) } else { Ok(()) }
        }
    }
}

/// Other systems offer no second handle, so there a stalled camera has to be plugged in again.
#[cfg(not(target_os = "linux"))]
pub struct Watchdog;

#[cfg(not(target_os = "linux"))]
impl Watchdog {
    pub fn open(_: u32) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn try_stream(self) -> Result<(), Stalled> {
        Ok(())
    }

    pub fn await_frame(&self) -> Result<(), Stalled> {
        Ok(())
    }
}
