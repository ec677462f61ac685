//! The URLs that a typed address stands for.

use base::source::{TypedAddress, without_secret};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use url::{Position, Url};

const RTSP_PORTS: [&str; 2] = [":554", ":8554"];
/// Where phone apps and cameras serve their pictures, the likeliest first and single photos last.
const HTTP_PATHS: [&str; 9] =
    ["/video", "/", "/videofeed", "/mjpegfeed", "/video.mjpg", "/stream", "/live", "/?action=stream", "/shot.jpg"];
const RTSP_PATHS: [&str; 5] = ["", "/live", "/h264.sdp", "/h264_ulaw.sdp", "/stream1"];

pub fn url_of(&TypedAddress { scheme, login, host, path }: &TypedAddress) -> Option<Url> {
    let usual = if RTSP_PORTS.iter().any(|port| host.ends_with(port)) { "rtsp" } else { "http" };
    // Some cameras read a `+` as a space, and `Url` would escape neither that nor a lone `%`.
    let escaped = |part| percent_encode(&Vec::from_iter(percent_decode_str(part)), NON_ALPHANUMERIC).to_string();
    let login = Vec::from_iter(login.unwrap_or_default().splitn(2, ':').map(escaped)).join(":");
    // In a query, a `#` is more likely part of a password than a place on a page.
    let path = if path.contains('?') { &path.replace('#', "%23") } else { path.split('#').next()? };
    Url::parse(&format!("{}://{login}@{host}{}", scheme.unwrap_or(usual), path.replace('@', "%40"))).ok()
}

/// `user:password`, escaped. FFmpeg gives no login without the colon, which `Url` drops before a blank password.
pub fn login(url: &Url) -> Option<String> {
    Some(format!("{}:{}", url.username(), url.password().unwrap_or_default())).filter(|login| login != ":")
}

pub fn for_ffmpeg(url: &Url) -> String {
    let login = login(url).map(|login| login + "@").unwrap_or_default();
    format!("{}://{login}{}", url.scheme(), &url[Position::BeforeHost..])
}

/// Without its secrets.
pub fn shown(url: &Url) -> String {
    let (login, rest) = (if login(url).is_some() { "***@" } else { "" }, &url[Position::BeforeHost..]);
    format!("{}://{login}{}", url.scheme(), without_secret(rest).as_deref().unwrap_or(rest))
}

/// The URL itself, or with no path the usual places on its host.
pub fn places(url: &Url) -> Vec<Url> {
    let paths = match (&url[Position::BeforePath..], url.scheme().starts_with("rtsp")) {
        ("" | "/", true) => &RTSP_PATHS[..],
        ("" | "/", false) => &HTTP_PATHS,
        _ => &[""],
    };
    paths.iter().flat_map(|path| url.join(path)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_it_was_meant() {
        for (typed, url) in [
            ("\u{a0}HTTP://phone.test:8080/Video\n", "http://phone.test:8080/Video"),
            ("phone.test:8080/#", "http://phone.test:8080/"),
            ("127.0.0.1", "http://127.0.0.1/"),
            ("[::1]:8554/live", "rtsp://[::1]:8554/live"),
            ("ana:1/2#3?a=b@c é%@phone.test:81", "http://ana:1%2F2%233%3Fa%3Db%40c%20%C3%A9%25@phone.test:81/"),
            ("http://ana:a%23b@phone.test/v", "http://ana:a%23b@phone.test/v"),
            ("http://ana@mail.test:a://b@phone.test", "http://ana%40mail%2Etest:a%3A%2F%2Fb@phone.test/"),
            ("http://ana:x@phone.test/v?pwd=a b#@c", "http://ana:x@phone.test/v?pwd=a%20b%23%40c"),
            ("http://phone.test:81/v@2", "http://phone.test:81/v%402"),
            ("rtsp://phone.test", "rtsp://phone.test"),
            ("phone.test:81?action=stream", "http://phone.test:81/?action=stream"),
            ("rtsp://ana:@phone.test/user=ana&pwd=a+b", "rtsp://ana:@phone.test/user=ana&pwd=a+b"),
        ] {
            assert_eq!(for_ffmpeg(&url_of(&TypedAddress::split(typed).unwrap()).unwrap()), url);
        }
    }
}
