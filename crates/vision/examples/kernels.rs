//! Times our own kernels against `rten`, at the sizes that the games use. `scripts/bench-kernels` runs it.

use anyhow::Result;
use base::clock::now_s;

use image::RgbImage;
use pugeye_vision::light::Light;
use pugeye_vision::network::{Framing, LEADS, Region};
use pugeye_vision::unet::UNet;
use rten::ModelOptions;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
}

fn main() -> Result<()> {
    // Inside rten's pool, our kernels get the same threads.
    rten::thread_pool().run(|| {
        compare("leads, a glance", models::LEADS, 1, [512, 288])?;
        compare("leads, a close look", models::LEADS, 1, [544, 480])?;
        compare("pugs, the table", models::PUGS, 2, [688, 384])?;
        compare("pugs, one place", models::PUGS, 2, [144, 144])?;
        compare("arms", models::ARMS, 2, [224, 128])?;
        compare("arms-edge", models::ARMS_EDGE, 2, [224, 128])
    })
}

fn compare(name: &str, onnx: &'static [u8], pictures: usize, [width, height]: [u32; 2]) -> Result<()> {
    let view = six_cords(width, height);
    let input = NdTensor::from_fn([1, 3 * pictures, height as usize, width as usize], |[_, channel, y, x]| {
        f32::from(view.get_pixel(x as u32, y as u32)[channel % 3]) / 127.5 - 1.0
    });
    let general = ModelOptions::with_all_ops().prepack_weights(true).load_static_slice(onnx)?;
    let rten_ms = best_ms(|| Ok(general.run_one(input.view().into(), None)?))?;
    let against_rten = |ms: f64| format!("{ms:.1} ms ({:.1}×)", rten_ms / ms);

    let ours = UNet::load(onnx, &[])?;
    let whole = against_rten(best_ms(|| ours.run(&vec![&view; pictures], None))?);
    let mut line = format!("{name}, {width}×{height}: rten {rten_ms:.1} ms, ours {whole}");
    if onnx == models::LEADS {
        let region = Region::whole(&view);
        let trail = LEADS.trail(&LEADS.look(&view, region, 1.0)?);
        let along = best_ms(|| LEADS.look_along(&trail, &view, Framing::plain(region, 1.0), &Light::default()))?;
        line += &format!(", skipping bare table {}", against_rten(along));
    }
    match cfg!(target_family = "wasm") {
        true => log(&line),
        false => println!("{line}"),
    }
    Ok(())
}

fn six_cords(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let is_on = |cord: u8| {
            let (sin, cos) = (x as f32 / 100.0 + f32::from(cord)).sin_cos();
            let swing = 0.4 * height as f32;
            (y as f32 - 0.5 * height as f32 - swing * sin).abs() < 2.2 * (swing / 100.0 * cos).hypot(1.0)
        };
        if (0..6).any(is_on) { [20; 3] } else { [220, 180, 130] }.into()
    })
}

/// The mean time of a run in the quickest of five batches. Those are long, since a browser's clock is coarse.
fn best_ms<T>(run: impl Fn() -> Result<T>) -> Result<f64> {
    let batch = |_| {
        let (start_s, mut runs) = (now_s(), 0.0);
        while now_s() - start_s < 0.2 {
            std::hint::black_box(run()?);
            runs += 1.0;
        }
        Ok(1000.0 * (now_s() - start_s) / runs)
    };
    (0..5).map(batch).try_fold(f64::MAX, |best, ms: Result<f64>| Ok(best.min(ms?)))
}
