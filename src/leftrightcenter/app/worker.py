"""Where web/worker.js begins. The odds have a worker of their own, so that they never delay a roll."""

from collections.abc import Callable

from leftrightcenter.app.handlers import PageHandlers
from leftrightcenter.app.rpc import Channel
from leftrightcenter.narration.i18n.language import SOURCE, choose
from leftrightcenter.odds.live.requests import answer


def start(role: str, post: Callable[[str], object]) -> Callable[[str], None]:
    """Returns what to call with each of the page's messages."""
    page = Channel(post)
    page.handlers = PageHandlers(page).handlers if role == "table" else {"odds": _odds}
    return page.receive


def warm_up() -> None:
    """Load what every table comes to need, before an image of the memory is taken."""
    lang = choose([SOURCE])
    lang.join([lang.number(1), lang.duration(60)])


async def _odds(question: str) -> object:
    return answer(question.encode())
