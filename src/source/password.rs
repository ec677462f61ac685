//! Keeps a stream's password out of messages.

const HIDDEN: &str = "***";

/// The text with the credentials and the query of any address in it blanked out.
pub fn hide_passwords(text: &str) -> String {
    let Some((scheme, rest)) = text.split_once("://") else { return hide_bare_credentials(text) };
    // People type passwords with `/`, `@` or spaces unescaped, so only the last `@` ends one for certain.
    let (credentials, rest) = match rest.rsplit_once('@') {
        Some((before, after)) if before.contains('?') && before.contains('=') => ("", format!("?{after}")),
        Some((_, after)) => ("***@", after.to_owned()),
        None => ("", rest.to_owned()),
    };
    let (address, after) = rest.split_at(rest.find([' ', '"', '\'']).unwrap_or(rest.len()));
    // Some cameras take their password in the query or even in the path.
    let lower = address.to_ascii_lowercase();
    let secret = ["?", "password=", "pwd="].into_iter().filter_map(|mark| Some(lower.find(mark)? + mark.len())).min();
    let address = secret.map_or_else(|| address.to_owned(), |start| format!("{}{HIDDEN}", &address[..start]));
    format!("{scheme}://{credentials}{address}{}", hide_passwords(after))
}

/// `user:password@host`, typed without its scheme.
fn hide_bare_credentials(text: &str) -> String {
    let hide = |word: &str| match word.rsplit_once('@').and_then(|(login, host)| Some((login.split_once(':')?, host))) {
        Some(((user, password), host)) if !password.starts_with('\\') => format!("{user}:{HIDDEN}@{host}"),
        _ => word.to_owned(),
    };
    text.split(' ').map(hide).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_of_writing_a_password_shows_it() {
        for address in [
            "rtsp://ana:secret@phone.test/live",
            "rtsp://ana:se@cret/secret secret@phone.test/live",
            "http://phone.test/video?user=ana&pass=secret",
            "http://phone.test/video?user=ana&pass=secret@secret",
            "rtsp://phone.test/user=ana_Password=secret_channel=1",
            "ana:secret@phone.test:8080/video",
            "http://a.test/ and http://b.test/?key=secret",
        ] {
            let shown = hide_passwords(&format!("cannot open {address} just now"));
            assert!(!shown.contains("cret") && shown.ends_with(" just now"), "{shown}");
            assert_eq!(hide_passwords(&shown), shown);
        }
    }

    #[test]
    fn text_without_a_password_is_left_alone() {
        for text in ["http://phone.test:8080/video", "two players: Ana@6,Ben@6", r"C:\frames@15"] {
            assert_eq!(hide_passwords(text), text);
        }
    }
}
