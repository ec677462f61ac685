//! A question with large answers, each of which also has a digit.

use crate::Shell;
use crate::art::Icon;

pub struct Prompt<A> {
    pub text: String,
    pub offers: Vec<Offer<A>>,
}

pub struct Offer<A> {
    pub icon: Icon,
    pub label: String,
    pub action: A,
}

impl<A> Prompt<A> {
    pub(crate) fn map<B>(self, mut change: impl FnMut(A) -> B) -> Prompt<B> {
        let offers =
            self.offers.into_iter().map(|Offer { icon, label, action }| Offer { icon, label, action: change(action) });
        Prompt { text: self.text, offers: offers.collect() }
    }

    /// The question and its numbered answers, for the ear.
    pub fn spoken(&self, shell: &Shell) -> String {
        (1usize..).zip(&self.offers).fold(self.text.clone(), |text, (number, offer)| {
            let args = [("number", number.into()), ("option", offer.label.as_str().into())];
            format!("{text} {}", shell.fill("option", &args))
        })
    }
}
