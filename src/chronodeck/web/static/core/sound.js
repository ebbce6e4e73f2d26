// Sound effects, synthesised with WebAudio.

import { remember, remembered } from "./memory.js";

const VOLUME = 0.08;
const ATTACK = 0.008;
const SILENCE = 0.0001;
const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };

// Notes start `step` seconds apart and each rings for `ring` seconds.
// "C4+E4" is a chord, and `bend` slides every note to that multiple of its pitch.
const SOUNDS = {
  draw: { wave: "sine", notes: "E5", ring: 0.07, bend: 1.5 },
  hit: { wave: "triangle", notes: "G3+D4", ring: 0.14, bend: 0.5 },
  critical: { wave: "triangle", notes: "G3+D4 D5+G5", step: 0.05, ring: 0.24, bend: 0.7 },
  hurt: { wave: "triangle", notes: "E3+F3 C3", step: 0.06, ring: 0.2, bend: 0.7 },
  heal: { wave: "sine", notes: "E5 G5 B5", step: 0.08, ring: 0.35 },
  miss: { wave: "sine", notes: "A5", ring: 0.16, bend: 0.5 },
  combo: { wave: "triangle", notes: "D5 A5 D6", step: 0.06, ring: 0.22 },
  ultimate: { wave: "triangle", notes: "D3+A3 D4 A4 D5+A5+E6", step: 0.09, ring: 0.7 },
  victory: { wave: "triangle", notes: "G4 C5 E5 C5+E5+G5", step: 0.13, ring: 0.65 },
  defeat: { wave: "triangle", notes: "E4 D4 C4 E3+A3", step: 0.22, ring: 0.75 },
  level: { wave: "triangle", notes: "C5 D5 E5 G5 E5+C6", step: 0.08, ring: 0.45 },
  coin: { wave: "sine", notes: "A5 E6+A6", step: 0.06, ring: 0.2 },
  solved: { wave: "sine", notes: "F5 A5 G5 F5+C6", step: 0.11, ring: 0.5 },
};

let context;
let muted = remembered("muted") === true;

function frequency([letter, octave]) {
  const aboveA4 = SEMITONES[letter] - SEMITONES.A + 12 * (Number(octave) - 4);
  return 440 * 2 ** (aboveA4 / 12);
}

function playNote(note, start, volume, { wave, ring, bend = 1 }) {
  const end = start + ring;
  const pitch = frequency(note);
  const oscillator = new OscillatorNode(context, { type: wave });
  oscillator.frequency.setValueAtTime(pitch, start);
  oscillator.frequency.exponentialRampToValueAtTime(pitch * bend, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + ATTACK);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(end);
}

export function playSound(name) {
  // Browsers refuse to start audio before the user has interacted with the page.
  if (muted || !Object.hasOwn(SOUNDS, name) || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  const sound = SOUNDS[name];
  const now = context.currentTime;
  for (const [index, chord] of sound.notes.split(" ").entries()) {
    const notes = chord.split("+");
    const start = now + index * (sound.step ?? 0);
    for (const note of notes) playNote(note, start, VOLUME / Math.sqrt(notes.length), sound);
  }
}

export function isMuted() {
  return muted;
}

export function toggleMute() {
  muted = !muted;
  remember("muted", muted);
}
