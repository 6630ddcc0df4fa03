"""Scripts that make a browser's part in the dice repeatable. startup/sitecustomize.py does so for a server."""

import hashlib


def page_script(seed):
    """Makes a tab's token and contributions follow from `seed`. No value comes twice, even after a reload."""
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


def worker_secrets(seed):
    return [hashlib.sha256(f"{seed} worker {draw}".encode()).digest() for draw in range(100)]


def worker_script(seed):
    """Makes the 32-byte secrets of the app's Python follow from `seed`."""
    return f"""(() => {{
      const random = crypto.getRandomValues.bind(crypto);
      const secrets = {[list(secret) for secret in worker_secrets(seed)]};
      crypto.getRandomValues = (bytes) => {{
        if (bytes.length !== 32) return random(bytes);
        bytes.set(secrets.shift());
        return bytes;
      }};
    }})();"""
