import type { Rule } from "../finding.ts";

export const TRACK_RULES = {
  // How items are written
  "item-misspelt": {
    severity: "error",
    finds: "An item under a wrong name, such as `tyre-changer`",
    game: "Creates nothing",
  },
  "item-misplaced": {
    severity: "error",
    finds: "An item inside another element, inside a library, or outside any overlay entry",
    game: "Creates nothing",
  },
  "item-position": {
    severity: "error",
    finds: "`x` or `z` is missing, a coordinate is unreadable, or `xyz` is used",
    game: "Takes 0 for x and z, and 1000 for y",
  },
  "item-height": {
    severity: "warning",
    finds: "`y` is missing",
    game: "Drops the item from 1000 m onto the highest thing there",
  },
  "decimal-comma": {
    severity: "error",
    finds: "A number with a decimal comma, such as `2,667`",
    game: "Ignores the value, or all after the comma",
  },
  "item-attached": {
    severity: "warning",
    finds: "`attached` names no object with curves of its own",
    game: "Leaves the item standing still",
  },
  "item-outruns": {
    severity: "warning",
    finds: "An item `attached` to an object with position curves",
    game: "In January 2026, adds the object's position twice, so the item drifts away from it",
  },
  "pit-compound": {
    severity: "error",
    finds: "`compound` is missing, −1 or not a whole number",
    game: "Exits when a player touches the changer",
  },
  "pit-compound-none": {
    severity: "error",
    finds: "`compound` is 0 or below −1",
    game: "Does nothing when it is touched",
  },
  "pit-stop-time": {
    severity: "error",
    finds: "`stop-time` is not a whole number, or is misspelt",
    game: "Takes 0, so the stop is free",
  },
  "pit-value-too-large": {
    severity: "error",
    finds: "`compound` or `stop-time` is above 255",
    game: "Sends it as one byte online, so players and server disagree",
  },
  "pit-stop-free": {
    severity: "warning",
    finds: "`stop-time` is missing, 0 or negative",
    game: "Gives tyres for free, and fuel in 2 s",
  },
  "pit-ctf": {
    severity: "warning",
    finds: "A pit item with `ctf` set",
    game: "Leaves it out of races",
  },
  "pit-stop-adjusted": {
    severity: "note",
    finds: "A pump's time is below 2 s, or a changer's is not whole after the tuning's multiplier",
    game: "Raises the first to 2 s, and rounds the second down",
  },

  // Against the tuning and the race
  "pit-compound-no-curves": {
    severity: "error",
    finds: "The compound lacks a response curve",
    game: "Exits when it is fitted",
  },
  "pit-compound-wraps": {
    severity: "warning",
    finds: "`compound` is past the tuning's last compound, and below 123",
    game: "Counts round from 1 again, and fits that one",
  },
  "pit-compound-hidden": {
    severity: "warning",
    finds: "The compound is hidden from the game's menus",
    game: "Fits it anyway",
  },
  "pit-kart-swap": {
    severity: "warning",
    finds:
      "`compound` is 124 or more, and the tuning has no such kart swap or the kart is not installed",
    game: "Does nothing, or hands out Tux",
  },
  "pits-no-fuel": {
    severity: "warning",
    finds: "One tank cannot last this race, and the track has no pump",
    game: "Leaves players to finish at 5 m/s",
  },
  "pits-lack-allocated": {
    severity: "warning",
    finds: "A compound has sets allocated, but no changer",
    game: "Offers it only at the start",
  },
  "allocation-empty": {
    severity: "warning",
    finds: "No compound has a set allocated, and there is no wildcard",
    game: "Starts everyone on tyres with 5% life",
  },
  "cheat-allowed": {
    severity: "warning",
    finds: "The race does not ban the CHEAT tyre",
    game: "Starts players on it by default, and it never slows, so nobody needs to change tyres",
  },
  "allocation-wildcard": {
    severity: "note",
    finds: "Sets are limited, and there is a wildcard",
    game: "Never spends a wildcard at a changer, so the limits do not bind",
  },
  "game-switched-off": {
    severity: "warning",
    finds:
      "The installed mod's `stk_config.xml` lacks `<tme-rules>`, or turns off changers, or turns off wear in a race with fuel",
    game: "Silently leaves out the pits, or both wear and fuel use",
  },
  "pits-incomplete": {
    severity: "note",
    finds: "No changer for one of the usual compounds, or no pump",
    game: "Does not offer that choice",
  },
  "pits-in-both": {
    severity: "warning",
    finds: "Pits in both the scene and the overlay",
    game: "Creates both sets",
  },

  // Where items end up
  "item-no-ground": {
    severity: "error",
    finds: "Nothing is below a dropped item",
    game: "Leaves it where it is written, usually buried or floating",
  },
  "pit-on-rescue": {
    severity: "error",
    finds: "A pit item lands on out-of-bounds ground",
    game: "Rescues the kart that drives to it",
  },
  "pit-other-level": {
    severity: "warning",
    finds: "A pit item is written just under the ground, or falls more than 5 m",
    game: "Puts it on the first thing below, which may be another level than meant",
  },
  "pit-awkward-ground": {
    severity: "warning",
    finds: "A pit item lands on an invisible roof or wall, a steep face or a boost pad",
    game: "Puts it there, where it is hard or impossible to use",
  },
  "pit-floating": {
    severity: "warning",
    finds: "A pit item that is not dropped is too far above or below the ground",
    game: "Lets karts pass without taking it",
  },
  "item-on-grid": {
    severity: "warning",
    finds: "An item on one of the 20 grid slots, in either direction",
    game: "Gives it to that kart at the start",
  },
  "pit-on-road": {
    severity: "warning",
    finds: "A pit item on the main road, or within 1.1 m of it",
    game:
      "Stops racers who touch it by accident. In January 2026 that includes computer karts, which may then never finish.",
  },
  "pits-bar-road": {
    severity: "warning",
    finds: "Pit items leave no gap for a kart, on the main road or beside it",
    game: "Stops every racer on every lap",
  },
  "pit-boxed-in": {
    severity: "warning",
    finds: "Every way to a pit item, or back from it, leads over another",
    game: "Makes the kart take that one too, or ignores the second during the first's stop",
  },
  "pit-holds-kart": {
    severity: "error",
    finds: "The pit speed is too low for a kart to leave a pit item before it can take it again",
    game: "Starts the stop again, and at a speed of 0 does so for ever",
  },
  "pit-crossed": {
    severity: "warning",
    finds: "A pit item, or the way to it from the road, in the path of a moving object",
    game: "Shoves, flattens, blows up or rescues a kart that is there at the wrong moment",
  },
  "pit-under-jump": {
    severity: "warning",
    finds: "A pit item under the arc of a jump or a cannon",
    game: "Carries karts over it",
  },
  "pit-out-of-reach": {
    severity: "warning",
    finds: "Walls, steps or out-of-bounds ground cut a pit item off from the road",
    game: "Creates it, but nobody can drive there and back",
  },
  "pits-too-close": {
    severity: "warning",
    finds: "Two pit items so close that one kart can touch both",
    game: "Picks one by their order in the file",
  },
  "pit-passed-in-stop": {
    severity: "note",
    finds: "With fuel in use, a pump and a changer follow each other within one stop's distance",
    game: "Ignores the second unless the driver waits for the stop to end",
  },
  "pit-misses-check": {
    severity: "warning",
    finds: "The way through the pits passes outside a check line",
    game: "Does not count that lap",
  },
  "pit-misses-finish": {
    severity: "warning",
    finds: "The way through the pits passes the finish outside the road and the lap lines",
    game: "Counts the lap late, when the kart is back on the road",
  },

  // Whether a race can start, get round and finish
  "start-no-ground": {
    severity: "error",
    finds: "A start position with no usable ground within 5 m below",
    game: "Exits when a kart has to start there",
  },
  "start-stacked": {
    severity: "error",
    finds: "A grid whose spacing is 0, so that karts share a start position",
    game: "Starts the karts inside each other",
  },
  "start-crowded": {
    severity: "warning",
    finds: "Some start positions are in one place",
    game: "Starts those karts inside each other. They push apart, and race.",
  },
  "check-unknown": {
    severity: "error",
    finds: "An element in `<checks>` that is no check, and puts the links out of step",
    game: "Numbers the checks without it but links them with it, and mostly crashes",
  },
  "check-ignored": {
    severity: "warning",
    finds: "The same after the last check that a lap needs, where every link still finds one",
    game: "Leaves it out",
  },
  "check-no-such": {
    severity: "error",
    finds: "`other-ids` or `same-group` names a check that does not exist",
    game: "Mostly crashes, on loading or when the check fires",
  },
  "check-no-such-aside": {
    severity: "warning",
    finds: "The same in a line beside the road, and not in a list that is read on loading",
    game: "Races, until a player leaves the road and crosses that line",
  },
  "check-misread": {
    severity: "warning",
    finds: "A check's list, kind or place cannot be read as it was meant",
    game: "Cuts the list short, takes the check for a lap check, or misplaces it",
  },
  "lap-ring-broken": {
    severity: "error",
    finds: "The checks do not switch each other on all the way round to the lap check",
    game: "Never finishes the race",
  },
  "check-misses-road": {
    severity: "error",
    finds: "A check that a lap needs is beside, over or under the road or one of its branches",
    game: "Never finishes the race for karts that go that way",
  },
  "lap-lost": {
    severity: "warning",
    finds: "Either of those, only on a side of the road or a branch that computer drivers avoid",
    game: "Does not count the lap of a player who goes that way",
  },
  "check-never-on": {
    severity: "warning",
    finds: "Laps count, but a line across the road is never switched on",
    game:
      "Can put a kart that is rescued after it back before it, and a computer kart again and again",
  },
  "lap-miscounted": {
    severity: "warning",
    finds: "The checks are linked in another order than karts meet them, or two count laps",
    game: "Counts more or fewer laps than are driven",
  },
  "lap-can-be-cut": {
    severity: "warning",
    finds: "There is no check line that a kart has to cross",
    game: "Does not make karts go round",
  },
  "graph-edges-added": {
    severity: "warning",
    finds: "A quad that no edge leads on from, as when the main loop does not close",
    game: "Adds an edge to the next quad by number",
  },
  "graph-no-way-in": {
    severity: "error",
    finds: "On a track that allows reverse, a quad that no edge leads to, or no graph.xml",
    game: "Crashes on loading the track in reverse",
  },
  "quads-off-road": {
    severity: "error",
    finds: "The quads lie far above or below the road",
    game: "Takes karts to be off the driveline, so they cannot start or count laps",
  },
  "road-blocked": {
    severity: "error",
    finds: "A library or an object stands across the whole road",
    game: "Leaves karts stuck there",
  },
  "way-blocked": {
    severity: "warning",
    finds:
      "The same on a branch that computer drivers avoid, or the main model blocks the driveline",
    game: "Leaves that way of no use",
  },
  "driver-stuck": {
    severity: "error",
    finds:
      "The driveline meets a wall, leaves the road's height or leaps, and a simulated driver does not get by",
    game: "Never gets its computer drivers to the finish",
  },
  "jump-fails": {
    severity: "warning",
    finds:
      "A gap in the main road that a class of kart, without items, gets over in no simulated try, on new or on half-worn tyres",
    game: "Rescues those karts to the edge of it, again and again",
  },

  // The track itself
  "track-file-broken": {
    severity: "error",
    finds: "A file of the track is damaged or unreadable",
    game: "Leaves its content out, or crashes",
  },
  "track-version": {
    severity: "error",
    finds: "The version in track.xml is not 6 or 7",
    game: "Does not list the track",
  },
  "track-no-main-model": {
    severity: "error",
    finds: "The main model is missing",
    game: "Exits on loading the track",
  },
  "track-no-driveline": {
    severity: "error",
    finds: "A race track has no quads, or its graph has a loop that avoids the start line",
    game: "Cannot run a race there",
  },
  "track-no-lap-check": {
    severity: "error",
    finds: "A race track has no check that counts laps",
    game: "Exits on loading the track",
  },
  "library-cycle": {
    severity: "error",
    finds: "A library contains itself",
    game: "Never finishes loading the track",
  },
  "track-no-graph": {
    severity: "warning",
    finds: "graph.xml is missing",
    game: "Takes the quads as one loop, and may not measure the lap",
  },
  "object-left-out": {
    severity: "warning",
    finds: "An object's model name is empty, or its model or library is missing",
    game: "Leaves it out, with its collision",
  },
  "texture-missing": {
    severity: "warning",
    finds: "A texture is missing",
    game: "Draws the surface without it",
  },
  "track-extra-missing": {
    severity: "warning",
    finds: "The music or the screenshot that track.xml names is missing",
    game: "Goes without it",
  },
  "material-misspelt": {
    severity: "warning",
    finds: "A material has an attribute that the game does not know",
    game: "Ignores it",
  },
  "file-letter-case": {
    severity: "warning",
    finds: "A file is asked for in other letter case than its name has",
    game: "Finds it on Windows, but not on Linux",
  },

  // From the game's own log, after Test in the game or `play`
  "game-crashed": {
    severity: "error",
    finds: "Run on the track, the game crashed or gave up",
    game: "Did so in this run",
  },
  "game-no-laps": {
    severity: "error",
    finds: "The game's own driver did not get its laps counted, at a quarter of racing speed",
    game: "Never finishes the race",
  },
  "game-time-limit": {
    severity: "error",
    finds: "The game was still running at the time limit",
    game: "Hangs, or needs a longer limit",
  },
  "game-complains": {
    severity: "warning",
    finds: "The game logged a warning or an error while it loaded or raced the track",
    game: "Goes on",
  },

  // The overlay database
  "overlay-key": {
    severity: "error",
    finds: "An entry's name differs from the track's ident in letter case or in `addon_`",
    game: "Never uses the entry",
  },
  "overlay-repeated": {
    severity: "error",
    finds: "A second entry for one track",
    game: "Uses only the first",
  },
  "overlay-unknown-track": {
    severity: "warning",
    finds: "An entry's name has no `addon_`, and is no built-in track",
    game: "Never uses the entry for an add-on",
  },
  "overlay-no-pits": {
    severity: "warning",
    finds: "An entry without a changer or pump",
    game: "Shows the wheel icon for a track that may have no pits",
  },
} as const satisfies Record<string, Rule>;

export type TrackRule = keyof typeof TRACK_RULES;
