import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import safari from "./safari.mjs";

export default [
  { plugins: { css, safari } },
  { files: ["**/*.html"], processor: "safari/templates" },
  { files: ["**/*.css"], language: "css/css", rules: { "safari/styles": "error" } },
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A name must stay text.",
        })),
      ],
      "prefer-const": "error",
      "safari/scripts": "error",
    },
  },
];
