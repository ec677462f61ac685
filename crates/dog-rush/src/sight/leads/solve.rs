//! From the network's view of a tangle to its leads.

use glam::Vec2;
use rayon::prelude::*;
use rules::Dog;
use vision::calibration::Perspective;
use vision::cords::{self, Links, Stiffness, StrandGraph};
use vision::network::{Maps, Region, size_of};
use vision::{Stages, color, overlay};

use super::choice::{self, Choice, HORIZON};
use super::lengths::{self, Expectation, Extent};
use super::pieces::{self, SeenBall, SeenDog};
use super::routes::{self, Route};
use super::ties::Tie;
use super::{Hides, LIKELY_MARGIN, Lead, Pairing, Tangle, ends};
use crate::Profile;

/// What a margin is worth when nothing seems amiss, and how much distrust each sign of a misreading adds.
const FULL_TRUST: f32 = 1.2;
const PER_SPARE_BALL: f32 = 0.6;
const PER_NEGLECT: f32 = 0.02;
const PER_ODD_LENGTH: f32 = 0.15;
const PER_ROUTE_COST: f32 = 0.03;

/// With `hides`, a lead may also go out of sight, under someone or over the edge, and end there.
pub fn solve(maps: &Maps, profile: &Profile, hides: Option<Hides>, stages: &mut Stages) -> Tangle {
    let width = cords::width_in(maps).unwrap_or(cords::IDEAL_WIDTH_PX);
    // Dogs that are out of play may still lie on the table, and their cords must be explained too.
    let ((field, ridges), mut dogs) =
        rayon::join(|| cords::ridges_in(maps), || pieces::dogs(maps, width, &Dog::ALL, profile));
    stages.finish("network", || field.picture());

    let is_out_of_sight = |at: Vec2, reach_px: f32| {
        let depth = at.min(size_of(&maps.view) - at).min_element();
        hides.is_some_and(|hides| depth < reach_px || hides(maps.picture_from_view(at), reach_px / maps.zoom()))
    };
    // A sleeve can be a dog's colour.
    dogs.retain(|dog| !is_out_of_sight(dog.at, 0.0));
    let mut balls = pieces::balls(maps, 0.05);
    balls.retain(|ball| !profile.is_decoy(maps.picture_from_view(ball.at), maps.picture));
    pieces::recognise(&mut balls, maps, profile);
    let ball_px = color::median(balls.iter().take(dogs.len()).map(|ball| ball.width_px)).unwrap_or(5.0 * width);
    let covered = ends::cover(maps, &dogs, &balls);
    let is_covered = |at: Vec2| covered[maps.cell_at(at)] || is_out_of_sight(at, 0.0);
    let graph = StrandGraph::new(&field, ridges, width, is_covered);
    ends::add_ways_out(&graph, &mut balls, ball_px, is_out_of_sight);
    ends::add_hidden_balls(&graph, &mut balls, ball_px, is_covered);
    let scale = scale_of(maps, profile, &balls[..dogs.len().min(balls.len())]);
    let rescaled = scale.filter(|&scale| !is_as_at_set_up(scale)).unwrap_or(1.0);
    let tie = |dog| Tie::of((maps, profile), dog, &balls, (width, rescaled), |at| is_out_of_sight(at, 0.0));
    let ties: Vec<Tie> = dogs.par_iter().map(tie).collect();
    let (terminals, roles) = ends::terminals(maps, (&dogs, &ties), &balls, ball_px, width);
    stages.finish("strands", || {
        let mut picture = graph.picture(&maps.view);
        terminals.iter().for_each(|end| overlay::ring(&mut picture, end.at, end.slack_px + 2.0, overlay::WHITE, false));
        picture
    });

    let stiffness = if maps.stretch() > 1.0 { Stiffness::STRETCHED_LEAD } else { Stiffness::LEAD };
    let links = Links::new(&graph, &field, stiffness, &terminals, is_covered);
    let to_picture = |points: &[Vec2]| points.iter().map(|&at| maps.picture_from_view(at)).collect::<Vec<_>>();
    let (perspective, expected) = expectation(maps, profile, &graph, &dogs, scale);
    let priced = routes::PricedGraph::new(&graph, &links, &roles, |points| {
        Extent::of(&to_picture(points), &perspective, maps.picture)
    });
    let routes: Vec<_> = (0..dogs.len()).into_par_iter().map(|dog| priced.routes(dog, &expected)).collect();
    stages.finish("routes", || {
        let mut picture = overlay::dimmed(&maps.view);
        for (dog, routes) in routes.iter().enumerate() {
            routes
                .iter()
                .take(3)
                .for_each(|route| overlay::path(&mut picture, &priced.path(route), 0.0, overlay::distinct(dog)));
        }
        picture
    });

    let (Choice { with_pairing, best }, joined) = rayon::join(
        || choice::choose(&priced, &routes, balls.len(), &expected),
        || cords::points_joined_to(maps, &dogs.iter().map(|dog| dog.at).collect::<Vec<_>>(), 2.0 * ball_px),
    );
    let chosen: Vec<_> = best
        .routes
        .iter()
        .zip(&routes)
        .map(|(chosen, routes)| chosen.map(|route| &routes[usize::from(route)]))
        .collect();
    let is_used = |ball: usize| chosen.iter().flatten().any(|route| route.ball == ball);
    let spare_balls = balls.iter().enumerate().filter(|(index, ball)| ball.strength > 0.5 && !is_used(*index)).count();
    let lead = |(index, dog): (usize, &SeenDog)| {
        let trust = trust(&chosen, index, expected, best.neglect, spare_balls);
        let mut rivals: Vec<_> = with_pairing[index]
            .iter()
            .flatten()
            .map(|solution| (trust * (solution.cost - best.cost), solution.routes[index].map(usize::from)))
            .collect();
        rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let own = chosen[index];
        let is_elsewhere = |route: Option<usize>| match (own, route) {
            (Some(own), Some(route)) => {
                balls[own.ball].at.distance(balls[routes[index][route].ball].at) > 0.6 * ball_px
            }
            _ => true,
        };
        let margin = rivals.iter().find(|rival| is_elsewhere(rival.1)).map_or(HORIZON, |rival| rival.0).min(HORIZON);
        let ball_is_seen = own.is_some_and(|route| balls[route.ball].strength > 0.15);
        let pairing = |&(regret, route): &(f32, Option<usize>)| {
            let route = &routes[index][route.filter(|_| regret < 2.0 * HORIZON)?];
            let path = to_picture(&cords::resample(&priced.path(route), 2.0 * width));
            Some(Pairing { ball: maps.picture_from_view(balls[route.ball].at), path, regret })
        };
        Lead {
            dog: dog.dog,
            dog_at: maps.picture_from_view(dog.at),
            dog_radius_px: dog.radius_px() / maps.zoom() / maps.stretch().sqrt(),
            rgb: dog.rgb,
            dog_points: dog
                .cells
                .iter()
                .step_by(dog.cells.len() / 60 + 1)
                .map(|&cell| maps.picture_from_view(maps.centre_of(cell)))
                .collect(),
            options: rivals.iter().filter_map(pairing).collect(),
            margin: if dog.color_is_sure && ball_is_seen { margin } else { margin.min(LIKELY_MARGIN / 2.0) },
        }
    };
    // With more dogs than balls, one that leads to no ball in sight is a mark on the table.
    let seen_balls = balls.iter().filter(|ball| ball.strength > 0.15).count();
    let is_plain =
        |dog: usize| 5 * dogs[dog].cells.len() > 2 * dogs.iter().map(|dog| dog.cells.len()).max().unwrap_or(0);
    let is_real = |dog: usize| {
        dogs.len() <= seen_balls || chosen[dog].is_some_and(|route| is_plain(dog) || balls[route.ball].strength > 0.15)
    };
    let kept = balls.iter().enumerate().filter(|(index, ball)| is_used(*index) || ball.strength > 0.5);
    Tangle {
        leads: dogs.iter().enumerate().filter(|(index, _)| is_real(*index)).map(lead).collect(),
        balls: kept.map(|(_, ball)| (maps.picture_from_view(ball.at), ball.width_px / maps.zoom())).collect(),
        cord_width_px: width / maps.zoom(),
        extent: Region::around(joined, ball_px / maps.zoom()),
    }
}

/// What a dog's margins are worth. Where cord or balls are left over, or its own route is rough or of an odd length,
/// something was misread, and the true solution may not have been among those compared.
fn trust(chosen: &[Option<&Route>], dog: usize, expected: Expectation, neglect: f32, spare_balls: usize) -> f32 {
    let others = chosen.iter().enumerate().filter_map(|(other, route)| route.filter(|_| other != dog));
    let expected = others.fold(expected, |expected, other| expected.after(other.span));
    let own =
        chosen[dog].map_or(0.0, |route| PER_ODD_LENGTH * expected.surprise(route.span) + PER_ROUTE_COST * route.cost);
    FULL_TRUST / (1.0 + PER_SPARE_BALL * spare_balls as f32 + PER_NEGLECT * neglect + own)
}

/// How many times as large as at set-up these balls look.
fn scale_of(maps: &Maps, profile: &Profile, balls: &[SeenBall]) -> Option<f32> {
    let (leads, table) = profile.pieces.as_ref().zip(profile.table.as_ref())?;
    let on_table = |ball: &SeenBall| {
        table.perspective.size_on_table(maps.picture_from_view(ball.at), ball.width_px / maps.zoom(), maps.picture)
    };
    Some(color::median(balls.iter().map(on_table))? / leads.ball_width)
}

fn is_as_at_set_up(scale: f32) -> bool {
    scale.ln().abs() < 0.14
}

/// The calibration's length if the balls or the cords are still the size they were, and otherwise a share of all the cord in view.
fn expectation(
    maps: &Maps,
    profile: &Profile,
    graph: &StrandGraph,
    dogs: &[SeenDog],
    scale: Option<f32>,
) -> (Perspective, Expectation) {
    let cord_each = |perspective: &Perspective| {
        let on_table = |at: Vec2| perspective.table_from_image(maps.picture_from_view(at), maps.picture);
        1.04 * graph.cord_length(on_table) / dogs.len().max(1) as f32
    };
    if let (Some(leads), Some(table)) = (&profile.pieces, &profile.table)
        && (scale.is_some_and(is_as_at_set_up) || is_as_at_set_up(cord_each(&table.perspective) / leads.length))
    {
        return (table.perspective, Expectation::calibrated(leads, &table.perspective));
    }
    let perspective = profile.oblique().unwrap_or_else(|| lengths::perspective_in(maps));
    (perspective, Expectation::guessed(cord_each(&perspective)))
}
