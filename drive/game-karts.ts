// The karts of the installed game. Where there is none, every drive uses our own kart.
import { type KartInfo, type KartModel, listKarts, loadKart } from "../formats/track/karts.ts";
import { readKartLayer } from "../formats/tuning/tuning.ts";
import { decodeText } from "../lib/encoding.ts";
import type { FileSource } from "../lib/files.ts";
import type { ComputerKart } from "../sim/field/field.ts";
import { type KartModel as SimulatedModel, modelOfClass } from "../sim/kart/models.ts";

/** The ident that no game has, and so the one for our own kart. */
export const OWN_KART = "";

let list: Promise<KartInfo[]> | undefined;
const models = new Map<string, Promise<KartModel | null>>();

export function installedKarts(game: FileSource | null): Promise<KartInfo[]> {
  return game ? list ??= listKarts(game) : Promise.resolve([]);
}

/** Null for a kart that is missing or broken. */
export function findKartModel(game: FileSource | null, ident: string): Promise<KartModel | null> {
  if (!game) return Promise.resolve(null);
  if (!models.has(ident)) {
    models.set(ident, loadKart(game, ident).catch(() => null));
  }
  return models.get(ident)!;
}

/** The chosen kart's size and own characteristics, in the chosen class. */
export async function playerModel(
  game: FileSource | null,
  ident: string,
  kartClass: string,
): Promise<SimulatedModel> {
  const model = await findKartModel(game, ident);
  if (!game || !model) return { ...modelOfClass(kartClass), ident: OWN_KART };
  const file = `karts/${ident}/kart.xml`;
  const layer = readKartLayer(decodeText(await game.read(file)), file);
  return { ident, kartClass, width: model.width, length: model.length, layer };
}

/** Gives opponents the names and looks of installed karts of their classes, while those last. */
export async function castOpponents(
  game: FileSource | null,
  field: readonly ComputerKart[],
  players: readonly SimulatedModel[],
): Promise<ComputerKart[]> {
  if (field.length === 0) return [];
  const free = (await installedKarts(game)).filter(({ ident }) =>
    players.every((player) => player.ident !== ident)
  );
  return field.map((kart) => {
    const model = kart.model ?? modelOfClass("medium");
    const at = free.findIndex(({ kartClass }) => kartClass === model.kartClass);
    const [cast] = at < 0 ? [] : free.splice(at, 1);
    return {
      ...kart,
      name: cast?.name ?? kart.name,
      model: { ...model, ident: cast?.ident ?? OWN_KART },
    };
  });
}
