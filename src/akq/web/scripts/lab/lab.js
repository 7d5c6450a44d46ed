// The live lab: a form whose game is kept in the link, and solved as it is typed.
import { anchor } from "../controls.js";
import { announce, fill, html, refill } from "../dom.js";
import { exploitView } from "../exploit/view.js";
import { explorer, placeThatFits } from "../explorer/explorer.js";
import { carryWith, imply, note, noWork, redraw, startOver } from "../link.js";
import { page, words } from "../store.js";
import { Sweeper } from "../sweep/view.js";
import { gameCarrier } from "./address.js";
import { keep } from "./drafts.js";
import { changedFields, DESCRIPTION, edited, inLink, keyOf, linkedForm } from "./form.js";
import { nameOf, ofKind } from "./kinds.js";
import { inFull, Panel } from "./panel.js";
import { Reader, rewordings } from "./readings.js";
import { Solver } from "./solver.js";
import { ask, prepare } from "./transport.js";
import { Steps } from "./undo.js";

/** @import { Edit, Form } from "./form.js" */
/** @import { Fault, Job } from "./transport.js" */
/** @import { Way } from "./undo.js" */

const BESIDE_THE_FORM = ["lab", "exploit", "sweep"];
const OF_THE_OLD_GAME = { step: null, read: null, risk: null };
const TYPING_MS = 180;
const SAVING_MS = 10_000; // for the browser to take a download

class Lab {
  /** @type {Form} */
  #form = linkedForm() ?? page.lab.form;
  #view = "lab";
  /** The field last changed, or "" if the form came from elsewhere. */
  #lastEdited = "";
  #steps = new Steps(() => this.#form);
  /** The key of a form that the reader made here. The link's line and hand are from the game before it. */
  #made = "";
  /** @type {{job: Job, fault: Fault} | null} */
  #failedDownload = null;
  #solver = new Solver(redraw);
  #sweeper = new Sweeper();
  #reader = new Reader(() => this.#reword());
  #panel = new Panel({
    edit: (changes, how) => this.#edit(changes, how),
    choose: (form) => this.#choose(form),
    deal: (kind) => this.#choose(ofKind(this.#form, kind)),
    step: (way) => this.#step(way),
    showResult: () => this.#result.scrollIntoView(),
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
    if (!linkedForm()) {
      for (const [key, text] of Object.entries(inLink(page.lab.form))) imply(key, text ?? "");
      note({});
    }
    const linked = linkedForm() ?? page.lab.form;
    if (keyOf(linked) !== keyOf(this.#form)) this.#replace(linked);
    this.#takeRewordings();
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
      refill(this.#result, this.#beside());
    } else if (!this.#hasDrawnSolution) {
      refill(this.#result, html("h1.waiting", state === "busy" ? words.lab.solving : words.lab.stale));
    }
    return this.#frame;
  }

  #beside() {
    if (this.#view === "sweep") return this.#sweeper.draw(this.#form);
    return this.#view === "exploit" ? exploitView((rule) => this.#edit({ reads: rule })) : explorer();
  }

  /** Why another view cannot be drawn yet. */
  waiting() {
    const { fault } = this.#solver.status(this.#form);
    if (!fault) return html("p.waiting", words.lab.solving);
    const why = html("p.fault", { role: "alert" }, fill(words.lab.refused, { message: inFull(fault) }));
    return html(".waiting", why, anchor({ view: "lab" }, {}, words.lab.to_the_form));
  }

  /** @type {Edit} */
  #edit(changes, how) {
    const [form, [field]] = [edited(this.#form, changes), Object.keys(changes)];
    if (keyOf(form) === keyOf(this.#form)) return;
    this.#steps.record(this.#form, how === "typed" ? field : "");
    this.#lastEdited = field;
    // After a stroke, the range is about to be reworded.
    this.#adopt(form, field === "reads" ? "exploit" : this.#view, how ? TYPING_MS : 0);
  }

  /** @param {Way} way */
  #step(way) {
    const form = this.#steps.take(way, this.#form);
    if (!form) return;
    const changed = changedFields(form, this.#form);
    const [field = changed[0], ...others] = changed.filter((each) => !DESCRIPTION.includes(each));
    announce(fill(words.lab.stepped[way], { what: others.length || !field ? words.lab.several : nameOf(field) }));
    this.#lastEdited = "";
    this.#adopt(form, this.#view, 0);
  }

  /**
   * Go on to a form that the reader has made of this one.
   * @param {Form} form
   * @param {string} view
   * @param {number} delayMs
   */
  #adopt(form, view, delayMs) {
    this.#form = form;
    this.#made = keyOf(form);
    this.#failedDownload = null;
    note({ ...noWork(), ...OF_THE_OLD_GAME, view, ...inLink(form) });
    this.#showForm();
    this.#pursue(delayMs);
    if (this.#solver.status(form).state === "solved") redraw();
  }

  /** Show what has been read since the form was drawn. */
  #reword() {
    if (this.#takeRewordings()) redraw();
    else this.#panel.showFields(this.#form);
    this.#reader.pursue(this.#form);
  }

  /** The game is the same, so this is no step for Undo, and the reader's work on it stays. */
  #takeRewordings() {
    const changes = rewordings(this.#form, this.#panel.focusedField());
    if (!Object.keys(changes).length) return false;
    const isMade = this.#made === keyOf(this.#form);
    this.#form = { ...this.#form, ...changes };
    if (isMade) this.#made = keyOf(this.#form);
    note(inLink(this.#form));
    this.#showForm();
    return true;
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
    this.#steps.record(this.#form);
    keep(this.#form);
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
    const steps = { undo: this.#steps.has("undo"), redo: this.#steps.has("redo") };
    this.#panel.showForm(this.#form, { typed: this.#lastEdited !== "", steps });
  }

  #pursue(delayMs = 0) {
    this.#reader.pursue(this.#form);
    this.#sweeper.keepUp(this.#form, this.#view);
    this.#solver.pursue(this.#form, this.#view, delayMs);
    const status = this.#solver.status(this.#form);
    this.#panel.showStatus({ ...status, fault: status.fault ?? this.#failedDownload?.fault }, this.#lastEdited);
    this.#frame.dataset.state = status.state;
    this.#result.inert = status.state !== "solved";
  }
}

carryWith(gameCarrier);

/** @type {Lab | undefined} */
let only;

/** The page's lab, which is made when it is first wanted. */
export function lab() {
  only ??= new Lab();
  return only;
}
