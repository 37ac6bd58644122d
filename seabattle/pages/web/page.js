// What every page's script needs. A page is these files joined into one, so they share one scope.
/* exported find, make, pageData, say */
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
