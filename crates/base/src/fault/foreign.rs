//! Errors that come with their own English, and so need only translating.

use std::error::Error;
use std::io::{self, ErrorKind};

use rules::Illegal;

use crate::fault::Unfit;

/// The id of the sentence for this error, if its type is known.
pub(super) fn sentence_for(error: &(dyn Error + 'static)) -> Option<&'static str> {
    (error.downcast_ref().map(of_the_rules))
        .or_else(|| error.downcast_ref().map(of_the_set_up))
        .or_else(|| error.downcast_ref().and_then(of_the_system))
}

fn of_the_set_up(unfit: &Unfit) -> &'static str {
    match unfit {
        Unfit::Reshaped => "pictures-differ",
        Unfit::TableNotEmpty => "table-not-empty",
        Unfit::TooDark => "too-dark",
        Unfit::TooBright => "too-bright",
        Unfit::TooFar => "too-far",
        Unfit::FaintLeads => "faint-leads",
        Unfit::FewLeads(_) => "few-leads",
        Unfit::FewPugs(_) => "few-pugs",
        Unfit::TwoColors(_) => "two-colors",
        Unfit::NoDie(_) => "no-die",
    }
}

fn of_the_rules(illegal: &Illegal) -> &'static str {
    match illegal {
        Illegal::TooManyPlayers(_) => "too-many-players",
        Illegal::TooFewPlayers => "too-few-players",
        Illegal::NoSuchPlayer => "no-such-player",
        Illegal::OutOfTurn => "out-of-turn",
        Illegal::GameOver => "game-over",
        Illegal::BadDogs => "few-dogs",
        Illegal::NotRolled => "not-rolled",
        Illegal::NoPugThere => "no-pug",
        _ => "against-the-rules",
    }
}

fn of_the_system(error: &io::Error) -> Option<&'static str> {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Some("disk-full"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Some("denied"),
        _ => None,
    }
}
