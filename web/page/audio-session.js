// Tells an iPhone what the page's sound is for. Left to guess, it lets the silent switch mute the referee.

let microphones = 0;

export function claimSound() {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = microphones ? "play-and-record" : "playback";
}

/** Safari opens no microphone for a page that has said that it only plays. @returns {() => void} for when it is closed */
export function claimMicrophone() {
  microphones++;
  claimSound();
  return () => {
    microphones--;
    claimSound();
  };
}
