// Apart from the rest, so that naming the demo track does not load it.
export const DEMO_IDENT = "pitwall_demo";
export const DEMO_NAME = "Pitwall Park";
