import type { Rule } from "../finding.ts";

export const POLICY_RULES = {
  "policy-file-ignored": {
    severity: "error",
    finds: "The root element is wrong, or it has no itempolicy attribute",
    game: "The game silently races with normal rules, and its own dialog overwrites the file.",
  },
  "policy-too-few-tokens": {
    severity: "error",
    finds: "The string ends before its sections and pools do, or a count is negative",
    game: "The game exits; a server is left with only part of the policy.",
  },
  "policy-bad-weight": {
    severity: "error",
    finds: "A weight is not a 32-bit integer",
    game: "The game exits, or draws with the wrong odds.",
  },
  "policy-bad-number": {
    severity: "error",
    finds: "A field is not a finite number, or has more than 32 bits",
    game: "The game races with a garbage value.",
  },
  "policy-no-sections": {
    severity: "error",
    finds: "The number of sections is 0 or not a number",
    game: "The game silently keeps the policy it had.",
  },
  "policy-not-a-policy": {
    severity: "error",
    finds: "The string is too short, or is an unknown keyword",
    game: "The game silently races with normal rules.",
  },
  "policy-keyword": {
    severity: "error",
    finds: "A keyword has capitals or spaces around it",
    game: "The game silently races with normal rules.",
  },
  "policy-spacing": {
    severity: "error",
    finds: "A leading or doubled space, a tab or a line break",
    game: "The game shifts every later field.",
  },
  "policy-left-over": {
    severity: "error",
    finds: "Something follows the last section",
    game: "The game ignores it.",
  },
  "policy-unknown-powerup": {
    severity: "error",
    finds: "A powerup's name is unknown",
    game: "The game reads it as “nothing”.",
  },
  "policy-misread-number": {
    severity: "error",
    finds: "A decimal comma, a fraction in a whole number, or a stray character",
    game: "The game reads what it can of it, without a word.",
  },
  "policy-old-layout": {
    severity: "error",
    finds: "The string is in a layout from before January 2026",
    game: "The game exits, races with normal rules or misreads it.",
  },
  "policy-port-numbering": {
    severity: "error",
    finds: "A string from the SuperTuxKart 1.x port sets box rules, which it numbered in two ways",
    game: "The game knows only the mod's numbering.",
  },
  "policy-weightless-pool": {
    severity: "error",
    finds: "A pool's weights add up to 0",
    game: "The game crashes when the first kart crosses the line.",
  },
  "policy-weight-range": {
    severity: "error",
    finds: "A weight is negative, or their sum is past 32 bits",
    game: "The game draws with the wrong odds, or exits in mid-race.",
  },
  "policy-empty-boxes": {
    severity: "error",
    finds: "Boxes draw from a pool with no real item",
    game: "The game divides by zero, and boxes give anything.",
  },
  "policy-too-long": {
    severity: "error",
    finds: "The string is too long to send online",
    game: "It is cut short, so the server and the players race under different rules.",
  },
  "policy-lap-trial-pace-car": {
    severity: "error",
    finds: "A pace car in lap trial",
    game: "The release never comes, and karts crawl to the end.",
  },
  "policy-first-start": {
    severity: "error",
    finds: "The first section does not start with the race",
    game:
      "The laps before it run under the last section; one that starts too early loses what happens at its start.",
  },
  "policy-start-order": {
    severity: "error",
    finds: "Sections do not start in rising order",
    game: "The game skips sections.",
  },
  "policy-too-long-for-january": {
    severity: "warning",
    finds: "The string is too long as a January 2026 server passes it on",
    game: "Players who join such a server later get only part of it.",
  },
  "policy-after-finish": {
    severity: "warning",
    finds: "A section starts at or after the finish",
    game:
      "It is never raced, but it still sets the length of the section before it and the controls forbidden on the grid.",
  },
  "policy-grant-without-pool": {
    severity: "warning",
    finds: "Items are given from an empty pool",
    game: "A kart gets more of what it holds, and an empty slot gets nothing.",
  },
  "policy-pool-confiscates": {
    severity: "warning",
    finds: "Boxes give items that are not in the pool",
    game: "The game takes those away at the line.",
  },
  "policy-idle-rule": {
    severity: "warning",
    finds: "A rule is set without what it depends on",
    game: "It has no effect.",
  },
  "policy-idle-number": {
    severity: "warning",
    finds: "A number is set without its rule",
    game: "The game ignores it.",
  },
  "policy-grants-nothing": {
    severity: "warning",
    finds: "A grant comes to less than one item",
    game: "The game gives nothing.",
  },
  "policy-fraction": {
    severity: "warning",
    finds: "Items per lap or the stop time has a fraction",
    game: "The game drops the fraction.",
  },
  "policy-tight-cap": {
    severity: "warning",
    finds: "The hoarding limit is 0, or below what is given",
    game: "The game removes the excess at once.",
  },
  "policy-top-up-with-boxes": {
    severity: "warning",
    finds: "Used items are replaced while there are boxes",
    game: "What boxes give is taken back at the line, and the count can go below zero.",
  },
  "policy-automatic-weights": {
    severity: "warning",
    finds: "Automatic weights are on",
    game: "The game has no such feature: it only stops boxes from using the pool.",
  },
  "policy-override-without-boxes": {
    severity: "warning",
    finds: "Boxes draw from the pool, but there are none",
    game: "It has no effect.",
  },
  "policy-box-odds-differ": {
    severity: "warning",
    finds: "A pool for boxes has “nothing” or a repeated item",
    game: "Boxes skip “nothing” and use only the last weight, so their odds are not those shown.",
  },
  "policy-nothing-in-pool": {
    severity: "warning",
    finds: "A pool that gives items has “nothing”",
    game: "Drawing it wipes out everything the kart holds.",
  },
  "policy-grid-inputs": {
    severity: "warning",
    finds: "The last section forbids controls that the first allows",
    game: "Blocks them on the grid too, until the kart reaches the line.",
  },
  "policy-no-fuel-choice": {
    severity: "warning",
    finds: "Nitro is forbidden while fuel is on",
    game: "The same control picks the amount at a pump, so drivers cannot choose it.",
  },
  "policy-unusable-grant": {
    severity: "warning",
    finds: "Something is given whose control is forbidden",
    game: "It cannot be used in that section.",
  },
  "policy-stuck": {
    severity: "warning",
    finds: "Braking and rescue are both forbidden",
    game: "A kart that faces a wall may never get away.",
  },
  "policy-pit-time-range": {
    severity: "warning",
    finds: "The stop time is under 1 s, under 2 s with fuel, or over 273 s",
    game:
      "Under 1 s a tyre stop is free, a fuel stop takes at least 2 s, and no stop lasts over 273 s.",
  },
  "policy-pit-time-ai": {
    severity: "warning",
    finds: "A fixed stop time in an offline race",
    game: "The game's own drivers ignore it.",
  },
  "policy-uneven-gap": {
    severity: "warning",
    finds: "The release gap is negative or has a fraction",
    game: "Karts go on whole seconds only, so gaps are uneven or some go together.",
  },
  "policy-unlapping-online": {
    severity: "warning",
    finds: "Lapped karts unlap themselves in an online race",
    game: "If one player disconnects, everyone crawls for 273 s.",
  },
  "policy-ghosts-end": {
    severity: "warning",
    finds: "Karts start as ghosts and turn solid later",
    game: "Karts that overlap at that moment turn solid inside each other.",
  },
  "policy-multiplier": {
    severity: "warning",
    finds: "Tyre wear or fuel use is multiplied by 0 or less",
    game: "0 switches it off, and less than 0 makes tyres better.",
  },
  "policy-count-range": {
    severity: "warning",
    finds: "An item count can be negative or over 255",
    game: "Counts can go below 0, and online they wrap round past 255.",
  },
  "policy-many-digits": {
    severity: "warning",
    finds: "A number has more than 4 significant digits",
    game: "The game's dialog and players who join later get it rounded.",
  },
  "policy-unknown-bits": {
    severity: "warning",
    finds: "A bit is set that no rule uses",
    game: "The game ignores it.",
  },
  "policy-endless-stock": {
    severity: "warning",
    finds: "A stock in the last section of a race with no lap count",
    game: "The game counts about 9999 laps.",
  },
  "policy-large-weights": {
    severity: "warning",
    finds: "A pool's weights add up to more than 32767",
    game: "On Windows the later items may never be drawn.",
  },
  "policy-file-name": {
    severity: "warning",
    finds: "The file's name has spaces or special characters, or does not end in .xml",
    game: "/itempolicypreset cannot load it.",
  },
  "policy-many-sections": {
    severity: "note",
    finds: "There are more than 4 sections",
    game: "The game runs them all, but its own dialog can edit only the first 4.",
  },
  "policy-needs-late-build": {
    severity: "note",
    finds: "Nitro is refilled each lap",
    game: "Builds up to 11 January 2026 ignore this rule.",
  },
  "policy-send-again": {
    severity: "note",
    finds: "The policy has several sections or a pace car, online",
    game:
      "A server carries the leader's section over to the next race, so send the policy again before each one.",
  },
} as const satisfies Record<string, Rule>;

export type PolicyRule = keyof typeof POLICY_RULES;
