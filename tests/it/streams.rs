//! Real MJPEG and RTSP streams on loopback.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pugeye::source::{self, Frame};

use crate::{card, command_line};

const FRAME_GAP: Duration = Duration::from_millis(20);
/// `ana:secret`, as HTTP sends it.
const LOGIN: &str = "Basic YW5hOnNlY3JldA==";

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Sending,
    Stalled,
    HalfFrames,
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

fn mjpeg_phone(mood: Arc<Mutex<Mood>>) -> (SocketAddr, Arc<AtomicUsize>) {
    serve(move |mut client| {
        if !request(&client).iter().any(|line| line.ends_with(LOGIN)) {
            return write!(client, "HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"phone\"\r\n\r\n");
        }
        write!(client, "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")?;
        let whole = card::bytes("card.jpg");
        loop {
            thread::sleep(FRAME_GAP);
            let jpeg = match *mood.lock().unwrap() {
                Mood::Sending => &whole[..],
                Mood::HalfFrames => &whole[..whole.len() - 60],
                Mood::Stalled => continue,
                Mood::Gone => return Ok(()),
            };
            let header = format!("--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len());
            client.write_all(&[header.as_bytes(), jpeg, b"\r\n"].concat())?;
        }
    })
}

#[test]
fn an_mjpeg_stream_that_stalls_breaks_and_drops_is_picked_up_again() {
    let mood = Arc::new(Mutex::new(Mood::Sending));
    let (address, connections) = mjpeg_phone(mood.clone());
    let mut stream = source::open(&format!("http://ana:secret@{address}/video")).unwrap();
    let shows_the_card = |frame: &Frame| card::assert_shown(&frame.image, "the stream");
    let mut last = card::next_frame(&mut *stream);

    for (trouble, words) in
        [(Mood::Stalled, "check the Wi-Fi"), (Mood::HalfFrames, "damaged"), (Mood::Gone, "gives no video")]
    {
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
fn a_wrong_password_is_reported_and_never_shown() {
    let (address, _) = mjpeg_phone(Arc::new(Mutex::new(Mood::Sending)));
    for url in [format!("http://ana:hunter2@{address}/video"), format!("HTTP://{address}/video?pwd=hunter2")] {
        let (_, out, err) = command_line::pugeye(&["doctor", "--source", &url], &[("OPENCV_LOG_LEVEL", "DEBUG")]);
        assert!(out.contains("check its address and password"), "{out}");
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
