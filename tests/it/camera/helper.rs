//! The page's second worker, played by this thread between frames.

use base::helper;
use dog_rush::DogRush;
use dog_rush::sim::game::PULL_S;
use engine::Game;
use rules::Dog;
use serde_json::Value;

use super::settling::dazzle;
use super::{calling, film_of_rounds, only, pull, start, watch};

/// The events of a round in doubt. With `answer`, there is a helper, and that is called for each of its jobs.
fn round(mut answer: Option<&mut dyn FnMut(helper::Job)>) -> Vec<Value> {
    if answer.is_some() {
        helper::hire();
    }
    let mut film = film_of_rounds(1, &[9, 3], 15.0, &[&[pull(1, Dog::Green, 0.0)]]);
    film.script.patience_s = 8.0;
    watch(&mut start(calling(&[Dog::Red], &[9, 3])), &mut film, f64::from(PULL_S) + 4.0, |_, image| {
        if let Some((answer, job)) = answer.as_mut().zip(helper::fetch()) {
            answer(job);
        }
        dazzle(image);
        true
    })
}

#[test]
fn a_round_goes_the_same_way_with_a_helper_that_answers_or_fails_or_never_comes_back() {
    let (alone, mut orders) = (round(None), Vec::new());
    assert_eq!(only(&alone, &["ask"]).len(), 1);
    let mut works = |job: helper::Job| {
        helper::deliver(Some(DogRush::help(&job.order, &job.image).unwrap()));
        orders.push(job.order);
    };
    assert_eq!(round(Some(&mut works)), alone);
    for kind in ["Again", "InPassing"] {
        assert!(orders.iter().filter(|order| order.contains(kind)).count() >= 2, "{kind}");
    }
    assert_eq!(round(Some(&mut |_| helper::deliver(None))), alone);
    assert_eq!(round(Some(&mut drop)), alone);
}
