// Making elements. Strings always become text nodes, so nothing in the data can be taken for markup.

function build(element, classes, rest) {
  const [first] = rest;
  const attributes = first?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach(([key, v]) => element.style.setProperty(key, v ?? ""));
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return refill(element, rest);
}

/** `html("p.note", {id: "x"}, "text", child, [children])`. Children that are null, false or "" are left out. */
export function html(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function refill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Put values in a sentence's {blanks}. */
export function fill(sentence, blanks) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export const narrow = matchMedia("(max-width: 760px)");
