/** A file in the site's `solver/` folder. */
export interface SiteFile {
  url: string;
  size: number;
}

/** `page.lab.browser`, which web/browser/writer.py makes. */
export interface Manifest {
  worker: SiteFile;
  parts: SiteFile[];
  /** By the Python module that each holds. */
  onDemand: Record<string, SiteFile>;
  /** The answers for each catalogue game, by its title and then by job. */
  solved: Record<string, Record<string, SiteFile>>;
  seconds: number;
  megabytes: number;
}

/** The first message to the worker. */
export interface Setup {
  parts: Blob[];
  megabytes: number;
}

/** Each later one. */
export interface Task {
  job: string;
  form: Record<string, string>;
  /** A blob's address. Revoking it stops the job. */
  ticket: string;
  /** Parts to install first. */
  more: Blob[];
}

/** The one reply to each. `killed` is the page's own word for a worker that it had to end. */
export type Outcome =
  | { kind: "answered"; status: number; body: Blob }
  | { kind: "lacking"; module: string }
  | { kind: "ready" | "stopped" | "killed" | "full" | "crashed" | "damaged" | "unsupported" | "unreachable" };
