"""At a phone's width, words stay whole and a heatmap's texts stay apart."""

import pytest
from playwright.sync_api import expect

from courtroom.catalogue import shipped_rubric
from courtroom.hearing.settle import override_score
from courtroom.intake.samples import sample_repository
from tests.support.browser import heatmap_cells
from tests.support.classes import entry, graded_class
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser

BROKEN_WORDS = """() => {
  const broken = [];
  for (const part of document.querySelectorAll(".stMain .court :is(h1, h2, h3, th, b)")) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) broken.push(word[0]);
      }
    }
  }
  return broken;
}"""
OVERLAP = """texts => {
  const boxes = texts.map((text) => text.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.some((one, place) => boxes.slice(0, place).some((other) => meet(one, other)));
}"""


def test_a_class_and_its_hearings_can_be_read_on_a_phone(server, page):
    entries = [entry("Maximiliana Featherstone", sample_repository("flawed")), entry("Bo", sample_repository("strong"))]
    graded_class(server.store, [entry("So that there is another class")])
    record = graded_class(server.store, entries, shipped_rubric())
    docket, (first, second) = record.docket.id, (student.hearing.id for student in record.students)
    override_score(server.store, first, record.rubric.dimensions[0].id, 2, "For a longer text in a cell")
    page.set_viewport_size({"width": 375, "height": 800})
    for address, last_drawn in (
        (server.address("Docket", docket=docket), ".textpoint"),
        (server.address("Docket", docket=docket, tab="Review"), ".opinion"),
        (server.address("Live hearing", hearing=first), ".textpoint"),
        (server.address("Past hearings"), ".hearing-row"),
        (server.address("Compare", first=first, second=second), ".comparison"),
    ):
        page.goto(address)
        expect(page.locator(last_drawn).first).to_be_visible()
        wait_until(lambda: page.evaluate(BROKEN_WORDS) == [])
        wait_until(lambda: not heatmap_cells(page).evaluate_all(OVERLAP))
