"""What the page remembers, when the browser's storage is full or shared with another tab."""

from tests.support import node

# Each step gives a new value of one key, and the result lists what is recalled after each.
STEPS = """({ recall, remember }, steps) => {
  const stored = new Map();
  let full = false;
  const setItem = (key, text) => {
    if (full) throw new Error("QuotaExceededError");
    stored.set(key, text);
  };
  const getItem = (key) => stored.get(key) ?? null;
  Object.defineProperty(globalThis, "localStorage", { value: { getItem, setItem } });
  return steps.map(([how, value]) => {
    full = how === "full";
    if (how === "other tab") stored.set("lrc.v1.name", JSON.stringify(value));
    else remember("name", value);
    return recall("name", "");
  });
}"""


def test_the_newest_value_is_recalled_whether_or_not_it_could_be_stored(tmp_path):
    steps = [
        ("full", "Ann"),
        ("room", "Bob"),
        ("full", "Cy"),
        ("full", "Di"),
        ("other tab", "Ed"),
        ("room", "Flo"),
        ("other tab", "Ed"),
    ]
    assert node.call(tmp_path, "core/storage.js", STEPS, steps) == [value for _, value in steps]
