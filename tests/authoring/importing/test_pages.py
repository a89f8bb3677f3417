"""Whole pages, as bootcamps, online courses and universities publish them in Markdown."""

import pytest

from courtroom.authoring.importing import import_rubric, text_of

BRIEF = """---
title: Ferry timetable
layout: page
---
## Goals
* Split a program into parts
* Read a file

## Steps
1. Fork it
2. Load the sailings
3. Print the next one

"""
NAMES = ("Routes", "Tests", "Style")
FOUR = {name: [1, 2, 3, 4] for name in NAMES}
PARTS = {name: [0, 10] for name in NAMES}
MET = {name: [0, 1] for name in NAMES}
LEGEND = "* 4: Excellent\n* 3: Good\n* 2: Fair\n* 1: Poor\n\n"
LEVELS = "* 4: All\n* 3: Most\n* 2: Some\n* 1: Few"
REVIEW = "\n\n## Peer review\n\n* Review three projects\n* You get 2 extra points for each review\n"


def each(form):
    return "".join(form.replace("NAME", name).replace("Nº", str(n)) + "\n\n" for n, name in enumerate(NAMES, 1))


def rubric(form):
    return f"## Rubric\n\n{each(form)}"


def sideways(corner, *heads):
    rows = "".join(f"{head} | Row {n} a | Row {n} b | Row {n} c\n" for n, head in enumerate(heads))
    return f"## Rubric\n\n{corner} | **Routes** | **Tests** | **Style**\n-- | --- | --- | ---\n{rows}"


def imported(page, name="page.md"):
    return import_rubric(name, page.encode())


def read(page):
    return {one.name: list(one.own_scale.points) for one in imported(page).rubric.dimensions}


PLAIN = each("### Nº. NAME\n\n* It is there\n* It is tidy")
PAGES = {
    "legend, then headings": (f"## Rubric\n\nEach part gets:\n\n{LEGEND}**Parts:**\n\n{PLAIN}", FOUR),
    "headings, then legend": (f"## Assessment\n\n{PLAIN}### Scale\n\n{LEGEND}", FOUR),
    "legend in a section of its own": (f"## How we score\n\n{LEGEND}## Criteria\n\n{PLAIN}", FOUR),
    "legend, then boxes": (f"## Rubric\n\n{LEGEND}" + each("### NAME\n- [ ] It is there\n- [ ] It is tidy"), FOUR),
    "legend, then bold lines": (f"## Grading\n\n{LEGEND}" + each("**NAME**\n\n* It is there\n* It is tidy"), FOUR),
    "legend, then prose": (f"## Rubric\n\n{LEGEND}" + each("### NAME\n\nIt should be there."), FOUR),
    "legend, then own levels": (f"## Rubric\n\n{LEGEND}" + each(f"### NAME\n\n{LEVELS}"), FOUR),
    "legend, then weights": (
        f"## Rubric\n\n{LEGEND}" + each("### NAME (8 points)\n\n* It is there"),
        {name: [2, 4, 6, 8] for name in NAMES},
    ),
    "legend after a list": (
        "## Evaluation\n\n" + each("- **NAME:** Is it there?") + "### Scoring\n\n| Score | Meaning |\n|-|-|\n"
        "| 1 | Poor |\n| 2 | Fair |\n| 3 | Good |\n| 4 | Excellent |\n\n### Musts\n\n- It runs\n\n### Resits\n\nOne.",
        FOUR,
    ),
    "legend for those with no levels": (
        f"## Rubric\n{LEGEND}### Routes\n{LEVELS}\n### Tests\n* Many\n### Style\n* Tidy",
        FOUR,
    ),
    "legend in a sentence": (f"## Rubric\n\nEach is scored from 1 to 4.\n\n{PLAIN}", FOUR),
    "a short lead-in": (rubric(f"### NAME\n\nGood work looks like:\n\n* This\n\n{LEVELS}"), FOUR),
    "a level that names a bonus": (rubric("### NAME\n* 4-Extra credit is done\n* 3-Most\n* 2-Some\n* 1-Few"), FOUR),
    "levels in a sentence": (rubric("* NAME: 0 points for none, 10 points for all"), PARTS),
    "levels in a cell": ("Criterion|Scoring\n-|-\n" + "".join(f"{name}|0: No<br>10: Yes\n" for name in NAMES), PARTS),
    "a criterion called Scoring": (
        rubric("* NAME\n  * 0 points: No\n  * 1 point: Yes") + "* Scoring\n  * 0 points: No\n  * 1 point: Yes",
        MET | {"Scoring": [0, 1]},
    ),
    "a named level left out": (
        "### Tests\n* Excellent: All\n* Good: Most\n* Poor: Few\n### Style\n* Excellent: All\n* Good: Most",
        {"Tests": [1, 2, 3], "Style": [2, 3]},
    ),
    "one scale for the whole": (f"## Rubric\n\n{LEVELS}", {"Rubric": [1, 2, 3, 4]}),
    "sideways, with a break": (sideways("<br>", "**4: Excellent**", "**3: Good**", "**2: Fair**", "**1: Poor**"), FOUR),
    "sideways, with no corner": (sideways("| ", "4: Exceptional", "3: Good", "2: Fair", "1: Poor"), FOUR),
    "sideways, in its own words": (sideways("Level", "4 - Gold", "3 - Silver", "2 - Bronze", "1 - Tin"), FOUR),
    "sideways, by name": (sideways("&nbsp;", "Exemplary", "Proficient", "Developing", "Beginning"), FOUR),
    "sections": (rubric(f'<section class="box">\n### NAME\n{LEVELS}\n</section>'), FOUR),
    "folds": (rubric(f"<details>\n<summary>NAME</summary>\n{LEVELS}\n</details>"), FOUR),
    "folds on one line": (rubric(f"<details><summary><h3>NAME</h3></summary>\n\n{LEVELS}\n\n</details>"), FOUR),
    "indented in a box": (
        rubric('<div markdown="1">\n  ### NAME\n  4. All\n  3. Most\n  2. Some\n  1. Few\n</div>'),
        FOUR,
    ),
    "liquid": (
        rubric(f"{{% capture part %}}\n### NAME {{#partNº}}\n{{: .no_toc }}\n{LEVELS}\n{{% endcapture %}}")
        + f"{{% comment %}}\n### Speed\n{LEVELS}\n{{% endcomment %}}",
        FOUR,
    ),
    "admonitions": (rubric(f":::note\n### NAME\n{LEVELS}\n:::"), FOUR),
    "no space after the hashes": (rubric(f"###NAME\n{LEVELS}"), FOUR),
    "arrows": (rubric("### NAME\n- 1 -> Few\n- 2 -> Some\n- 3 -> Most\n- 4 -> All"), FOUR),
    "commas": (rubric("### NAME\n- 4, all\n- 3, most\n- 2, some\n- 1, few"), FOUR),
    "brackets": (rubric("### NAME\n- [ ] (4) All\n- [ ] (3) Most\n- [ ] (2) Some\n- [ ] (1) Few"), FOUR),
    "uneven indents": (rubric("* NAME\n   * 4: All\n  * 3: Most\n    * 2: Some\n  * 1: Few"), FOUR),
    "one space of indent": (rubric("* NAME\n * 4: All\n * 3: Most\n * 2: Some\n * 1: Few"), FOUR),
    "quoted": (rubric("### NAME\n> **4** - All\n>\n> **3** - Most\n>\n> **2** - Some\n>\n> **1** - Few"), FOUR),
    "levels under a lead-in": (rubric(f"### NAME\n\nIs it there?\n\n**Scoring:**\n\n{LEVELS}"), FOUR),
    "levels under a sub-heading": (rubric(f"### NAME\n\n#### Aim\n\nBe there.\n\n#### Rubric\n\n{LEVELS}"), FOUR),
    "levels with numbers in them": (
        rubric("### NAME\n* 4: All (3 or more)\n* 3: Most - 2\n* 2: Some, for 5 points of the map\n* 1: Few"),
        FOUR,
    ),
    "a shared rung": (rubric("### NAME\n* 4: All\n* 3: Most\n* 2/1: Few"), {name: [2, 3, 4] for name in NAMES}),
    "names that end in a full stop": (
        rubric("### NAME\n* **Exemplary.** All\n* **Proficient.** Most\n* **Developing.** Some\n* **Novice.** Few"),
        FOUR,
    ),
    "names, then lists": (
        rubric("### NAME\nExcellent:\n- All\n\nGood:\n- Most\n\nFair:\n- Some\n\nPoor:\n- Few"),
        FOUR,
    ),
    "names in long words": (
        rubric(
            "### NAME\n**To exceed expectations:**\n- All\n\n**To meet expectations:**\n- Most\n\n**Not yet:**\n- No"
        ),
        {name: [0, 1, 2] for name in NAMES},
    ),
    "several forms": (
        f"## Rubric\n### Routes\n{LEVELS}\n### Tests\n#### 4 - Excellent\nAll\n#### 3 - Good\nMost\n"
        "#### 2 - Fair\nSome\n#### 1 - Poor\nFew\n### Style\n1. Plain\n2. Neat\n3. Handsome\n4. Lovely",
        FOUR,
    ),
    "room for the score": (rubric(f"### NAME\n{LEVELS}\n\n**Score:** __ / 4\n\n**Total:** __ / 4"), FOUR),
    "peer review beside it": (rubric(f"### NAME\n{LEVELS}") + REVIEW, FOUR),
    "points for peer review": (
        rubric("* NAME\n  * 0 points: No\n  * 1 point: Yes")
        + "## Peer review\n* Each review: 3 points\n* None: 0 points",
        MET,
    ),
    "points in sub-headings": (rubric("### Nº) NAME — 10 pts\n- It is there"), PARTS),
    "points on the next line": (rubric("### NAME\n\n**Points:** 10\n\n- It is there"), PARTS),
    "points alone below": (rubric("### NAME\n\n*10 points*\n\nIt is there."), PARTS),
    "points in a sentence": (rubric("### NAME\n\nThis part is worth 10 points.\n\n- It is there"), PARTS),
    "numbered sections of the brief": (
        "## Style\n### 5.1 Naming\nText\n### 5.2 Spacing\nText\n### 5.3 Missing docs\nText\n"
        + rubric("- NAME: 10 pts"),
        PARTS,
    ),
    "lettered parts at their title's depth": (
        "## Essay (5 points)\n## App (30 points)\n"
        "## a) Routes (10 points)\n## b) Tests (10 points)\n## c) Style (10 points)",
        {"Essay": [0, 5]} | PARTS,
    ),
    "out of": (
        "## Marking\n### Milestone 1 / 10\nPlan.\n### Milestone 2 / 20\nBuild.",
        {"Milestone 1": [0, 10], "Milestone 2": [0, 20]},
    ),
    "a score sheet with shorter names": (
        rubric("### NAME and their use\n* 0 points: No\n* 1 point: Yes")
        + "## Score sheet\n"
        + each("- NAME use: __ / 1"),
        {f"{name} and their use": [0, 1] for name in NAMES},
    ),
    "specifications": (each("## Area Nº\n### Criteria\n#### NAME\n- It is there\n- It is tidy"), MET),
}


@pytest.mark.parametrize(("page", "criteria"), PAGES.values(), ids=PAGES)
def test_a_page_gives_its_criteria(page, criteria):
    assert read(BRIEF + page) == criteria


def test_what_stands_under_a_heading_describes_it():
    first = imported(PAGES["legend, then headings"][0]).rubric.dimensions[0]
    assert (first.forensic_instruction, first.scale[-1].label) == ("- It is there\n- It is tidy", "Excellent")


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("b.md", "Routes and 2 more criteria"),
        ("project.md", "Routes and 2 more criteria"),
        ("ferry_app.md", "ferry app"),
    ],
)
def test_a_page_with_no_title_takes_only_a_file_name_that_says_something(file, name):
    assert imported(rubric("- NAME (10 points)"), file).rubric.name == name


def test_prose_with_a_comma_in_each_line_is_no_table():
    prose = "First, fork the project.\nThen, write the tests.\nWhen they pass, push it."
    assert text_of("pasted text", prose.encode()) == prose


@pytest.mark.parametrize(
    ("copied", "criteria"),
    [
        ("Tasks\nBuild it (30%)\nShip it\nGrading criteria\n" + each("NAME (10%)"), PARTS),
        (
            "Topic\tGood\n(1)\tFair\n(0.5)\tPoor\n(0)\n"
            + each("NAME\tAll\tSome\nof it\tFew").replace("\n\n", "\n")
            + "Docs\tAll\tSome\tFew",
            {name: [0, 0.5, 1] for name in (*NAMES, "Docs")},
        ),
        ("Item\tPoints\tScore\tNotes\nRoutes\t10\t\t\nTests\t10\t\t\nStyle\t10\t\t\n", PARTS),
    ],
)
def test_text_copied_from_a_browser(copied, criteria):
    assert read(copied) == criteria


def test_a_rubric_of_one_criterion_is_doubted():
    assert imported(PAGES["one scale for the whole"][0]).doubts == [
        "All that is under 'Rubric' was read as one criterion."
    ]
