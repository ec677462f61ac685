//! Advice on aiming that follows the picture.

use base::GameId;
use base::seat::Seat;
use base::source::Frame;
use glam::Vec2;
use vision::calibration::advice::Advice;

use super::Step;
use crate::art::Icon;
use crate::form::{Form, Part, Text};
use crate::job::{Job, finished};
use crate::picture::{Image, Overlay};
use crate::preview::Preview;
use crate::{GameScreen, Shell};

/// Between two looks at the picture, in its own time.
const LOOK_EVERY_S: f64 = 1.0;
/// New advice waits this long after the last, so that a sentence is heard to its end.
const SPEAK_EVERY_S: f64 = 4.0;
/// The first words of the page take longer.
const INTRODUCTION_S: f64 = 13.0;

pub struct Aiming {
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

impl Aiming {
    pub fn new(shell: &Shell, game: GameId) -> Self {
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

    pub fn awaits_a_wave(&self) -> bool {
        self.waves.is_running()
    }

    /// Returns the step to go on to.
    pub fn show<G: GameScreen>(&mut self, form: &mut dyn Form, shell: &mut Shell, preview: &Preview) -> Option<Step> {
        self.follow_picture::<G>(shell, preview.frame());
        self.follow_waves(shell, &preview.glimpse().waving);
        let mut next = None;
        form.columns(0.58, &mut |form, column| {
            form.card(|form| {
                if column == 1 {
                    return self.show_mount(form, shell, G::id());
                }
                form.picture_and_words(&mut |form, part| {
                    if part == Part::Picture {
                        return preview.show(form, shell, Image::Live, Overlay::default());
                    }
                    next = form.primary(&shell.text("next")).then_some(Step::Players);
                    self.sentences(shell).iter().for_each(|sentence| form.figure(&self.icon(), Text::Status, sentence));
                });
            });
        });
        next
    }

    fn show_mount(&mut self, form: &mut dyn Form, shell: &mut Shell, game: GameId) {
        form.drawing(&Icon::Mount);
        form.text(Text::Paragraph, &shell.text("mount-how"));
        form.text(Text::Paragraph, &shell.for_game("lay-out", game));
        form.buttons(|form| {
            for (id, first) in Waves::TESTS {
                if form.button(&shell.text(id)) {
                    self.move_on(first, shell);
                }
            }
            let mut mirrored = shell.settings.camera.as_ref().is_some_and(|camera| camera.mirrored);
            if form.checkbox(&mut mirrored, &shell.text("flip-picture")) {
                self.waves = Waves::Idle;
                self.flip(shell);
            }
        });
        if let Some(id) = self.waves.sentence() {
            form.text(Text::News, &shell.text(id));
        }
    }

    fn follow_picture<G: GameScreen>(&mut self, shell: &mut Shell, frame: Option<Frame>) {
        if let Some(advice) = finished(&mut self.advising) {
            self.advice = shell.or_notice(advice);
        }
        let Some(frame) = frame.filter(|_| !self.waves.is_running()) else { return };
        let words_s = if self.waves == Waves::Idle { INTRODUCTION_S } else { SPEAK_EVERY_S };
        let quiet_until = *self.quiet_until.get_or_insert(frame.t + words_s);
        // A good picture is news only after a bad one.
        let is_news = self.advice.as_ref().is_some_and(|advice| !advice.is_empty()) || !self.said.is_empty();
        if let Some(text) = self
            .sentences(shell)
            .into_iter()
            .next()
            .filter(|text| is_news && *text != self.said && frame.t >= quiet_until)
        {
            shell.say(&text);
            (self.said, self.quiet_until) = (text, Some(frame.t + SPEAK_EVERY_S));
        }
        if self.advising.is_none() && self.looked_at.is_none_or(|then| (frame.t - then).abs() >= LOOK_EVERY_S) {
            self.looked_at = Some(frame.t);
            self.advising =
                Some(Job::start(shell, "advice", move |equipment| equipment.sight::<G>().advise(&frame.image)));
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

    fn icon(&self) -> Icon {
        if self.advice.as_ref().is_some_and(Vec::is_empty) { Icon::Right } else { Icon::Referee }
    }

    /// Seen from above, the side on a person's right is anticlockwise from them. In a mirror it is clockwise.
    fn follow_waves(&mut self, shell: &mut Shell, waving: &[Seat]) {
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
        if next == (Waves::Done { flipped: true }) {
            self.flip(shell);
        }
    }

    fn flip(&mut self, shell: &mut Shell) {
        self.standing_at = self.standing_at.map(|seat| Seat::try_from(12 - seat.hour()).unwrap_or(seat));
        shell.settings.camera.iter_mut().for_each(|camera| camera.mirrored ^= true);
    }

    fn move_on(&mut self, stage: Waves, shell: &Shell) {
        (self.waves, self.quiet_until) = (stage, None);
        self.said.clear();
        stage.sentence().into_iter().for_each(|id| shell.say(&shell.text(id)));
    }
}

impl Waves {
    /// The id of each test's button, and its first stage.
    const TESTS: [(&str, Self); 2] = [("from-my-place", Self::Placing), ("mirror-test", Self::FirstWave)];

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
