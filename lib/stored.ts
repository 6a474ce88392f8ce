// Reads the JSON that Pitwall itself hands out: race settings, packs and links.
import * as v from "valibot";
import { InputError, messageOf } from "./problem.ts";

export const LINK_PREFIX = "#event=";

export function versionField<const Version extends number>(
  ...versions: Version[]
): v.GenericSchema<Version> {
  return v.picklist(versions, "written by another version of Pitwall");
}

export function readStored<Value>(
  schema: v.GenericSchema<unknown, Value>,
  text: string,
  file: string,
): Value {
  try {
    return v.parse(schema, JSON.parse(text), { abortEarly: true });
  } catch (error) {
    const field = v.isValiError(error) ? v.getDotPath(error.issues[0]) : null;
    const cause = `${field ? `${field}: ` : ""}${messageOf(error)}`;
    throw new InputError({ file, message: `It cannot be read (${cause}).` });
  }
}
