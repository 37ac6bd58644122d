// The check for Safari 15 refuses what that browser lacks, and nothing else.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { ESLint } from "eslint";

const eslint = new ESLint({
  cwd: path.join(import.meta.dirname, "../.."),
  overrideConfigFile: path.join(import.meta.dirname, "eslint.config.mjs"),
});

/** For each kind of file: a sample, and what the complaint names, or null if there must be none. */
const SAMPLES = {
  js: [
    ["AbortSignal.timeout(5);", "timeout"],
    ["[1].filter(Boolean).at(-1);", "have at"],
    ["'text'.at(0);", "have at"],
    ["JSON.parse('[]').at(0);", "have at"],
    ["[1].findLast(Boolean);", "findLast"],
    ["[1].toSorted();", "toSorted"],
    ["Object.hasOwn({}, 'a');", "hasOwn"],
    ["structuredClone({});", "structuredClone"],
    ["window.structuredClone({});", "structuredClone"],
    ["new BroadcastChannel('a');", "BroadcastChannel"],
    ["crypto.randomUUID();", "randomUUID"],
    ["const { locks } = navigator; locks.query();", "locks"],
    ["document.createElement('dialog').showModal();", "showModal"],
    ["document.querySelector('p')?.checkVisibility();", "checkVisibility"],
    ["document.body.inert = true;", "inert"],
    ["document.body.matches('p:focus-visible');", ":focus-visible"],
    ["/(?<=a)b/.test('');", "lookbehind"],
    ["(class { static { alert(1); } });", "static blocks"],
    ["/a/v.test('');", "Parsing error"],
    ["({ at: 1, timeout: 2 }).at; new AbortController().abort();", null],
    ["document.body.replaceChildren('a'.replaceAll('a', 'b'));", null],
  ],
  css: [
    ["p:has(a) { top: 0; }", ":has"],
    [":is(a, :focus-visible) { top: 0; }", ":focus-visible"],
    ["p { height: calc(100dvh - 1rem); }", "dvh"],
    ["p { height: 100vh; height: calc(100dvh - var(--bar)); }", "dvh"],
    ["p { --height: 100svh; }", "svh"],
    ["p { color: color-mix(in srgb, red, blue); }", "color-mix"],
    ["p { --ink: color-mix(in srgb, red, blue); }", "color-mix"],
    ["p { accent-color: red; }", "accent-color"],
    ["p { overflow-wrap: anywhere; }", "anywhere"],
    ["p { user-select: none; }", "user-select"],
    ["p { & a { top: 0; } }", "nested rules"],
    ["@container (min-width: 1px) { p { top: 0; } }", "@container"],
    ["@media (width > 1px) { p { top: 0; } }", "ranges"],
    ["p { height: 100vh; height: 100dvh; }", null],
    ["p { -webkit-user-select: none; user-select: none; }", null],
    ["@supports (height: 1svh) { p { --height: 100svh; } }", null],
    [":is(p, a) { inset: 0; aspect-ratio: 1; width: min(1px, 1vw); }", null],
  ],
  html: [
    ["<dialog></dialog>", "<dialog>"],
    ['<main id="a" inert></main>', "inert"],
    ['<details class="inert">{{ name|inert }}</details>', null],
  ],
};

for (const [kind, samples] of Object.entries(SAMPLES)) {
  for (const [text, named] of samples) {
    test(text, async () => {
      const [{ messages }] = await eslint.lintText(text, { filePath: `seabattle/sample.${kind}` });
      const said = messages.map(({ message }) => message).join(" ");
      assert.match(said, new RegExp(named ?? "^$"));
    });
  }
}
