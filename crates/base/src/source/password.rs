//! Keeps a stream's password out of messages.

use super::address::TypedAddress;

const HIDDEN: &str = "***";
const QUOTES: [char; 2] = ['"', '\''];
const WORD_ENDS: [char; 3] = [' ', '"', '\''];

/// The text with the credentials and the query of any address in it blanked out.
pub fn hide_passwords(text: &str) -> String {
    match text.split_once("://") {
        Some((before, rest)) => format!("{before}://{}", hide_from_host_on(rest, before)),
        None => bare_address_at(text)
            .map(|start| text.split_at(start))
            .map_or_else(|| text.to_owned(), |(before, rest)| format!("{before}{}", hide_from_host_on(rest, before))),
    }
}

fn hide_from_host_on(rest: &str, before: &str) -> String {
    // People type passwords with `/`, `@` or spaces unescaped, so only the last `@` ends one for certain.
    let (credentials, rest) = match rest.rsplit_once('@') {
        Some((start, after)) if start.contains('?') && start.contains('=') => ("", format!("?={after}")),
        Some((_, after)) => ("***@", after.to_owned()),
        None => ("", rest.to_owned()),
    };
    let (address, after) = hide_in_first_word(&rest, before);
    format!("{credentials}{address}{}", hide_passwords(after))
}

/// Some cameras take their password in the query or even in the path. `None` if there is no such place.
pub fn without_secret(address: &str) -> Option<String> {
    let lower = address.to_ascii_lowercase();
    let start = ["?", "password=", "pwd="].into_iter().filter_map(|mark| Some(lower.find(mark)? + mark.len())).min()?;
    Some(format!("{}{HIDDEN}", &address[..start]))
}

/// The address that the text starts with, and what follows it. A secret may hold spaces, so it takes the rest of the
/// text with it, or the rest of the quotation that `before` opened.
fn hide_in_first_word<'a>(text: &'a str, before: &str) -> (String, &'a str) {
    let (word, after) = text.split_at(first_word(text).len());
    match without_secret(word) {
        Some(hidden) if !word.starts_with(&hidden) => {
            let quote =
                before.trim_end_matches(char::is_alphanumeric).chars().last().filter(|last| QUOTES.contains(last));
            (hidden, quote.and_then(|quote| after.rfind(quote)).map_or("", |end| &after[end..]))
        }
        _ => (word.to_owned(), after),
    }
}

/// Where `user:password@host` or `host:port/?password` starts, typed without its scheme.
fn bare_address_at(text: &str) -> Option<usize> {
    let is_address = |text: &str| TypedAddress::split(first_word(text)).is_some();
    [0].into_iter().chain(text.match_indices(WORD_ENDS).map(|(at, _)| at + 1)).find(|&start| {
        let word = first_word(&text[start..]);
        let password = word.split_once(':').map(|(_, password)| password);
        let ends_at_host =
            word.contains('@') || text[start..].rsplit_once('@').is_some_and(|(_, host)| is_address(host));
        let is_login =
            ends_at_host && password.is_some_and(|password| !password.is_empty() && !password.starts_with('\\'));
        is_login || (is_address(word) && without_secret(word).is_some())
    })
}

fn first_word(text: &str) -> &str {
    text.split(WORD_ENDS).next().unwrap_or_default()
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
            "http://phone.test/video?pwd=Se cret's cret",
            "rtsp://phone.test/user=ana_Password=secret_channel=1",
            "ana:secret@phone.test:8080/video",
            "ana:se cret@phone.test:8080/video",
            "phone.test:8080/video?pwd=se cret",
        ] {
            assert!(!hide_passwords(address).contains("cret"), "{address}");
            let quoted = hide_passwords(&format!("cannot open '{address}' just now"));
            assert!(!quoted.contains("cret") && quoted.ends_with("' just now"), "{quoted}");
            let shown = format!("cannot open {} just now", hide_passwords(address));
            assert_eq!(hide_passwords(&shown), shown);
        }
    }

    #[test]
    fn a_second_address_is_hidden_too() {
        assert_eq!(
            hide_passwords("http://a.test/ or http://b.test/?key=se cret"),
            "http://a.test/ or http://b.test/?***"
        );
    }

    #[test]
    fn text_without_a_password_is_left_alone() {
        for text in ["http://phone.test:8080/video", "two players: Ana@6,Ben@6", r"C:\frames@15", "at 12:30, Ana@6?"] {
            assert_eq!(hide_passwords(text), text);
        }
    }
}
