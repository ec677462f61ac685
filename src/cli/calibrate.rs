//! `pugeye calibrate`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rules::Color;
use vision::calibration::{self, Caution, Pieces, Profile, ShownColors};

use super::photos::save_picture;
use crate::native::source::read_photo;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = super::game::names())]
    game: super::game::Game,
    /// A picture of the bare table
    #[arg(long, value_name = "IMAGE")]
    empty: PathBuf,
    /// The same view with the leads side by side, or with the pugs and dice set up
    #[arg(long, value_name = "IMAGE")]
    pieces: PathBuf,
    /// Where to write the profile
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Teach a colour from a picture of the dice showing it; six of these replace the whole palette
    #[arg(long, value_name = "COLOR=IMAGE", value_parser = parse_face)]
    face: Vec<(Color, PathBuf)>,
    /// A picture of a pug with its tongue out; may be repeated
    #[arg(long, value_name = "IMAGE")]
    squeezed: Vec<PathBuf>,
    /// Draw what was found into this folder
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
}

fn parse_face(text: &str) -> Result<(Color, PathBuf), String> {
    let (name, path) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("write it as red=picture.jpg")?;
    Ok((Color::new(name), path.into()))
}

pub fn run(args: Args) -> Result<()> {
    (args.game.calibrate)(&args)
}

pub fn calibrate<P: Pieces>(args: &Args) -> Result<()> {
    let (start, shown) = (Profile::<P>::embedded(), P::SHOWN_COLORS);
    for (flag, count) in [("--face", args.face.len()), ("--squeezed", args.squeezed.len())] {
        ensure!(count == 0 || shown.is_some(), "{flag} is not for {}: leave it out", args.game);
    }
    let (empty, pieces) = (read_photo(&args.empty)?, read_photo(&args.pieces)?);
    let mut learnt = calibration::learn(&start, &empty, &pieces)?;
    let profile = &mut learnt.profile;
    let is_answered = |caution: &Caution| *caution == Caution::NoDice && !args.face.is_empty();
    let mut cautions: Vec<_> =
        learnt.cautions.drain(..).filter(|it| !is_answered(it)).map(|it| (&args.pieces, it)).collect();
    if let Some(ShownColors { learn_face, learn_squeeze }) = shown {
        for (name, path) in &args.face {
            let taught = learn_face(profile, name, &read_photo(path)?, Some(&empty));
            cautions
                .extend(taught.with_context(|| path.display().to_string())?.into_iter().map(|caution| (path, caution)));
        }
        let is_taught = |swatch: &calibration::Swatch| args.face.iter().any(|(name, _)| *name == swatch.name);
        if profile.palette.iter().filter(|swatch| is_taught(swatch)).count() >= 6 {
            profile.palette.retain(is_taught);
        }
        for path in &args.squeezed {
            cautions.extend(learn_squeeze(profile, &read_photo(path)?)?.into_iter().map(|caution| (path, caution)));
        }
    }
    profile.save(&args.out)?;
    if let Some(folder) = &args.overlay {
        save_picture(&learnt.overlay, folder, "pieces")?;
    }
    let pieces = P::SECTION;
    let tilt = profile.table.as_ref().map_or(0.0, |table| table.perspective.tilt_degrees());
    println!(
        "Found {} {pieces}, with the camera tilted about {tilt:.0}°. Wrote {}.",
        learnt.pieces,
        args.out.display()
    );
    cautions.iter().for_each(|(path, caution)| println!("{}: {caution}", path.display()));
    Ok(())
}
