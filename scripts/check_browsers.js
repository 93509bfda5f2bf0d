// Names what the given style sheets and scripts use that a supported browser lacks, by MDN's data.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import postcss from "postcss";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16, safari_ios: 16, chrome: 105, firefox: 128 };
// A browser that lacks one of these shows a page that is as usable.
const OPTIONAL = /^(text-wrap|forced-color-adjust|font-family|cursor)$/;
// The scripts call these only once they have found that the browser can notify.
const GUARDED = /^((show|get)?Notifications?|requestPermission|getSubscription|unsubscribe)$/;
// What the data has no name for.
const UNNAMED_IN_CSS = [
  [/^@media.*([<>]|\bor\b)/, "a range or `or` in a media query"],
  [/^content:.* \/ /, "alternative text for content"],
  [/^[a-z-]+: (un)?safe /, "safe alignment"],
  [/^text-decoration: \S+ /, "text-decoration as a shorthand"],
  [/:nth-[a-z-]+\([^)]* of /, "`of` in a selector"],
  [/\d([dsl]v(h|w|min|max)|r?lh)\b/, "a newer unit (for dvh there is --screen-height)"],
];
const UNNAMED_IN_SCRIPTS = [
  [/\(\?<[=!]/, "lookbehind"],
  [/\bstatic \{/, "a static block"],
  [/new FormData\(\w+,/, "FormData with a submitter"],
];

function isTooNew(feature) {
  const support = feature?.__compat?.support ?? {};
  return Object.entries(OLDEST).some(([browser, oldest]) => {
    const plain = [support[browser] ?? []].flat().filter((each) => !each.prefix && !each.flags);
    const since = plain.map(({ version_added }) => `${version_added}`.replace("≤", ""));
    return browser in support && !since.some((version) => Number(version) <= oldest);
  });
}

/** Every feature in a tree of the data, by name. */
function byName(tree, depth, found = new Map()) {
  for (const [key, feature] of Object.entries(tree)) {
    if (key === "__compat") continue;
    const name = key.replace(/_static$/, "");
    found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth) byName(feature, depth - 1, found);
  }
  return found;
}

const cssFunctions = byName(css.types, 2);
const callables = byName(javascript.builtins, 2, byName(api, 1));

/** What `pattern` captures in `text` that is too new in each of its meanings. */
function tooNewIn(text, pattern, meanings) {
  const names = [...text.matchAll(pattern)].map((match) => match[1]);
  return names.filter((name) => meanings(name)?.every(isTooNew));
}

const unnamedIn = (text, list) => list.filter(([form]) => form.test(text)).map(([, name]) => name);

function inDeclaration({ prop, value, parent }) {
  const isPrefixed = parent.some((other) => other.prop === `-webkit-${prop}`);
  if (OPTIONAL.test(prop) || isPrefixed) return [];
  const bare = value.replace(/url\(".*"\)/g, "");
  return [
    ...(isTooNew(css.properties[prop]) ? [prop] : []),
    ...tooNewIn(bare, /(?<![\w-])([a-z-]+)(?![\w(-])/g, (name) => [css.properties[prop]?.[name]]),
    ...tooNewIn(bare, /([a-z-]+)\(/g, (name) => cssFunctions.get(name)),
    ...unnamedIn(`${prop}: ${bare}`, UNNAMED_IN_CSS),
  ];
}

function inRule({ selector, parent }) {
  return [
    ...(parent.type === "rule" ? ["nesting"] : []),
    ...tooNewIn(selector, /:([a-z][a-z-]+)/g, (name) => [css.selectors[name]]),
    ...unnamedIn(selector, UNNAMED_IN_CSS),
  ];
}

function inAtRule({ name, params, parent }) {
  const rule = css["at-rules"][name];
  return [
    ...(parent.type === "rule" ? ["nesting"] : []),
    ...(isTooNew(rule) ? [`@${name}`] : []),
    ...tooNewIn(params, /\(([a-z-]+)/g, (feature) => [rule?.[feature]]),
    ...unnamedIn(`@${name} ${params}`, UNNAMED_IN_CSS),
  ];
}

function inStyleSheet(text) {
  const faults = [];
  const sheet = postcss.parse(text);
  sheet.walkAtRules("supports", (guarded) => guarded.remove());
  sheet.walk((node) => {
    const names = { decl: inDeclaration, rule: inRule, atrule: inAtRule }[node.type]?.(node) ?? [];
    faults.push(...names.map((name) => [node.source.start.line, name]));
  });
  return faults;
}

/** It knows no types, so it judges only calls, and not of names that the scripts define. */
function inScript(text, ownNames) {
  const meanings = (name) =>
    ownNames.has(name) || GUARDED.test(name) ? undefined : callables.get(name);
  return text.split("\n").flatMap((line, index) => {
    const names = [
      ...tooNewIn(line, /(?<![#\w])(\w+)\(/g, meanings),
      ...unnamedIn(line, UNNAMED_IN_SCRIPTS),
    ];
    return names.map((name) => [index + 1, name]);
  });
}

const files = process.argv.slice(2).map((path) => [path, readFileSync(path, "utf8")]);
const DEFINITION = /(?:function|class|const|let) (\w+)|^ +(?:async )?(\w+)(?:\(.*\) \{$|: )/gm;
const scripts = files.filter(([path]) => path.endsWith(".js")).map(([, text]) => text);
const ownNames = new Set([...scripts.join("\n").matchAll(DEFINITION)].map(([, a, b]) => a ?? b));
for (const [path, text] of files) {
  for (const [line, name] of path.endsWith(".css")
    ? inStyleSheet(text)
    : inScript(text, ownNames)) {
    console.log(`${path}:${line}: not in every supported browser: ${name}`);
    process.exitCode = 1;
  }
}
