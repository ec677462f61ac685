//! Which format to ask a camera for. Every kind of nokhwa request but `Exact` chooses badly or fails.

use std::cmp::Reverse;

use anyhow::Result;
use nokhwa::utils::{CameraFormat, FrameFormat};

/// Best first, each with its V4L2 name.
pub const LAYOUTS: [(FrameFormat, &[u8; 4]); 5] = [
    (FrameFormat::YUYV, b"YUYV"),
    (FrameFormat::NV12, b"NV12"),
    (FrameFormat::RAWRGB, b"RGB3"),
    (FrameFormat::RAWBGR, b"BGR3"),
    (FrameFormat::MJPEG, b"MJPG"),
];
/// From the table's edge, the far cords and the dice's tops need this many pixels.
pub const WANTED_SIZE: (u32, u32) = (1920, 1080);
pub const WANTED_FPS: u32 = 30;
const ENOUGH_FPS: u32 = 24;

/// The formats that nokhwa can use, best first, which may be none. `None` is no colour camera at all.
pub fn ranked(number: u32) -> Result<Option<Vec<CameraFormat>>> {
    let mut formats = offered(number)?;
    if let Some(formats) = &mut formats {
        formats.sort_by_key(rank);
    }
    Ok(formats)
}

/// nokhwa's own list gives 12.5 frames a second as 25, and after asking for that it cannot open the camera
/// again. It also has to set a format in order to list any, which disturbs a camera that is in use.
#[cfg(target_os = "linux")]
fn offered(number: u32) -> Result<Option<Vec<CameraFormat>>> {
    use v4l::frameinterval::FrameIntervalEnum;
    use v4l::framesize::FrameSizeEnum;
    use v4l::video::Capture;

    /// Infrared and depth cameras.
    const COLOURLESS: [&[u8; 4]; 6] = [b"GREY", b"Y8I ", b"Y10 ", b"Y12 ", b"Y16 ", b"Z16 "];

    let device = v4l::Device::new(number as usize)?;
    let layouts = device.enum_formats().unwrap_or_default();
    if device.query_caps()?.capabilities.contains(v4l::capability::Flags::TOUCH)
        || layouts.iter().all(|layout| COLOURLESS.contains(&&layout.fourcc.repr))
    {
        return Ok(None);
    }
    let mut formats = Vec::new();
    for (layout, name) in LAYOUTS {
        let name = v4l::FourCC::new(name);
        for size in device.enum_framesizes(name).unwrap_or_default() {
            let FrameSizeEnum::Discrete(size) = size.size else { continue };
            for interval in device.enum_frameintervals(name, size.width, size.height).unwrap_or_default() {
                if let FrameIntervalEnum::Discrete(v4l::Fraction { numerator: 1, denominator: fps }) = interval.interval
                {
                    formats.push(CameraFormat::new_from(size.width, size.height, layout, fps));
                }
            }
        }
    }
    Ok(Some(formats))
}

/// On macOS nokhwa mislabels NV12, and can abort the program on a Logitech camera, so OpenCV reads them all.
#[cfg(not(target_os = "linux"))]
fn offered(number: u32) -> Result<Option<Vec<CameraFormat>>> {
    use nokhwa::utils::{CameraIndex, RequestedFormat, RequestedFormatType};

    if cfg!(target_os = "macos") {
        return Ok(Some(Vec::new()));
    }
    let layouts = LAYOUTS.map(|(layout, _)| layout);
    let any = RequestedFormat::with_formats(RequestedFormatType::None, &layouts);
    let listed =
        nokhwa::Camera::new(CameraIndex::Index(number), any).and_then(|mut camera| camera.compatible_camera_formats());
    // On Windows nokhwa leaves out every rate that is no whole number, such as 29.97, and fails if that leaves none.
    // OpenCV takes the nearest rate, so it gets any camera for which nokhwa knows nothing good.
    let mut formats = match listed {
        Err(error) if error.to_string().contains("Failed to fulfill") => Vec::new(),
        listed => listed?,
    };
    formats.retain(|format| {
        layouts.contains(&format.format()) && format.frame_rate() >= ENOUGH_FPS && format.height() >= 720
    });
    Ok(Some(formats))
}

/// Lower is better: enough pixels to see a cord, then enough frames to date a pull, then the least waste.
fn rank(format: &CameraFormat) -> impl Ord + use<> {
    let (pixels, wanted) = (format.width() * format.height(), WANTED_SIZE.0 * WANTED_SIZE.1);
    let fps = format.frame_rate();
    let layout = LAYOUTS.iter().position(|&(layout, _)| layout == format.format());
    (
        pixels < 640 * 360,
        Reverse(fps.min(ENOUGH_FPS)),
        pixels < wanted,
        pixels.abs_diff(wanted),
        fps.abs_diff(WANTED_FPS),
        layout,
    )
}

pub fn mode_name(format: &CameraFormat) -> String {
    format!("{}×{} at {} fps, {}", format.width(), format.height(), format.frame_rate(), format.format())
}

#[cfg(test)]
mod tests {
    use FrameFormat::{MJPEG, YUYV};

    use super::*;

    fn choice(offered: &[(u32, u32, FrameFormat, u32)]) -> String {
        let formats =
            offered.iter().map(|&(width, height, layout, fps)| CameraFormat::new_from(width, height, layout, fps));
        mode_name(&formats.min_by_key(rank).unwrap())
    }

    #[test]
    fn the_format_is_fast_enough_first_and_near_1080p_second() {
        let usb2 = [(320, 180, YUYV, 60), (640, 480, YUYV, 30), (1280, 720, YUYV, 10), (3840, 2160, MJPEG, 2)];
        assert_eq!(choice(&usb2), "640×480 at 30 fps, YUYV");
        let compressed = [(1920, 1080, MJPEG, 30), (1280, 720, MJPEG, 60), (1280, 720, MJPEG, 30)];
        assert_eq!(choice(&[&usb2[..], &compressed].concat()), "1920×1080 at 30 fps, MJPEG");
        assert_eq!(choice(&[&usb2[..], &compressed[1..]].concat()), "1280×720 at 30 fps, MJPEG");
        assert_eq!(choice(&[(1024, 576, YUYV, 30), (1920, 1080, MJPEG, 30)]), "1920×1080 at 30 fps, MJPEG");
    }
}
