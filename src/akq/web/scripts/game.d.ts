// A solved game, as web/data/ writes it. Every text is ready to show.

/** One entry for each hand of a player's range, in the order of `Game.hands`. */
export type ByHand<T> = T[];
/** Hero's, then Villain's. A `player` is a place in one of these. */
export type ByPlayer<T> = T[];
/** One entry for each of a decision's `actions`. */
export type ByAction<T> = T[];

export interface Face {
  name: string;
  /** "" for a card that no real deck has. */
  suit: string;
}

export interface Hand {
  name: string;
  cards: Face[];
  /** Where it lies in the grid, if the deck has one. */
  cell?: string;
  category?: string;
  /** In a continuous game, where it lies on the line. It then has no cards. */
  span?: Stretch;
}

/** A part of the line from 0 to 1. */
export interface Stretch {
  low: number;
  high: number;
  label: string;
}

export interface NumberLine {
  /** Those that play alike, each labelled with its action. */
  stretches: Stretch[];
  /** The thresholds. Those that would collide are on different rows. */
  ticks: { at: number; label: string; row: number }[];
}

/** An action's name, and what it is drawn with. */
export interface Tag {
  label: string;
  kind: "check" | "fold" | "call" | "bet" | "raise";
  colour: string;
  texture: string;
}

/** How often each hand takes one action. */
export interface Frequencies {
  /** In thousandths. */
  mix: ByHand<number>;
  /** Of an exact solution. Otherwise look `mix` up in `Game.percentages`. */
  frequencies?: ByHand<string>;
}

export interface Choice extends Tag, Frequencies {
  /** How often the whole range takes it. */
  overall: string;
  evs: ByHand<string>;
  freedom?: ByHand<string>;
  /** The range that takes it, to paste into other tools. */
  range?: string;
}

export interface TurnedCard {
  label: string;
  kind: "deal";
  card: string;
  face: Face;
}

export interface Forced extends Tag {
  player: number;
}

/** Neighbouring hands, from `first` to `last`. The weight and the mix are percentages. */
export interface Band {
  first: number;
  last: number;
  weight: number;
  mix: ByAction<number>;
}

export interface Cell {
  name: string;
  /** Empty if no hand lies here. */
  mix: ByAction<number>;
}

export interface Table {
  columns: { label: string; right: boolean; colour: string | null }[];
  rows: string[][];
}

/** What the locks hold and change at one decision. */
export interface Locks {
  fixed: ByAction<ByHand<boolean>>;
  changed: ByHand<boolean>;
  /** These two are the solution without the locks. */
  without: ByAction<Frequencies>;
  bands: Band[];
}

export interface LockReport {
  /** Sentences on who gains, and what each player risks. */
  effects: string[];
  changes: Table;
  /** On the changes that the table leaves out. */
  rest: string;
}

interface Point {
  /** Its name in links. */
  line: string;
  title: string;
  /** These are places in `Game.nodes`. */
  parent: number | null;
  children: ByAction<number>;
  /** The actions on the way from its parent, by players who had no choice. */
  forced: Forced[];
  pot: string;
  chance: string;
}

export interface Decision extends Point {
  kind: "decision";
  player: number;
  /** Its line as people write it, which a link may use in place of its name. */
  spoken: string[];
  /** If any hand here is locked, or plays differently for the locks. */
  mark?: "locked" | "changed" | null;
  /** Whether the lab has more to send: its free intervals, or all from here on but each action's tag and `overall`. */
  unfinished: boolean;
  actions: Choice[];
  equity: string | null;
  /** What follows the title, if play seldom or never comes here. */
  rarity: string;
  /** The range that is assumed, where the opponent seldom comes. Otherwise "". */
  belief: string;
  /** Whether the public cards have left a copy of the hand. */
  live: ByHand<boolean>;
  /** Whether its own earlier actions lead here. */
  arrives: ByHand<boolean>;
  remarks: ByHand<string>;
  why?: ByHand<string>;
  /** The hand to show first. */
  featured: number;
  /** A range that is short enough to be listed has neither of these two. */
  bands?: Band[];
  table?: Table;
  cells?: Cell[];
  numberLine?: NumberLine;
  /** A sentence on the whole range, for the decks that have one. Otherwise "". */
  summary: string;
  reasons: string[];
  locks?: Locks | null;
}

export interface Deal extends Point {
  kind: "deal";
  actions: TurnedCard[];
}

export interface Ending extends Point {
  kind: "fold" | "showdown";
  outcome: string;
}

export type TreeNode = Decision | Deal | Ending;

export interface Game {
  title: string;
  about: string;
  rules: string[];
  locks: string[];
  lockReport: LockReport | null;
  /** Hero's, and what it is called. */
  value: string;
  valueName: string;
  /** With rake or prizes: Villain's, and what goes to neither player. */
  otherValues: { name: string; value: string }[];
  verdict: string;
  players: ByPlayer<string>;
  board: Face[];
  hands: ByPlayer<Hand[]>;
  /** Of an approximate solution or exploit: how to show each number of thousandths. */
  percentages: string[];
  /** What lies at the left of a picture of the range, and at the right. */
  rangeEnds: string[];
  evNote: string;
  freedomNote: string;
  /** The first is the root. */
  nodes: TreeNode[];
}
