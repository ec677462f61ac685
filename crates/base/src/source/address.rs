//! A stream's address, as people type it.

use std::fmt;
use std::net::IpAddr;

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode, utf8_percent_encode};

use super::password::{HIDDEN, without_secret};

const SCHEMES: [(&str, u16); 4] = [("http", 80), ("https", 443), ("rtsp", 554), ("rtsps", 322)];
const RTSP_PORTS: [&str; 2] = [":554", ":8554"];
/// Where phone apps and cameras serve their pictures, the likeliest first and single photos last.
const HTTP_PATHS: [&str; 9] =
    ["/video", "/", "/videofeed", "/mjpegfeed", "/video.mjpg", "/stream", "/live", "/?action=stream", "/shot.jpg"];
const RTSP_PATHS: [&str; 5] = ["", "/live", "/h264.sdp", "/h264_ulaw.sdp", "/stream1"];
const NOT_IN_A_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'"').add(b'@');

/// It is displayed without its secrets.
#[derive(Clone)]
pub struct Address {
    pub scheme: String,
    /// `user:password`, unescaped.
    pub login: Option<Vec<u8>>,
    /// With its port, if one was given.
    pub host: String,
    /// With its query, escaped.
    pub path: String,
}

impl Address {
    /// Without a scheme, only a host with a port or a numeric one is taken for an address.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (scheme, rest) = match text.split_once("://") {
            Some((scheme, rest)) if scheme.chars().all(char::is_alphanumeric) => (Some(scheme.to_lowercase()), rest),
            _ => (None, text),
        };
        let (login, rest) = split_login(rest);
        let (host, path) = split_host(rest);
        if scheme.is_none() && port_of(host).is_none() && host.parse::<IpAddr>().is_err() {
            return None;
        }
        let usual = if RTSP_PORTS.iter().any(|port| host.ends_with(port)) { "rtsp" } else { "http" };
        // In a query, a `#` is more likely part of a password than a place on a page.
        let path = if path.contains('?') { path } else { path.split('#').next()? };
        Some(Self {
            scheme: scheme.unwrap_or_else(|| usual.to_owned()),
            login: login.map(|login| percent_decode_str(login).collect()),
            host: host.to_owned(),
            path: format!(
                "{}{}",
                if path.starts_with('?') { "/" } else { "" },
                utf8_percent_encode(path, NOT_IN_A_PATH)
            ),
        })
    }

    /// The host and port to connect to, unless the scheme is unknown.
    pub fn socket(&self) -> Option<String> {
        let (_, usual_port) = SCHEMES.iter().find(|(scheme, _)| *scheme == self.scheme)?;
        Some(port_of(&self.host).map_or_else(|| format!("{}:{usual_port}", self.host), |_| self.host.clone()))
    }

    pub fn url(&self) -> String {
        let escaped = |part| percent_encode(part, NON_ALPHANUMERIC).to_string();
        let login = self
            .login
            .as_ref()
            .map(|login| login.splitn(2, |&byte| byte == b':').map(escaped).collect::<Vec<_>>().join(":") + "@");
        format!("{}://{}{}{}", self.scheme, login.unwrap_or_default(), self.host, self.path)
    }

    /// The address itself, or with no path the usual places on its host.
    pub fn places(&self) -> Vec<Self> {
        let paths = match (&*self.path, self.scheme.starts_with("rtsp")) {
            ("" | "/", true) => &RTSP_PATHS[..],
            ("" | "/", false) => &HTTP_PATHS,
            (path, _) => &[path],
        };
        paths.iter().map(|&path| Self { path: path.to_owned(), ..self.clone() }).collect()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let login = self.login.as_ref().map(|_| format!("{HIDDEN}@")).unwrap_or_default();
        let path = without_secret(&self.path).unwrap_or_else(|| self.path.clone());
        write!(out, "{}://{login}{}{path}", self.scheme, self.host)
    }
}

/// A password may hold any sign, so the login ends at the last `@` that is not in a host's path or query.
fn split_login(text: &str) -> (Option<&str>, &str) {
    let mut host_at = 0;
    for (at, _) in text.match_indices('@') {
        let (host, path) = split_host(&text[host_at..at]);
        let has_port = port_of(host).is_some();
        let is_plainly_a_host =
            (has_port || !host.contains(':')) && (host.contains(['.', '[']) || host.starts_with("localhost"));
        let is_in_query = path.split_once('?').is_some_and(|(_, query)| query.contains('='));
        if is_plainly_a_host && (is_in_query || (has_port && path.starts_with('/'))) {
            break;
        }
        host_at = at + 1;
    }
    (host_at.checked_sub(1).map(|end| &text[..end]), &text[host_at..])
}

fn split_host(text: &str) -> (&str, &str) {
    text.split_at(text.find(['/', '?', '#']).unwrap_or(text.len()))
}

fn port_of(host: &str) -> Option<u16> {
    host.rsplit_once(':').filter(|(name, _)| !name.is_empty() && !name.contains(' '))?.1.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_it_was_meant() {
        for (typed, url) in [
            ("\u{a0}HTTP://phone.test:8080/Video\n", "http://phone.test:8080/Video"),
            ("phone.test:8080/#", "http://phone.test:8080/"),
            ("127.0.0.1", "http://127.0.0.1"),
            ("[::1]:8554/live", "rtsp://[::1]:8554/live"),
            ("ana:1/2#3?a=b@c é%@phone.test:81", "http://ana:1%2F2%233%3Fa%3Db%40c%20%C3%A9%25@phone.test:81"),
            ("http://ana:a%23b@phone.test/v", "http://ana:a%23b@phone.test/v"),
            ("http://ana@mail.test:a://b@phone.test", "http://ana%40mail%2Etest:a%3A%2F%2Fb@phone.test"),
            ("http://ana:x@phone.test/v?pwd=a b#@c", "http://ana:x@phone.test/v?pwd=a%20b%23%40c"),
            ("http://phone.test:81/v@2", "http://phone.test:81/v%402"),
        ] {
            assert_eq!(Address::parse(typed).unwrap().url(), url);
        }
    }

    #[test]
    fn a_missing_file_is_no_address() {
        for typed in ["game.mp4", "12:30.mp4", "frames@15", r"C:\games\1.mp4", "Partie de 12:30", "films/a:80"] {
            assert!(Address::parse(typed).is_none(), "{typed}");
        }
    }
}
