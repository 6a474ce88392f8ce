// Every sound is generated: two oscillators for the engine, and filtered noise for the rest.
import { Random } from "../sim/random.ts";
import type { KartLook } from "../sim/telemetry/kart-look.ts";

/** Pitches in hertz, played one after another. */
const CHIMES = {
  ready: [440],
  go: [880],
  pickUp: [988, 1319],
  lap: [659, 784, 988],
  stop: [523, 392, 523, 392],
  notice: [587, 587],
  bump: [70],
  finish: [523, 659, 784, 1047, 1047],
} as const;

export type Chime = keyof typeof CHIMES;

const VOLUME = 0.35;
const NOTE_SECONDS = 0.11;
const GLIDE_SECONDS = 0.05;
const IDLE_HERTZ = 46;
const GEARS = 4;
const INAUDIBLE = 0.001;

export class DriveSound {
  #context = new AudioContext();
  #output = new GainNode(this.#context, { gain: VOLUME });
  #engine = new OscillatorNode(this.#context, { type: "sawtooth", frequency: IDLE_HERTZ });
  #rumble = new OscillatorNode(this.#context, { type: "square", frequency: IDLE_HERTZ / 2 });
  #muffler = new BiquadFilterNode(this.#context, { type: "lowpass", Q: 2 });
  #noise = this.#createNoise();
  #engineLevel = this.#channel(this.#muffler);
  #skidLevel = this.#noiseChannel({ type: "bandpass", frequency: 1500, Q: 9 });
  #groundLevel = this.#noiseChannel({ type: "lowpass", frequency: 260 });
  #boostLevel = this.#noiseChannel({ type: "bandpass", frequency: 650, Q: 0.7 });
  #audible = false;

  constructor() {
    this.#output.connect(this.#context.destination);
    this.#engine.connect(this.#muffler);
    this.#rumble.connect(this.#muffler);
    for (const source of [this.#engine, this.#rumble, this.#noise]) source.start();
  }

  setAudible(audible: boolean): void {
    if (audible === this.#audible) return;
    this.#audible = audible;
    void (audible ? this.#context.resume() : this.#context.suspend());
  }

  follow(look: KartLook, throttle: number): void {
    if (this.#context.state !== "running") return;
    const pace = Math.abs(look.pace);
    const grip = look.clearance === 0 ? 1 : 0;
    // The note climbs through each gear and drops at the change, which is how speed is heard.
    const gear = Math.min(GEARS - 1, Math.floor(pace * GEARS));
    const hertz = IDLE_HERTZ * (1 + 1.1 * (pace * GEARS - gear) + 0.45 * gear);
    this.#glide(this.#engine.frequency, hertz);
    this.#glide(this.#rumble.frequency, hertz * 0.503);
    this.#glide(this.#muffler.frequency, hertz * (3 + 4 * throttle));
    this.#glide(this.#engineLevel, 0.1 + 0.1 * throttle);
    this.#glide(this.#skidLevel, look.skidding ? 0.9 * grip : 0);
    this.#glide(this.#groundLevel, grip * Math.min(1, 2 * pace) * (0.08 + 2 * look.roughness));
    this.#glide(this.#boostLevel, look.nitroFlame || look.zipperFlame ? 0.3 : 0);
  }

  play(chime: Chime): void {
    if (this.#context.state !== "running") return;
    CHIMES[chime].forEach((frequency, index) => {
      const start = this.#context.currentTime + index * NOTE_SECONDS;
      const end = start + 3 * NOTE_SECONDS;
      const note = new OscillatorNode(this.#context, { type: "triangle", frequency });
      this.#channel(note).setValueAtTime(0.5, start).exponentialRampToValueAtTime(INAUDIBLE, end);
      note.start(start);
      note.stop(end);
    });
  }

  dispose(): void {
    void this.#context.close();
  }

  #glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.#context.currentTime, GLIDE_SECONDS);
  }

  /** Sends a source to the output, silent at first, and returns its volume. */
  #channel(source: AudioNode): AudioParam {
    const level = new GainNode(this.#context, { gain: 0 });
    source.connect(level).connect(this.#output);
    return level.gain;
  }

  #noiseChannel(filter: BiquadFilterOptions): AudioParam {
    return this.#channel(this.#noise.connect(new BiquadFilterNode(this.#context, filter)));
  }

  #createNoise(): AudioBufferSourceNode {
    const { sampleRate } = this.#context;
    const random = new Random(1);
    const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
    buffer.copyToChannel(Float32Array.from({ length: sampleRate }, () => 2 * random.next() - 1), 0);
    return new AudioBufferSourceNode(this.#context, { buffer, loop: true });
  }
}
