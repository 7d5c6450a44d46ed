// Light or dark. This runs in the head of every page, so that the wrong one is never drawn first.
import { withStorage } from "./storage.js";

const KEY = "akq.theme";
const root = document.documentElement;

function switchTheme() {
  const theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}

root.classList.add("scripted"); // until then, the page is styled to be read without JavaScript
withStorage((storage) => {
  root.dataset.theme = storage.getItem(KEY) ?? "";
});
addEventListener("DOMContentLoaded", () => document.getElementById("theme")?.addEventListener("click", switchTheme));
