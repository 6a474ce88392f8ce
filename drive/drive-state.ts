import { signal } from "@preact/signals";
import { pointOnGroundNear } from "../editor/track/ground.ts";
import { itemActionsOf } from "../editor/track/item-actions.ts";
import type { Workspace } from "../editor/workspace.ts";
import { DEFAULT_COMPOUND } from "../formats/track/item-edits.ts";
import { idleControls } from "../sim/kart/controls.ts";
import type { Command } from "./input/actions.ts";
import { PlayerInput } from "./input/player-input.ts";
import { preferences, setPreferences } from "./preferences.ts";
import type { DriveSession } from "./session.ts";
import { canPlaceIn, DEFAULT_SETUP, type DriveSetup } from "./setup.ts";

type DrivePanel = "setup" | "keys" | "laps";

/** `waiting` is on the grid, with the clock not yet started. */
type DrivePhase = "waiting" | "running" | "paused" | "finished";

const RATES = [1, 4, 16];
/** After a longer gap than this the race slows down, rather than jumping. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The user's own choices carry over from one drive to the next. A page's request does not. */
let chosen: Partial<DriveSetup> = {};

/** What the person at the wheel has chosen, and whether the race is running. */
export class DriveState {
  readonly setup;
  /** Counts restarts, and seeds each. */
  readonly attempt = signal(1);
  readonly session = signal<DriveSession | null>(null);
  readonly phase = signal<DrivePhase>("waiting");
  /** The race stands still while one is open. */
  readonly panel = signal<DrivePanel | null>(null);
  readonly topDown = signal(false);
  readonly showsVariables = signal(false);
  readonly showsBestLap = signal(true);
  /** Race seconds to one of the clock's. */
  readonly rate = signal(1);
  /** The `compound` of the changer that the key places. */
  readonly changer = signal(DEFAULT_COMPOUND);
  /** Goes up whenever the figures on screen should be read from the race again. */
  readonly pulse = signal(0);
  readonly input = new PlayerInput((command) => this.run(command));

  /** From 0 to 1 while the computer drivers plan their stops. */
  readonly planning = signal<number | null>(null);

  readonly #probe = idleControls();

  constructor(private readonly workspace: Workspace, request: Partial<DriveSetup>) {
    this.setup = signal<DriveSetup>({
      ...DEFAULT_SETUP,
      ...request.plan ? {} : chosen,
      ...request,
    });
  }

  get running(): boolean {
    return this.phase.value === "running" && this.panel.value === null;
  }

  get canHandOver(): boolean {
    const session = this.session.value;
    return session?.seats.length === 1 && !!session.computerFor && session.setup.mode !== "free";
  }

  /** Restarts the drive, unless all of it was chosen already. */
  change(changes: Partial<DriveSetup>): void {
    const { mode: _mode, from: _from, watch: _watch, ...lasting } = changes;
    chosen = { ...chosen, ...lasting };
    const setup = { ...this.setup.peek(), ...changes };
    if (JSON.stringify(setup) !== JSON.stringify(this.setup.peek())) this.setup.value = setup;
  }

  begin(session: DriveSession | null): void {
    if (session) this.input.players = session.seats.length;
    this.session.value = session;
    this.rate.value = 1;
    this.phase.value = session?.automatic ? "running" : "waiting";
  }

  toggle(panel: DrivePanel): void {
    this.panel.value = this.panel.peek() === panel ? null : panel;
    this.input.releaseAll();
  }

  pause(): void {
    this.input.releaseAll();
    if (this.phase.peek() === "running") this.phase.value = "paused";
  }

  resume(): void {
    this.panel.value = null;
    if (this.phase.peek() !== "finished") this.phase.value = "running";
  }

  run(command: Command): void {
    const session = this.session.peek();
    if (!session) return;
    const flip = (flag: { value: boolean }): void => {
      flag.value = !flag.value;
    };
    const commands: Record<Command, () => unknown> = {
      pause: () => this.running ? this.pause() : this.resume(),
      restart: () => this.attempt.value++,
      camera: () => flip(this.topDown),
      placeChanger: () => canPlaceIn(session.setup) && this.#placeChanger(session),
      autopilot: () => this.#handOver(session, !session.automatic),
      fastForward: () => this.#fastForward(session),
      variables: () => flip(this.showsVariables),
      laps: () => this.toggle("laps"),
      mute: () => setPreferences({ muted: !preferences.peek().muted }),
    };
    commands[command]();
    this.pulse.value++;
  }

  /** One frame of the clock. Returns the race seconds that have passed, or null if none did. */
  frame(seconds: number): number | null {
    return this.advance(Math.min(seconds, LONGEST_FRAME_SECONDS) * this.rate.peek());
  }

  advance(seconds: number): number | null {
    const session = this.session.peek();
    if (!session) return null;
    if (this.phase.peek() === "waiting" && this.#setsOff(session)) this.resume();
    if (!this.running) return null;
    session.showsBestLap = this.showsBestLap.peek();
    if (session.seekingTo === null) session.advance(seconds, this.input);
    else session.seek(this.input);
    if (session.finished) {
      this.phase.value = "finished";
      this.panel.value = "laps";
    }
    return seconds;
  }

  /** Any pedal starts the clock, except before a countdown, where it would be a false start. */
  #setsOff({ race, seats }: DriveSession): boolean {
    return this.panel.peek() === null && seats.some((_, player) => {
      this.input.writeTo(player, this.#probe);
      return race.tick < 0 ? this.#probe.fire : this.#probe.throttle > 0 || this.#probe.brake;
    });
  }

  #handOver(session: DriveSession, toComputer: boolean): void {
    if (!this.canHandOver) return;
    session.handOver(toComputer);
    this.rate.value = 1;
    if (toComputer) this.resume();
  }

  #fastForward(session: DriveSession): void {
    if (!session.automatic) this.#handOver(session, true);
    if (session.automatic) {
      this.rate.value = RATES[(RATES.indexOf(this.rate.peek()) + 1) % RATES.length];
    }
  }

  #placeChanger({ race, seats: [seat] }: DriveSession): void {
    const position = pointOnGroundNear(race.course, seat.kart.body.position.toVec3());
    const { placeItems } = itemActionsOf(this.workspace);
    const added = placeItems([{ kind: "tyre-change", compound: this.changer.peek(), position }]);
    if (added.length > 0) {
      seat.tell({ title: "Placed", detail: "Ctrl+Z takes it away again.", chime: "pickUp" });
    }
  }
}
