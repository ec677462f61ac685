//! Real MJPEG and RTSP streams on loopback.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use base::source::Frame;
use base64::prelude::*;
use image::codecs::jpeg::JpegEncoder;
use pugeye::native::source;

use crate::{card, command_line};

const FRAME_GAP: Duration = Duration::from_millis(20);
const PASSWORD: &str = "secret #1/2?a=b@c+é";

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Sending,
    Stalled,
    HalfFrames,
    TornFrames,
    Frozen,
    Gone,
}

/// Serves each connection on its own thread, and counts them.
fn serve(talk: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static) -> (SocketAddr, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, connections) = (listener.local_addr().unwrap(), Arc::new(AtomicUsize::new(0)));
    let counter = connections.clone();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            counter.fetch_add(1, Ordering::Relaxed);
            let talk = talk.clone();
            thread::spawn(move || talk(client));
        }
    });
    (address, connections)
}

fn request(client: &TcpStream) -> Vec<String> {
    BufReader::new(client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}

/// The card, with a corner that changes as a sensor's noise would.
fn shot(number: usize) -> Vec<u8> {
    let (mut card, mut jpeg) = (source::read_photo(&card::fixture("card.png")).unwrap(), Vec::new());
    card[(0, 0)] = [(number * 37) as u8; 3].into();
    JpegEncoder::new_with_quality(&mut jpeg, 90).encode_image(&card).unwrap();
    jpeg
}

/// A phone app with a web page at its root.
fn mjpeg_phone(mood: Arc<Mutex<Mood>>, path: &'static str) -> (SocketAddr, Arc<AtomicUsize>) {
    let shots = Arc::new(AtomicUsize::new(0));
    serve(move |mut client| {
        let (request, login) = (request(&client), BASE64_STANDARD.encode(format!("ana:{PASSWORD}")));
        let asked = request.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
        if !request.iter().any(|line| line.ends_with(&login)) && !asked.ends_with("?pwd=Sek%20rit%23") {
            return write!(client, "HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"phone\"\r\n\r\n");
        } else if asked.split('?').next() != Some(path) {
            return write!(client, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<html>Welcome</html>");
        } else if path.ends_with(".jpg") {
            let jpeg = shot(shots.fetch_add(1, Ordering::Relaxed));
            write!(client, "HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len())?;
            return client.write_all(&jpeg);
        }
        write!(client, "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")?;
        loop {
            thread::sleep(FRAME_GAP);
            let whole = shot(shots.fetch_add(1, Ordering::Relaxed));
            let jpeg = &match *mood.lock().unwrap() {
                Mood::Sending => whole,
                Mood::HalfFrames => whole[..whole.len() - 60].to_vec(),
                Mood::TornFrames => [&whole[..whole.len() - 160], &whole[whole.len() - 60..]].concat(),
                Mood::Frozen => shot(0),
                Mood::Stalled => continue,
                Mood::Gone => return Ok(()),
            };
            let header = format!("--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len());
            client.write_all(&[header.as_bytes(), jpeg, b"\r\n"].concat())?;
        }
    })
}

fn phone_at(path: &'static str) -> SocketAddr {
    mjpeg_phone(Arc::new(Mutex::new(Mood::Sending)), path).0
}

#[test]
fn an_mjpeg_stream_that_stalls_breaks_freezes_and_drops_is_picked_up_again() {
    let mood = Arc::new(Mutex::new(Mood::Sending));
    let (address, connections) = mjpeg_phone(mood.clone(), "/video");
    let mut stream = source::open(&format!("http://ana:{PASSWORD}@{address}/video")).unwrap();
    let shows_the_card = |frame: &Frame| card::assert_shown(&frame.image, "the stream");
    let mut last = card::next_frame(&mut *stream);

    for (trouble, words) in [
        (Mood::Stalled, "check the Wi-Fi"),
        (Mood::HalfFrames, "damaged"),
        (Mood::TornFrames, "damaged"),
        (Mood::Frozen, "is frozen"),
        (Mood::Gone, "gives no video"),
    ] {
        *mood.lock().unwrap() = trouble;
        let why = card::interruption(&mut *stream, words, shows_the_card);
        assert!(why.contains(&address.to_string()) && !why.contains("secret"), "{why}");

        *mood.lock().unwrap() = Mood::Sending;
        let frame = card::next_frame(&mut *stream);
        shows_the_card(&frame);
        assert!(frame.t > last.t);
        last = frame;
    }
    assert!(connections.load(Ordering::Relaxed) < 200, "it reconnects without a pause");
}

#[test]
fn an_address_typed_as_the_phone_shows_it_finds_the_stream() {
    let [video, other, photos] = ["/video", "/mjpegfeed", "/shot.jpg"].map(phone_at);
    for typed in [
        format!("ana:{PASSWORD}@{video}"),
        format!(" HTTP://ana:{PASSWORD}@{other}/ "),
        format!("http://ana:{PASSWORD}@{photos}"),
        format!("{video}/video?pwd=Sek rit#"),
    ] {
        let mut stream = source::open(&typed).unwrap_or_else(|error| panic!("{typed}: {error}"));
        (0..3).for_each(|_| card::assert_shown(&card::next_frame(&mut *stream).image, &typed));
    }
}

#[test]
fn each_reason_for_no_video_has_its_own_message() {
    let (phone, closed) = (phone_at("/video"), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let locked_camera = serve(|mut client| {
        loop {
            let request = request(&client);
            let sequence = request.iter().find(|line| line.starts_with("CSeq")).ok_or(io::ErrorKind::UnexpectedEof)?;
            write!(
                client,
                "RTSP/1.0 401 Unauthorized\r\n{sequence}\r\nWWW-Authenticate: Digest realm=\"a\", nonce=\"1\"\r\n\r\n"
            )?;
        }
    });
    for (typed, words) in [
        (format!("{closed}"), "does not answer"),
        ("http://127.0.0.1:80800".to_owned(), "check its address"),
        (format!("{phone}"), "wants a login"),
        (format!("ana:wrong@{phone}"), "refuses the login"),
        (format!("rtsp://ana:wrong@{}/live", locked_camera.0), "refuses the login"),
        (format!("ana:{PASSWORD}@{phone}/elsewhere"), "answers, but gives no video"),
        ("file:///game.mp4".to_owned(), "starts with http://"),
        (format!("ftp://{phone}"), "starts with http://"),
    ] {
        let error = source::open(&typed).err().unwrap().to_string();
        assert!(error.contains(words), "{typed}: {error}");
    }
}

#[test]
fn a_wrong_password_is_reported_and_never_shown() {
    let address = phone_at("/video");
    for url in [
        format!("http://ana:a hunter2@{address}/video"),
        format!("HTTP://{address}/video?pwd=a hunter2"),
        format!("{address}/video?pwd=a hunter2"),
    ] {
        let (_, out, err) = command_line::pugeye(&["doctor", "--source", &url], &[("OPENCV_LOG_LEVEL", "DEBUG")]);
        assert!(out.contains("check the user name and password"), "{out}");
        assert!(!out.contains("hunter2") && !err.contains("hunter2"), "{out}{err}");
        let (_, _, err) = command_line::pugeye(&[&url], &[]);
        assert!(err.contains(&address.to_string()) && !err.contains("hunter2"), "{err}");
    }
}

#[test]
fn the_address_of_a_recording_is_refused_and_not_played_in_a_loop() {
    let (address, _) = serve(|mut client| {
        request(&client);
        client.write_all(&[&b"HTTP/1.0 200 OK\r\n\r\n"[..], &card::bytes("index-first.mp4")].concat())
    });
    let error = source::open(&format!("http://{address}/game.mp4")).err().unwrap();
    assert!(error.to_string().contains("download it"), "{error}");
}

/// Just enough RTSP to play H.264 over the same connection.
fn rtsp_camera(mut client: TcpStream) -> io::Result<()> {
    const SDP: &str = "v=0\r\ns=card\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n";
    loop {
        let request = request(&client);
        let sequence = request.iter().find(|line| line.starts_with("CSeq")).ok_or(io::ErrorKind::UnexpectedEof)?;
        write!(client, "RTSP/1.0 200 OK\r\n{sequence}\r\nSession: 1\r\n")?;
        match request[0].split(' ').next() {
            Some("DESCRIBE") => write!(client, "Content-Length: {}\r\n\r\n{SDP}", SDP.len())?,
            Some("SETUP") => write!(client, "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n")?,
            Some("PLAY") => break write!(client, "\r\n")?,
            _ => write!(client, "\r\n")?,
        }
    }
    let film = card::bytes("card.h264");
    let starts: Vec<_> = (0..film.len()).filter(|&at| film[at..].starts_with(&[0, 0, 1])).chain([film.len()]).collect();
    let mut clock = 0u32;
    for (number, unit) in (0..=u16::MAX).zip(starts.windows(2).cycle()) {
        let unit = &film[unit[0] + 3..unit[1]];
        let is_picture = matches!(unit[0] & 0x1F, 1 | 5);
        let kind = [0x80, 96 | u8::from(is_picture) << 7];
        let packet = [&kind[..], &number.to_be_bytes(), &clock.to_be_bytes(), &[1; 4], unit].concat();
        client.write_all(&[&b"$\0"[..], &(packet.len() as u16).to_be_bytes(), &packet].concat())?;
        if is_picture {
            clock += 9000;
            thread::sleep(FRAME_GAP);
        }
    }
    Ok(())
}

#[test]
fn an_rtsp_stream_gives_frames() {
    let (address, _) = serve(rtsp_camera);
    let mut stream = source::open(&format!("rtsp://{address}/live")).unwrap();
    let [first, second] = [(); 2].map(|()| card::next_frame(&mut *stream));
    card::assert_shown(&second.image, "the stream");
    assert!(second.t > first.t && stream.is_live());
}
