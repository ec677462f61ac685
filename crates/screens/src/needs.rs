//! What one child needs in order to play.

use engine::journal::Needs;
use engine::narrator::Detail;

use super::Shell;
use super::form::{Form, Text};

pub(crate) fn show(form: &mut dyn Form, shell: &Shell, needs: &mut Needs) {
    form.checkbox(&mut needs.touch, &shell.text("need-touch"));
    form.plain(|form| {
        if needs.touch {
            let mut seconds = needs.touch_s.unwrap_or(Needs::USUAL_TOUCH_S);
            if show_touch_time(form, shell, &mut seconds) {
                needs.touch_s = Some(seconds);
            }
        }
    });
    form.checkbox(&mut needs.guidance, &shell.text("need-guided"));
    let extra = |count: u8| (count, if count == 0 { "0".to_owned() } else { format!("+{count}") });
    let extras: Vec<_> = (0..=Needs::MOST_HEAD_START).map(extra).collect();
    form.options(&shell.text("need-head-start"), &mut needs.head_start, &extras);
    let details = [
        (None, "need-detail-usual"),
        (Some(Detail::Brief), "detail-brief"),
        (Some(Detail::Normal), "detail-normal"),
        (Some(Detail::Full), "detail-full"),
    ];
    form.options(&shell.text("need-detail"), &mut needs.detail, &details.map(|(one, id)| (one, shell.text(id))));
}

/// Returns whether it was changed.
pub fn show_touch_time(form: &mut dyn Form, shell: &Shell, seconds: &mut u16) -> bool {
    let mut step = 0;
    form.text(Text::Hint, &shell.text("touch-time"));
    form.row(|form| {
        step = form.stepper(shell, &shell.text("touch-time"), &format!("{seconds} s"));
    });
    if step != 0 {
        *seconds = (i32::from(*seconds) + 10 * step).clamp(10, 300) as u16;
    }
    step != 0
}

/// In a few words. Empty if there are none.
pub(crate) fn summary(shell: &Shell, needs: &Needs) -> String {
    let all = [
        needs.touch.then(|| shell.text("need-touch")),
        needs.guidance.then(|| shell.text("need-guided")),
        (needs.head_start > 0).then(|| format!("{} +{}", shell.text("need-head-start"), needs.head_start)),
    ];
    all.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
