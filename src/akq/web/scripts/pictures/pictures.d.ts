// A lesson's pictures, as web/lesson/pictures/ writes them. Every text is ready to show, and every length is a
// share of the room that it is drawn in.
import type { Band, Cell, Face, NumberLine, Tag } from "../game.js";

/** Something with a name, a paint and a figure. */
export interface Item extends Tag {
  cards: Face[];
  text: string;
  size: number;
}

export interface Mark {
  label: string;
  at: number;
}

export interface Tally {
  /** How many cards a row has room for. An item's `size` is a number of cards. */
  slots: number;
  rows: { label: string; items: Item[] }[];
  price: Mark | null;
}

export interface Stacks {
  stacks: { label: string; text: string; parts: Item[] }[];
}

export interface Balance {
  pans: Item[];
  /** From -1, with the left pan right down, to 1. */
  tilt: number;
}

export interface Pie {
  slices: Item[];
  middle: string;
}

export interface Bars {
  bars: (Item & { start: number })[];
  zero: number | null;
  mark: Mark | null;
}

export interface Ladder {
  rungs: (Item & { note: string })[];
  water: Mark;
}

export interface Flow {
  stages: string[];
  streams: (Tag & { cards: Face[]; sizes: number[]; texts: string[] })[];
}

export interface Growth {
  bet: Tag;
  call: Tag;
  pot: Tag;
  /** The pot once the stacks are in, if there are any. */
  full: Mark | null;
  lines: { label: string; steps: { text: string; pot: string; before: number; each: number }[] }[];
}

export type Point = [x: number, y: number];

export interface Lines {
  ends: string[];
  axis: string;
  lines: (Tag & { heights: number[]; text: string })[];
  ticks: Mark[];
  marks: Mark[];
}

export interface Prizes {
  curve: Point[];
  points: { label: string; at: Point; chips: string; prize: string }[];
  axes: string[];
  /** What a call risks and what it gains, in chips and then in prizes. */
  prices: { label: string; items: (Tag & { size: number })[] }[];
}

export interface Branch extends Tag {
  cards: Face[];
  chance: string;
  weight: number;
  result: string;
  branches: Branch[];
}

export interface Tree {
  root: string;
  branches: Branch[];
}

export interface Deals {
  header: string[];
  rows: { cards: Face[][]; endings: string[]; figures: string[] }[];
  footer: string[];
}

export interface Combos {
  label: string;
  holding: Face[];
  rows: { label: string; text: string; combos: { cards: Face[]; struck: boolean; text: string }[] }[];
}

/** One decision's strategy. It has one of `rows`, `cells`, `line` and `bands`. */
export interface Strategy {
  actions: Tag[];
  overall: string[];
  rows?: { label: string; note: string; cards: Face[]; mix: number[]; texts: string[] }[];
  cells?: Cell[];
  /** The cells to outline. */
  marks?: string[];
  line?: NumberLine & { mixes: number[][] };
  bands?: Band[];
  ends: string[];
}

export interface Ranges {
  /** A range has `hands` if they are few, and otherwise `columns`, each a width and the share that is left. */
  ranges: { label: string; hands?: Item[]; columns?: Point[] }[];
  ends: string[];
  board: Face[];
  pot: string;
}

/** With the keys of its kind. */
export interface Picture {
  kind: string;
  alt: string;
  title?: string;
  note?: string;
}
