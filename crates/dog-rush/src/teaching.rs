//! Learns a box from its leads, laid side by side.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use base::fault::Unfit;
use glam::Vec2;
use rules::{Color, Dog};
use vision::calibration::{Caution, Learnt, Perspective, Showing, unless_ill_lit};
use vision::cords::length_of;
use vision::network::{Region, size_of};
use vision::{Stages, arms, color};

use super::sight::leads::{self, Lead, MultiPassTrace, Tangle};
use crate::Profile;
use crate::profile::Leads;

/// A cord that is thinner than this in the picture's pixels cannot be followed through a tangle.
const THINNEST_PX: f32 = 1.8;
/// Two dogs that are less unlike than this will be mixed up.
const ALIKE: f32 = 3.0;

pub fn learn(mut profile: Profile, showing: Showing) -> Result<Learnt<Leads>> {
    let Showing { empty, pieces } = showing;
    let room = arms::view_of(empty, Region::whole(empty))?;
    let supposed = if arms::looks_oblique(&room, &room)? {
        Perspective::of_a_stand(size_of(empty))
    } else {
        Perspective::default()
    };
    profile.set_perspective(supposed);
    profile.light = Some(showing.lighting(leads::lighting::glance(pieces, &profile)?.1));
    let (picture, bare) = (size_of(pieces), leads::lighting::glance(empty, &profile)?.0);
    let dogs = leads::pieces::dogs(&bare, 2.0, &Dog::ALL, &profile);
    // Clothes and toys in view can pass for dogs, but no leads run from them.
    let has_leads = || {
        leads::read(empty, &profile, &Dog::ALL, &mut Stages::default()).map(|it| it.leads.iter().any(Lead::is_likely))
    };
    ensure!(dogs.len() < 3 || (supposed.is_oblique() && !has_leads()?), Unfit::TableNotEmpty);
    let balls = leads::pieces::balls(&bare, 0.3);
    let marks = dogs.iter().map(|dog| dog.at).chain(balls.iter().map(|ball| ball.at));
    let decoys = marks.map(|at| bare.picture_from_view(at));
    profile.table = Some(showing.table(supposed, decoys.clone()));

    let tangle = MultiPassTrace::of(pieces, &profile, &Dog::ALL, &mut Stages::default())?.tangle();
    let paths: Vec<&[Vec2]> = tangle.leads.iter().filter_map(|lead| Some(&lead.options.first()?.path[..])).collect();
    if paths.len() < 3 || tangle.balls.is_empty() {
        bail!(unless_ill_lit(why_not(&tangle, paths.len()), pieces));
    }
    let (perspective, length) = measure(&paths, &tangle.balls, picture);
    let widths = tangle.balls.iter().map(|&(at, width)| perspective.size_on_table(at, width, picture));
    let light = profile.light_in(pieces).unwrap_or_default();
    let ball_rgb = |&(at, width): &(Vec2, f32)| color::to_bytes(light.own(leads::pieces::ball_rgb(pieces, at, width)));
    profile.table = Some(showing.table(perspective, decoys));
    let mut dogs = BTreeMap::new();
    for lead in &tangle.leads {
        dogs.extend(leads::ties::learn(pieces, &profile, lead, tangle.cord_width_px)?.map(|shape| (lead.dog, shape)));
    }
    profile.pieces = Some(Leads {
        length,
        cord_width: tangle.cord_width_px / picture.y,
        ball_width: color::median(widths).unwrap_or_default(),
        ball_rgbs: tangle.balls.iter().map(ball_rgb).collect(),
        dogs,
        were_dropped: false,
    });
    for lead in &tangle.leads {
        profile.teach(&Color::new(&lead.dog.to_string()), lead.rgb, 1.0);
    }
    let tried = leads::read(pieces, &profile, &Dog::ALL, &mut Stages::default())?;
    let cautions = cautions(&tried, paths.len());
    Ok(Learnt { overlay: tangle.overlay(pieces, &profile), pieces: paths.len(), profile, cautions })
}

fn why_not(tangle: &Tangle, traced: usize) -> Unfit {
    match tangle.leads.len() {
        3.. if tangle.cord_width_px < THINNEST_PX => Unfit::TooFar,
        3.. if tangle.balls.len() >= 3 => Unfit::FaintLeads,
        _ => Unfit::FewLeads(traced),
    }
}

/// The camera's tilt, and the leads' length on the table.
fn measure(paths: &[&[Vec2]], balls: &[(Vec2, f32)], picture: Vec2) -> (Perspective, f32) {
    let middle = |path: &[Vec2]| path.iter().sum::<Vec2>() / path.len() as f32;
    let fit = |lengths: Vec<(Vec2, f32)>| Perspective::fit(&[(0.01, lengths), (0.04, balls.to_vec())], picture);
    let on_table = |perspective: Perspective, path: &[Vec2]| {
        length_of(&path.iter().map(|&at| perspective.table_from_image(at, picture)).collect::<Vec<_>>())
    };
    let typical = |perspective: Perspective| {
        color::median(paths.iter().map(|path| on_table(perspective, path))).unwrap_or_default()
    };
    let mut perspective = fit(paths.iter().map(|path| (middle(path), length_of(path))).collect());
    // Twice more, now allowing for foreshortening and leaving out any lead that was misread.
    for _ in 0..2 {
        let fair = paths.iter().filter(|path| (on_table(perspective, path) / typical(perspective) - 1.0).abs() < 0.08);
        let in_picture =
            |path: &[Vec2]| on_table(perspective, path) / perspective.size_on_table(middle(path), 1.0, picture);
        perspective = fit(fair.map(|path| (middle(path), in_picture(path))).collect());
    }
    (perspective, typical(perspective))
}

/// `tried` is what the finished profile makes of the leads that it was learnt from.
fn cautions(tried: &Tangle, laid_out: usize) -> Vec<Caution> {
    let plain = tried.leads.iter().filter(|lead| lead.is_sure()).count();
    let mut cautions = Vec::from_iter((plain < laid_out).then_some(Caution::DoubtfulLeads));
    for (index, lead) in tried.leads.iter().enumerate() {
        let twins = tried.leads[..index].iter().filter(|other| color::unlikeness(other.rgb, lead.rgb) < ALIKE);
        let name = |dog: Dog| Color::new(&dog.to_string());
        cautions.extend(twins.map(|twin| Caution::Alike(name(twin.dog), name(lead.dog))));
    }
    cautions
}
