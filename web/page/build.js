// Which of the engine's two builds this browser can run.

/** A module with one function, which is `f32x4.relaxed_madd` of its argument. */
const PROBE =
  "\0asm\x01\0\0\0\x01\x06\x01\x60\x01\x7b\x01\x7b\x03\x02\x01\0\x0a\x0d\x01\x0b\0\x20\0\x20\0\x20\0\xfd\x85\x02\x0b";

export const BUILD = WebAssembly.validate(Uint8Array.from(PROBE, (byte) => byte.charCodeAt(0))) ? "relaxed" : "plain";
