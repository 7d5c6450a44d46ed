// The lesson's screens, as web/lesson/ writes them. Every text is ready to show.
import type { Child } from "../dom.js";
import type { Band, Cell, Face, Tag } from "../game.js";
import type { Picture } from "../pictures/pictures.js";

export type DialName = "bluff" | "call";
export type Action = "passive" | "active";
/** Where a frequency lies beside those that guarantee the game's value. */
export type Zone = "low" | "safe" | "high";
export type Series = DialName | "value";

/** A number to draw, and its text. */
export interface Mark {
  at: number;
  label: string;
}

export interface Axis {
  low: number;
  high: number;
  ticks: Mark[];
}

export interface Chart {
  label: string;
  x: Axis;
  y: Axis;
}

/** One setting of a slider. The `key` is its name in links. */
export interface Stop extends Mark {
  key: string;
  /** What a screen reader says of it, if that is more than its label. */
  heard?: string;
}

/** One answer to a question. A link names it by its `key`, or by one of `also`. */
export interface Option {
  key: string;
  also?: string[];
  label?: string;
  hint?: string;
  reply: string;
  right?: boolean;
  cards?: Face[];
}

export interface Term {
  term: string;
  text: string;
  /** As the screen's words have it, in small letters. */
  forms: string[];
  /** Whether no earlier screen was sure to show it. */
  new: boolean;
}

/** What a screen draws: a stage, and perhaps what goes before it and after it in reading order. */
export interface Drawn {
  before?: Child;
  stage: Child;
  after?: Child;
}

export interface Screen {
  id: string;
  kind: string;
  /** The keys of a link that hold what the reader has done here. */
  keys: string[];
  name: string;
  eyebrow?: string;
  title: string;
  lead: string;
  more?: string[];
  /** The board, if the screen's game has one. */
  faceUp?: Face[];
  body?: string;
  /** What is told once the reader has done their part. */
  moral?: string[];
  terms: Term[];
  /** A general screen that is on a chapter's page, but off its path. */
  extra?: true;
}

/** A screen from a lesson file, which may have a question. */
export interface Asked extends Screen {
  moral: string[];
  ask?: string;
  options?: Option[];
}

export interface Asking extends Asked {
  picture: Picture | null;
  reveal: Picture | null;
}

export interface Ending extends Asking {
  rule: string;
}

export interface Frame {
  key: string;
  label: string;
  say: string;
  readings: string[];
  picture: Picture | null;
  /** On a slider, whether the reader should stop here. */
  goal?: boolean;
}

export interface Framed extends Asked {
  frames: Frame[];
  /** Their labels. */
  readings: string[];
}

export interface Slide extends Framed {
  label: string;
  frames: (Frame & Stop & { goal: boolean })[];
  /** These two are places in `frames`. */
  start: number;
  mark: number | null;
  chart: (Chart & { series: { reading: number; heights: number[] }[] }) | null;
}

export interface Cover extends Screen {
  rules: string[];
  fan: Face[];
  picture?: Picture | null;
}

export interface Recap extends Screen {
  points: { heading: string; text: string }[];
}

export interface StrikeChoice extends Tag {
  key: string;
  bad: boolean;
  reply: string;
}

export interface Row {
  name: string;
  cards: Face[];
  /** Whether the hand has more than one choice left. */
  open: boolean;
  choices: StrikeChoice[];
}

export interface Strike extends Screen {
  place: string;
  rows: Row[];
  settled: { label: string; rows: Row[] };
  done: string;
}

export interface Remaining extends Screen {
  ask: string;
  options: Option[];
  ranges: { place: string; rows: Row[] }[];
}

export interface DialStop extends Stop {
  zone: Zone;
  /** What is said of this setting before the best is found, and after. */
  searching: string;
  verdict: string;
  heights: Record<Action | "worst", number>;
  worst: string;
  /** The rest are about the opposing hand. */
  evs: Record<Action, string>;
  reply: Action | "either";
  paid: Mark;
}

export interface Dial extends Screen {
  label: string;
  colour: string;
  stops: DialStop[];
  /** These two are places in `stops`. */
  mark: number;
  start: number;
  flag: string;
  found: string;
  moral: string[];
  note: string;
  mine: Face[];
  theirs: Face[];
  opponent: string;
  meter: string;
  needed: Mark;
  actions: Record<Action, Tag>;
  replies: Record<Action | "either", string>;
  lines: Record<Action, string>;
  chart: Chart;
  closeUp: Chart | null;
}

export interface MapDial {
  colour: string;
  stops: (Stop & Pick<DialStop, "zone" | "reply">)[];
  mark: number;
  label: string;
  wins: string;
  adjust: string;
  side: string;
  more: string;
  less: string;
  leaks: Partial<Record<Zone, string>>;
}

export interface Surface extends Screen {
  show: string;
  stuck: string;
  atRest: string;
  moral: string[];
  note: string;
  chart: Chart;
  dials: Record<DialName, MapDial>;
  corners: Record<"never" | "always", Record<Action, number>>;
  readings: Record<DialName, string>[];
  /** By the bluff's stop and then the call's, a place in `readings`. */
  cells: number[][];
}

export interface SizeStop extends Stop {
  share: string;
  /** A place in `formulas`. */
  piece: number;
  heights: Record<Series, number>;
  texts: Record<Series, string>;
}

export interface Size extends Screen {
  ask: string;
  label: string;
  moral: string[];
  options: (Option & { pots: number; stop: number })[];
  stops: SizeStop[];
  pot: number;
  mark: number | null;
  flags: { stop: number; label: string }[];
  valueChart: Chart;
  frequencyChart: Chart;
  readings: Record<Series, string>;
  /** What goes above the fraction bar, and below it if there is one. */
  formulas: Record<Series, string[]>[];
  colours: Record<DialName, string>;
}

export type When = "unnoticed" | "noticed";

export interface ExploitOption extends Option {
  row: string;
  results: Record<When, Mark>;
}

export interface Exploit extends Screen {
  ask: string;
  opponent: string;
  moral: string[];
  columns: Record<When, string>;
  options: ExploitOption[];
  cards: Face[];
  actions: Tag[];
  mix: number[];
  shares: string[];
  colour: string;
}

export interface RiverOption extends Option {
  cards: Face[];
  /** How far down the range it lies. */
  at: number;
  job: string;
  categories: string;
  share: string;
}

export interface River extends Screen {
  ask: string;
  moral: string[];
  board: Face[];
  options: RiverOption[];
  toy: { label: string; actions: Tag[]; bands: (Band & { cards: Face[] })[] };
  real: { label: string; actions: Tag[]; bands: Band[]; cells: Cell[] };
}
