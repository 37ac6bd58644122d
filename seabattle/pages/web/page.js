// What every page's script needs. A page is these files joined into one, so they share one scope.
/* exported find, fit, make, pageData, part, say, tell, usesKeys */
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

/** The element that has this id. @param {string} id */
function part(id) {
  return find(`#${id}`, HTMLElement);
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
 * Add a sentence to an element. A name in it is cut short if need be, so that the rest is seen.
 * @param {Element} parent
 * @param {string} sentence
 * @param {string[]} names The names that may be in it. If several are, the longest is taken.
 */
function tell(parent, sentence, names) {
  const found = names.filter((name) => sentence.includes(name));
  const [name] = found.sort((one, other) => other.length - one.length);
  if (!name) return parent.append(sentence);
  const start = sentence.indexOf(name);
  parent.append(sentence.slice(0, start));
  make(parent, "bdi", name).className = "who";
  parent.append(sentence.slice(start + name.length));
}

/** Give the news smaller letters if it does not fit in its box. @param {Element} news */
function fit(news) {
  news.classList.remove("crowded");
  news.classList.toggle("crowded", news.scrollHeight > news.clientHeight);
}

window.addEventListener("resize", () => document.querySelectorAll(".news").forEach(fit));

/** Whether the keyboard was used last. It stands in for `:focus-visible`, which Safari 15 lacks. */
function usesKeys() {
  return document.documentElement.classList.contains("keys");
}

for (const kind of ["keydown", "pointerdown"]) {
  const note = () => document.documentElement.classList.toggle("keys", kind === "keydown");
  document.addEventListener(kind, note, { capture: true });
}
