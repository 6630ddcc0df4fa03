import doctest
import re
from typing import get_args

import pytest

from leftrightcenter.online import protocol
from leftrightcenter.storage.record import final_table, read_record
from tests.support.programs import ROOT

DOCS = ROOT / "docs"


@pytest.mark.parametrize("page", ["api.md", "lesson.md", "odds.md", "dice.md"])
def test_the_examples_run_outside_a_clone(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_sample_record_replays(tmp_path):
    (tmp_path / "game").write_text(
        re.search(r"```json\n(.*?)```", (DOCS / "record-format.md").read_text(), re.S)[1]
    )
    assert final_table(read_record(tmp_path / "game")).result.winners == ("Bob",)


def test_every_message_is_documented():
    text = (DOCS / "protocol.md").read_text()
    tags = [kind.__struct_config__.tag for kind in get_args(protocol.Request | protocol.Response)]
    assert [tag for tag in tags if f"`{tag}`" not in text and f'"{tag}"' not in text] == []


def test_the_manual_keeps_to_its_budget():
    pages = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *DOCS.glob("*.md")]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in pages) <= 20_000


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]:
        for target, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]', page.read_text()):
            file = page.parent / target if target else page
            assert file.exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", file.read_text().lower(), re.M)
                assert anchor in [
                    re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
                ], (page, anchor)
