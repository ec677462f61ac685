//! A child's animal and stickers.

use household::class::{Animal, Avatar, Child, Hat, Sticker};

use crate::Shell;
use crate::art::{Icon, Mood};
use crate::form::{Form, Text, Tile};

/// The face that was just chosen, which is then said.
pub fn choose_face(form: &mut dyn Form, shell: &Shell, own: Avatar) -> Option<Avatar> {
    form.text(Text::Heading, &shell.text("child-face"));
    let animals = Animal::ALL.iter().map(|&animal| (Avatar { animal, ..own }, animal.word_id()));
    let hats = Hat::ALL.iter().map(|&hat| (Avatar { hat, ..own }, hat.word_id()));
    let mut chosen = None;
    for choices in [animals.collect::<Vec<_>>(), hats.collect()] {
        form.row(|form| {
            for &(avatar, id) in &choices {
                let is_own = avatar == own;
                let (icon, label) = (Icon::Face(avatar, if is_own { Mood::Glad } else { Mood::Calm }), shell.text(id));
                if form.tile(Tile { chosen: Some(is_own), label: "", ..Tile::new(&icon, &label) }, 60.0, 60.0) {
                    chosen = Some(avatar);
                }
            }
        });
    }
    chosen.inspect(|avatar| shell.say(&avatar.worded(&shell.words)))
}

pub fn show_stickers(form: &mut dyn Form, shell: &Shell, child: &Child) {
    form.text(Text::Heading, &shell.text("stickers"));
    for &sticker in Sticker::ALL {
        let (name, is_earned) = (shell.text(sticker.word_id()), child.stickers.contains_key(&sticker));
        let title = if is_earned { name } else { shell.fill("sticker-to-earn", &[("sticker", name.into())]) };
        let line = format!("{title}. {}", shell.text(&format!("{}-how", sticker.word_id())));
        form.figure(&Icon::Sticker(sticker, is_earned), Text::Paragraph, &line);
    }
}
