//! What each player is to do next at the table: the steps of the lesson, and the reaches that are guided.

use base::seat::Seat;
use engine::journal::{Alone, Call, Rules, Ruling, Scorebook};
use engine::narrator::{Aim, Bearings, Errand, Step, Words};
use engine::tracking::Ruler;
use glam::Vec2;
use rules::tongues_out::Place;

use crate::observation::{Observation, PugId, Zone};
use crate::places::Places;
use crate::rows::{Layout, RowCheck};
use crate::words::Phrases;
use crate::{Deed, Spot, Target, TonguesOut};

type Narrator = engine::narrator::Narrator<TonguesOut>;
type Situation<'a> = engine::judge::Situation<'a, TonguesOut>;
type Book = Scorebook<TonguesOut>;

pub const ROWS: &str = "step-rows";
pub const ROLL: &str = "step-roll";
pub const SQUEEZE: &str = "step-squeeze";
pub const KEEP: &str = "step-keep";
pub const PUT_BACK: &str = "step-put-back";

/// A pug that has not been seen to be put down after this long was put down unseen.
const CARRIED_S: f64 = 15.0;
const CARRIED_BY_EAR_S: f64 = 45.0;
/// One hand finds both dice if they lie within this many hands of each other.
const TOGETHER: f32 = 1.0;
/// How near a hand is led, in hands: to one pug among the others, and to a thing that lies by itself.
const ONE_PUG: f32 = 0.28;
const BY_ITSELF: f32 = 0.55;
/// From the table's edge, a parklet is looked for this many hands beyond the pugs.
const TO_THE_PARKLET: f32 = 2.0;

/// What the narrator remembers of the table.
#[derive(Debug, Default)]
pub struct Table {
    pub(crate) places: Places,
    rows: RowCheck,
    /// At most one for each player, oldest first.
    carried: Vec<Carried>,
    /// Those that were cocked too.
    throws: usize,
}

/// A pug that has been squeezed and not yet put down.
#[derive(Debug, Clone, Copy)]
struct Carried {
    pug: PugId,
    player: usize,
    since_s: f64,
    /// When its hand was last being guided, or else when it was squeezed.
    guided_s: f64,
    /// Where it stood, if that was seen.
    from: Option<Vec2>,
}

impl Carried {
    fn is_won(&self, book: &Book) -> bool {
        let is_its = |call: &Call<TonguesOut>| matches!(call.deed, Deed::Reveal { pug, .. } if pug == Some(self.pug.0));
        let mut since = book.ledger().calls().iter().rev().take_while(|call| call.t >= self.since_s);
        since.any(|call| is_its(call) && call.outcome.ruling == Ruling::Take)
    }
}

impl Table {
    pub(crate) fn follow(&mut self, bearings: Bearings, now: Situation) {
        let (book, has_begun) = (now.book, has_begun(now.book));
        self.places.follow(now.view, has_begun, bearings.ruler);
        if !has_begun {
            let wanted = book.game().0.pugs(Place::Middle).into();
            self.rows.follow(now.t, now.view, self.places.grid(), wanted, bearings);
        }
        let longest_s =
            |player| if book.needs(hand_for(player, book)).goes_by_ear() { CARRIED_BY_EAR_S } else { CARRIED_S };
        self.carried.retain(|it| now.t - it.since_s < longest_s(it.player) || now.t - it.guided_s < CARRIED_S);
    }

    /// However long the way back takes, a child is not left holding a pug.
    pub(crate) fn note_guidance(&mut self, player: usize, t: f64) {
        self.carried.iter_mut().filter(|carried| carried.player == player).for_each(|carried| carried.guided_s = t);
    }

    pub(crate) fn notice(&mut self, observation: &Observation, now: Situation) {
        match crate::solo::as_played(observation, now) {
            Observation::Rolled { ref by, .. } => {
                self.throws += 1;
                // The next player does not wait for one who is feeling their way.
                let roller = now.surely(by).unwrap_or(now.book.game().turn());
                self.carried.retain(|carried| {
                    carried.player != roller && now.book.needs(hand_for(carried.player, now.book)).guidance
                });
            }
            Observation::Revealed { pug, ref by, .. } if self.carried.iter().all(|carried| carried.pug != pug) => {
                let player = now.surely(by).unwrap_or(now.book.game().turn());
                // Its home and not its last place, or it would wander a little further each time.
                let home = |zone, at| self.places.home_under(at).filter(|_| zone == Zone::Middle).unwrap_or(at);
                let from = now.view.pugs.iter().find(|it| it.0 == pug).map(|&(_, zone, at)| home(zone, at));
                self.carried.retain(|carried| carried.player != player);
                self.carried.push(Carried { pug, player, since_s: now.t, guided_s: now.t, from });
            }
            // A pug can lose its number in a hand.
            Observation::PutDown { pug, .. } => match self.carried.iter().position(|carried| carried.pug == pug) {
                Some(index) => _ = self.carried.remove(index),
                None => _ = self.carried.pop(),
            },
            _ => {}
        }
    }

    pub(crate) fn locate(&self, target: Target, bearings: Bearings, now: Situation) -> Vec<Aim> {
        let within = match target {
            Target::Spot(_) | Target::Pugs | Target::Back(_) => ONE_PUG,
            Target::Dice | Target::OtherDie | Target::Parklet(_) => BY_ITSELF,
        };
        self.find(target, bearings, now).into_iter().map(|at| Aim { at, within }).collect()
    }

    fn find(&self, target: Target, Bearings { seat, ruler }: Bearings, now: Situation) -> Vec<Vec2> {
        match target {
            Target::Spot(spot) => {
                let pug =
                    now.view.middle().into_iter().find(|&at| self.places.spot_of_standing(at, seat) == Some(spot));
                Vec::from_iter(pug.or(self.places.position(spot, seat)))
            }
            Target::Pugs => now.view.middle(),
            Target::Back(pug) => self.carried.iter().filter(|it| it.pug == pug).filter_map(|it| it.from).collect(),
            Target::Dice => now.view.all_dice().take(1).collect(),
            Target::OtherDie => now.view.all_dice().skip(1).take(1).collect(),
            Target::Parklet(owner) => {
                let Some(seat) = now.book.ledger().players().get(owner).map(|owner| owner.seat) else {
                    return Vec::new();
                };
                let on_it = now.view.pugs.iter().filter(|pug| pug.1 == Zone::Parklet(seat));
                let on_it: Vec<_> = on_it.map(|pug| pug.2).collect();
                if on_it.is_empty() { vec![self.in_front_of(seat, ruler)] } else { on_it }
            }
        }
    }

    /// The camera does not know a parklet, so an empty one is taken to lie in front of its owner.
    fn in_front_of(&self, seat: Seat, ruler: Ruler) -> Vec2 {
        let (outwards, homes) = (seat.direction(), self.places.positions());
        if ruler.perspective.growth == Vec2::ZERO || homes.is_empty() {
            return (ruler.picture / 2.0).lerp(ruler.edge_at(seat), 0.8);
        }
        let on_table = || homes.iter().map(|&home| ruler.on_table(home));
        let middle = on_table().sum::<Vec2>() / homes.len() as f32;
        let reach = on_table().map(|home| (home - middle).dot(outwards)).fold(0.0, f32::max);
        // A hand cannot be guided where it cannot be seen.
        ruler.in_picture(middle + outwards * (reach + TO_THE_PARKLET)).clamp(0.08 * ruler.picture, 0.92 * ruler.picture)
    }
}

/// Whose hand makes this player's moves. A child who plays against Pugeye makes its moves too.
pub fn hand_for(player: usize, book: &Book) -> usize {
    if book.setup().is_referee(player) { Alone::CHILD } else { player }
}

fn has_begun(book: &Book) -> bool {
    book.ledger().calls().iter().any(|call| !matches!(call.deed, Deed::Seating(_)))
}

/// The listener, if they go by ear.
fn listener_by_ear(narrator: &Narrator, book: &Book) -> Option<usize> {
    Some(narrator.listener(book)).filter(|&listener| book.needs(listener).goes_by_ear())
}

/// What is wrong with the rows, before the first roll.
fn advice(narrator: &Narrator, book: &Book) -> Option<Step> {
    let listener = listener_by_ear(narrator, book).filter(|_| narrator.has_camera && !has_begun(book))?;
    let (words, about) = (&narrator.words, |id| narrator.about(id, listener, book));
    let advice = match narrator.places.rows.layout {
        Layout::Unseen => [about("step-rows"), about("rows-spacing")],
        Layout::Miscounted { seen, wanted } => {
            [words.text("rows-counted", &[("count", seen.into()), ("wanted", wanted.into())]), about("step-rows")]
        }
        Layout::Scattered => [about("rows-scattered"), about("step-rows")],
        Layout::Turned => [about("rows-turned"), about("rows-across")],
        Layout::Astray { near, gap } if near == gap => {
            [about("rows-nearly"), words.text("rows-straighten", &[("gap", words.spot(gap).into())])]
        }
        Layout::Astray { near, gap } => {
            let places = [("near", words.spot(near).into()), ("gap", words.spot(gap).into())];
            [about("rows-nearly"), words.text("rows-move", &places)]
        }
        Layout::Good | Layout::LetBe => return None,
    };
    Some(Step::new(ROWS, listener, advice))
}

/// With no camera the rows are asked for once, and taken on trust.
pub fn rows_on_trust(narrator: &Narrator, book: &Book) -> Vec<String> {
    let Some(listener) = listener_by_ear(narrator, book).filter(|_| !narrator.has_camera) else { return Vec::new() };
    ["step-rows", "lesson-places", "lesson-parklet"].map(|id| narrator.about(id, listener, book)).into()
}

pub fn step(narrator: &Narrator, book: &Book) -> Option<Step> {
    let (table, turn, left) = (&narrator.places, book.game().turn(), book.game().0.attempts_left());
    let step = |id, player, ids: &[&str]| Step::new(id, player, ids.iter().map(|id| narrator.about(id, player, book)));
    if let Some(listener) = listener_by_ear(narrator, book).filter(|_| narrator.has_camera && !has_begun(book)) {
        let told: &[&str] = match table.rows.layout {
            Layout::Good => &["rows-good", "lesson-places", "lesson-parklet"],
            _ => &["rows-let-be", "lesson-parklet"],
        };
        let roll = step(ROLL, turn, &[if narrator.is_practice { ROLL } else { "turn-to-roll" }]);
        return advice(narrator, book).or(Some(roll.after(told.iter().map(|id| narrator.about(id, listener, book)))));
    }
    match table.carried.last() {
        _ if !narrator.is_practice => None,
        Some(carried) if carried.is_won(book) => Some(step(KEEP, carried.player, &[KEEP])),
        Some(carried) => Some(step(PUT_BACK, carried.player, &[PUT_BACK, "step-remember"])),
        None if TonguesOut::has_practised(book) => None,
        None if left == 0 => Some(step(ROLL, turn, &[ROLL])),
        None if left == 1 => Some(step(SQUEEZE, turn, &["step-squeeze-again"])),
        None if narrator.has_camera => Some(step(SQUEEZE, turn, &[SQUEEZE, "step-show"])),
        None => Some(step(SQUEEZE, turn, &[SQUEEZE])),
    }
}

pub fn errands(Bearings { ruler, .. }: Bearings, narrator: &Narrator, now: Situation) -> Vec<Errand<Target>> {
    let (table, book, turn) = (&narrator.places, now.book, now.book.game().turn());
    let carrying = table.carried.iter().filter_map(|carried| {
        let target = match carried.is_won(book) {
            true => Target::Parklet(carried.player),
            false => carried.from.map(|_| Target::Back(carried.pug))?,
        };
        Some(Errand { player: hand_for(carried.player, book), target, number: carried.pug.0 as usize })
    });
    let dice: Vec<_> = now.view.all_dice().collect();
    let pugs = [crate::solo::wanted(book).map_or(Target::Pugs, Target::Spot)];
    let targets: &[Target] = match (book.game().0.attempts_left(), &dice[..]) {
        _ if advice(narrator, book).is_some() => &[],
        (0, []) => &[],
        (0, &[one, other]) if ruler.hands_between(one, other) > TOGETHER => &[Target::Dice, Target::OtherDie],
        (0, _) => &[Target::Dice],
        _ if now.view.middle().is_empty() => &[],
        _ => &pugs,
    };
    let number = book.ledger().calls().len() + table.throws;
    // A hand that has been led somewhere with a pug needs time to put it down.
    let is_free = table.carried.iter().all(|carried| hand_for(carried.player, book) != hand_for(turn, book));
    let playing =
        targets.iter().filter(|_| is_free).map(|&target| Errand { player: hand_for(turn, book), target, number });
    carrying.chain(playing).filter(|errand| book.needs(errand.player).guidance).collect()
}

pub fn tell_target(Errand { player, target, .. }: Errand<Target>, narrator: &Narrator, book: &Book) -> String {
    match target {
        Target::Spot(_) => narrator.words.plain("to-spot"),
        Target::Pugs => narrator.words.plain("to-pugs"),
        Target::Back(_) => narrator.words.plain("to-put-back"),
        Target::Dice => narrator.words.plain("to-dice"),
        Target::OtherDie => narrator.words.plain("to-other-die"),
        Target::Parklet(owner) if owner == player => narrator.words.plain("to-own-parklet"),
        Target::Parklet(owner) => narrator.about("to-parklet", owner, book),
    }
}

pub fn tell_arrival(target: Target, at: Vec2, narrator: &Narrator, now: Situation) -> Option<String> {
    let is_carrying = |owner| narrator.places.carried.iter().any(|carried| carried.player == owner);
    match target {
        Target::Spot(_) | Target::Pugs => tell_what_is_at(at, &|thing| thing == at, narrator, now),
        Target::Back(_) => Some(narrator.words.plain("at-home")),
        Target::Dice => Some(narrator.words.plain("at-dice")),
        Target::OtherDie => Some(narrator.words.plain("at-other-die")),
        Target::Parklet(owner) if is_carrying(owner) => Some(narrator.words.plain("at-parklet")),
        Target::Parklet(_) => None,
    }
}

pub fn tell_what_is_at(
    at: Vec2,
    is_touched: &dyn Fn(Vec2) -> bool,
    narrator: &Narrator,
    now: Situation,
) -> Option<String> {
    let (places, words, seat) = (&narrator.places.places, &narrator.words, narrator.listener_seat(now.book)?);
    let pugs = now.view.middle().into_iter().filter(|&pug| is_touched(pug));
    let pug = pugs.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
    let empty = || {
        let spot = places.spot_at(at, seat).filter(|&spot| places.position(spot, seat).is_some_and(is_touched))?;
        (!places.occupied(now.view, seat).contains(&spot))
            .then(|| words.text("spot-empty", &[("spot", words.spot(spot).into())]))
    };
    let dice = || now.view.all_dice().any(is_touched).then(|| words.plain("the-dice"));
    let name = pug.and_then(|pug| places.spot_of_standing(pug, seat)).map(|spot| words.spot(spot));
    name.or_else(dice).or_else(empty).map(|name| format!("{name}."))
}

pub fn target_words(player: usize, narrator: &Narrator) -> Vec<(Target, Vec<String>)> {
    let words = &narrator.words;
    let ways = |id| words.plain(id).split(',').map(|way| way.trim().to_owned()).collect();
    let spots = (0..Spot::ROWS).flat_map(|row| (0..Spot::COLUMNS).map(move |column| Spot { row, column }));
    let spots = spots.map(|spot| (Target::Spot(spot), vec![words.spot(spot).replace(',', ""), words.spot(spot)]));
    spots.chain([(Target::Dice, ways("say-dice")), (Target::Parklet(player), ways("say-parklet"))]).collect()
}
