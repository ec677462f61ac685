//! Mounting the camera, with advice that follows the picture.

use egui::{Ui, vec2};
use glam::Vec2;

use super::{Bench, Page, Step};
use crate::rules::GameKind;
use crate::seat::Seat;
use crate::ui::Shell;
use crate::ui::art::Icon;
use crate::ui::job::{Job, finished};
use crate::ui::preview::Preview;
use crate::ui::widgets::{self, Part};
use crate::vision::advice::Advice;

/// Between two looks at the picture, in its own time.
const LOOK_EVERY_S: f64 = 1.0;
/// New advice waits this long after the last, so that a sentence is heard to its end.
const SPEAK_EVERY_S: f64 = 4.0;
/// The first words of the page take longer.
const INTRODUCTION_S: f64 = 13.0;

pub struct AimPage {
    advising: Option<Job<Vec<Advice>>>,
    looked_at: Option<f64>,
    advice: Option<Vec<Advice>>,
    said: String,
    quiet_until: Option<f64>,
    waves: Waves,
    /// Where the person who aims the camera is, once they have waved.
    standing_at: Option<Seat>,
}

/// One wave shows where the user is, and a second from their right whether the picture is mirrored.
#[derive(Clone, Copy, PartialEq)]
enum Waves {
    Idle,
    Placing,
    Placed,
    FirstWave,
    SecondWave(Seat),
    Done { flipped: bool },
}

impl AimPage {
    pub fn new(shell: &Shell, game: GameKind) -> Self {
        shell.say(&[shell.text("aim-down"), shell.for_game("lay-out", game), shell.text("aim-by-ear")].join(" "));
        Self {
            advising: None,
            looked_at: None,
            advice: None,
            said: String::new(),
            quiet_until: None,
            waves: Waves::Idle,
            standing_at: None,
        }
    }

    fn follow_picture(&mut self, shell: &mut Shell, preview: &Preview, game: GameKind) {
        if let Some(advice) = finished(&mut self.advising) {
            self.advice = shell.or_notice(advice);
        }
        let Some(frame) = preview.frame().filter(|_| !self.waves.is_running()) else { return };
        let words_s = if self.waves == Waves::Idle { INTRODUCTION_S } else { SPEAK_EVERY_S };
        let quiet_until = *self.quiet_until.get_or_insert(frame.t + words_s);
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
                Advice::OutOfView { across: 0, down: 0 } => "advice-some-missing",
                Advice::OutOfView { across, down } => {
                    which_way(Vec2::new(across.into(), down.into()), self.standing_at)
                }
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
        let next = match self.waves {
            Waves::Placing => waving.first().map(|_| Waves::Placed),
            Waves::FirstWave => waving.first().map(|&seat| Waves::SecondWave(seat)),
            Waves::SecondWave(first) => {
                waving.iter().find_map(|second| match (12 + second.hour() - first.hour()) % 12 {
                    2..=4 => Some(Waves::Done { flipped: true }),
                    8..=10 => Some(Waves::Done { flipped: false }),
                    _ => None,
                })
            }
            _ => None,
        };
        let Some(next) = next else { return };
        if self.waves == Waves::Placing || self.waves == Waves::FirstWave {
            self.standing_at = waving.first().copied();
        }
        self.move_on(next, shell);
        if !next.is_running() {
            preview.track(None);
        }
        if next == (Waves::Done { flipped: true }) {
            self.flip(shell, bench);
        }
    }

    fn flip(&mut self, shell: &mut Shell, bench: &mut Bench) {
        self.standing_at = self.standing_at.map(|seat| Seat::try_from(12 - seat.hour()).unwrap_or(seat));
        shell.settings.camera.iter_mut().for_each(|camera| camera.mirrored ^= true);
        bench.preview = shell.settings.camera.as_ref().map(|camera| Preview::open(camera, shell));
    }

    fn move_on(&mut self, stage: Waves, shell: &Shell) {
        (self.waves, self.quiet_until) = (stage, None);
        self.said.clear();
        stage.sentence().into_iter().for_each(|id| shell.say(&shell.text(id)));
    }

    fn show_advice(&self, ui: &mut Ui, shell: &Shell) -> Option<Step> {
        let next = widgets::primary(ui, true, &shell.text("next")).clicked().then_some(Step::Teach);
        let icon = if self.advice.as_ref().is_some_and(Vec::is_empty) { Icon::Right } else { Icon::Referee };
        for sentence in self.sentences(shell) {
            ui.horizontal(|ui| {
                widgets::icon(ui, &icon, 36.0);
                widgets::live(&widgets::paragraph(ui, &sentence));
            });
        }
        next
    }

    fn show_mount(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) {
        let (_, drawing) = ui.allocate_space(vec2(ui.available_width(), 160.0));
        Icon::Mount.paint(ui.painter(), drawing);
        widgets::paragraph(ui, &shell.text("mount-how"));
        widgets::paragraph(ui, &shell.for_game("lay-out", bench.game));
        ui.horizontal_wrapped(|ui| {
            for (id, first) in [("from-my-place", Waves::Placing), ("mirror-test", Waves::FirstWave)] {
                if widgets::button(ui, &shell.text(id)).clicked() {
                    bench.preview.iter().for_each(|preview| preview.track(Some(shell.profile(bench.game))));
                    self.move_on(first, shell);
                }
            }
            let mut mirrored = shell.settings.camera.as_ref().is_some_and(|camera| camera.mirrored);
            if widgets::checkbox(ui, &mut mirrored, &shell.text("flip-picture")).changed() {
                self.waves = Waves::Idle;
                self.flip(shell, bench);
            }
        });
        if let Some(id) = self.waves.sentence() {
            widgets::live(&widgets::subheading(ui, &shell.text(id)));
        }
    }
}

impl Waves {
    fn is_running(self) -> bool {
        matches!(self, Self::Placing | Self::FirstWave | Self::SecondWave(_))
    }

    fn sentence(self) -> Option<&'static str> {
        match self {
            Self::Idle => None,
            Self::Placing | Self::FirstWave => Some("mirror-first"),
            Self::Placed => Some("placed"),
            Self::SecondWave(_) => Some("mirror-second"),
            Self::Done { flipped: true } => Some("mirror-flipped"),
            Self::Done { flipped: false } => Some("mirror-fine"),
        }
    }
}

/// The sentence that sends the camera along `way`: as the user has it if their seat is known, or else as the picture has.
fn which_way(way: Vec2, seat: Option<Seat>) -> &'static str {
    let (near, ids) = match seat {
        Some(seat) => (seat.direction(), ["advice-to-left", "advice-to-right", "advice-away", "advice-towards"]),
        None => (Vec2::Y, ["advice-left", "advice-right", "advice-top", "advice-bottom"]),
    };
    let (rightwards, nearer) = (way.perp_dot(near), way.dot(near));
    if rightwards.abs() >= nearer.abs() {
        ids[usize::from(rightwards > 0.0)]
    } else {
        ids[2 + usize::from(nearer > 0.0)]
    }
}

impl Page for AimPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        self.follow_picture(shell, bench.preview.as_ref()?, bench.game);
        self.follow_waves(shell, bench);
        let mut next = None;
        widgets::two_columns(ui, 0.58, |ui, column| {
            widgets::card(ui, |ui| {
                if column == 1 {
                    return self.show_mount(ui, shell, bench);
                }
                widgets::picture_and_words(ui, |ui, part| match part {
                    Part::Picture => {
                        bench.preview.iter_mut().for_each(|preview| drop(preview.show(ui, shell, ui.available_width())))
                    }
                    Part::Words => next = self.show_advice(ui, shell),
                });
            });
        });
        next
    }
}
