//! From the network's view of a tangle to its leads.

use glam::Vec2;
use rayon::prelude::*;
use rules::Dog;
use vision::calibration::Perspective;
use vision::cords::{self, Links, Stiffness, StrandGraph};
use vision::network::{Maps, Region, size_of};
use vision::{Stages, color, overlay};

use super::answer::{Answer, WIDEST_GAP};
use super::choice::{Choice, HORIZON};
use super::cues::Look;
use super::lengths::{self, Expectation, Extent};
use super::pieces::{self, SeenBall, SeenDog};
use super::puzzle::{PRICER, Puzzle};
use super::ties::Tie;
use super::{Hides, LIKELY_MARGIN, Lead, Pairing, Tangle, ends};
use crate::Profile;

/// From above and from the table's edge. The fit also counts mistakes that other checks catch, so its margins are
/// widened until about one sure lead in 300 is wrong.
const BOLDNESS: [f32; 2] = [2.1, 1.7];

/// What one look found, and the puzzle that it makes. Positions are in the view's pixels.
pub struct Findings {
    pub puzzle: Puzzle,
    pub dogs: Vec<SeenDog>,
    pub balls: Vec<SeenBall>,
    ball_px: f32,
    graph: StrandGraph,
    links: Links,
}

/// With `hides`, a lead may also go out of sight, under someone or over the edge, and end there.
pub fn find(maps: &Maps, profile: &Profile, hides: Option<Hides>, stages: &mut Stages) -> Findings {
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
    let ends = ends::all(maps, (&dogs, &ties), &balls, ball_px, width);
    let terminals = Vec::from_iter(ends.iter().map(|end| end.terminal));
    stages.finish("strands", || {
        let mut picture = graph.picture(&maps.view);
        terminals.iter().for_each(|end| overlay::ring(&mut picture, end.at, end.slack_px + 2.0, overlay::WHITE, false));
        picture
    });

    let stiffness = if maps.stretch() > 1.0 { Stiffness::STRETCHED_LEAD } else { Stiffness::LEAD };
    let links = Links::new(&graph, &field, stiffness, &terminals, is_covered);
    let (perspective, expected) = expectation(maps, profile, &graph, &dogs, scale);
    let measure = &|points: &[Vec2]| Extent::of(&to_picture(maps, points), &perspective, maps.picture);
    let look = Look {
        maps,
        field: &field,
        graph: &graph,
        links: &links,
        ends: &ends,
        dogs: &dogs,
        is_covered: &is_covered,
        measure,
    };
    let tails = look.tails();
    let puzzle = Puzzle {
        strands: look.strands(&tails),
        joins: look.joins(&tails),
        endings: look.endings(&tails),
        expected,
        dogs: dogs.len(),
        ball_strengths: balls.iter().map(|ball| ball.strength).collect(),
        is_stretched: maps.stretch() > 1.0,
    };
    Findings { puzzle, dogs, balls, ball_px, graph, links }
}

fn to_picture(maps: &Maps, points: &[Vec2]) -> Vec<Vec2> {
    points.iter().map(|&at| maps.picture_from_view(at)).collect()
}

pub fn solve(maps: &Maps, findings: Findings, stages: &mut Stages) -> Tangle {
    let Findings { puzzle, dogs, balls, ball_px, graph, links } = findings;
    let (answer, joined) = rayon::join(
        || Answer::to(&puzzle, &PRICER),
        || cords::points_joined_to(maps, &dogs.iter().map(|dog| dog.at).collect::<Vec<_>>(), 2.0 * ball_px),
    );
    let (Answer { routes, choice: Choice { with_pairing, best }, .. }, width) = (&answer, graph.width_px);
    stages.finish("routes", || {
        let mut picture = overlay::dimmed(&maps.view);
        for (dog, routes) in routes.iter().enumerate() {
            for route in routes.iter().take(3) {
                overlay::path(&mut picture, &route.path(&graph, &links), 0.0, overlay::distinct(dog));
            }
        }
        picture
    });

    let lead = |(index, dog): (usize, &SeenDog)| {
        let trust = BOLDNESS[usize::from(puzzle.is_stretched)] * answer.trust(&puzzle, &PRICER, index).worth;
        let mut rivals: Vec<_> = with_pairing[index]
            .iter()
            .flatten()
            .map(|solution| (trust * (solution.cost - best.cost), solution.routes[index].map(usize::from)))
            .collect();
        rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let own = answer.chosen(index);
        let is_elsewhere = |route: Option<usize>| match (own, route) {
            (Some(own), Some(route)) => {
                balls[own.ball].at.distance(balls[routes[index][route].ball].at) > 0.6 * ball_px
            }
            _ => true,
        };
        let unrivalled = (trust * WIDEST_GAP).min(HORIZON);
        let margin = rivals.iter().find(|rival| is_elsewhere(rival.1)).map_or(unrivalled, |it| it.0.min(unrivalled));
        let ball_is_seen = own.is_some_and(|route| balls[route.ball].strength > 0.15);
        let pairing = |&(regret, route): &(f32, Option<usize>)| {
            let route = &routes[index][route.filter(|_| regret < 2.0 * HORIZON)?];
            let path = to_picture(maps, &cords::resample(&route.path(&graph, &links), 2.0 * width));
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
        dogs.len() <= seen_balls
            || answer.chosen(dog).is_some_and(|route| is_plain(dog) || balls[route.ball].strength > 0.15)
    };
    let kept = balls.iter().enumerate().filter(|(index, ball)| answer.uses(*index) || ball.strength > 0.5);
    Tangle {
        leads: dogs.iter().enumerate().filter(|(index, _)| is_real(*index)).map(lead).collect(),
        balls: kept.map(|(_, ball)| (maps.picture_from_view(ball.at), ball.width_px / maps.zoom())).collect(),
        cord_width_px: width / maps.zoom(),
        extent: Region::around(joined, ball_px / maps.zoom()),
    }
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
