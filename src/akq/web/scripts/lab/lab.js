// The live lab: a form whose game is kept in the link, and solved as it is typed.
import { anchor } from "../controls.js";
import { fill, html, refill } from "../dom.js";
import { exploitView } from "../exploit/view.js";
import { explorer, placeThatFits } from "../explorer/explorer.js";
import { note, noWork, redraw, startOver } from "../link.js";
import { page, words } from "../store.js";
import { keep } from "./drafts.js";
import { edited, inLink, keyOf, linkedForm, presetOf } from "./form.js";
import { ofKind } from "./kinds.js";
import { inFull, Panel } from "./panel.js";
import { Solver } from "./solver.js";
import { ask, prepare } from "./transport.js";

/** @import { Form } from "./form.js" */
/** @import { Fault, Job } from "./transport.js" */

const BESIDE_THE_FORM = ["lab", "exploit"];
const OF_THE_OLD_GAME = { step: null, read: null, risk: null };
const TYPING_MS = 180;
const SAVING_MS = 10_000; // for the browser to take a download

class Lab {
  /** @type {Form} */
  #form = linkedForm() ?? page.lab.form;
  #view = "lab";
  /** The field last typed in, or "" if the form came from elsewhere. */
  #lastEdited = "";
  /** @type {Form | null} The reader's own game, if another has taken its place. */
  #displaced = null;
  /** The key of a form that the reader made here. The link's line and hand are from the game before it. */
  #made = "";
  /** @type {{job: Job, fault: Fault} | null} */
  #failedDownload = null;
  #solver = new Solver(redraw);
  #panel = new Panel({
    edit: (field, text) => this.#edit(field, text),
    choose: (form) => this.#choose(form),
    deal: (kind) => this.#choose(ofKind(this.#form, kind)),
    bringBack: () => this.#displaced && this.#choose(this.#displaced),
    tryAgain: () => this.#tryAgain(),
    download: (job) => this.#download(job),
  });
  #result = html(".lab-result");
  #frame = html(".lab", this.#panel.element, this.#result);
  #hasDrawnSolution = false;

  constructor() {
    this.#showForm();
    prepare(() => this.#tryAgain());
  }

  /**
   * Take up the link's form. Returns whether the view can be drawn for it.
   * @param {string} view
   */
  follow(view) {
    this.#view = view;
    if (!linkedForm()) note(inLink(page.lab.form));
    const linked = linkedForm() ?? page.lab.form;
    if (keyOf(linked) !== keyOf(this.#form)) this.#replace(linked);
    this.#pursue();
    return BESIDE_THE_FORM.includes(view) || !this.#solver.lacking(this.#form, view);
  }

  /** The form beside its solution. Until there is one, the last stays as it was drawn, out of reach. */
  draw() {
    const { state } = this.#solver.status(this.#form);
    if (state === "solved") {
      if (this.#made === keyOf(this.#form)) note(placeThatFits());
      this.#made = "";
      this.#hasDrawnSolution = true;
      refill(this.#result, this.#view === "exploit" ? exploitView((rule) => this.#edit("reads", rule)) : explorer());
    } else if (!this.#hasDrawnSolution) {
      refill(this.#result, html("h1.waiting", state === "busy" ? words.lab.solving : words.lab.stale));
    }
    return this.#frame;
  }

  /** Why another view cannot be drawn yet. */
  waiting() {
    const { fault } = this.#solver.status(this.#form);
    if (!fault) return html("p.waiting", words.lab.solving);
    const why = html("p.fault", { role: "alert" }, fill(words.lab.refused, { message: inFull(fault) }));
    return html(".waiting", why, anchor({ view: "lab" }, {}, words.lab.to_the_form));
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  #edit(field, text) {
    this.#form = edited(this.#form, field, text);
    this.#made = keyOf(this.#form);
    this.#lastEdited = field;
    this.#failedDownload = null;
    const view = field === "reads" ? "exploit" : this.#view;
    note({ ...noWork(), ...OF_THE_OLD_GAME, view, ...inLink(this.#form) });
    this.#showForm();
    this.#pursue(TYPING_MS);
    if (this.#solver.status(this.#form).state === "solved") redraw();
  }

  /** @param {Form} form */
  #choose(form) {
    this.#made = keyOf(form);
    startOver({ ...OF_THE_OLD_GAME, ...inLink(form) });
  }

  /**
   * Put another form in place of this one, which is kept if it is the reader's own.
   * @param {Form} form
   */
  #replace(form) {
    const left = this.#form;
    const returning = this.#displaced !== null && keyOf(this.#displaced) === keyOf(form);
    // Going back through several games leaves the offer on the one that was typed.
    if (this.#lastEdited && !presetOf(left)) this.#displaced = left;
    else if (returning) this.#displaced = null;
    else if (!presetOf(left)) this.#displaced ??= left;
    keep(left);
    this.#form = form;
    this.#lastEdited = "";
    this.#failedDownload = null;
    this.#showForm();
  }

  #tryAgain() {
    if (this.#failedDownload) this.#download(this.#failedDownload.job);
    this.#failedDownload = null;
    this.#solver.forgive();
    this.#pursue();
  }

  /** @param {Job} job */
  async #download(job) {
    const reply = await ask(job, this.#form);
    this.#failedDownload = "fault" in reply ? { job, fault: reply.fault } : null;
    this.#pursue();
    if ("fault" in reply) return;
    const href = URL.createObjectURL(reply.body);
    html("a", { href, download: job }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  }

  #showForm() {
    this.#panel.showForm(this.#form, { typed: this.#lastEdited !== "", canBringBack: this.#displaced !== null });
  }

  #pursue(delayMs = 0) {
    this.#solver.pursue(this.#form, this.#view, delayMs);
    const status = this.#solver.status(this.#form);
    this.#panel.showStatus({ ...status, fault: status.fault ?? this.#failedDownload?.fault }, this.#lastEdited);
    this.#frame.dataset.state = status.state;
    this.#result.inert = status.state !== "solved";
  }
}

/** @type {Lab | undefined} */
let only;

/** The page's lab, which is made when it is first wanted. */
export function lab() {
  only ??= new Lab();
  return only;
}
