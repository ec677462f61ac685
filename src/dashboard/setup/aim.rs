//! Mounting the camera, with advice that follows the picture.

use egui::{Ui, vec2};

use super::{Bench, Page, Step};
use crate::dashboard::art::Icon;
use crate::dashboard::job::{Job, finished};
use crate::dashboard::preview::Preview;
use crate::dashboard::{Shell, widgets};
use crate::rules::GameKind;
use crate::seat::Seat;
use crate::vision::advice::Advice;

/// Between two looks at the picture, in its own time.
const LOOK_EVERY_S: f64 = 1.0;
/// New advice waits this long after the last, so that a sentence is heard to its end.
const SPEAK_EVERY_S: f64 = 4.0;
/// The first words of the page take longer.
const INTRODUCTION_S: f64 = 9.0;

pub struct AimPage {
    advising: Option<Job<Vec<Advice>>>,
    looked_at: Option<f64>,
    advice: Option<Vec<Advice>>,
    said: String,
    quiet_until: Option<f64>,
    mirror: MirrorTest,
}

#[derive(Clone, Copy, PartialEq)]
enum MirrorTest {
    Idle,
    FirstWave,
    SecondWave(Seat),
    Done { flipped: bool },
}

impl AimPage {
    pub fn new(shell: &Shell, game: GameKind) -> Self {
        shell.say(&format!("{} {}", shell.text("aim-down"), shell.for_game("lay-out", game)));
        Self {
            advising: None,
            looked_at: None,
            advice: None,
            said: String::new(),
            quiet_until: None,
            mirror: MirrorTest::Idle,
        }
    }

    fn follow_picture(&mut self, shell: &mut Shell, preview: &Preview, game: GameKind) {
        if let Some(advice) = finished(&mut self.advising) {
            self.advice = shell.or_notice(advice);
        }
        let Some(frame) = preview.frame().filter(|_| !self.mirror.is_running()) else { return };
        let quiet_until = *self.quiet_until.get_or_insert(frame.t + INTRODUCTION_S);
        if let Some(text) =
            self.sentences(shell).into_iter().next().filter(|text| *text != self.said && frame.t >= quiet_until)
        {
            shell.say(&text);
            (self.said, self.quiet_until) = (text, Some(frame.t + SPEAK_EVERY_S));
        }
        if self.advising.is_none() && self.looked_at.is_none_or(|then| (frame.t - then).abs() >= LOOK_EVERY_S) {
            self.looked_at = Some(frame.t);
            self.advising = Some(Job::start(shell, "advice", move |equipment| equipment.advise(&frame.image, game)));
        }
    }

    fn sentences(&self, shell: &Shell) -> Vec<String> {
        let sentence = |advice: &Advice| {
            shell.text(match *advice {
                Advice::TooDark => "advice-dark",
                Advice::Glare => "advice-glare",
                Advice::Blurred => "advice-blurred",
                Advice::TooFar => "advice-far",
                Advice::TooSteep => "advice-steep",
                Advice::NoPieces => "advice-no-pieces",
                Advice::OutOfView { across: ..=-1, .. } => "advice-left",
                Advice::OutOfView { across: 1.., .. } => "advice-right",
                Advice::OutOfView { down: ..=-1, .. } => "advice-top",
                Advice::OutOfView { down: 1.., .. } => "advice-bottom",
                Advice::OutOfView { .. } => "advice-some-missing",
            })
        };
        match self.advice.as_deref() {
            None => Vec::new(),
            Some([]) => vec![shell.text("advice-good")],
            Some(advice) => advice.iter().map(sentence).collect(),
        }
    }

    /// Seen from above, the side on a person's right is anticlockwise from them. In a mirror it is clockwise.
    fn follow_waves(&mut self, shell: &mut Shell, bench: &mut Bench) {
        let Some(preview) = &bench.preview else { return };
        let waving = preview.waving();
        let next = match self.mirror {
            MirrorTest::FirstWave => waving.first().map(|&seat| MirrorTest::SecondWave(seat)),
            MirrorTest::SecondWave(first) => {
                waving.iter().find_map(|second| match (12 + second.hour() - first.hour()) % 12 {
                    2..=4 => Some(MirrorTest::Done { flipped: true }),
                    8..=10 => Some(MirrorTest::Done { flipped: false }),
                    _ => None,
                })
            }
            _ => None,
        };
        let Some(next) = next else { return };
        self.set_mirror_test(next, shell);
        if let MirrorTest::Done { flipped } = next {
            preview.track(None);
            if flipped {
                flip(shell, bench);
            }
        }
    }

    fn set_mirror_test(&mut self, stage: MirrorTest, shell: &Shell) {
        (self.mirror, self.quiet_until) = (stage, None);
        stage.sentence().into_iter().for_each(|id| shell.say(&shell.text(id)));
    }

    fn show_mount(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) {
        let (_, drawing) = ui.allocate_space(vec2(ui.available_width(), 190.0));
        Icon::Mount.paint(ui.painter(), drawing);
        widgets::paragraph(ui, &shell.text("mount-how"));
        widgets::paragraph(ui, &shell.for_game("lay-out", bench.game));
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, &shell.text("mirror-test")).clicked() {
                bench.preview.iter().for_each(|preview| preview.track(Some(shell.profile(bench.game))));
                self.set_mirror_test(MirrorTest::FirstWave, shell);
            }
            let mut mirrored = shell.settings.camera.as_ref().is_some_and(|camera| camera.mirrored);
            if widgets::checkbox(ui, &mut mirrored, &shell.text("flip-picture")).changed() {
                self.mirror = MirrorTest::Idle;
                flip(shell, bench);
            }
        });
        if let Some(id) = self.mirror.sentence() {
            widgets::live(&widgets::subheading(ui, &shell.text(id)));
        }
    }
}

impl MirrorTest {
    fn is_running(self) -> bool {
        matches!(self, Self::FirstWave | Self::SecondWave(_))
    }

    fn sentence(self) -> Option<&'static str> {
        match self {
            Self::Idle => None,
            Self::FirstWave => Some("mirror-first"),
            Self::SecondWave(_) => Some("mirror-second"),
            Self::Done { flipped: true } => Some("mirror-flipped"),
            Self::Done { flipped: false } => Some("mirror-fine"),
        }
    }
}

fn flip(shell: &mut Shell, bench: &mut Bench) {
    shell.settings.camera.iter_mut().for_each(|camera| camera.mirrored ^= true);
    bench.preview = shell.settings.camera.as_ref().map(|camera| Preview::open(camera, shell));
}

impl Page for AimPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        self.follow_picture(shell, bench.preview.as_ref()?, bench.game);
        self.follow_waves(shell, bench);
        let mut next = None;
        widgets::two_columns(ui, |ui, column| {
            widgets::card(ui, |ui| {
                if column == 1 {
                    return self.show_mount(ui, shell, bench);
                }
                if let Some(preview) = &mut bench.preview {
                    preview.show(ui, shell, ui.available_width());
                }
                if widgets::primary(ui, true, &shell.text("next")).clicked() {
                    next = Some(Step::Teach);
                }
                let icon = if self.advice.as_ref().is_some_and(Vec::is_empty) { Icon::Right } else { Icon::Referee };
                for sentence in self.sentences(shell) {
                    ui.horizontal(|ui| {
                        widgets::icon(ui, &icon, 36.0);
                        widgets::live(&widgets::paragraph(ui, &sentence));
                    });
                }
            });
        });
        next
    }
}
