import { LIMITS, megabytes } from "../../lib/limits.ts";
import {
  IDENTITY,
  type Matrix,
  multiplyMatrices,
  placement,
  transformPoint,
} from "../../lib/matrix.ts";
import { InputError } from "../../lib/problem.ts";
import { attributeText, childrenNamed, firstChild, type XmlElement } from "../xml/tree.ts";
import { readAnimation } from "./animation.ts";
import { type Assets, gameFolder, locationKey, TRACK_FOLDER } from "./assets.ts";
import { numberOf, placementOf, positionOf, separateVector } from "./attributes.ts";
import { readLamp } from "./environment.ts";
import { type Libraries, libraryName, type SceneFile } from "./libraries.ts";
import type { MaterialCatalogue } from "./material-catalogue.ts";
import type { ModelRequest } from "./models.ts";
import {
  type Behaviour,
  directionsOf,
  GROUND,
  hasCurves,
  isDetailInstance,
  lacksModelByType,
  objectBehaviour,
  scrollsOf,
  staticBehaviour,
} from "./objects.ts";
import { meantItemKind } from "./pasted-items.ts";
import type { Animation, Billboard, Direction, Instance, Lamp, TrackProblem } from "./track.ts";

interface PlannedLevel {
  request: ModelRequest;
  distance: number;
}

interface PlannedInstance extends Omit<Instance, "levels"> {
  /** Instances of one group of levels share this list. */
  levels: PlannedLevel[];
}

/** Where the children of one scene file are being placed. */
interface Frame {
  scene: SceneFile;
  matrix: Matrix;
  /** The nearest library round them that has curves, and the way from its frame to theirs. */
  carrier?: { animation: Animation; offset: Matrix };
  onlyIn: Direction | null;
  idPrefix: string;
  /** Inside a library: the line of the track's own scene that placed it. */
  line?: number;
}

/** Walks a scene and its libraries in the game's order, and lists what to place and what to read. */
export class ScenePlan {
  readonly instances: PlannedInstance[] = [];
  readonly billboards: Billboard[] = [];
  readonly lamps: Lamp[] = [];
  readonly animations = new Map<string, Animation>();
  readonly requests = new Map<string, ModelRequest>();
  /** Whether something that may collide is unknown. What the game's data lacks, so does the game. */
  lacksGround = false;
  private readonly detailGroups = new Map<string, PlannedLevel[]>();
  private readonly usedLibraries = new Set<SceneFile>();
  private readonly openLibraries = new Set<SceneFile>();
  private visited = 0;
  private libraryCharacters = 0;

  constructor(
    private readonly assets: Assets,
    private readonly catalogue: MaterialCatalogue,
    private readonly libraries: Libraries,
    private readonly scene: SceneFile,
  ) {
    const frame: Frame = { scene, matrix: IDENTITY, onlyIn: null, idPrefix: "" };
    this.defineDetailGroups(scene);
    this.placeGround(frame);
    this.placeChildren(frame);
  }

  private report(
    kind: TrackProblem["kind"],
    { file, lineAt }: SceneFile,
    element: XmlElement,
    message: string,
    subject?: string,
  ): void {
    this.assets.report({ kind, file, line: lineAt(element.start), message }, subject);
  }

  private placeGround(frame: Frame): void {
    const main = firstChild(frame.scene.root, "track");
    if (!main) {
      const message = "The scene has no <track> element, which names the main model.";
      return this.report("no-main-model", frame.scene, frame.scene.root, message);
    }
    const matrix = placement(separateVector(main, "xyz"), separateVector(main, "hpr"), [1, 1, 1]);
    this.place("main", main, frame, GROUND, matrix);
    for (const element of childrenNamed(main, "static-object")) {
      this.place("static-object", element, frame, staticBehaviour(element));
    }
  }

  private placeChildren(frame: Frame): void {
    const { children } = frame.scene.root;
    this.countVisits(children.length);
    for (const element of children) {
      if (element.name === "object") this.placeObject(element, frame);
      else if (element.name === "library") this.placeLibrary(element, frame);
      else if (element.name === "light") this.placeLamp(element, frame);
      else if (element.name === "water" && frame.scene === this.scene) {
        this.place("water", element, frame, GROUND, placementOf(element, [1, 1, 1]));
      }
    }
  }

  /** A few libraries that each place the next many times would otherwise never finish. */
  private countVisits(count: number): void {
    this.visited += count;
    if (this.visited <= LIMITS.placedObjects) return;
    const message =
      `With its libraries it places more than ${LIMITS.placedObjects} things, which is the limit.`;
    throw new InputError({ file: this.scene.file, message });
  }

  private countLibraryText({ root }: SceneFile): void {
    this.libraryCharacters += (root.children.at(-1)?.end ?? root.start) - root.start;
    if (this.libraryCharacters <= LIMITS.placedCharacters) return;
    const most = megabytes(LIMITS.placedCharacters);
    const message = `The libraries that it places add up to more than ${most}, which is the limit.`;
    throw new InputError({ file: this.scene.file, message });
  }

  private placeObject(element: XmlElement, parent: Frame): void {
    const frame = narrowDirections(parent, element);
    if (!frame) return;
    this.countVisits(element.children.length);
    if (attributeText(element, "type") === "billboard") this.placeBillboard(element, frame);
    else if (!lacksModelByType(element)) {
      this.place(
        "object",
        element,
        frame,
        objectBehaviour(element, this.animationOf(element, frame)),
      );
    }
  }

  private place(
    kind: Instance["kind"],
    element: XmlElement,
    frame: Frame,
    behaviour: Behaviour,
    matrix = placementOf(element),
  ): void {
    const levels = this.levelsOf(element, frame.scene);
    if (levels.length === 0) {
      this.lacksGround ||= !this.assets.hasGameData && behaviour.collision !== null &&
        namesModel(element);
      return;
    }
    this.instances.push({
      kind,
      id: frame.idPrefix + (attributeText(element, "id") ?? ""),
      line: frame.line ?? frame.scene.lineAt(element.start),
      levels,
      matrix: multiplyMatrices(frame.matrix, matrix),
      onlyIn: frame.onlyIn,
      scrolls: scrollsOf(element),
      ...behaviour,
    });
  }

  private levelsOf(element: XmlElement, scene: SceneFile): PlannedLevel[] {
    if (!isDetailInstance(element)) {
      const request = this.requestModel(element, scene);
      return request ? [{ request, distance: Infinity }] : [];
    }
    const name = attributeText(element, "lod_group") ?? "";
    const group = this.detailGroups.get(name);
    if (!group) {
      const message = `No <lod> defines the group “${name}”, so this is left out.`;
      this.report("missing-model", scene, element, message, name);
    }
    return group ?? [];
  }

  private requestModel(element: XmlElement, scene: SceneFile): ModelRequest | null {
    const name = attributeText(element, "model") ?? "";
    const { searchPath } = this.catalogue;
    const folders = element.name === "object" || scene !== this.scene
      ? [scene.folder, TRACK_FOLDER, ...searchPath, gameFolder("models/")]
      : [TRACK_FOLDER];
    const location = this.assets.find(folders, name);
    if (!location) {
      const isEmpty = name.trim() === "";
      const kind = element.name === "track"
        ? "no-main-model"
        : isEmpty
        ? "empty-model"
        : "missing-model";
      const message = isEmpty
        ? `This <${element.name}> has an empty model name, so it is left out.`
        : `The model “${name}” was not found, so this <${element.name}> is left out.`;
      this.report(kind, scene, element, message, name.trim() || undefined);
      return null;
    }
    const key = locationKey(location);
    if (!this.requests.has(key)) this.requests.set(key, { location, searchPath });
    return this.requests.get(key)!;
  }

  /** The scene and its libraries share one set of names. A level behind a further one never shows. */
  private defineDetailGroups(scene: SceneFile): void {
    const groups = firstChild(scene.root, "lod")?.children ?? [];
    for (const element of groups.flatMap((group) => group.children)) {
      const name = attributeText(element, "lod_group") ?? "";
      const levels = this.detailGroups.get(name) ?? [];
      this.detailGroups.set(name, levels);
      const distance = numberOf(element, "lod_distance") ?? Infinity;
      if (distance <= (levels.at(-1)?.distance ?? -Infinity)) continue;
      const request = this.requestModel(element, scene);
      if (request) levels.push({ request, distance });
    }
  }

  private placeLibrary(element: XmlElement, parent: Frame): void {
    const name = libraryName(element);
    const library = this.libraries.get(name);
    const frame = narrowDirections(parent, element);
    if (!frame) return;
    if (!library) {
      const isUnknown = library === null || !this.assets.hasGameData;
      this.lacksGround ||= isUnknown;
      if (isUnknown) return;
      const message = `The library “${name}” was not found, so its objects are left out.`;
      return this.report("missing-library", frame.scene, element, message, name);
    }
    if (this.openLibraries.has(library)) {
      const message = `The library “${name}” contains itself, so this copy is left out.`;
      return this.report("library-cycle", frame.scene, element, message);
    }
    if (!this.usedLibraries.has(library)) {
      this.usedLibraries.add(library);
      this.catalogue.addFolder(library.folder, library.materials);
      this.defineDetailGroups(library);
      this.reportItemsIn(library);
    }
    this.countLibraryText(library);
    this.openLibraries.add(library);
    this.placeChildren({
      scene: library,
      matrix: multiplyMatrices(frame.matrix, placementOf(element)),
      carrier: this.carrierOf(element, frame),
      onlyIn: frame.onlyIn,
      idPrefix: `${attributeText(element, "id") ?? name}::`,
      line: frame.line ?? frame.scene.lineAt(element.start),
    });
    this.openLibraries.delete(library);
  }

  private animationOf(element: XmlElement, frame: Frame): Animation | undefined {
    const { carrier, matrix, idPrefix } = frame;
    if (!carrier && !hasCurves(element)) return undefined;
    const animation = readAnimation(element, carrier?.offset ?? matrix, carrier?.animation);
    const id = idPrefix + (attributeText(element, "id") ?? "");
    if (animation.curves.length > 0 && !this.animations.has(id)) this.animations.set(id, animation);
    return animation;
  }

  private carrierOf(library: XmlElement, frame: Frame): Frame["carrier"] {
    const { carrier } = frame;
    if (hasCurves(library)) {
      return { animation: this.animationOf(library, frame)!, offset: IDENTITY };
    }
    return carrier &&
      { ...carrier, offset: multiplyMatrices(carrier.offset, placementOf(library)) };
  }

  private reportItemsIn(library: SceneFile): void {
    for (const element of library.root.children.filter(({ name }) => meantItemKind(name))) {
      const message = `The game never creates a <${element.name}> that is inside a library.`;
      this.report("item-in-library", library, element, message);
    }
  }

  private placeLamp(element: XmlElement, parent: Frame): void {
    const frame = narrowDirections(parent, element);
    if (!frame) return;
    const animation = this.animationOf(element, frame);
    this.lamps.push({ ...readLamp(element, frame.matrix), onlyIn: frame.onlyIn, animation });
  }

  private placeBillboard(element: XmlElement, frame: Frame): void {
    const { scene, matrix, onlyIn } = frame;
    const { searchPath } = this.catalogue;
    const user = { file: scene.file, line: scene.lineAt(element.start), searchPath };
    this.billboards.push({
      position: transformPoint(matrix, positionOf(element)),
      width: numberOf(element, "width") ?? 1,
      height: numberOf(element, "height") ?? 1,
      material: this.catalogue.material(attributeText(element, "texture") ?? "", "", user),
      onlyIn,
      animation: this.animationOf(element, frame),
    });
  }
}

function namesModel(element: XmlElement): boolean {
  return isDetailInstance(element) || Boolean(attributeText(element, "model")?.trim());
}

/** Null if the element exists in no race that its parent exists in. */
function narrowDirections(frame: Frame, element: XmlElement): Frame | null {
  const directions = directionsOf(element);
  if (directions === "both") return frame;
  if (directions === "neither" || (frame.onlyIn ?? directions) !== directions) return null;
  return { ...frame, onlyIn: directions };
}
