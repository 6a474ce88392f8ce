import { signal } from "@preact/signals";
import type { DriveState } from "../../drive/drive-state.ts";
import { findKartModel } from "../../drive/game-karts.ts";
import { preferences } from "../../drive/preferences.ts";
import type { DriveSession } from "../../drive/session.ts";
import { DriveSound } from "../../drive/sound.ts";
import type { Track } from "../../formats/track/track.ts";
import type { TrackFiles } from "../../lib/files.ts";
import { RaceView } from "../../view/kart/race-view.ts";
import type { Stage } from "../../view/stage.ts";
import { TrackView } from "../../view/track/track-view.ts";

/** Figures that change faster than this cannot be read. */
const HUD_EVERY_MS = 66;

declare global {
  /** For scripts that drive by steps, such as the browser tests and the bench. */
  var pitwallCockpit: Cockpit | undefined;
}

/** The frame loop: it runs the drive by the clock, and shows and sounds the result. */
export class Cockpit {
  readonly view = signal<RaceView | null>(null);
  trackView: TrackView | null = null;

  #shown: { track: Track; reverse: boolean } | null = null;
  #sound: DriveSound | null = null;
  #frame = 0;
  #lastFrameAt = 0;
  #hudAge = 0;

  constructor(readonly stage: Stage, readonly state: DriveState) {
    this.#frame = requestAnimationFrame(this.#onFrame);
    globalThis.pitwallCockpit = this;
  }

  /** The track stays on the stage from one session to the next. */
  show(session: DriveSession, track: Track, files: TrackFiles): void {
    const { reverse } = session.race.course;
    this.view.peek()?.dispose();
    if (this.#shown?.track !== track || this.#shown.reverse !== reverse) {
      this.trackView?.dispose();
      this.trackView = new TrackView(this.stage, track, files, { reverse });
      this.#shown = { track, reverse };
      this.stage.camera.far = track.environment.cameraFar;
    }
    this.view.value = new RaceView(
      this.stage,
      this.trackView!,
      session,
      (ident) => findKartModel(files.game, ident),
    );
    this.draw(0);
  }

  /** All that happens in one frame, so many milliseconds after the last. */
  frame(milliseconds: number): void {
    const { state } = this;
    state.input.pollGamepads(navigator.getGamepads?.() ?? []);
    const seconds = state.frame(milliseconds / 1000);
    const seeking = state.session.peek()?.seekingTo !== null;
    this.#playSound(seconds !== null && !seeking);
    if (seconds === null) return;
    if (!seeking) this.draw(seconds);
    this.#hudAge += milliseconds;
    if (this.#hudAge < HUD_EVERY_MS) return;
    this.#hudAge = 0;
    state.pulse.value++;
  }

  /** `seconds` is the race time since the last picture. */
  draw(seconds: number): void {
    const view = this.view.peek();
    if (!view) return;
    view.cameraMode = this.state.topDown.peek() ? "top-down" : "chase";
    view.draw(seconds);
  }

  /** Stops the clock for good, and runs the drive for so many seconds in its place. */
  step(seconds: number, draws = true): void {
    cancelAnimationFrame(this.#frame);
    this.state.input.pollGamepads(navigator.getGamepads?.() ?? []);
    this.state.advance(seconds);
    if (draws) this.draw(seconds);
    this.state.pulse.value++;
  }

  /** Frames stop while the tab is hidden, so they cannot be the ones to do this. */
  silence(): void {
    this.#sound?.setAudible(false);
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    if (globalThis.pitwallCockpit === this) globalThis.pitwallCockpit = undefined;
    this.#sound?.dispose();
    this.view.peek()?.dispose();
    this.view.value = null;
    this.trackView?.dispose();
    this.stage.dispose();
  }

  #onFrame = (now: number): void => {
    this.#frame = requestAnimationFrame(this.#onFrame);
    this.frame(now - this.#lastFrameAt);
    this.#lastFrameAt = now;
  };

  #playSound(running: boolean): void {
    const session = this.state.session.peek();
    const audible = running && this.state.rate.peek() === 1 && !preferences.peek().muted;
    // Made only now, since a browser allows no sound before a key or a click.
    if (audible) this.#sound ??= new DriveSound();
    this.#sound?.setAudible(audible);
    if (!session) return;
    const { kart } = session.seats[0];
    if (audible) this.#sound!.follow(session.looks[kart.index], kart.inputs.throttle);
    for (const seat of session.seats) {
      if (audible && seat.chime) this.#sound!.play(seat.chime);
      seat.chime = null;
    }
  }
}
