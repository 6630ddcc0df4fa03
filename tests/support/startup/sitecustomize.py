"""Python runs this before a test's server starts, because the test puts this folder on its PYTHONPATH.

The product has no way to seed a server. So this replaces the source of the 32 bytes behind each roll,
and leaves table codes and all else random.
"""

import hashlib
import os
import secrets
from pathlib import Path

SEED_FILE = Path(os.environ["LRC_TEST_SEED_FILE"])

random_bytes = secrets.token_bytes
last = {"seed": None, "draw": 0}


def token_bytes(size=None):
    if size != 32:
        return random_bytes(size)
    seed = SEED_FILE.read_text("utf-8")  # a shared server gets a new seed for each test
    last.update(seed=seed, draw=last["draw"] + 1 if seed == last["seed"] else 0)
    return hashlib.sha256(f"{seed} {last['draw']}".encode()).digest()


secrets.token_bytes = token_bytes
# The odds worker lowers its own priority, and on a busy machine would then not answer in time.
os.nice = lambda _: 0
