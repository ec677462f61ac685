//! Dog Rush, on a table that has not been taught, so that the referee does not know the camera's tilt.

use dog_rush::observation::View;

use super::*;

/// Half the room that dropped leads take, and how far apart dogs lie at least.
const SPREAD_MM: Vec2 = Vec2::new(190.0, 130.0);
const DOG_MM: f32 = 45.0;
/// She finds the leads by any part of them.
const HEAP_MM: f32 = 60.0;

#[derive(Clone, Copy)]
enum Act {
    Gather,
    Drop,
    Pull(Seat, Dog),
}

pub fn play(seed: u64, from_the_edge: bool, results: &mut Results) {
    let mut table = Table::<DogRush>::new(seed, from_the_edge, by_touch(), results);
    let (mut dogs, mut is_landed, mut acts) = (scatter(&mut table, Vec2::ZERO), false, Vec::<(f64, Act)>::new());
    while !table.is_over() {
        let book = table.game.session.book();
        let (is_hers, called, t) = (book.game().solo().is_some(), book.ledger().called(), table.game.t);
        if !is_hers && acts.is_empty() {
            let (his, dog) = (table.bens_seat(), called.filter(|_| table.rng.odds(0.75)).unwrap_or(Dog::Pink));
            let act = if is_landed {
                Act::Pull(his, dog)
            } else if called.is_some() {
                Act::Drop
            } else {
                Act::Gather
            };
            acts.push((table.within(2.0, 6.0), act));
        }
        let mut seen = Vec::new();
        for (_, act) in acts.extract_if(.., |(due_s, _)| *due_s <= t) {
            is_landed = matches!(act, Act::Drop);
            seen.push(match act {
                Act::Gather => OfLeads::LeadsHeld,
                Act::Drop => {
                    let under = if is_hers { table.ana.hand } else { Vec2::ZERO };
                    dogs = scatter(&mut table, under);
                    LANDED
                }
                Act::Pull(by, dog) => pulled([pull(by.hour(), dog, t)]),
            });
            if is_hers && !matches!(act, Act::Gather) {
                table.ana.reach(table.edge(table.seat));
            }
        }
        let heap = dogs.iter().map(|dog| dog.1).sum::<Vec2>() / dogs.len() as f32;
        let view = View {
            hands: table.hands(None),
            dogs: dogs.iter().filter(|_| is_landed).map(|&(dog, at)| (dog, table.pixel(at))).collect(),
            leads: Some(table.pixel(heap)),
            ..View::default()
        };
        let Some(heard) = table.step(view, seen) else { continue };
        let hand = table.ana.hand;
        if heard.ends_with("Gather them all.") {
            let search_s = table.feel("the leads", (hand.distance(heap) - HEAP_MM).max(0.0));
            acts.push((table.within(2.0, 4.0) + search_s, Act::Gather));
            table.ana.reach(hand + table.rng.within(Vec2::splat(120.0)));
        } else if heard.ends_with("Drop them here.") {
            table.feel("the middle", 0.0);
            acts.push((table.within(0.5, 1.0), Act::Drop));
        } else if heard.ends_with("Follow its lead.") {
            let &(dog, at) = dogs.iter().min_by(|a, b| a.1.distance(hand).total_cmp(&b.1.distance(hand))).unwrap();
            table.results.slips += usize::from(Some(dog) != called);
            // Fingers change leads at a crossing now and then.
            let (search_s, dog) =
                (table.feel("the dog", at.distance(hand)), if table.rng.odds(0.85) { dog } else { Dog::Pink });
            acts.push((table.within(6.0, 18.0) + search_s, Act::Pull(table.seat, dog)));
        }
        assert!(!heard.starts_with("Time is up"), "{:#?}", table.last_heard());
    }
}

fn scatter(table: &mut Table<DogRush>, under: Vec2) -> Vec<(Dog, Vec2)> {
    let mut places: Vec<Vec2> = Vec::new();
    while places.len() < Dog::ALL.len() {
        let at = under + table.rng.within(SPREAD_MM);
        places.extend((table.shows(at) && places.iter().all(|other| other.distance(at) > DOG_MM)).then_some(at));
    }
    Dog::ALL.into_iter().zip(places).collect()
}
