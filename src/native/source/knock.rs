//! Asks a server why it gives no video. OpenCV only says that it does not.

use std::io::{
    BufRead, BufReader, Read, Write, {self},
};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use base64::prelude::*;

use super::address::Address;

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

pub fn knock(address: &Address) -> Answer {
    let Some(server) = reach(address) else { return Answer::Nobody };
    if address.scheme.ends_with('s') {
        return Answer::Other;
    }
    let is_status = |header: &str, code| header.split(' ').nth(1) == Some(code);
    let header = ask(server, address, "").unwrap_or_default();
    match &address.login {
        _ if is_status(&header, "403") => Answer::Guarded,
        _ if !is_status(&header, "401") => Answer::Other,
        None => Answer::Refused,
        Some(login) if header.contains("www-authenticate: basic") && !header.contains("www-authenticate: digest") => {
            let login = format!("Authorization: Basic {}\r\n", BASE64_STANDARD.encode(login));
            match reach(address).and_then(|server| ask(server, address, &login).ok()) {
                Some(header) if is_status(&header, "401") => Answer::Refused,
                Some(header) if is_status(&header, "403") => Answer::Guarded,
                _ => Answer::Other,
            }
        }
        Some(_) => Answer::Guarded,
    }
}

fn reach(address: &Address) -> Option<TcpStream> {
    address.socket()?.to_socket_addrs().ok()?.find_map(|socket| TcpStream::connect_timeout(&socket, PATIENCE).ok())
}

/// The answer's header, in lower case. HTTP and RTSP word theirs alike.
fn ask(mut server: TcpStream, Address { scheme, host, path, .. }: &Address, login: &str) -> io::Result<String> {
    let request = match &**scheme {
        "rtsp" => format!("DESCRIBE rtsp://{host}{path} RTSP/1.0\r\nCSeq: 1\r\n{login}\r\n"),
        _ => format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{login}\r\n"),
    };
    server.set_read_timeout(Some(PATIENCE))?;
    server.write_all(request.as_bytes())?;
    let lines = BufReader::new(server.take(MAX_HEADER_BYTES)).lines().map_while(Result::ok);
    Ok(lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" \n").to_lowercase())
}
