import type { Table } from "../game.js";
import type { Point } from "../lesson/chart.js";
import type { Chart } from "../lesson/screens.js";

/** What web/lab/sweep.py answers. */
export interface Swept {
  blocks: ({ table: Table } | { text: string; style: string })[];
  /** None, for versions side by side. */
  curve: Curve | null;
  /** That gives the same at the command line. */
  command: string;
}

export interface Curve extends Chart {
  names: { x: string; y: string };
  lines: Point[][];
  /** Whether each point was solved, and nothing is known between them. */
  dotted: boolean;
  best: { at: Point; label: string } | null;
}
