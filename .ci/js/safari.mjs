// ESLint checks that the pages use only what Safari 15.0 has on an iPhone, by MDN's tables.
// There is a rule for scripts, a rule for styles, and a processor for the HTML templates.
import { createRequire } from "node:module";
import path from "node:path";
import ts from "typescript";

const OLDEST = 15.0;
const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Whether MDN knows this feature and says that the oldest Safari lacks it. */
function isMissing(feature, prefix) {
  const support = feature?.__compat?.support.safari_ios;
  const release = (version) => (version ? parseFloat(version.replace("≤", "")) : Infinity);
  const hasIt = (span) =>
    span.prefix === prefix &&
    !span.flags &&
    !span.alternative_name &&
    release(span.version_added) <= OLDEST &&
    release(span.version_removed) > OLDEST;
  return Boolean(support) && ![support].flat().some(hasIt);
}

const complaint = (name) => `Safari ${OLDEST} does not have ${name}.`;

// Scripts. TypeScript tells whose member a name is, so `list.at` is found and `shot.at` is not.

const project = ts.getParsedCommandLineOfConfigFile(
  path.join(import.meta.dirname, "tsconfig.json"),
  { lib: ["lib.esnext.full.d.ts"] },
  ts.sys,
);
const host = ts.createCompilerHost(project.options);
const parsed = new Map();

/** A program of all the pages' scripts, in which `file` has this text. */
function programWith(file, text) {
  const getSourceFile = (name, language) => {
    if (path.resolve(name) === file) return ts.createSourceFile(name, text, language, true);
    if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, language));
    return parsed.get(name);
  };
  const files = [...project.fileNames, file];
  return ts.createProgram(files, project.options, { ...host, getSourceFile });
}

/** The names of a type and of all the types that it extends. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name, ...bases.flatMap(lineage)];
}

/** MDN's entries for a name in a script, if the browser is the one to define that name. */
function featuresOf(node, program) {
  const checker = program.getTypeChecker();
  const { parent, text: name } = node;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const isUnpacked = ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node;
  const holder = isMember ? parent.expression : isUnpacked && parent.parent;
  const type = holder && checker.getApparentType(checker.getTypeAtLocation(holder));
  // Data from JSON has no type. A method that is called on it is taken to be an array's.
  const isCalled = isMember && parent.parent.expression === parent;
  if (isCalled && type.flags & ts.TypeFlags.Any) return [javascript.builtins.Array[name]];
  const symbol = type
    ? type.getNonNullableType().getProperty(name)
    : checker.getSymbolAtLocation(node);
  const isBuiltIn = (each) => program.isSourceFileDefaultLibrary(each.getSourceFile());
  if (!symbol?.declarations?.some(isBuiltIn)) return [];
  const owners = type ? [holder.getText(), ...lineage(type)] : ["Window"];
  const tables = owners.flatMap((owner = "") => {
    const usual = owner.replace(/^Readonly|Constructor$/, "").replace(/.+Iterator$/, "Iterator");
    const globals = owner === "Window" ? [api, javascript.builtins] : [];
    return [api[usual], javascript.builtins[usual], ...globals];
  });
  return tables.flatMap((table) => [table?.[name], table?.[`${name}_static`]]).filter(Boolean);
}

/** The syntax of ES2022 that came late to Safari. ESLint's parser refuses all later syntax. */
const LATE_SYNTAX = {
  StaticBlock: "static blocks",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "lookbehind",
};

const scripts = {
  create: (context) => ({
    ...Object.fromEntries(
      Object.entries(LATE_SYNTAX).map(([selector, name]) => [
        selector,
        (node) => context.report({ node, message: complaint(name) }),
      ]),
    ),
    "CallExpression[callee.property.name=/^(matches|closest|querySelector)/] > Literal"(node) {
      for (const [selector, name] of String(node.value).matchAll(/:([\w-]+)/g)) {
        if (isMissing(css.selectors[name])) context.report({ node, message: complaint(selector) });
      }
    },
    Program() {
      const program = programWith(context.filename, context.sourceCode.text);
      const visit = (node) => {
        const features = ts.isIdentifier(node) ? featuresOf(node, program) : [];
        if (features.length && features.every((feature) => isMissing(feature))) {
          const loc = context.sourceCode.getLocFromIndex(node.getStart());
          context.report({ loc, message: complaint(node.text) });
        }
        ts.forEachChild(node, visit);
      };
      visit(program.getSourceFile(context.filename));
    },
  }),
};

// Styles. Something newer may stand inside `@supports`, or right after its fallback.

/** The units that MDN lists in groups. */
const UNIT_GROUPS = {
  viewport_percentage_units_dynamic: /^[dsl]v/,
  container_query_length_units: /^cq/,
};

function unitFeature(unit) {
  const group = Object.keys(UNIT_GROUPS).find((name) => UNIT_GROUPS[name].test(unit));
  return css.types.length[group ?? unit];
}

const styles = {
  create(context) {
    const around = (node) => [...context.sourceCode.getAncestors(node), node];
    const declarationOf = (node) => around(node).findLast(({ type }) => type === "Declaration");
    const unprefixed = (name) => name?.replace(/^-webkit-/, "");

    function hasFallback(declaration) {
      const siblings = context.sourceCode.getParent(declaration).children ?? [];
      const before = siblings[siblings.indexOf(declaration) - 1];
      // A browser keeps any value that holds a variable, and finds too late that it cannot use it.
      const isKept = /^--|var\(/.test(context.sourceCode.getText(declaration));
      return unprefixed(before?.property) === declaration.property && !isKept;
    }

    function check(node, name, feature, prefix) {
      const isGuarded = around(node).some((at) => at.type === "Atrule" && at.name === "supports");
      const declaration = declarationOf(node);
      if (isMissing(feature, prefix) && !isGuarded && !(declaration && hasFallback(declaration))) {
        context.report({ loc: node.loc, message: complaint(name) });
      }
    }

    const { types, properties, selectors } = css;
    const functions = { ...types.image, ...types.gradient, ...types.color, ...types };
    return {
      Atrule: (node) => check(node, `@${node.name}`, css["at-rules"][node.name]),
      Declaration(node) {
        const prefix = node.property.match(/^-webkit-/)?.[0];
        check(node, node.property, properties[unprefixed(node.property)], prefix);
      },
      "Declaration Identifier"(node) {
        const { property } = declarationOf(node);
        // MDN lists no cursor for an iPhone, which has no mouse.
        if (property === "cursor" || isMissing(properties[property])) return;
        check(node, `${property}: ${node.name}`, properties[property]?.[node.name]);
      },
      // The parser leaves the value of a variable as raw text.
      "Declaration Raw"(node) {
        for (const [, unit, name] of node.value.matchAll(/\d([a-z]+)\b|([\w-]+)\(/g)) {
          check(node, unit ?? `${name}()`, unit ? unitFeature(unit) : functions[name]);
        }
      },
      Dimension: (node) => check(node, node.unit, unitFeature(node.unit)),
      Feature: (node) => check(node, node.name, css["at-rules"].media[node.name]),
      FeatureRange: (node) => check(node, "ranges in @media", css["at-rules"].media.range_syntax),
      Function: (node) => check(node, `${node.name}()`, functions[node.name]),
      "PseudoClassSelector, PseudoElementSelector"(node) {
        check(node, `:${node.name}`, selectors[node.name]);
      },
      "Rule Rule": (node) => check(node, "nested rules", selectors.nesting),
    };
  },
};

// Templates. ESLint cannot parse Jinja, so this reads only the tags and their attributes.

const templateTexts = new Map();
const templates = {
  preprocess(text, file) {
    templateTexts.set(file, text);
    return [];
  },
  postprocess(_, file) {
    const text = templateTexts.get(file);
    return [...text.matchAll(/<(\w+)((?:"[^"]*"|[^>])*)/g)].flatMap((found) => {
      const [, tag, rest] = found;
      const attributes = rest.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
      const featureOf = (name) => html.elements[tag]?.[name] ?? html.global_attributes[name];
      const missing = attributes.filter((name) => isMissing(featureOf(name)));
      if (isMissing(html.elements[tag])) missing.push(`<${tag}>`);
      const line = text.slice(0, found.index).split("\n").length;
      return missing.map((name) => ({ severity: 2, line, column: 1, message: complaint(name) }));
    });
  },
};

export default { rules: { scripts, styles }, processors: { templates } };
