// What the 3D view tells the page around it, and the other way round. It loads no three.js.
import { signal } from "@preact/signals";
import type { NewItem } from "../../../formats/track/item-edits.ts";
import type { Vec3 } from "../../../lib/vec3.ts";
import type { CourseCheck } from "../../../sim/track/course-checks.ts";
import type { Hit } from "../../../sim/track/course.ts";
import type { ImageProgress } from "../../../view/images.ts";
import type { ScreenPoint, Stage } from "../../../view/stage.ts";
import type { CameraMode } from "../../../view/track/camera-rig.ts";

export const cameraMode = signal<CameraMode>("orbit");

/** For the minimap: the place that the camera looks at, and its heading in radians. */
export const viewpoint = signal<{ target: Vec3; heading: number } | null>(null);

/** Null once every picture has arrived. */
export const pictureProgress = signal<ImageProgress | null>(null);

export const unreadablePictures = signal<readonly string[]>([]);

export const groundUnderPointer = signal<Hit | null>(null);

export const hoveredCheck = signal<CourseCheck | null>(null);

export const tooltip = signal<(ScreenPoint & { text: string }) | null>(null);

/** Items that the tool in hand would add. */
export const ghosts = signal<readonly NewItem[]>([]);

/** How far the selection has been dragged. The files change only when it is let go. */
export const dragOffset = signal<Vec3 | null>(null);

export const selectionBox = signal<{ from: ScreenPoint; to: ScreenPoint } | null>(null);

/** True while a picture of the track is taken, without the editor's lines and captions. */
export const posing = signal(false);

/** Seconds after "Go", while the user plays or scrubs the track's moving objects. */
export const trackTime = signal<number | null>(null);

/** Null while there is no 3D view. */
export const shownStage = signal<Stage | null>(null);
