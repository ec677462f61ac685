//! A child's or an adult's arm, posed by where its fingers pinch.

use std::sync::Arc;

use base::seat::Seat;
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::Random;
use super::random::hsv;
use super::render::{Camera, Form, Paint, Part, Print, Solid};

#[derive(Clone)]
pub struct Arm {
    pub shoulder: Vec3,
    number: u8,
    size: f32,
    /// 1 or -1: which side the thumb is on.
    side: f32,
    skin: Paint,
    sleeve: Paint,
    bare_mm: f32,
    sleeve_mm: f32,
    /// From 0 for long, open fingers to 1 for a fist.
    curl: f32,
    spread: f32,
    wrist_turn: f32,
    pub wrist_height_mm: f32,
    pub pose: Pose,
    /// In radians: how far the fingers are raised, and how far the hand is turned on its side.
    pub pitch: f32,
    pub roll: f32,
    nails: Option<Paint>,
    bracelet: Option<Paint>,
    /// A real hand, cut out with its fingers up, to stand in for the modelled one. With the gains that tint it.
    photograph: Option<(Arc<RgbaImage>, Vec3)>,
    /// Without this it runs straight out of the picture.
    seated: Option<Seated>,
}

/// The arm of someone whose shoulder may be in view.
#[derive(Clone, Copy)]
struct Seated {
    rest: Vec3,
    /// The way in which the elbow sticks out.
    bend: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Pinching,
    Pointing,
    /// Open, as when it rests on the table or hovers.
    Flat,
}

/// Where the fingertips meet, and the gap between them.
#[derive(Clone, Copy)]
pub struct Pinch {
    pub at: Vec3,
    pub gap_mm: f32,
}

/// The point on the table where this seat's arm enters the picture.
pub fn edge_of(camera: &Camera, seat: Seat) -> Vec2 {
    edge_towards(camera, seat.direction())
}

pub fn edge_towards(camera: &Camera, direction: Vec2) -> Vec2 {
    camera.on_table(camera.size() / 2.0 * (1.0 + direction / direction.abs().max_element()))
}

impl Arm {
    pub fn random(rng: &mut Random, number: u8, edge: Vec2) -> Self {
        let tone = rng.between(0.22, 0.98);
        let skin = if rng.odds(0.1) {
            rng.color()
        } else {
            hsv(rng.between(10.0, 30.0), 0.68 - 0.45 * tone + rng.around(0.1), tone)
        };
        let ribs = (if rng.odds(0.5) { rng.scale(0.05, 0.7) } else { 0.0 }, rng.scale(8.0, 60.0));
        Self {
            shoulder: (edge + edge.normalize_or_zero() * 130.0).extend(rng.between(70.0, 130.0)),
            number,
            size: rng.between(0.75, 1.45),
            side: rng.pick(&[1.0, -1.0]),
            skin: Paint::new(skin, rng.between(0.0, 0.1)),
            sleeve: Paint { ribs, ..Paint::new(rng.color(), 0.0) },
            bare_mm: if rng.odds(0.25) { 2000.0 } else { rng.between(5.0, 110.0) },
            sleeve_mm: rng.between(1.0, 16.0),
            curl: rng.between(0.0, 1.0).powi(2),
            spread: rng.between(0.7, 1.3),
            wrist_turn: rng.around(0.3),
            wrist_height_mm: rng.between(35.0, 70.0),
            pose: Pose::Pinching,
            pitch: 0.0,
            roll: 0.0,
            nails: None,
            bracelet: None,
            photograph: None,
            seated: None,
        }
    }

    /// The same with whatever children wear.
    pub fn any(rng: &mut Random, number: u8, edge: Vec2) -> Self {
        let mut arm = Self::random(rng, number, edge);
        if rng.odds(0.4) {
            let (ink, size_mm) = (rng.color(), rng.scale(10.0, 60.0));
            arm.sleeve.print = Print::any(rng, ink, size_mm);
        }
        let nails = if rng.odds(0.7) { arm.skin.color.lerp(Vec3::new(1.0, 0.8, 0.78), 0.5) } else { rng.vivid() };
        arm.nails = rng.odds(0.4).then(|| Paint::new(nails, 0.2));
        arm.bracelet = rng.odds(0.15).then(|| Paint::new(rng.color(), 0.2));
        arm
    }

    /// With one of these real hands, in about this arm's own skin tone.
    pub fn photographed(mut self, rng: &mut Random, hands: &[Arc<RgbaImage>]) -> Self {
        if !hands.is_empty() {
            let hand = rng.pick(hands);
            let solid = hand.pixels().filter(|pixel| pixel[3] == 255);
            let sum: glam::Vec4 = solid.map(|pixel| glam::Vec4::from(pixel.0.map(f32::from))).sum();
            let own = (sum.truncate() / sum.w.max(1.0)).max(Vec3::splat(0.05));
            self.skin.color = self.skin.color.lerp(own * 1.15, rng.between(0.0, 1.0));
            self.photograph = Some((hand, 0.87 * self.skin.color / own));
        }
        self
    }

    /// Dark skin before a camera that exposes for a pale table, which leaves it little above black.
    pub fn underexposed(mut self, rng: &mut Random) -> Self {
        let gain = hsv(rng.between(10.0, 28.0), rng.between(0.45, 0.85), rng.between(0.08, 0.3))
            / self.skin.color.max(Vec3::splat(0.02));
        self.skin.color *= gain;
        self.photograph.iter_mut().for_each(|(_, tint)| *tint *= gain);
        self
    }

    /// A sleeve, or a bare arm, that is hard to tell from a table of this colour.
    pub fn camouflaged(mut self, rng: &mut Random, table: Vec3) -> Self {
        let paint = if rng.odds(0.7) { &mut self.sleeve } else { &mut self.skin };
        paint.color = (table * rng.tint(0.1) * rng.between(0.95, 1.25)).min(Vec3::ONE);
        self
    }

    /// The same skin and sleeve on a shoulder, with an elbow that bends `outwards` and a hand that waits at `rest`.
    pub fn seated(&self, rng: &mut Random, number: u8, shoulder: Vec3, outwards: Vec2, rest: Vec3) -> Self {
        let seated = Some(Seated { rest, bend: outwards.extend(rng.between(-1.8, 0.4)) });
        let side = outwards.perp_dot(shoulder.xy()).signum();
        Self { number, shoulder, side, seated, wrist_height_mm: rng.between(25.0, 85.0), ..self.clone() }
    }

    pub fn size(&self) -> f32 {
        self.size
    }

    /// Its skin and its sleeve.
    pub(crate) fn paints(&self) -> [Paint; 2] {
        [self.skin, self.sleeve]
    }

    pub fn part(&self) -> Part {
        Part::Arm(self.number)
    }

    /// Where the fingers wait: at the table's edge, or out of the picture.
    pub fn rest(&self) -> Vec3 {
        let unseen = self.shoulder.with_z(50.0) - self.shoulder.with_z(0.0).normalize_or_zero() * 40.0;
        self.seated.map_or(unseen, |seated| seated.rest)
    }

    /// The direction in which the arm reaches.
    pub fn heading(&self, at: Vec3) -> Vec2 {
        (at - self.elbow(at)).xy().normalize_or(Vec2::X)
    }

    /// With the fingers at `at`. An arm that has none aims at a point beyond the picture.
    pub fn elbow(&self, at: Vec3) -> Vec3 {
        let Some(seated) = self.seated else { return self.far_end() };
        let (span, half_mm) = (self.shoulder - at, 260.0 * self.size.sqrt());
        let slack_mm = (half_mm * half_mm - span.length_squared() / 4.0).max(0.0).sqrt();
        let elbow = at + 0.6 * span + 0.8 * slack_mm * seated.bend.reject_from(span).normalize_or_zero();
        elbow.with_z(elbow.z.max(35.0))
    }

    pub fn far_end(&self) -> Vec3 {
        self.shoulder + self.shoulder.with_z(0.0).normalize_or_zero() * if self.seated.is_some() { 0.0 } else { 60.0 }
    }

    pub fn solids(&self, pinch: Pinch, out: &mut Vec<Solid>) {
        let heading = self.heading(pinch.at);
        let forward = Vec2::from_angle(self.wrist_turn).rotate(heading);
        let turn = Mat3::from_rotation_z(forward.to_angle())
            * Mat3::from_rotation_y(-self.pitch)
            * Mat3::from_rotation_x(self.roll * self.side);
        let (ahead, thumbward, back) = (turn.x_axis, turn.y_axis * self.side, turn.z_axis);
        let wrist = match &self.photograph {
            Some((picture, gains)) => {
                let (half, lift) = (85.0 * self.size, back * 12.0);
                let (centre, up, across) = (pinch.at + lift - 0.8 * half * ahead, half * ahead, half * thumbward);
                let form = Form::Cutout { centre, up, across, picture: picture.clone() };
                out.push(Solid { form, paint: Paint::new(*gains, 0.0), part: self.part() });
                centre - 0.85 * up - back * 19.0 * self.size
            }
            None => self.hand(pinch, [ahead, thumbward, back], out),
        };
        self.limb(wrist, heading, self.elbow(pinch.at), out);
    }

    /// Returns where the wrist is.
    fn hand(&self, pinch: Pinch, [ahead, thumbward, back]: [Vec3; 3], out: &mut Vec<Solid>) -> Vec3 {
        let (size, part) = (self.size, self.part());
        let reach = size * if self.pose == Pose::Pinching { 135.0 - 45.0 * self.curl } else { 140.0 };
        let wrist = pinch.at - ahead * reach - thumbward * 12.0 * size + back * self.wrist_height_mm;
        let palm = wrist + ahead * 38.0 * size;
        let turn = Mat3::from_cols(ahead, thumbward, back);
        out.push(Solid::ellipsoid(palm, turn, Vec3::new(46.0, 37.0, 16.0) * size, self.skin, part));

        let mut finger = |root: Vec3, tip: Vec3, bow: Vec3, radius: f32| {
            let joints = [root, root.lerp(tip, 0.4) + bow, root.lerp(tip, 0.75) + bow * 0.8, tip];
            for (bone, ends) in joints.windows(2).enumerate() {
                let radii = [bone, bone + 1].map(|joint| size * radius * (1.0 - 0.09 * joint as f32));
                out.push(Solid::capsule([ends[0], ends[1]], radii, self.skin, part));
            }
            let nail = tip + back * 0.55 * size * radius;
            out.extend(
                self.nails.map(|paint| Solid::ellipsoid(nail, turn, Vec3::new(6.0, 4.5, 4.0) * size, paint, part)),
            );
        };
        let half_gap = thumbward * (pinch.gap_mm / 2.0 + 6.0 * size);
        let arch = back * 12.0 * size;
        let thumb = match self.pose {
            Pose::Pinching => pinch.at + half_gap,
            Pose::Pointing => palm + (ahead * 40.0 + thumbward * 32.0 - back * 18.0) * size,
            Pose::Flat => pinch.at + (thumbward * 48.0 * self.spread - ahead * 52.0) * size,
        };
        finger(wrist + (ahead * 18.0 + thumbward * 22.0) * size, thumb, thumbward * 13.0 * size * self.spread, 10.5);
        for index in 0..4 {
            let rank = index as f32;
            let root = palm + (ahead * (30.0 - 4.0 * rank) + thumbward * (18.0 - 15.0 * rank)) * size;
            let tucked = (ahead * (3.0 * rank + 8.0 * self.curl - 4.0) + thumbward * 14.0 * self.spread - back * 7.0)
                * rank
                * size;
            let tip = match self.pose {
                Pose::Pinching => pinch.at - half_gap - tucked,
                Pose::Pointing if index == 0 => pinch.at,
                Pose::Pointing => root + (ahead * 20.0 - back * 28.0) * size,
                Pose::Flat => {
                    let fan = thumbward * (8.0 - 17.0 * self.spread * rank) - ahead * 5.0 * (rank - 1.0).powi(2);
                    pinch.at + fan * size
                }
            };
            finger(root, tip, arch - thumbward * 5.0 * size, 8.8 - 0.4 * rank);
        }
        wrist
    }

    fn limb(&self, wrist: Vec3, heading: Vec2, elbow: Vec3, out: &mut Vec<Solid>) {
        let (size, part) = (self.size, self.part());
        let back = (self.far_end().z - wrist.z) / 400.0 * Vec3::Z - heading.extend(0.0);
        let (lower_mm, upper_mm) = (wrist.distance(elbow), elbow.distance(self.shoulder));
        let straight_mm = (self.far_end() - wrist).xy().length().max(150.0) + 200.0;
        let length = if self.seated.is_some() { lower_mm + upper_mm } else { straight_mm };
        let point = |along: f32| match self.seated {
            None => wrist + back * along,
            Some(_) if along < lower_mm => wrist.move_towards(elbow, along),
            Some(_) => elbow.move_towards(self.shoulder, along - lower_mm),
        };
        let band = Mat3::from_rotation_z(heading.to_angle());
        let bracelet = |paint| Solid::ellipsoid(point(12.0), band, Vec3::new(9.0, 27.0, 27.0) * size, paint, part);
        out.extend(self.bracelet.map(bracelet));
        let (mut from, step) = (0.0, 60.0);
        while from < length {
            let clothed = from >= self.bare_mm;
            let to = if clothed { from + step } else { (from + step).min(self.bare_mm) };
            let radius =
                |along: f32| size * (21.0 + (along * 0.05).min(16.0) + if clothed { self.sleeve_mm } else { 0.0 });
            let paint = if clothed { self.sleeve } else { self.skin };
            let (ends, radii) = ([point(from), point(to)], [radius(from), radius(to)]);
            let start_mm = if paint.print == Print::Plain { 0.0 } else { from };
            out.push(Solid { form: Form::Capsule { ends, radii, start_mm }, paint, part });
            from = to;
        }
    }
}
