//! The parts of a stream's address as people type it, which is seldom a valid URL.

use std::net::IpAddr;

/// Nothing in it is escaped that was not typed so.
pub struct TypedAddress<'a> {
    pub scheme: Option<&'a str>,
    /// `user:password`.
    pub login: Option<&'a str>,
    /// With its port, if one was given.
    pub host: &'a str,
    /// With its query.
    pub path: &'a str,
}

impl<'a> TypedAddress<'a> {
    /// Without a scheme, only a host with a port or a numeric one is taken for an address.
    pub fn split(text: &'a str) -> Option<Self> {
        let (scheme, rest) = match text.trim().split_once("://") {
            Some((scheme, rest)) if scheme.chars().all(char::is_alphanumeric) => (Some(scheme), rest),
            _ => (None, text.trim()),
        };
        let (login, rest) = split_login(rest);
        let (host, path) = split_host(rest);
        let is_address = scheme.is_some() || port_of(host).is_some() || host.parse::<IpAddr>().is_ok();
        is_address.then_some(Self { scheme, login, host, path })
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
    fn a_missing_file_is_no_address() {
        for typed in ["game.mp4", "12:30.mp4", "frames@15", r"C:\games\1.mp4", "Partie de 12:30", "films/a:80"] {
            assert!(TypedAddress::split(typed).is_none(), "{typed}");
        }
    }
}
