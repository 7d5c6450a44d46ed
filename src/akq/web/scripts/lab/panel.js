// Drawing the form: what is typed in it, how it stands, and what is wrong with it.
import { button } from "../controls.js";
import { fill, html } from "../dom.js";
import { words } from "../store.js";
import { Chooser } from "./chooser.js";
import { Fields } from "./fields.js";
import { kindOf, nameOf } from "./kinds.js";
import { wayOfKey } from "./undo.js";
import { write } from "./widgets.js";

/** @import { Edit, Form } from "./form.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Status } from "./solver.js" */
/** @import { Fault, Job } from "./transport.js" */
/** @import { Way } from "./undo.js" */
/**
 * What the reader can do in the form.
 * @typedef {object} Deeds
 * @property {Edit} edit
 * @property {(form: Form) => void} choose
 * @property {(kind: Kind) => void} deal
 * @property {(way: Way) => void} step
 * @property {() => void} showResult
 * @property {() => void} tryAgain
 * @property {(job: Job) => void} download
 */

/**
 * A fault, for somewhere other than beside its field.
 * @param {Fault} fault
 */
export const inFull = ({ field, message }) => (field ? `${nameOf(field)}: ${message}` : message);

/** @param {Status} status */
function statusText({ state, ms, overridden }) {
  if (state !== "solved") return state === "busy" ? words.lab.solving : words.lab.stale;
  const unused = overridden.filter((each) => each.unused).map(({ field }) => nameOf(field));
  if (unused.length) return fill(words.lab.solved_without, { fields: unused.join(", ") });
  return ms === undefined ? "" : fill(words.lab.solved, { ms });
}

/**
 * Open every section that an element lies in.
 * @param {Element | null} element
 */
function unfold(element) {
  const section = element?.closest("details");
  if (!section) return;
  section.open = true;
  unfold(section.parentElement);
}

export class Panel {
  #fields;
  #chooser;
  #kind;
  #steppers;
  #tryAgain;
  #status = html("p.note.status", { id: "status", role: "status" });
  #general = html("p.fault", { id: "fault", role: "alert" });
  /** @type {HTMLElement | null} Where the fault is written. */
  #written = null;
  // While that is out of view, a bar at the foot of the window repeats it.
  #echo = html("span");
  #bar = html(
    ".fault-bar",
    { hidden: true },
    this.#echo,
    button(".quiet", "show fault", () => this.#goToFault(), words.lab.show),
  );
  #lookout = new IntersectionObserver(
    (sightings) => {
      for (const { target, intersectionRatio } of sightings) {
        if (target === this.#written) this.#bar.hidden = intersectionRatio > 0.9;
      }
    },
    { threshold: 0.9 },
  );

  /** @param {Deeds} deeds */
  constructor({ edit, choose, deal, step, showResult, tryAgain, download }) {
    this.#fields = new Fields(edit);
    this.#chooser = new Chooser(choose);
    const kinds = Object.entries(words.kinds).map(([value, label]) => html("option", { value }, label));
    const oninput = () => deal(/** @type {Kind} */ (this.#kind.value));
    this.#kind = /** @type {HTMLSelectElement} */ (html("select", { name: "kind", oninput }, kinds));
    const stepper = (/** @type {Way} */ way) => button(".key", way, () => step(way), words.lab[way]);
    this.#steppers = { undo: stepper("undo"), redo: stepper("redo") };
    this.#steppers.undo.ariaKeyShortcuts = "Control+Z Meta+Z";
    this.#steppers.redo.ariaKeyShortcuts = "Control+Shift+Z Meta+Shift+Z Control+Y";
    const toResult = button(".key.to-result", "to result", showResult, words.lab.to_result);
    this.#tryAgain = button(".quiet", "try again", tryAgain, words.lab.try_again);
    this.element = html(
      "form.panel",
      { onsubmit: (/** @type {Event} */ event) => event.preventDefault(), autocomplete: "off", novalidate: true },
      html("h2", words.lab.title),
      html(".toolbar", this.#steppers.undo, this.#steppers.redo, this.#status, toResult),
      html(".fields", this.#general),
      html(".fields", this.#chooser.element),
      html(".fields", html("label", html("span", words.lab.kind), this.#kind)),
      this.#fields.elements,
      html(
        ".onward",
        button(".quiet", "download game", () => download("game.toml"), words.lab.download_game),
        button(".quiet", "download page", () => download("page.html"), words.lab.download_page),
      ),
      this.#bar,
    );
    this.#listenForSteps(step);
  }

  /**
   * The form's own Undo takes the place of each box's, which knows nothing of the controls.
   * @param {Deeds["step"]} step
   */
  #listenForSteps(step) {
    addEventListener("keydown", (event) => {
      const way = wayOfKey(event);
      const isAnothers = event.target instanceof Element && event.target.matches(":is(input, textarea):not(form *)");
      if (!way || isAnothers || !this.element.isConnected) return;
      event.preventDefault();
      step(way);
    });
    // From a menu, or a gesture on a phone.
    this.element.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      step(event.inputType === "historyUndo" ? "undo" : "redo");
    });
  }

  focusedField() {
    return this.#fields.all().find(({ input }) => input === document.activeElement)?.name ?? "";
  }

  /** @param {Form} form */
  showFields(form) {
    this.#fields.show(form);
  }

  /**
   * @param {Form} form
   * @param {{typed: boolean, steps: Record<Way, boolean>}} how
   */
  showForm(form, { typed, steps }) {
    this.#fields.show(form);
    if (!typed) this.#fields.reveal(form);
    this.#chooser.show(form);
    this.#kind.value = kindOf(form);
    this.#steppers.undo.ariaDisabled = String(!steps.undo);
    this.#steppers.redo.ariaDisabled = String(!steps.redo);
  }

  /**
   * @param {Status} status
   * @param {string} lastEdited A fault of the whole game goes under this field, where the reader is looking.
   */
  showStatus(status, lastEdited) {
    write(this.#status, statusText(status));
    // What is said under the fields stays until there is an answer, or the form would jump with each key.
    if (status.state === "busy") return;
    for (const { name, remark } of this.#fields.all()) {
      const found = status.overridden.find(({ field }) => field === name);
      write(remark, found?.message ?? "");
      remark.classList.toggle("unused", Boolean(found?.unused));
    }
    this.#showFault(status.fault, lastEdited);
  }

  /**
   * @param {Fault | undefined} fault
   * @param {string} lastEdited
   */
  #showFault(fault, lastEdited) {
    const fields = this.#fields.all();
    const place = fault ? (this.#fields.named(fault.field || lastEdited)?.fault ?? this.#general) : null;
    for (const each of [this.#general, ...fields.map((field) => field.fault)]) {
      write(each, fault && each === place ? fault.message : "");
    }
    for (const { name, input } of fields) input.ariaInvalid = String(name === fault?.field);
    if (fault?.kind === "failed") place?.after(this.#tryAgain);
    else this.#tryAgain.remove();
    write(this.#echo, fault ? inFull(fault) : "");
    if (place === this.#written) return;
    this.#written = place;
    this.#bar.hidden = true;
    this.#lookout.disconnect();
    if (!place) return;
    unfold(place);
    this.#lookout.observe(place);
  }

  #goToFault() {
    const field = this.#fields.all().find(({ fault }) => fault === this.#written);
    unfold(this.#written);
    this.#written?.scrollIntoView({ block: "center" });
    field?.input.focus({ preventScroll: true });
  }
}
