"""Edits one line with prompt_toolkit, while news is printed above it. Import this late, since it loads slowly."""

import asyncio
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session, get_app
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.utils import is_dumb_terminal

TICK = 0.05


def edit_line(typed: str, has_news: Callable[[], bool], tell_news: Callable[[], None]) -> tuple[str, str]:
    """Read a line that begins with the keys in `typed`. Return it, and the keys that came after its Enter."""
    output = create_output(always_prefer_tty=True)
    if isinstance(output, Vt100_Output):
        # Only menus need the cursor's position, and a terminal that does not report it would cause a wait.
        output.enable_cpr = False
    with create_app_session(output=output) as terminal:
        parser = Vt100Parser(lambda key: store_typeahead(terminal.input, [key]))
        parser.feed_and_flush(typed)
        line = asyncio.run(_edit(has_news, tell_news))
        return line, "".join(key.data for key in get_typeahead(terminal.input))


async def _edit(has_news: Callable[[], bool], tell_news: Callable[[], None]) -> str:
    telling = asyncio.create_task(_keep_telling(has_news, tell_news))
    try:
        return await PromptSession[str](enable_suspend=True).prompt_async()
    finally:
        telling.cancel()


async def _keep_telling(has_news: Callable[[], bool], tell_news: Callable[[], None]) -> None:
    """Print news in place of the line, and draw the line again below it.

    prompt_toolkit's `run_in_terminal` would switch on the terminal's own echo meanwhile, and garble typing.
    """
    while True:
        await asyncio.sleep(TICK)
        editor = get_app()
        if editor.is_running and not editor.is_done and has_news():
            editor.renderer.erase()
            if is_dumb_terminal():  # It cannot erase, so the news begins on the next line.
                print()
            try:
                tell_news()
            except Exception as error:  # News can end the session, as when the table is deleted.
                editor.exit(exception=error)
            editor.invalidate()
