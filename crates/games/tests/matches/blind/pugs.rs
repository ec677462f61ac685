//! Tongues Out!, with the pugs in rows that face her. She remembers each colour that she hears, by its place's name.

use engine::tracking::Ruler;
use tongues_out::observation::View;
use vision::calibration::{Perspective, focal_of};

use super::*;

const COLORS: [&str; 6] = ["blue", "yellow", "green", "pink", "red", "orange"];
const PUG_MM: f32 = 52.0;
/// Half a parklet's shorter side, and how far from its place the tracker takes a pug to have been moved.
const PARKLET_MM: f32 = 1.15 * PUG_MM;
const MOVED_MM: f32 = 0.7 * PUG_MM;
/// One sweep of her hand finds a second die this near the first.
const SWEEP_MM: f32 = 130.0;
/// She must be left this long to ask for a place, since the referee does not listen while it speaks.
const ASKING_S: f64 = 1.5;

#[derive(Clone, Copy)]
enum Act {
    Roll(Seat),
    Squeeze(Seat, usize),
    PutDown(usize, Zone, Vec2),
}

struct Pug {
    color: &'static str,
    zone: Zone,
    at: Vec2,
}

/// All of it comes from what she hears.
#[derive(Default)]
struct Memory {
    /// Each place's colour, or "gone" if she heard that it was won, or "empty" if she felt that.
    places: BTreeMap<String, &'static str>,
    dice: Vec<&'static str>,
    tried: Option<String>,
    /// The colour that was just told, and whether it matched.
    shown: (&'static str, bool),
    /// The place that she wants, and since when the voice has been silent.
    wish: Option<(String, f64)>,
    asked: Option<String>,
}

impl Memory {
    fn hear(&mut self, sentence: &str) {
        let words = plain(sentence);
        let colors: Vec<_> =
            words.split(' ').filter_map(|word| COLORS.into_iter().find(|&color| color == word)).collect();
        match colors[..] {
            [_, _] => (self.dice, self.tried) = (colors, None),
            [color] => self.shown.0 = color,
            _ if ["a match", "match"].contains(&&*words) => self.shown.1 = true,
            _ if places().any(|place| place == words) && !self.shown.0.is_empty() => {
                let (color, matched) = std::mem::take(&mut self.shown);
                self.dice.iter().position(|&die| die == color && matched).map(|die| self.dice.remove(die));
                self.places.insert(words, if matched { "gone" } else { color });
            }
            _ => {}
        }
    }

    /// A pug that she knows to match, or else one that nobody has squeezed, or else any. `here` is under her hand.
    fn choice(&self, here: &str, rng: &mut Random) -> String {
        let merit = |place: &String| match self.places.get(place) {
            Some(&"empty") => 0,
            _ if self.tried.as_ref() == Some(place) => 1,
            Some(&"gone") => 2,
            Some(color) if self.dice.contains(color) => 5,
            None => 4,
            Some(_) => 3,
        };
        let best = places().map(|place| merit(&place)).max();
        let best: Vec<_> = places().filter(|place| Some(merit(place)) == best).collect();
        if best.iter().any(|place| place == here) { here.to_owned() } else { rng.pick(&best) }
    }
}

fn plain(sentence: &str) -> String {
    sentence.to_lowercase().replace([',', '.', '!'], "")
}

fn places() -> impl Iterator<Item = String> {
    let row = |row| ["far left", "left", "right", "far right"].map(|column| format!("{row} row {column}"));
    ["near", "middle", "back"].into_iter().flat_map(row)
}

pub fn play(seed: u64, from_the_edge: bool, results: &mut Results) {
    let mut table = Table::<TonguesOut>::new(seed, from_the_edge, Needs { guidance: true, ..by_touch() }, results);
    let (hers, his, ruler) = (table.seat, table.bens_seat(), ruler(&mut table, from_the_edge));
    let (mut pugs, mut dice) = (lay_out(&mut table), throw(&mut table));
    let (mut memory, mut acts) = (Memory::default(), Vec::<(f64, Act)>::new());
    // The pug in her hand, the ones that she and Ben have just tried, and whether she has one of the dice.
    let (mut held, mut last_tried, mut bens, mut has_a_die) = (None, None, None, false);
    while !table.is_over() {
        let (t, game) = (table.game.t, table.game.session.book().game().clone());
        let is_bens = |act: &(f64, Act)| !matches!(act.1, Act::PutDown(pug, ..) if held == Some(pug));
        if game.turn() == 1 && !acts.iter().any(is_bens) {
            let left: Vec<_> =
                (0..12).filter(|&pug| pugs[pug].zone == Zone::Middle && ![bens, held].contains(&Some(pug))).collect();
            let must_roll = table.game.session.board().standing.attempts_left == 0;
            if must_roll || !left.is_empty() {
                let act = if must_roll { Act::Roll(his) } else { Act::Squeeze(his, table.rng.pick(&left)) };
                acts.push((table.within(4.0, 8.0), act));
            }
        }
        if let Some((place, silent_s)) = &mut memory.wish {
            *silent_s = if table.ana.hears_talk() { t } else { *silent_s };
            if t - *silent_s > ASKING_S {
                table.ask(place);
                memory.asked = memory.wish.take().map(|wish| wish.0);
            }
        }
        let (due, mut seen) = (acts.iter().position(|act| act.0 <= t).map(|index| acts.remove(index).1), Vec::new());
        match due {
            Some(Act::Roll(by)) => {
                (dice, bens) = (throw(&mut table), None);
                seen.push(roll(by.hour(), table.rng.pick(&COLORS), table.rng.pick(&COLORS)));
            }
            Some(Act::Squeeze(by, pug)) => {
                seen.push(squeeze(by.hour(), pug as u32, pugs[pug].color));
                if by == hers {
                    // She holds it up to be seen.
                    table.ana.reach(table.ana.hand + hers.direction() * 60.0 + table.rng.within(Vec2::splat(60.0)));
                }
            }
            Some(Act::PutDown(pug, to, at)) => {
                let moved_spot = pugs[pug].at.distance(at) > MOVED_MM;
                table.results.slips += usize::from(moved_spot && to == Zone::Middle);
                (pugs[pug].zone, pugs[pug].at) = (to, at);
                seen.push(OfPugs::PutDown { pug: PugId(pug as u32), from: Zone::Middle, to, moved_spot });
                if held.take_if(|held| *held == pug).is_some() && game.turn() == 1 {
                    table.ana.reach(table.edge(hers));
                }
            }
            None => {}
        }
        let in_view = pugs.iter().zip(0..).filter(|(pug, _)| table.shows(pug.at));
        let view = View {
            pugs: in_view.map(|(pug, id)| (PugId(id), pug.zone, table.pixel(pug.at))).collect(),
            unsure_dice: dice.map(|die| table.pixel(die)).into(),
            hands: table.hands(bens.filter(|_| game.turn() == 1).map(|pug: usize| pugs[pug].at)),
            ruler: Some(ruler),
            ..View::default()
        };
        let heard = table.step(view, seen);
        if let Some(Act::Squeeze(_, pug)) = due.filter(|act| matches!(act, Act::Squeeze(by, _) if *by == his)) {
            let is_won = table.game.session.book().game().score(1) > game.score(1);
            let (to, at) = if is_won { (Zone::Parklet(his), table.edge(his)) } else { (Zone::Middle, pugs[pug].at) };
            acts.push((table.within(1.0, 2.5), Act::PutDown(pug, to, at)));
            bens = Some(pug);
        }

        let (Some(heard), hand) = (heard, table.ana.hand) else { continue };
        let Some(arrival) = ["Stop, Ana! ", "That's it, Ana. "].iter().find_map(|first| heard.strip_prefix(first))
        else {
            memory.hear(&heard);
            continue;
        };
        match (plain(arrival).as_str(), held) {
            ("here is the other die", _) if !has_a_die => {}
            ("here are the dice" | "here is the other die", _) => {
                let away_mm = dice.map(|die| die.distance(hand));
                let search_s = table.feel("the dice", away_mm[0].min(away_mm[1]));
                has_a_die = !has_a_die && dice[0].distance(dice[1]) > SWEEP_MM;
                if !has_a_die {
                    acts.push((table.within(1.0, 2.0) + search_s, Act::Roll(hers)));
                }
            }
            ("put it down here", Some(pug)) => {
                table.feel("back to its place", 0.0);
                acts.push((table.within(0.5, 1.0), Act::PutDown(pug, Zone::Middle, hand)));
            }
            ("feel for your parklet and put it there", Some(pug)) => {
                let parklet = parklet(&table, from_the_edge);
                let search_s = table.feel("her parklet", (hand.distance(parklet) - PARKLET_MM).max(0.0));
                let at = parklet + table.rng.within(Vec2::splat(0.7 * PUG_MM));
                acts.push((table.within(0.5, 1.0) + search_s, Act::PutDown(pug, Zone::Parklet(hers), at)));
            }
            (name, None) => {
                let here = name.trim_end_matches(" empty");
                if here != name {
                    memory.places.insert(here.to_owned(), "empty");
                }
                let standing = (0..12).filter(|&pug| pugs[pug].zone == Zone::Middle);
                let pug =
                    standing.min_by(|&a, &b| pugs[a].at.distance(hand).total_cmp(&pugs[b].at.distance(hand))).unwrap();
                let what = if memory.asked.take().is_some() { "the pug she names" } else { "the pugs" };
                let (search_s, choice) =
                    (table.feel(what, pugs[pug].at.distance(hand)), memory.choice(here, &mut table.rng));
                // A pug that has been put down too near another has no name, and she tries it for luck.
                let is_nameless = places().all(|place| place != here);
                if choice == name || (is_nameless && last_tried != Some(pug)) {
                    last_tried = Some(pug);
                    table.results.slips += usize::from(!is_nameless && places().nth(pug).unwrap() != here);
                    (held, memory.tried) = (Some(pug), Some(choice));
                    acts.push((table.within(1.0, 2.0) + search_s, Act::Squeeze(hers, pug)));
                } else {
                    // If she has lost track and takes every pug to be gone, she tries any place.
                    let any = table.rng.pick(&places().collect::<Vec<_>>());
                    memory.wish = Some((if choice == here { any } else { choice }, t));
                }
            }
            // The referee has stopped waiting for the pug that she still holds.
            (_, Some(pug)) => acts.push((table.within(0.5, 1.0), Act::PutDown(pug, Zone::Middle, hand))),
        }
    }
    let kept = |seat| pugs.iter().filter(|pug| pug.zone == Zone::Parklet(seat)).count() as u8;
    let scores = table.game.scores();
    assert!([hers, his].map(kept).iter().zip(scores).all(|(&kept, score)| (kept..=kept + 1).contains(&score)));
}

/// In the order of their names.
fn lay_out(table: &mut Table<TonguesOut>) -> Vec<Pug> {
    let (mut colors, forward) = ([COLORS, COLORS].concat(), -table.seat.direction());
    table.rng.shuffle(&mut colors);
    let pug = |(index, color)| {
        let grid = Vec2::new((index % 4) as f32 - 1.5, (index / 4) as f32 - 1.0) * Vec2::new(1.6, 1.35);
        let own = (grid + table.rng.within(Vec2::new(0.25, 0.14))) * PUG_MM;
        Pug { color, zone: Zone::Middle, at: own.x * forward.perp() + own.y * forward }
    };
    colors.into_iter().enumerate().map(pug).collect()
}

/// Beside the pugs and in view. One time in five, they roll far apart.
fn throw(table: &mut Table<TonguesOut>) -> [Vec2; 2] {
    loop {
        let mut beside =
            || Vec2::new(table.rng.pick(&[-1.0, 1.0]) * table.rng.between(3.6, 4.6), table.rng.around(1.8)) * PUG_MM;
        let (first, far) = (beside(), beside());
        let dice = [first, if table.rng.odds(0.2) { far } else { first + table.rng.direction() * 45.0 }];
        if dice.iter().all(|&die| table.shows(die)) {
            return dice;
        }
    }
}

/// Where the rendered tables have it.
fn parklet(table: &Table<TonguesOut>, from_the_edge: bool) -> Vec2 {
    match from_the_edge {
        true => table.seat.direction() * Vec2::new(6.5, 4.6) * PUG_MM,
        false => sim::hand::edge_of(&table.camera, table.seat) - table.seat.direction() * 1.2 * PUG_MM,
    }
}

/// As a tracker guesses it: the tilt up to 8° off, and a pug's size up to a tenth.
fn ruler(table: &mut Table<TonguesOut>, from_the_edge: bool) -> Ruler {
    let camera = &table.camera;
    let tilt = camera.ray(camera.size() / 2.0).normalize().z.abs().acos() + table.rng.around(0.14);
    let hand_px = 2.0 * PUG_MM * camera.px_per_mm(glam::Vec3::ZERO) * (1.0 + table.rng.around(0.1));
    let perspective =
        if from_the_edge { Perspective::tilted(tilt, focal_of(camera.size())) } else { Perspective::default() };
    Ruler { picture: camera.size(), perspective, hand_px }
}
