"""Takes the pictures in docs/images/ anew, from the samples: python -m scripts.screenshots"""

import os
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect

from courtroom.catalogue import SAMPLES
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.intake.samples import sample_repository
from courtroom.records.request import Request
from courtroom.records.rubric import rubric_from
from courtroom.records.verdict import BenchChoice
from courtroom.store.rubrics import Document, Rubrics
from tests.support.browser import Dashboard, chromium, dashboard, heatmap_cells, new_page, open_page, press, settled

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def main() -> None:
    with TemporaryDirectory() as home, dashboard(Path(home)) as server, chromium() as browser:
        os.environ["COURTROOM_HOME"] = home
        for take in (of_a_hearing, of_a_class, of_a_rubric):
            take(server, new_page(browser, height=1400))


def of_a_hearing(server: Dashboard, page: Page) -> None:
    page.goto(server.address())
    expect(page.get_by_role("heading", name="How the court works")).to_be_visible()
    save(page, "new-hearing", 760)

    press(page, "A flawed submission")
    expect(page.locator(".banner")).to_be_visible()
    save(page, "verdict", 800)

    open_page(page, "Evidence")
    show_criterion(page, "Safe tool engineering")
    save(page, "evidence", 760)
    open_page(page, "Judges")
    save(page, "judges", 1250)

    page.emulate_media(color_scheme="dark")
    open_page(page, "Disagreements")
    expect(heatmap_cells(page).first).to_be_visible()
    save(page, "disagreements", 800)


def of_a_class(server: Dashboard, page: Page) -> None:
    page.goto(server.address("Docket"))
    press(page, "Try a sample class")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("button", name="Pause")).to_have_count(0)
    expect(heatmap_cells(page).first).to_be_visible()
    save(page, "class-scores", 520)
    page.goto(server.address("Docket", tab="Review", criterion="safe_tool_engineering"))
    save(page, "class-review", 900)


def of_a_rubric(server: Dashboard, page: Page) -> None:
    first = rubric_from(draft(1))
    for name in SAMPLES:
        request = Request(repo=str(sample_repository(name)), student=f"The {name} sample", search_report=False)
        hear(server.store, open_hearing(server.store, request, first, BenchChoice(kind="rules")))
    page.goto(server.address("Rubric", rubric=Rubrics(server.store.database).add(draft(3), first.identity)))
    press(page, "Edit and try")
    page.locator(".trial").wait_for()
    save(page, "rubric-check", 1400)
    page.get_by_role("tab", name="Preview").click()
    page.locator(".moves").wait_for()
    save(page, "rubric-preview", 660)


def draft(least_models: int) -> Document:
    models = {
        "id": "models",
        "goal": "Describes its data with Pydantic models",
        "probe": "base_class",
        "value": "pydantic.BaseModel",
        "at_least": least_models,
        "remediation": "Give each record a model.",
    }
    criteria = [
        {"id": "models", "name": "Data models", "points": 10, "checks": [models]},
        {"id": "history", "name": "Git history", "points": 5, "checks": [{"id": "history.commits"}]},
        {"id": "setup", "name": "Set-up", "points": 5, "checks": [{"id": "general.readme"}]},
    ]
    return {
        "rubric_metadata": {"rubric_name": "Agents, week 3"},
        "dimensions": [{"target_artifact": "github_repo", **criterion} for criterion in criteria],
    }


def show_criterion(page: Page, name: str) -> None:
    page.get_by_role("radio", name=name).click()
    expect(page.locator(".criterion h2")).to_contain_text(name)


def save(page: Page, name: str, height: int) -> None:
    page.set_viewport_size({"width": 1280, "height": height})
    page.mouse.move(1270, height - 5)
    settled(page)
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    palette.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
