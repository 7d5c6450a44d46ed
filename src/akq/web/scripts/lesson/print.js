// What is printed is the transcript that Python wrote. Where that describes a picture, the picture is added.
import { picture } from "../pictures/picture.js";
import { page } from "../store.js";

export function illustrate() {
  for (const described of document.querySelectorAll("[data-picture]")) {
    /** @type {(string | number)[]} */
    const path = JSON.parse(String(described.getAttribute("data-picture")));
    described.before(picture(path.reduce((part, key) => part[key], page.lesson)));
  }
}
