//! Nobody touches the laptop during a game, so it would go to sleep.

use std::sync::mpsc::{self, Sender};
use std::thread;

const REASON: &str = "Refereeing a game";

/// Keeps the screen on and the computer awake until it is dropped. Where the desktop refuses, the game goes on without.
pub struct Awake {
    _hold: Sender<()>,
}

impl Awake {
    pub fn hold() -> Self {
        Self::hold_by(inhibit)
    }

    /// A desktop can be slow to answer, and Windows ties the request to the thread that made it.
    fn hold_by<T>(inhibit: impl FnOnce() -> T + Send + 'static) -> Self {
        let (hold, dropped) = mpsc::channel();
        let _ = thread::Builder::new().name("awake".into()).spawn(move || {
            let _granted = inhibit();
            let _ = dropped.recv();
        });
        Self { _hold: hold }
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn inhibit() -> keepawake::Result<keepawake::KeepAwake> {
    keepawake::Builder::default().display(true).idle(true).app_name("Pugeye").reason(REASON).create()
}

#[cfg(not(any(windows, target_os = "macos")))]
fn inhibit() -> zbus::Result<zbus::Connection> {
    inhibit_on(zbus::connection::Builder::session()?)
}

/// The request lasts as long as the connection. `keepawake` would panic here if the desktop had gone by the end.
#[cfg(not(any(windows, target_os = "macos")))]
fn inhibit_on(bus: zbus::connection::Builder) -> zbus::Result<zbus::Connection> {
    const SERVICE: Option<&str> = Some("org.freedesktop.ScreenSaver");
    futures_lite::future::block_on(async {
        let bus = bus.build().await?;
        bus.call_method(SERVICE, "/org/freedesktop/ScreenSaver", SERVICE, "Inhibit", &("pugeye", REASON)).await?;
        Ok(bus)
    })
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use futures_lite::future::block_on;
    use zbus::connection::Builder;

    use super::*;

    /// Passes on who asks, and why.
    struct ScreenSaver(Sender<(String, String)>);

    #[zbus::interface(name = "org.freedesktop.ScreenSaver")]
    impl ScreenSaver {
        fn inhibit(&self, _program: &str, reason: &str, #[zbus(header)] header: zbus::message::Header<'_>) -> u32 {
            self.0.send((header.sender().unwrap().to_string(), reason.to_owned())).unwrap();
            1
        }
    }

    #[test]
    fn the_desktop_is_asked_to_stay_awake_for_as_long_as_the_hold_lasts() {
        let folder = tempfile::tempdir().unwrap();
        let address = format!("unix:path={}/bus", folder.path().display());
        let options = ["120", "dbus-daemon", "--session", "--nofork", "--print-address", "--address", &address];
        let mut daemon =
            Command::new("timeout").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        BufReader::new(daemon.stdout.as_mut().unwrap())
            .lines()
            .next()
            .expect("dbus-daemon, from scripts/test")
            .unwrap();
        let (asking, asked) = mpsc::channel();
        let desktop = Builder::address(&*address).and_then(|bus| bus.name("org.freedesktop.ScreenSaver"));
        let desktop = desktop
            .and_then(|bus| block_on(bus.serve_at("/org/freedesktop/ScreenSaver", ScreenSaver(asking))?.build()))
            .unwrap();

        let awake = Awake::hold_by(move || inhibit_on(Builder::address(&*address)?));
        let (asker, reason) = asked.recv_timeout(Duration::from_secs(60)).unwrap();
        let bus = block_on(zbus::fdo::DBusProxy::new(&desktop)).unwrap();
        let is_held = || block_on(bus.name_has_owner(asker.as_str().try_into().unwrap())).unwrap();
        assert!(is_held() && reason == REASON);
        drop(awake);
        while is_held() {
            thread::sleep(Duration::from_millis(10));
        }
        Command::new("kill").arg(daemon.id().to_string()).status().unwrap();
        daemon.wait().unwrap();
    }
}
