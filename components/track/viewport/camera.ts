// Ties the camera to the open track, the minimap and requests to show something.
import { effect, untracked } from "@preact/signals";
import type { TrackRef } from "../../../editor/game-files.ts";
import { nearestFromAbove } from "../../../editor/track/ground.ts";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { headingOf } from "../../../lib/maths.ts";
import { type CameraPose, CameraRig } from "../../../view/track/camera-rig.ts";
import { trackRef, workspace } from "../../workspace.ts";
import { lookRequest, shownLayers, wholeTrack } from "../view-state.ts";
import type { Picker } from "./picker.ts";
import { cameraMode, viewpoint } from "./state.ts";

const { course, scenery } = trackOf(workspace);

/** With roofs cut away, this much is left above the road. */
const CUT_HEIGHT = 5;

/** Kept while another page is open. */
let lastView: { ref: TrackRef; pose: CameraPose } | undefined;

export function startCamera(picker: Picker): { rig: CameraRig; stops: (() => void)[] } {
  const rig = new CameraRig(picker.stage, (point) => picker.ground(point)?.position);
  rig.ceiling = () => {
    const driveline = shownLayers.peek().includes("cutAway") && course.peek()?.driveline;
    return driveline
      ? nearestFromAbove(driveline, rig.pose.target).centre[1] + CUT_HEIGHT
      : Infinity;
  };
  rig.onMove = () => viewpoint.value = { target: rig.pose.target, heading: rig.heading };

  let framed: TrackRef | undefined;
  const frameOnce = (): void => {
    if (framed === trackRef.peek()) return;
    framed = trackRef.peek();
    if (lastView?.ref === framed) rig.pose = lastView.pose;
    else {
      const [x, , z] = course.peek()!.driveline?.start.forward ?? [0, 0, 1];
      rig.frame(wholeTrack(), headingOf(x, z));
    }
  };
  const stops = [
    cameraMode.subscribe((mode) => rig.setMode(mode)),
    scenery.subscribe((track) => track && frameOnce()),
    shownLayers.subscribe(() => rig.update()),
    effect(() => {
      const request = lookRequest.value;
      if (!request || !scenery.value) return;
      untracked(() => request.keepZoom ? rig.goTo(request.points[0]) : rig.frame(request.points));
      lookRequest.value = null;
    }),
    () => {
      lastView = framed && { ref: framed, pose: rig.pose };
      rig.dispose();
    },
  ];
  return { rig, stops };
}
