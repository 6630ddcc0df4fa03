// The fields for the rules of the game. They follow from the server's declaration: a new rule needs nothing here.

import { byId, el, field, setText, show } from "../core/dom.js";
import { bind, number } from "./bindings.js";
import { words } from "../core/i18n.js";

const INPUTS = {
  switch: { type: "checkbox" },
  number: { inputmode: "numeric", autocomplete: "off" },
  die: { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" },
};

/** A newer rule is left out while it has its default. @param {wire.RuleField} rule @param {wire.TableView} table */
const settingOf = (rule, { plan }) => ({ [rule.name]: rule.default, ...plan.rules })[rule.name];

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

/** Each field has a slot, which keeps its place in the form. @param {string} id @param {wire.RuleField} rule @param {ReturnType<typeof boxesOf>[0]} box */
function build(id, rule, { input, parse }) {
  const [control, label] = [el("input", { id, ...INPUTS[input] }), el("span", { id: `${id}-label` })];
  const parts =
    input === "switch" ? [el("label", {}, control, label)] : [el("label", { for: id }, label), control];
  const node = el("div", { id: `${id}-field`, class: "field" }, ...parts, el("small"));
  byId("rules").append(el("div", { id: `${id}-slot` }, node));
  const read = (/** @type {wire.TableView} */ table) => {
    const value = settingOf(rule, table);
    return input === "switch" ? value !== null && value !== false : value === "auto" ? null : value;
  };
  bind(field(id), [read, (typed) => ({ rules: { [rule.name]: parse(typed) } })]);
}

/** Fields are reworded in place, so that none loses its focus or its text. @param {wire.TableView} table */
export function showRules(table) {
  for (const rule of words.rules) {
    boxesOf(rule).forEach((box, index) => {
      const id = `${rule.name}-${index ? "amount" : "rule"}`;
      if (!byId(id)) build(id, rule, box);
      setText(byId(`${id}-label`), box.label);
      setText(byId(`${id}-hint`), box.hint);
      show(byId(`${id}-field`), !index || settingOf(rule, table) !== null);
    });
  }
  // A limit that was filled in for the host must be in plain view.
  const limit = byId("round_limit-rule-field");
  const inView = table.plan.rules.round_limit !== null || table.warnings.length > 0;
  const home = byId(inView ? "limit-in-view" : "round_limit-rule-slot");
  if (limit.parentElement !== home && !limit.contains(document.activeElement)) home.append(limit);
}
