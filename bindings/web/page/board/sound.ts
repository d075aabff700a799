import { hasSound } from "../state/settings";

let context: AudioContext | undefined;

/** The sound of wood on wood: once for a move, and twice for a capture. */
export function knock(isCapture: boolean): void {
  // A browser would hold a sound back until the user had touched the page, and then play it late.
  if (!hasSound.value || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  strike(context, context.currentTime, 420);
  if (isCapture) strike(context, context.currentTime + 0.13, 260);
}

function strike(context: AudioContext, start: number, pitch: number): void {
  const end = start + 0.08;
  const [tone, volume] = [new OscillatorNode(context, { type: "triangle" }), new GainNode(context)];
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch / 3, end);
  volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}
