"""The entry point that web/python/worker.js calls. The odds run in a second worker, so they never delay a roll."""

from collections.abc import Callable

from leftrightcenter.app.handlers import PageHandlers
from leftrightcenter.app.rpc import Channel
from leftrightcenter.narration.i18n.language import SOURCE, choose
from leftrightcenter.odds.live.requests import answer


def start(role: str, post: Callable[[str], object]) -> Callable[[str], None]:
    """Start the worker in its role. Returns the function to call with each message from the page."""
    page = Channel(post)
    page.handlers = PageHandlers(page).handlers if role == "table" else {"odds": _odds}
    return page.receive


def warm_up() -> None:
    """Load the lazily imported data that every table needs, so that the memory snapshot includes it."""
    lang = choose([SOURCE])
    lang.join([lang.number(1), lang.duration(60)])


async def _odds(question: str) -> object:
    return answer(question.encode())
