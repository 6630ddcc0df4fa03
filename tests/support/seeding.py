"""Scripts that make a tab's token and the app's dice repeatable. startup/sitecustomize.py does so for a server."""

import hashlib


def page_script(seed):
    """Makes a tab's token follow from `seed`. No value comes twice, even after a reload."""
    key = list(hashlib.sha256(seed.encode()).digest())
    return f"""(() => {{
      let store = {{}};
      try {{ store = sessionStorage; }} catch {{}}  // about:blank has none
      crypto.getRandomValues = (bytes) => {{
        const draw = (store.seededDraws = Number(store.seededDraws ?? 0) + 1);
        bytes.forEach((_, at) => (bytes[at] = {key}[at % 32] ^ (draw >> (8 * (at % 4)))));
        return bytes;
      }};
    }})();"""


def worker_script(seed):
    """Makes the 32 bytes that the app's Python draws for each roll follow from `seed`."""
    key = list(hashlib.sha256(f"{seed} worker".encode()).digest())
    return f"""(() => {{
      const random = crypto.getRandomValues.bind(crypto);
      let draws = 0;
      crypto.getRandomValues = (bytes) => {{
        if (bytes.length !== 32) return random(bytes);
        draws++;  // The dice hash these bytes, so a counter is enough.
        bytes.forEach((_, at) => (bytes[at] = {key}[at] ^ (draws >> (8 * (at % 4)))));
        return bytes;
      }};
    }})();"""
