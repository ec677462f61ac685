//! Several readings of one tangle, made into one.

use glam::Vec2;
use rules::Dog;
use vision::color;

use super::pieces::assign;
use super::{HORIZON, Lead, Pairing, Tangle};

/// Looks share many of their mistakes, so however many agree, they are worth only this many times one.
const MOST_WORTH: f32 = 1.5;

pub fn of(looks: &[Tangle]) -> Tangle {
    let [first, _, ..] = looks else { return looks.first().cloned().unwrap_or_default() };
    let Some(width) = color::median(looks.iter().flat_map(|look| &look.balls).map(|ball| ball.1)) else {
        return first.clone();
    };
    let is_same = |a: Vec2, b: Vec2| a.distance(b) < 0.5 * width;
    let seen = looks.iter().flat_map(|look| look.balls.iter().copied());
    let offered = looks.iter().flat_map(|look| &look.leads).flat_map(|lead| &lead.options);
    let mut balls: Vec<(Vec2, f32)> = Vec::new();
    for ball in seen.chain(offered.map(|option| (option.ball, width))) {
        balls.extend(balls.iter().all(|known| !is_same(known.0, ball.0)).then_some(ball));
    }

    let readings_of = |dog: Dog| looks.iter().filter_map(|look| look.lead(dog)).collect::<Vec<_>>();
    let is_voted_for = |ball: Vec2| {
        2 * looks.iter().filter(|look| look.balls.iter().any(|seen| is_same(seen.0, ball))).count() >= looks.len()
    };
    let mut dogs: Vec<Vec<&Lead>> = Dog::ALL.into_iter().map(readings_of).filter(|seen| !seen.is_empty()).collect();
    // A dog that few looks found is believed if there is a ball for it.
    if dogs.len() > balls.iter().filter(|ball| is_voted_for(ball.0)).count() {
        dogs.retain(|readings| 2 * readings.len() > looks.len() || readings.iter().any(|lead| lead.is_likely()));
    }
    let count = looks.len() as f32;
    let weight = (MOST_WORTH - (MOST_WORTH - 1.0) / count) / count;
    let regret =
        |readings: &[&Lead], ball: Vec2| weight * readings.iter().map(|lead| lead.regret(ball, width)).sum::<f32>();
    let gains = |readings: &Vec<&Lead>| {
        balls.iter().map(|ball| regret(readings, ball.0) - regret(readings, Vec2::INFINITY)).collect()
    };
    let (_, chosen) = assign(&dogs.iter().map(gains).collect::<Vec<_>>(), &mut Vec::new());

    let lead = |(readings, chosen): (&Vec<&Lead>, &Option<usize>)| {
        let best_reading = |ball: Vec2| {
            let offers = readings.iter().filter_map(|lead| Some((*lead, lead.option(ball, width)?)));
            offers.min_by(|a, b| a.1.regret.total_cmp(&b.1.regret).then(b.0.margin.total_cmp(&a.0.margin)))
        };
        let pairing = |&(ball, _): &(Vec2, f32)| {
            Some(Pairing { regret: regret(readings, ball), ..best_reading(ball)?.1.clone() })
        };
        let mut options: Vec<Pairing> = balls.iter().filter_map(pairing).collect();
        let is_rival = |option: &Pairing| chosen.is_none_or(|ball| !is_same(balls[ball].0, option.ball));
        options.sort_by(|a, b| is_rival(a).cmp(&is_rival(b)).then(a.regret.total_cmp(&b.regret)));
        let least = options.first().map_or(0.0, |best| best.regret);
        options.iter_mut().for_each(|option| option.regret = (option.regret - least).max(0.0));
        let rival = options.get(1).map_or(regret(readings, Vec2::INFINITY) - least, |rival| rival.regret);
        let margin = if chosen.is_some() { rival.min(HORIZON) } else { 0.0 };
        let template = options.first().and_then(|best| best_reading(best.ball)).map_or(readings[0], |best| best.0);
        Lead { options, margin, ..template.clone() }
    };
    let leads = dogs.iter().zip(&chosen).map(lead).collect();
    let is_kept = |(index, ball): &(usize, &(Vec2, f32))| chosen.contains(&Some(*index)) || is_voted_for(ball.0);
    Tangle { leads, balls: balls.iter().enumerate().filter(is_kept).map(|(_, ball)| *ball).collect(), ..first.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BALLS: [Vec2; 2] = [Vec2::new(100.0, 0.0), Vec2::new(200.0, 0.0)];

    /// Red on one ball and blue on the other.
    fn look(reds_ball: usize, margin: f32) -> Tangle {
        let lead = |dog: Dog, ball: usize| {
            let options = [(BALLS[ball], 0.0), (BALLS[1 - ball], margin)];
            let options = options.map(|(ball, regret)| Pairing { ball, path: vec![ball], regret }).into();
            Lead {
                dog,
                options,
                margin,
                dog_at: Vec2::ZERO,
                dog_radius_px: 9.0,
                rgb: glam::Vec3::ONE,
                dog_points: Vec::new(),
            }
        };
        let leads = vec![lead(Dog::Red, reds_ball), lead(Dog::Blue, 1 - reds_ball)];
        Tangle { leads, balls: BALLS.map(|ball| (ball, 20.0)).into(), ..Tangle::default() }
    }

    fn red(looks: &[Tangle]) -> (Vec2, bool) {
        let red = of(looks).lead(Dog::Red).cloned().unwrap();
        (red.options[0].ball, red.is_likely())
    }

    #[test]
    fn sure_looks_that_disagree_leave_a_doubt() {
        assert_eq!(red(&[look(0, 6.0), look(1, 8.0)]), (BALLS[1], false));
    }

    #[test]
    fn agreement_settles_a_small_doubt_but_never_a_large_one() {
        assert_eq!(red(&vec![look(0, 4.5); 3]), (BALLS[0], true));
        assert_eq!(red(&vec![look(0, 2.5); 30]), (BALLS[0], false));
    }
}
