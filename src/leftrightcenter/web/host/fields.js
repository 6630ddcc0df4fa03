// The fields for the rules and the settings. They follow from the server's declarations, so a new one needs nothing here.

import { byId, drawOptions, el, keyedList, setAttribute, setText, show } from "../core/dom.js";
import { t, words } from "../core/i18n.js";
import { state } from "../core/state.js";
import { openSheet } from "../ui/sheets.js";
import { number } from "./bindings.js";

/**
 * @typedef {import("./bindings.js").Binding & {
 *   id: string, input: keyof typeof INPUTS | "choice", label: string, hint: string, choices?: Record<string, string>,
 *   home: string, placeholder?: string, hidden?: boolean}} Field `home` is the id of the element that holds it
 */

const SECONDS = /\s*(s|secs?|seconds?)\.?\s*$/i; // People type the unit after a time limit.

const INPUTS = {
  switch: { type: "checkbox" },
  number: { inputmode: "numeric", autocomplete: "off" },
  text: { dir: "auto", autocomplete: "off" },
  die: { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" },
};

/** What a family decides first stands in the lobby, unless Rules is open. @param {string} name */
const isInLobby = (name) =>
  (name === "stake" || (name === "real_dice" && state.together)) &&
  !state.game &&
  openSheet() !== "rules-sheet";

/** @param {wire.SettingField} setting @param {wire.TableView} table @returns {Field} */
function settingField({ name, input, title, hint, choices, off, section }, { ante_terms }) {
  return {
    id: name.replace(/_/g, "-"),
    input,
    label: title,
    hint: name === "stake" ? [...ante_terms, hint].join(" ") : hint,
    choices,
    home: isInLobby(name) ? "lobby-settings" : `${section}-settings`,
    placeholder: name === "stake" ? t("No stake") : "",
    read(table) {
      if (name === "stake") return table.stake_shown;
      const value = Reflect.get({ ...table.plan, ...table, ...table.settings }, name);
      return input === "number" && value === off ? "" : value;
    },
    change: (typed) => ({
      [name]: input === "number" ? number(name === "timer" ? typed.replace(SECONDS, "") : typed, off) : typed,
    }),
  };
}

/** A newer rule is left out of the plan while it has its default. @param {wire.RuleField} rule @param {wire.TableView} table */
const ruleValue = (rule, { plan }) => ({ [rule.name]: rule.default, ...plan.rules })[rule.name];

/**
 * A rule's boxes: one, or for a rule that can be on without a number, a switch and then its amount.
 * @param {wire.RuleField} rule
 * @returns {{input: keyof typeof INPUTS, label: string, hint: string, parse: (typed: any) => unknown}[]}
 */
function boxesOf({ kind, default: usual, words: { title, line, empty, amount } }) {
  const box = { input: kind.type, label: title, hint: `${line} ${empty}`.trim() };
  if (kind.type === "switch") return [{ ...box, parse: Boolean }];
  if (kind.type === "die") return [{ ...box, parse: (text) => text.normalize("NFKC") }];
  const blank = kind.auto ? "auto" : kind.optional ? null : usual;
  if (!(kind.auto && kind.optional)) return [{ ...box, parse: (text) => number(text, blank) }];
  return [
    { input: "switch", label: title, hint: line, parse: (on) => (on ? "auto" : null) },
    { input: "number", label: amount, hint: empty, parse: (text) => number(text, blank) },
  ];
}

/** A limit that was filled in for the host must be in plain view. It does not move while it is typed in. @param {wire.TableView} table */
function homeOfLimit(table) {
  const focused = document.activeElement?.closest("#round_limit-rule-field");
  const inView = table.plan.rules.round_limit !== null || table.warnings.length > 0;
  return focused?.parentElement?.id ?? (inView ? "limit-in-view" : "rules");
}

/** @param {wire.RuleField} rule @param {wire.TableView} table @returns {Field[]} */
const ruleFields = (rule, table) =>
  boxesOf(rule).map(({ parse, ...box }, index) => ({
    ...box,
    id: `${rule.name}-${index ? "amount" : "rule"}`,
    home: rule.name === "round_limit" ? homeOfLimit(table) : "rules",
    hidden: index > 0 && ruleValue(rule, table) === null,
    read(now) {
      const value = ruleValue(rule, now);
      return box.input === "switch" ? value !== null && value !== false : value === "auto" ? null : value;
    },
    change: (typed) => ({ rules: { [rule.name]: parse(typed) } }),
  }));

/** Returns the function that draws all the fields. @param {ReturnType<typeof import("./bindings.js").createForm>} form */
export function createFields(form) {
  /** @param {Field} first */
  function create(first) {
    const { id, input } = first;
    const attributes = { id, "aria-describedby": `${id}-hint` };
    const control =
      input === "choice" ? el("select", attributes) : el("input", { ...attributes, ...INPUTS[input] });
    const [caption, small] = [el("span"), el("small", { id: `${id}-hint` })];
    const parts =
      input === "switch" ? [el("label", {}, control, caption)] : [el("label", { for: id }, caption), control];
    const node = el("div", { id: `${id}-field`, class: "field" }, ...parts, small);
    form.bind(/** @type {HTMLInputElement} */ (control), first);
    return {
      node,
      draw(/** @type {Field} */ { label, hint, choices = {}, placeholder, hidden }) {
        setText(caption, label);
        setText(small, hint);
        show(small, hint);
        show(node, !hidden);
        if (placeholder) setAttribute(control, "placeholder", placeholder);
        if (input === "choice") drawOptions(control, Object.entries(choices));
      },
    };
  }

  const drawFields = keyedList(({ home }) => byId(home), create, { keyOf: ({ id }) => id });
  return (/** @type {wire.TableView} */ table) =>
    drawFields([
      ...words.settings.map((setting) => settingField(setting, table)),
      ...words.rules.flatMap((rule) => ruleFields(rule, table)),
    ]);
}
