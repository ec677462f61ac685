//! Why the rules refuse a set-up or an action.

use super::Dog;

/// A set-up or an action that the rules do not allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    #[error("this game is for at most {0} players: leave someone out")]
    TooManyPlayers(usize),
    #[error("a game needs at least 2 players")]
    TooFewPlayers,
    #[error("that player is not in the game")]
    NoSuchPlayer,
    #[error("it is another player's turn")]
    OutOfTurn,
    #[error("the game is over")]
    GameOver,
    #[error("play with 3 to 6 dogs, each named once")]
    BadDogs,
    #[error("a head start is 1 to 3 bones")]
    BadHeadStart,
    #[error("the {0} dog is not in play")]
    DogNotInPlay(Dog),
    #[error("only the first pull of a round is judged")]
    AlreadyPulled,
    #[error("only the touch game has a time limit")]
    NoTimeLimit,
    #[error("the dice must be rolled first")]
    NotRolled,
    #[error("the two attempts must be two different pugs")]
    SamePug,
    #[error("there is no pug in that place")]
    NoPugThere,
    #[error("that pug cannot be taken")]
    NotTakeable,
}
