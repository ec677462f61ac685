//! Matches alone, as they are looked back on.

use engine::journal::Rival;
use household::history::{LevelRecord, PastMatch};

use super::{label, level_name, time};
use crate::Shell;
use crate::form::{Form, Text};

pub fn in_words(shell: &Shell, record: &LevelRecord) -> String {
    let level = ("level", level_name(shell, record.game, record.rule.level).into());
    match (record.rule.against, record.best_s) {
        (Rival::Clock, Some(best_s)) => shell.fill("alone-best", &[level, ("time", time(shell, best_s).into())]),
        (Rival::Clock, None) => shell.fill("alone-no-best", &[level]),
        (Rival::Pugeye, _) => {
            shell.fill("alone-wins", &[level, ("wins", record.wins.into()), ("matches", record.matches.into())])
        }
    }
}

/// With its level's picture.
pub fn show(form: &mut dyn Form, shell: &Shell, record: &LevelRecord) {
    if let Some(picture) = shell.game(record.game).level_picture {
        form.figure(&picture(record.rule.level), Text::Paragraph, &in_words(shell, record));
    }
}

/// Its house rule, its level and its time. `None` if it was not played alone.
pub fn of_match(shell: &Shell, past: &PastMatch) -> Option<String> {
    let alone = past.alone?;
    let parts = [label(shell, past.game), level_name(shell, past.game, alone.rule.level)];
    Some(parts.into_iter().chain(alone.time_s.map(|seconds| time(shell, seconds))).collect::<Vec<_>>().join(". "))
}
