// What every page's script needs. A page is these files joined into one, so they share one scope.
/* exported find, make, pageData, say, tell, usesKeys */
"use strict";

/**
 * The element that the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * A new last child. Text is only ever set as text, so a name cannot become markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {Element} parent
 * @param {K} tag
 */
function make(parent, tag, text = "") {
  const child = document.createElement(tag);
  child.textContent = text;
  return parent.appendChild(child);
}

/** @returns {any} */
function pageData(id = "data") {
  return JSON.parse(find(`#${id}`, HTMLScriptElement).text);
}

/** @type {Record<string, string>} */
const WORDS = pageData("words");

/**
 * A message in the page's language.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
function say(key, values = {}) {
  return WORDS[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Add a message to an element. A long name in `who` is cut short, so that the rest stays in sight.
 * @param {Element} parent
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
function tell(parent, key, values) {
  const [before, after] = say(key, { ...values, who: "\0" }).split("\0");
  parent.append(before);
  if (after === undefined) return;
  make(parent, "bdi", String(values.who)).className = "who";
  parent.append(after);
}

/** Whether the keyboard was used last. It stands in for `:focus-visible`, which Safari 15 lacks. */
function usesKeys() {
  return document.documentElement.classList.contains("keys");
}

for (const kind of ["keydown", "pointerdown"]) {
  const note = () => document.documentElement.classList.toggle("keys", kind === "keydown");
  document.addEventListener(kind, note, { capture: true });
}
