//! `pugeye cameras`

use anyhow::Result;
use serde_json::json;

use crate::native::source;

#[derive(clap::Args)]
pub struct Args {
    /// Print one line of JSON for each camera
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let cameras = source::cameras();
    if cameras.is_empty() && !args.json {
        println!("No camera was found. Plug one in, or give a phone's stream or a video file as --source.");
    }
    for camera in cameras {
        if args.json {
            let (mode, trouble) = (camera.mode.as_ref().ok(), camera.mode.as_ref().err().map(ToString::to_string));
            println!("{}", json!({"number": camera.number, "name": camera.name, "mode": mode, "trouble": trouble}));
        } else {
            let state = camera.mode.unwrap_or_else(|cause| cause.to_string());
            println!("{}  {}: {state}", camera.number, camera.name);
        }
    }
    Ok(())
}
