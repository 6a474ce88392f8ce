import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { mapPoint } from "../../../sim/track/map-outline.ts";
import { Minimap } from "../../track/Minimap.tsx";
import { type PaneProps, pitMarkers } from "./pane.ts";

export function RaceMap({ session, seat: { kart: own } }: PaneProps): JSX.Element | null {
  const { race: { course, pickups, karts }, colours, ghosts } = session;
  const markers = useMemo(() => pitMarkers(session.race), [pickups.placed]);
  if (!course.driveline) return null;
  return (
    <div class="hud-map">
      <Minimap
        driveline={course.driveline}
        label="Track map, with the pits and the karts"
        markers={markers}
      >
        {(unit) => [
          ...ghosts.filter(({ visible }) => visible).map(({ look }, index) => (
            <circle
              key={`ghost ${index}`}
              class="drive-dot"
              data-ghost
              r={3 * unit}
              stroke-width={1.6 * unit}
              transform={`translate(${mapPoint(look.position.toVec3())})`}
            />
          )),
          ...[...karts.filter((kart) => kart !== own), own].map((kart) => (
            <circle
              key={kart.index}
              class="drive-dot"
              data-own={kart === own}
              r={(kart === own ? 3.8 : 2.5) * unit}
              stroke-width={unit}
              fill={colours[kart.index]}
              transform={`translate(${mapPoint(kart.body.position.toVec3())})`}
            />
          )),
        ]}
      </Minimap>
    </div>
  );
}
