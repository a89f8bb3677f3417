"""Takes the pictures in docs/images/ anew, from the samples: python -m scripts.screenshots"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect

from tests.support.browser import chromium, dashboard, heatmap_cells, new_page, open_page, press, settled

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def main() -> None:
    with TemporaryDirectory() as home, dashboard(Path(home)) as server, chromium() as browser:
        page = new_page(browser)
        page.goto(server.address())
        expect(page.get_by_role("heading", name="How the court works")).to_be_visible()
        save(page, "new-hearing", 650)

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
