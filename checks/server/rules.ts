import type { Rule } from "../finding.ts";

export const SERVER_RULES = {
  "server-version": {
    severity: "error",
    finds: "The config's version is not 6",
    game: "The server overwrites the file with its defaults.",
  },
  "server-misread-value": {
    severity: "error",
    finds: "A value that is not exactly `true`, `false` or a whole number, where one is needed",
    game: "The server keeps its default.",
  },
  "server-known-password": {
    severity: "error",
    finds: "An admin password is the game's default",
    game: "Anyone who types it becomes an admin.",
  },
  "server-quote-in-value": {
    severity: "error",
    finds: "A value holds a double quote",
    game: "The server writes the file back without escaping it, and misreads it at the next start.",
  },
  "server-too-many-laps": {
    severity: "error",
    finds: "A race of more than 255 laps",
    game: "The count travels in one byte, so the race gets another length.",
  },
  "server-mode": {
    severity: "error",
    finds: "A mode that is not a race or a time trial",
    game: "A server has no lap trial or follow-the-leader, and its other modes have no laps.",
  },
  "server-allocation": {
    severity: "error",
    finds: "The allocation does not have one whole number for each compound of the tuning",
    game: "The numbers go to compounds in id order. Those left over are unlimited.",
  },
  "server-file-name": {
    severity: "error",
    finds: "The config's name holds other characters than letters, digits and `_`",
    game: "The server cannot make tables of that name, and stores no results.",
  },
  "server-cheat-allowed": {
    severity: "warning",
    finds: "The CHEAT tyre is not banned",
    game: "Players start on it by default, and it never slows, even with no sets allotted.",
  },
  "server-anti-troll": {
    severity: "warning",
    finds: "The anti-troll system is on",
    game: "It kicks players for the low speed of a pit stop or a pace car.",
  },
  "server-grand-prix": {
    severity: "warning",
    finds: "Single races are asked for, but `gp-track-count` is above 0",
    game: "Every race is part of a grand prix.",
  },
  "server-no-results": {
    severity: "warning",
    finds: "Results are not stored",
    game: "The server keeps no record of who won.",
  },
  "server-no-pits": {
    severity: "warning",
    finds: "A track that the server races has no pits",
    game: "Nobody can change tyres or refuel there.",
  },
  "server-left-to-vote": {
    severity: "note",
    finds: "The laps or the direction are not fixed",
    game: "The players vote on them.",
  },
  "server-external-config": {
    severity: "note",
    finds: "The config is laid over another file",
    game: "Settings that it leaves out come from that file, which Pitwall has not read.",
  },
} as const satisfies Record<string, Rule>;

export type ServerRule = keyof typeof SERVER_RULES;
