# Shared by run, test, app and package, which set $root.

find_python() {
    for python in python3 python3.16 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "This needs Python 3.11 or later; install it and run the command again." >&2
    exit 1
}

# The Python in .venv follows the system's when that is upgraded, but its packages stay under the old version's name.
venv_works() {
    "$root/.venv/bin/python" -c 'import os, site; raise SystemExit(not os.path.isdir(site.getsitepackages()[0]))' 2>/dev/null
}

# set_up NAME COMMAND...: runs COMMAND to install things in .venv, unless nothing has changed since NAME last did.
set_up() {
    stamp="$root/.venv/installed-for-$1"
    shift
    wanted="$root $(cat "$root/pyproject.toml" "$root/requirements-dev.txt" | cksum)"
    venv_works && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Setting up. This happens once." >&2
    find_python
    # Standard input and output belong to the game.
    {
        { venv_works || "$python" -m venv --clear --without-pip "$root/.venv"; } &&
            "$@" && echo "$wanted" >"$stamp" && return
        echo "The set-up failed, as told above; check the network and run the command again."
        exit 1
    } </dev/null >&2
}

# with_pip COMMAND...: runs COMMAND with the words that run pip for .venv after it.
# This machine's own pip is preferred, since putting one in .venv takes seconds, and Debian's Python cannot do it.
with_pip() {
    if "$python" -c 'import pip; raise SystemExit(tuple(map(int, pip.__version__.split(".")[:2])) < (22, 3))' 2>/dev/null; then
        "$@" "$python" -m pip --python "$root/.venv/bin/python"
    elif "$root/.venv/bin/python" -m ensurepip >/dev/null 2>&1; then
        "$@" "$root/.venv/bin/python" -m pip
    else
        echo "This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv" >&2
        exit 1
    fi
}

# set_up_to_run [EXTRA...]: installs what playing needs, with these extras of pyproject.toml.
set_up_to_run() {
    set_up "$(echo run "$@" | tr ' ' -)" with_pip "$root/.venv/bin/python" "$root/scripts/set_up.py" "$@" --
}

install_for_tests() {
    echo "It takes a minute or two."
    "$@" install --quiet --disable-pip-version-check --only-binary numpy,contourpy,llvmlite \
        --requirement "$root/requirements-dev.txt" --editable "$root"
}

set_up_to_test() {
    set_up test with_pip install_for_tests
}

# Installs what package-lock.json pins, unless that is there already.
set_up_node() {
    cmp -s "$root/package-lock.json" "$root/node_modules/.installed" && return
    (cd "$root" && npm ci --silent --no-audit --no-fund) && cp "$root/package-lock.json" "$root/node_modules/.installed"
}
