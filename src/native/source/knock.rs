//! Asks a server why it gives no video. OpenCV only says that it does not.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use base64::prelude::*;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::address;

const PATIENCE: Duration = Duration::from_secs(2);
const MAX_HEADER_BYTES: u64 = 1 << 14;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    Nobody,
    /// It wants a login, and has refused the one given if there is one.
    Refused,
    /// It wants a login of a kind that only FFmpeg can give, or forbids this path.
    Guarded,
    Other,
}

/// A status, and the kinds of login on offer in lower case.
type Reply = (u16, String);

pub fn knock(url: &Url) -> Answer {
    if reach(url).is_none() {
        return Answer::Nobody;
    }
    let ask = match url.scheme() {
        "http" => get,
        "rtsp" => describe,
        _ => return Answer::Other,
    };
    match (ask(url, None), address::login(url)) {
        (Some((401, _)), None) => Answer::Refused,
        (Some((401, kinds)), Some(login)) if kinds.contains("basic ") && !kinds.contains("digest ") => {
            let login = BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login)));
            match ask(url, Some(format!("Basic {login}"))) {
                Some((401, _)) => Answer::Refused,
                Some((403, _)) => Answer::Guarded,
                _ => Answer::Other,
            }
        }
        (Some((401 | 403, _)), _) => Answer::Guarded,
        _ => Answer::Other,
    }
}

fn reach(url: &Url) -> Option<TcpStream> {
    let sockets = url.socket_addrs(|| Some(if url.scheme() == "rtsps" { 322 } else { 554 })).ok()?;
    sockets.iter().find_map(|socket| TcpStream::connect_timeout(socket, PATIENCE).ok())
}

fn get(url: &Url, authorization: Option<String>) -> Option<Reply> {
    let config = ureq::get(format!("http://{}", &url[Position::BeforeHost..])).config().proxy(None).max_redirects(0);
    let mut request = config.http_status_as_error(false).timeout_global(Some(2 * PATIENCE)).build();
    if let Some(authorization) = authorization {
        request = request.header("Authorization", authorization);
    }
    let reply = request.call().ok()?;
    let kinds = reply.headers().get_all("WWW-Authenticate").iter().map(|kind| String::from_utf8_lossy(kind.as_bytes()));
    Some((reply.status().as_u16(), String::from_iter(kinds).to_lowercase()))
}

/// No HTTP client speaks RTSP.
fn describe(url: &Url, authorization: Option<String>) -> Option<Reply> {
    let login = authorization.map(|value| format!("Authorization: {value}\r\n")).unwrap_or_default();
    let request = format!("DESCRIBE rtsp://{} RTSP/1.0\r\nCSeq: 1\r\n{login}\r\n", &url[Position::BeforeHost..]);
    let mut server = reach(url)?;
    server.set_read_timeout(Some(PATIENCE)).and_then(|()| server.write_all(request.as_bytes())).ok()?;
    let lines = BufReader::new(server.take(MAX_HEADER_BYTES)).lines().map_while(Result::ok);
    let mut header = lines.take_while(|line| !line.is_empty()).map(|line| line.to_lowercase());
    let status = header.next()?.split(' ').nth(1)?.parse().ok()?;
    Some((status, header.filter(|line| line.starts_with("www-authenticate")).collect()))
}
