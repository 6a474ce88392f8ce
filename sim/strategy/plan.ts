/** A pump fills the tank in steps of a quarter. */
export const QUARTERS = 4;

export interface Stop {
  /** The lap during which it is made, from 1. */
  lap: number;
  /** Left out for a stop that only takes fuel. */
  compound?: number;
  /** From 1 to 4, or left out for a stop that only changes tyres. */
  refuelQuarters?: number;
  /** In laps from the start line. Known once the plan has been predicted. */
  at?: number;
}

export interface Plan {
  startCompound: number;
  /** In the order that they are made. */
  stops: Stop[];
}
