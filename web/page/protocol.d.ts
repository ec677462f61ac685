// What passes between the page and the engine. `crates/web/src/protocol.rs` is the other side.

export interface Tree {
  tag: string;
  attributes?: Record<string, string>;
  text?: string;
  children?: Tree[];
}

export type FeedOrder =
  | { kind: "camera"; source: string; mirrored: boolean }
  | { kind: "demo"; game: string; seed: number }
  | { kind: "photo" | "clip"; number: number };

export interface Wants {
  feed: FeedOrder | null;
  pace: "none" | "seldom" | "newest" | "steady";
  /** How many frames may be skipped when the engine has fallen behind. */
  tempo: "race" | "reaching" | "handling" | "waiting" | "steering";
  /** Whether to hold the last seconds of the picture, and the part to hold on to for longer. */
  replay: boolean;
  finish: [number, number] | null;
  awake: boolean;
  /** Whether the camera will be wanted again, so that it may wait open. */
  standby: boolean;
  ticks: boolean;
  /** Whether frames are to stay as they are if the screen turns. */
  holds_turn: boolean;
  /** The microphone is open while there is one. */
  vocabulary: object | null;
}

export interface View {
  tree: Tree;
  root: Record<string, string>;
  wants: Wants;
}

export interface Device {
  system: "ios" | "android" | "other";
  /** Only iOS tells. */
  is_on_home_screen: boolean;
  /** The size of the speech model, if the site has it. */
  hearing_mb: number | null;
}

export type Trouble = "refused" | "missing" | "busy" | "stopped" | "insecure" | "unreadable";

export type Microphone = "starting" | "listening" | "refused" | "failed";

export type PageEvent =
  | { event: "microphone"; microphone: Microphone }
  | { event: "heard"; heard: object[]; now_s: number }
  | { event: "control"; key: string; value: string }
  | { event: "key"; key: string; covered: boolean }
  | { event: "focus"; name: string; is_on: boolean | null }
  | { event: "cameras"; cameras: { id: string; label: string }[] }
  | { event: "trouble"; trouble: Trouble }
  | { event: "ended" | "unstored" | "undeleted" | "unrecorded" }
  | { event: "recorded"; rate: number }
  | { event: "taught"; lesson: unknown }
  | { event: "filmed"; fps: number }
  | { event: "tick"; elapsed_s: number }
  | { event: "spoken"; number: number; voiced: boolean };

/** How a camera's planes of brightness and colour are to be read. */
export interface Coding {
  /** NV12, as against I420. */
  isInterleaved: boolean;
  /** As against BT.601. */
  isBt709: boolean;
  isFullRange: boolean;
}

/** RGBA, unless it has a coding. */
export interface Pixels {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
  coding?: Coding;
}

export interface Frame {
  /** When it was captured, in seconds from its feed's start. */
  t: number;
  image: Pixels;
}

export interface Phrase {
  text: string;
  language: string;
  /** A respelling, for a device that has no voice for that language. */
  otherwise: string | null;
  /** A recording of it, which was sent just before. */
  sound: string | null;
}

/** With no word, it is a name that is recorded. */
export interface RecordOrder {
  seconds: number;
  word: string | null;
  vocabulary: object | null;
}

export type Effect =
  | { effect: "picture"; name: string; type: string }
  | { effect: "forget"; name: string }
  | { effect: "retry" | "scroll-up" | "persist" | "ask-for-microphone" }
  | ({ effect: "record"; cue: string; volume: number } & RecordOrder)
  | { effect: "download"; name: string; type: string }
  | { effect: "sound"; name: string; rate: number }
  | { effect: "cue"; name: string; volume: number }
  | { effect: "speak"; number: number; phrases: Phrase[]; rate: number; volume: number; online: boolean };

export type Parcel = Effect & { bytes: Uint8Array<ArrayBuffer> };

/** `feed` is the order that a frame or an event answers, as JSON. */
export type Request = { number: number; feed?: string } & (
  | { start: readonly string[]; device: Device; hasHelper: boolean }
  | { event: PageEvent; bytes?: Uint8Array }
  | { frame: Frame }
);

/** `number` is that of the last request that was handled. A view comes only if it has changed. `spare` held a frame. */
export type Reply = { number: number; view?: View; effects: Parcel[]; spare?: ArrayBuffer } | { stopped: string };
