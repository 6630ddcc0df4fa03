"""A bundle does what the real modules do, and whatever the bundler cannot be sure of is refused."""

import subprocess

import pytest

from leftrightcenter.server.bundler import BundleError, Bundler
from tests.support.programs import need

MODULES = {
    "main.js": """
import {
  name as other,
  pair,
} from "./deep/er/one.js";
import { Box, later } from "./two.js";
const name = "main";
const twice = (n) => 2 * n
import { pair as again } from "./deep/er/one.js";
(console.log(twice(again[0])))
console.log(name, other, pair, this, new Box().size);
later().then(console.log);
try { other = 5; } catch (error) { console.log(error.name); }
""",
    "deep/er/one.js": """
import { later } from "../../two.js";
export const name = `one ${typeof later}`;
export const pair = [1, 2].map((a, b) => `${a, b}`);
console.log("one runs once"); // the end""",
    "two.js": """
export class Box { size = { import: 1 }.import; }
export const later = async () => await Promise.resolve("later");
export async function each(all) { for await (const one of all) /\\/\\//.test(await one); }
console.log("two runs once"); // a line ends at this too:\u2028console.log("after it");
""",
}

LITERALS = r"""
const texts = ["`", '"', "// no comment", "/* nor this */", 'export const x = 1, y = 2;'];
// A comment with a ` and a ".
const template = `
  // kept, with its indentation
  /* kept */ ${`nested ${{ a: "}" }.a} // kept`} \` \${kept}
import { nothing } from "./nowhere.js";
`;
const patterns = [/`/, /["'/]/, /\/\//, /[/*]/];
if (texts) /`/.test("`") && console.log("a pattern after a condition");
let half = (8) / 2 /* gone */ / texts.length;
console.log(texts, template, patterns, half++ / 2, typeof /`/);
const ends = () => { return /* gone
*/ 1; };
console.log(ends(), `
// the last template`);
"""


@pytest.mark.parametrize(
    ("modules", "part"), [(MODULES, "TypeError"), ({"main.js": LITERALS}, "// the last")]
)
def test_a_bundle_does_what_the_modules_do(modules, part, tmp_path):
    bundle = Bundler(modules.__getitem__).bundle("main.js")
    for name, text in (modules | {"package.json": '{"type": "module"}', "bundle.cjs": bundle}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    real, bundled = (
        subprocess.check_output([need("Node", "node"), tmp_path / name], text=True)
        for name in ("main.js", "bundle.cjs")
    )
    assert bundled == real
    assert part in real


def test_comments_and_indentation_are_left_out():
    bundle = Bundler(lambda _: "// gone `x`\n/**\n * gone\n */\nif (a) {\n    f(); // gone\n}").bundle("a.js")
    assert ("gone" in bundle, "{\nf();" in bundle) == (False, True)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("export const a = 1, b = 2;", "a = 1, b = 2"),
        ("export const a = f(`${1}`, 2),\n  b = 2;", "export const a"),
        ("export const { a, b } = f();", "{ a, b }"),
        ("export let a = 1;", "export let"),
        ("export default 1;", "export default"),
        ("const a = 1;\nexport { a };", "export { a }"),
        ('export * from "./b.js";', "export *"),
        ('import * as all from "./b.js";', "import *"),
        ('import b from "./b.js";', "import b"),
        ('import "./b.js";', 'import "./b.js"'),
        ('import { b } from "package";', "package"),
        ('const f = () => import("./b.js");', "import("),
        ("f(import.meta.url);", "import.meta"),
        ("await a();", "await a()"),
        ("async function f() {}\nif (a) { const b = await f(); }", "await f()"),
        ("try { const f = async () => 1; v = await f(); } catch {}", "await f()"),
        ("g(async () => 1, { a: await f() });", "await f()"),
        ("for await (const a of b) {}", "await (const"),
        ('import { c } from "./b.js";', "b.js does not export c"),
        ('import { c } from "../c.js";', "there is no ../c.js"),
        ('import { c } from "./circle.js";', "imports itself, through a.js, circle.js"),
        ("const a = `never closed;", "never closed"),
        ("const a = 'never closed;", "never closed"),
        ("function f() {}\n/a/.test(b);", "ambiguous"),
    ],
)
def test_what_cannot_be_bundled_is_named(code, cause):
    modules = {"a.js": code, "b.js": "export const b = 1;", "circle.js": 'import { a } from "./a.js";'}
    with pytest.raises(BundleError, match=r"^a\.js cannot be bundled") as refusal:
        Bundler(modules.__getitem__).bundle("a.js")
    assert cause in str(refusal.value)
