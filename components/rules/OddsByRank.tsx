import type { JSX } from "preact";
import { type OddsTable, OUTCOMES } from "../../formats/odds/odds.ts";
import { describeSlot, POWERUPS } from "../../formats/powerups.ts";
import { percent } from "../../lib/words.ts";
import { chancesOf, rowsForField, weightsAtRank } from "../../sim/policy/box-odds.ts";
import { Table } from "../ui/Layout.tsx";

interface OddsByRankProps {
  tables: readonly OddsTable[];
  karts: number;
  leaderApart: boolean;
}

const BY_TYPE = [...OUTCOMES.keys()].sort((a, b) => a % POWERUPS.length - b % POWERUPS.length);

export function OddsByRank({ tables, karts, leaderApart }: OddsByRankProps): JSX.Element {
  const rows = rowsForField(tables, karts);
  const ranks = Array.from(
    { length: rows.length === 1 ? 1 : karts },
    (_, at) => chancesOf(weightsAtRank(rows, at + 1, karts, leaderApart)),
  );
  const possible = BY_TYPE.filter((outcome) => ranks.some((chances) => chances[outcome] > 0));
  const likeliest = Math.max(...ranks.flat());
  return (
    <Table label="Chance of each item by position">
      <thead>
        <tr>
          <th class="odds-name">Item</th>
          {ranks.map((_, at) => (
            <th key={at}>{rows.length === 1 ? "Every position" : `P${at + 1}`}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {possible.map((outcome) => (
          <tr key={outcome}>
            <th scope="row" class="odds-name">{describeSlot(OUTCOMES[outcome])}</th>
            {ranks.map(({ [outcome]: chance }, at) => (
              <td
                key={at}
                class="odds-chance"
                style={{ "--share": `${100 * chance / likeliest}%` }}
              >
                {chance > 0 && percent(chance)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
