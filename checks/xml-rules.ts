import type { Rule } from "./finding.ts";

export const XML_RULES = {
  "xml-wrong-root": {
    severity: "error",
    finds: "The file has no root element, or one with the wrong name",
    game: "Refuses the file: a track is not listed, and a data file stops the game at start-up",
  },
  "xml-after-root": {
    severity: "error",
    finds: "An element after the tag that closes the root",
    game: "Gives the root that element's name, and then refuses the file",
  },
  "xml-left-open": {
    severity: "error",
    finds: "A tag that ends in `>` where `/>` was meant, or is never closed",
    game: "Makes the following elements its children, where they have no effect",
  },
  "xml-left-open-last": {
    severity: "warning",
    finds: "The root, or the file's very last element, is never closed",
    game: "Reads the file as meant, but would lose whatever is added after an open element",
  },
  "xml-wrong-closing-tag": {
    severity: "warning",
    finds: "A closing tag with another name than the element it closes",
    game: "Does not look at the name, and reads the file as meant",
  },
  "xml-surplus-closing-tag": {
    severity: "error",
    finds: "A closing tag that belongs to no element, with elements after it",
    game: "Closes the enclosing element early",
  },
  "xml-comment": {
    severity: "error",
    finds: "A comment whose `<` and `>` do not pair up, so that it changes which elements exist",
    game: "Counts brackets to end a comment, which hides live elements or revives disabled ones",
  },
  "xml-unquoted": {
    severity: "error",
    finds: "An attribute without a quoted value",
    game: "Gives it the next quoted text in the file, and loses the attribute that this belongs to",
  },
  "xml-cut-short": {
    severity: "error",
    finds: "The file ends inside a tag or a value, or at a NUL character",
    game: "Reads nothing past that point",
  },
  "xml-repeated-attribute": {
    severity: "warning",
    finds: "An attribute written twice with different values",
    game: "Uses the last",
  },
} as const satisfies Record<string, Rule>;
