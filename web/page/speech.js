// The browser's voices, and the sounds before a call.

/** @import { Phrase } from "./protocol.js" */

import { claimSound } from "./audio-session.js";

/** A voice that never says that it has ended is given this long for each letter. */
const PATIENCE_MS = { atLeast: 2000, perLetter: 150 };
/** Some browsers list their voices only a moment after they are first asked. */
const LISTING_MS = 2000;
const LONGEST_PROMPT_MS = 10_000;
/** Apple's sheep, bells and robots. Safari marks each of its voices as the default. */
const NOVELTY = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
/** About how many times its usual speed Apple's fastest speech is. */
const APPLES_FASTEST = 4;

/**
 * Those that stay on the device come first. Any other sends the words, and so the children's names, to its maker, and
 * is taken only if the user has allowed that. Then come those that are no novelty, and then the user's own accent.
 * @param {SpeechSynthesisVoice[]} voices @param {string} language @param {readonly string[]} locales
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function bestVoice(voices, language, locales, mayGoOnline = false) {
  const locale = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.replace("_", "-");
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    8 * Number(voice.localService) +
    4 * Number(!NOVELTY.test(voice.voiceURI)) +
    2 * Number(locales.includes(locale(voice))) +
    Number(voice.default);
  const allowed = voices.filter((voice) => voice.localService || mayGoOnline);
  return allowed.filter((voice) => locale(voice).split("-")[0] === language).sort((a, b) => merit(b) - merit(a))[0];
}

/**
 * Safari takes a rate of 2 to mean the fastest that there is, and not twice the speed.
 * @param {SpeechSynthesisVoice} voice @param {number} speed 1 is the usual
 */
export function rateFor({ voiceURI }, speed) {
  return speed > 1 && /^com\.apple\./.test(voiceURI) ? 1 + (speed - 1) / (APPLES_FASTEST - 1) : speed;
}

/** @returns {Promise<unknown>} */
function voicesListed() {
  return new Promise((resolve) => {
    if (!globalThis.speechSynthesis || speechSynthesis.getVoices().length) return resolve(undefined);
    speechSynthesis.onvoiceschanged = resolve;
    setTimeout(resolve, LISTING_MS);
  });
}

export class Speech {
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, AudioBuffer>} */
  #sounds = new Map();
  #turn = 0;
  #listed = voicesListed();

  constructor() {
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#wake(), true);
  }

  /** Sound may start only in answer to a touch, and a phone call stops it again. */
  #wake() {
    claimSound();
    if (!this.#audio) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
    this.#audio ??= new AudioContext();
    this.#audio.resume();
  }

  /** @param {string} name @param {Float32Array<ArrayBuffer>} samples @param {number} sampleRate */
  keep(name, samples, sampleRate) {
    const sound = new AudioBuffer({ length: Math.max(1, samples.length), sampleRate });
    sound.copyToChannel(samples, 0);
    this.#sounds.set(name, sound);
  }

  /** Waits for the voice to end, and plays a sound. @param {string} name @param {number} volume */
  async signal(name, volume) {
    for (let ms = 0; globalThis.speechSynthesis?.speaking && ms < LONGEST_PROMPT_MS; ms += 100)
      await new Promise((resolve) => setTimeout(resolve, 100));
    await this.play(name, volume);
  }

  /** Lasts as long as the sound. @param {string} name @param {number} volume */
  async play(name, volume) {
    const [audio, buffer] = [this.#audio, this.#sounds.get(name)];
    if (!audio || !buffer) return;
    audio.resume();
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
    source.start();
    // A context that is suspended would never say that it has ended.
    await new Promise((resolve) => setTimeout(resolve, 1000 * buffer.duration));
  }

  /**
   * Cuts off what is being said, and gives whether there was a voice to say this.
   * @param {{ phrases: Phrase[], rate: number, volume: number, online: boolean }} order
   */
  async say({ phrases, rate, volume, online }) {
    const turn = ++this.#turn;
    if (globalThis.speechSynthesis?.speaking) speechSynthesis.cancel();
    await this.#listed;
    const voiceFor = (/** @type {string} */ language) =>
      bestVoice(globalThis.speechSynthesis?.getVoices() ?? [], language, navigator.languages, online);
    for (const phrase of phrases) {
      if (turn !== this.#turn || volume === 0) break;
      if (phrase.sound) {
        await this.play(phrase.sound, volume);
        continue;
      }
      // A child's name is no reason to call on a voice that is not on the device.
      const respelt = !voiceFor(phrase.language)?.localService && phrase.otherwise;
      const voice = voiceFor(respelt ? document.documentElement.lang : phrase.language);
      // Left to choose, the browser may take one that is online.
      if (!voice) return false;
      await utter(respelt || phrase.text, voice, rate, volume);
    }
    return true;
  }
}

/** @param {string} text @param {SpeechSynthesisVoice} voice @param {number} speed @param {number} volume */
function utter(text, voice, speed, volume) {
  const rate = rateFor(voice, speed);
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { lang: voice.lang, voice, rate, volume, onend: resolve, onerror: resolve });
    speechSynthesis.speak(utterance);
    setTimeout(resolve, PATIENCE_MS.atLeast + (PATIENCE_MS.perLetter * text.length) / speed);
  });
}
