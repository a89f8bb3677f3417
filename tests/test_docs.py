import re
from pathlib import Path

import pytest

from courtroom.detectives.facts import BUILT_IN
from scripts import facts_reference

ROOT = Path(__file__).parent.parent


def test_the_reference_of_facts_is_current_and_defines_each():
    assert facts_reference.PAGE.read_text(encoding="utf-8") == facts_reference.reference()
    assert [fact for fact, probe in BUILT_IN.items() if not probe.find.__doc__] == []


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_every_link_to_a_file_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
