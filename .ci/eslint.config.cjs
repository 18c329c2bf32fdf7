const js = require("@eslint/js");
const globals = require("globals");

// The report's scripts are joined into one, so what elements.js declares is global to the rest.
const shared = ["pictures", "html", "svg", "drawing", "arrow", "comparison", "grouped"];

module.exports = [
  js.configs.recommended,
  {
    files: ["src/**/*.js", "tests/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
    },
  },
  {
    files: ["src/report/html/elements.js"],
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  { files: ["examples/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
