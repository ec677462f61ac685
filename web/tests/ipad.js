// A stand-in for Safari on an iPad. It follows WebKit's sources, which are named beside each part, and no real device.

/** Runs in the page before its own scripts. The tests reach it as `ipad`. */
export function ipad() {
  const device = {
    /** Anticlockwise from upright, in degrees. */
    turned: 0,
    /** How often the user was asked for the camera. */
    asked: 0,
    hasLeave: false,
    /** @type {MediaStreamTrack[]} */
    tracks: [],
    /** @type {MediaStreamConstraints[]} */
    wishes: [],
    /** What got past the silent switch, which is on. @type {{ voice?: string, rate: number }[]} */
    audible: [],
    openTracks: () => device.tracks.filter((track) => track.readyState === "live"),
    /** UserMediaPermissionRequestManagerProxy.cpp */
    letAMinutePass() {
      device.hasLeave &&= device.openTracks().length > 0;
    },
    /** @param {number} degrees */
    turn(degrees) {
      device.turned = degrees;
      screen.orientation.dispatchEvent(new Event("change"));
      dispatchEvent(new Event("orientationchange"));
    },
  };
  Object.assign(globalThis, { ipad: device });
  /** @param {object} owner @param {string} name @param {() => unknown} get */
  const define = (owner, name, get) => Object.defineProperty(owner, name, { get });
  define(navigator, "vendor", () => "Apple Computer, Inc.");
  define(navigator, "standalone", () => location.hash === "#home-screen");

  // WebKit bug 254545: a home-screen app has none before iOS 18.4.
  define(navigator, "wakeLock", () => undefined);

  // ScreenOrientationType.h
  define(screen.orientation, "angle", () => (450 - device.turned) % 360);
  define(window, "orientation", () => (device.turned === 270 ? -90 : device.turned));

  // MediaSessionManagerCocoa.mm
  const audioSession = { type: "auto" };
  define(navigator, "audioSession", () => audioSession);
  const speak = speechSynthesis.speak;
  speechSynthesis.speak = (utterance) => {
    if (utterance.text && ["playback", "play-and-record"].includes(audioSession.type))
      device.audible.push({ voice: utterance.voice?.name, rate: utterance.rate });
    speak(utterance);
  };

  // PlatformSpeechSynthesizerCocoa.mm
  speechSynthesis.getVoices = () =>
    ["speech.synthesis.voice.Bahh", "eloquence.en-US.Grandpa", "voice.compact.en-US.Samantha"].map((id) => ({
      voiceURI: `com.apple.${id}`,
      name: id.replace(/.*\./, ""),
      lang: "en-US",
      localService: true,
      default: true,
    }));

  // MediaElementSession.cpp, in Low Power Mode and long after the last tap
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    return this.srcObject ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
  };

  /** A grey table with a red mat under one corner of the iPad. The picture is upright for the screen. */
  function camera() {
    const canvas = document.createElement("canvas");
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    setInterval(() => {
      [canvas.width, canvas.height] = device.turned % 180 ? [640, 360] : [360, 640];
      context.translate(canvas.width / 2, canvas.height / 2);
      context.rotate((-device.turned * Math.PI) / 180);
      context.fillStyle = "grey";
      context.fillRect(-180, -320, 360, 640);
      context.fillStyle = "red";
      context.fillRect(0, -320, 180, 320);
    }, 200);
    return canvas.captureStream();
  }

  navigator.mediaDevices.getUserMedia = async (wish = {}) => {
    device.wishes.push(wish);
    if (wish.audio && audioSession.type === "playback") throw new DOMException("", "InvalidStateError");
    device.asked += Number(!device.hasLeave);
    device.hasLeave = true;
    const stream = wish.audio ? new AudioContext().createMediaStreamDestination().stream : camera();
    device.tracks.push(...stream.getTracks());
    return stream;
  };
}
