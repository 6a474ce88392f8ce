import { Group, Vector3 } from "three";
import type { KartModel } from "../../formats/track/karts.ts";
import { headingOf } from "../../lib/maths.ts";
import type { Kart } from "../../sim/kart/kart.ts";
import type { Race } from "../../sim/race/race.ts";
import type { Thrown } from "../../sim/race/state.ts";
import type { Ghost, KartLook } from "../../sim/telemetry/kart-look.ts";
import { TICK } from "../../sim/tick.ts";
import { disposeObject } from "../dispose.ts";
import type { Stage } from "../stage.ts";
import type { TrackView } from "../track/track-view.ts";
import { type CameraMode, KartCamera } from "./camera.ts";
import { KartEffects } from "./kart-effects.ts";
import { KartFigure } from "./kart-figure.ts";
import { BLAST } from "./particles.ts";
import { PickupsView } from "./pickups-view.ts";

/** What there is to see of a race. */
interface RaceScene {
  readonly race: Race;
  /** One for each kart, in the entrants' order. */
  readonly looks: readonly KartLook[];
  readonly colours: readonly string[];
  /** One for each pane of the screen. */
  readonly seats: readonly { kart: Kart }[];
  readonly ghosts: readonly Ghost[];
  /** How far through the last tick the looks are. */
  readonly share: number;
}

/** Null where the game does not have that kart. */
type ModelFinder = (ident: string) => Promise<KartModel | null>;

const GHOST_COLOUR = "#8fd3ff";
/** Nearer than this, a ghost would only hide the player's own kart. */
const GHOST_CLEARANCE = 1.2;
const BLAST_PARTICLES = 45;
const BAND_BEADS = 24;
const BLINK_TICKS = 24;
const ROLL_RATE = 12;
const AT_REST = new Vector3();
const point = new Vector3();

/** Draws the karts, items and projectiles of one race on a track that is already on the stage. */
export class RaceView {
  readonly figures: readonly KartFigure[];
  readonly effects: KartEffects = new KartEffects();
  /** Run for every frame, once the karts are in place. */
  readonly beforeDraw: Set<() => void> = new Set();
  cameraMode: CameraMode = "chase";

  readonly #group = new Group();
  readonly #ghosts = new Map<Ghost, KartFigure>();
  /** The kart that each figure has last been asked to be. */
  readonly #idents = new Map<KartFigure, string>();
  readonly #pickups: PickupsView;
  readonly #cameras: readonly KartCamera[];
  readonly #panes: readonly (() => void)[];
  readonly #stopListening: () => void;

  constructor(
    readonly stage: Stage,
    private readonly trackView: TrackView,
    private readonly scene: RaceScene,
    private readonly findModel: ModelFinder,
  ) {
    const { race, seats, colours } = scene;
    this.figures = colours.map((colour) => new KartFigure(colour));
    trackView.lighting.lightForRacing(seats.map(({ kart }) => this.figures[kart.index].headlight));
    this.#pickups = new PickupsView(stage, race.pickups, race.karts[0].stats.compounds);
    this.#cameras = seats.map(() => new KartCamera());
    this.#panes = seats.map((_, pane) => () => this.#aim(pane));
    stage.world.add(
      this.#group.add(this.effects.group, ...this.figures.map(({ object }) => object)),
    );
    this.#stopListening = race.listen((event) => {
      if (event.type !== "blast") return;
      this.effects.particles.emit(BLAST, BLAST_PARTICLES, event.position, AT_REST);
    });
  }

  /** `seconds` is the race time since the last frame. */
  draw(seconds: number): void {
    const { race, looks, seats, share } = this.scene;
    const time = race.clock + share * TICK;
    this.effects.beginFrame(seconds);
    for (let pane = 0; pane < seats.length; pane++) {
      this.#cameras[pane].advance(looks[seats[pane].kart.index], seconds);
    }
    for (const kart of race.karts) {
      this.#show(this.figures[kart.index], looks[kart.index], kart.model.ident, seconds);
    }
    this.#showGhosts(seconds);
    for (const projectile of race.projectiles) this.#showProjectile(projectile, time);
    this.#pickups.update(time, this.effects.props);
    this.trackView.setTime(time);
    for (const loose of race.objects?.loose ?? []) {
      this.trackView.move(loose.instance, loose.matrix);
    }
    for (const prepare of this.beforeDraw) prepare();
    this.stage.draw(this.#panes);
  }

  dispose(): void {
    this.#stopListening();
    for (const { instance } of this.scene.race.objects?.loose ?? []) {
      this.trackView.move(instance, instance.matrix);
    }
    this.#idents.clear();
    this.#pickups.dispose();
    for (const figure of [...this.figures, ...this.#ghosts.values()]) figure.dispose();
    disposeObject(this.#group);
  }

  #show(figure: KartFigure, look: KartLook, ident: string, seconds: number): void {
    if (this.#idents.get(figure) !== ident) void this.#dress(figure, ident);
    figure.show(look, seconds);
    let distance = Infinity;
    for (const { kart } of this.scene.seats) {
      distance = Math.min(distance, kart.body.position.distanceTo(look.position));
    }
    this.effects.add(look, figure, seconds, distance);
  }

  async #dress(figure: KartFigure, ident: string): Promise<void> {
    this.#idents.set(figure, ident);
    const model = await this.findModel(ident);
    if (!model || this.#idents.get(figure) !== ident) return;
    void figure.useModel(model, this.trackView.materials);
    this.stage.requestDraw();
  }

  #showGhosts(seconds: number): void {
    for (const ghost of this.scene.ghosts) {
      if (!ghost.visible) continue;
      let figure = this.#ghosts.get(ghost);
      if (!figure) {
        this.#ghosts.set(ghost, figure = new KartFigure(GHOST_COLOUR));
        this.#group.add(figure.object);
      }
      this.#show(figure, ghost.look, ghost.ident, seconds);
    }
  }

  #showProjectile({ type, position, velocity, owner, backwards }: Thrown, time: number): void {
    const { props } = this.effects;
    point.copy(velocity).multiplyScalar((this.scene.share - 1) * TICK).add(position);
    const rolls = type === "bowling" || type === "rubber-ball";
    props.put(type, point, 1, headingOf(velocity.x, velocity.z), rolls ? ROLL_RATE * time : 0);
    if (type !== "plunger" || backwards) return;
    for (let bead = BAND_BEADS; bead > 1; bead--) {
      props.put("bubblegum", point.lerp(this.scene.looks[owner.index].position, 1 / bead), 0.2);
    }
  }

  #aim(pane: number): void {
    const { race, looks, seats, ghosts } = this.scene;
    const own = seats[pane].kart;
    const { position } = looks[own.index];
    this.#cameras[pane].aim(this.stage, looks[own.index], this.cameraMode);
    const { wheels } = this.effects;
    wheels.tyres.empty();
    wheels.bands.empty();
    for (const kart of race.karts) {
      const blinks = kart.stunTicks === 0 && kart.invulnerableTicks % BLINK_TICKS > BLINK_TICKS / 2;
      const distance = position.distanceTo(looks[kart.index].position);
      this.figures[kart.index].setDetail(distance, blinks || (kart.ghost && kart !== own));
      this.figures[kart.index].putWheels(wheels);
    }
    for (const [ghost, figure] of this.#ghosts) {
      const distance = position.distanceTo(ghost.look.position);
      const shown = ghost.visible && ghosts.includes(ghost) && distance > GHOST_CLEARANCE;
      figure.setDetail(shown ? distance : Infinity, true);
    }
  }
}
