"""The ways in which courses write a rubric down."""

import pytest

from courtroom.authoring.importing import import_rubric


def read(text, name="page.md"):
    rubric = import_rubric(name, text.encode()).rubric
    return {one.name: list(one.own_scale.points) for one in rubric.dimensions}


FOUR = {"Tests": [1, 2, 3, 4], "Style": [1, 2, 3, 4]}
TWO = {"Tests": [0, 1, 3], "Deployment": [0, 2]}
PARTS = {"Tests": [0, 10], "Style": [0, 5]}


def twice(form):
    return "# Shop\n\nBuild a shop:\n\n1. Fork it\n2. Push it\n\n## Rubric\n\n" + "".join(
        form.format(number=number, name=name) + "\n\n" for number, name in enumerate(FOUR, 1)
    )


@pytest.mark.parametrize(
    "form",
    [
        "### {number}. {name}\n\n* 4: All\n* 3: Most\n* 2: Some\n* 1: Few",
        "### {name}\n\n- 4 - All\n- 3 - Most\n- 2 - Some\n- 1 - Few",
        "### {name}\n\n4. All\n3. Most\n2. Some\n1. Few",
        "### {name}\n\n1. It is not begun\n2. Some is there\n3. Most is there\n4. All is there, and more",
        "**{name}**\n\n* **4:** All\n* **3:** Most\n* **2:** Some\n* **1:** Few",
        "### {name}\n\nIs it there?\n\n4: All\n\n3: Most\n\n2: Some\n\n1: Few",
        "{name}\n4: All\n3: Most\n2: Some\n1: Few",
        "### {name}\n\n- [ ] Novice - Few\n- [ ] Advanced Beginner - Some\n"
        "- [ ] Proficient - Most\n- [ ] Exceptional - All",
        "### {name}\n\n* **Novice** Few\n* **Advanced Beginner** Some\n* **Proficient** Most\n* **Exceptional** All",
        "### {name}\n\n* 4 (Exceptional): All\n* 3 (Passing): Most\n* 2 (Below): Some\n* 1 (Failing): Few",
        "### {name}\n\n* Excellent (4): All\n* Good (3): Most\n* Fair (2): Some\n* Poor (1): Few",
        "**{number}. {name}:**\n4 - All\n3 - Most\n2 - Some\n1 - Few",
        "### {name}\n**Score: 4** all\n**Score: 3** most\n**Score: 2** some\n**Score: 1** few",
        "### {name}\n\n- 4. all\n- 3. most\n- 2. some\n- 1. few",
        "### {name}\n\n- Stellar: All\n- Proficient: Most\n- Developing: Some\n- Novice: Few",
        "{name}.\n\n* 4: All\n* 3: Most\n* 2: Some\n* 1: Few",
        "### {name}\n\n* Level 4: All\n* Level 3: Most\n* Level 2: Some\n* Level 1: Few",
        "### {name}\n\n* 4 All of it\n* 3 Most of it\n* 2 Some of it\n* 1 Little of it",
        "### {name}\n\n* 4: All, with 100% cover\n* 3: Most (90% cover)\n* 2: Some - 50%\n* 1: Few",
        "### {name}\n\n#### 4\n\n* All\n\n#### 3\n\n* Most\n\n#### 2\n\n* Some\n\n#### 1\n\n* Few",
        "### {name}\n\n**Exceptional**\n\n* All\n\n**Meets expectations**\n\n* Most\n\n**Below expectations**\n\n* Some"
        "\n\n**Well below expectations**\n\n* Few",
        "### {name}\n\n| Score | Description |\n|-|-|\n| 1 | Few |\n| 2 | Some |\n| 3 | Most |\n| 4 | All |",
        "### {name}\n\n| 4 | 3 | 2 | 1 |\n|-|-|-|-|\n| All | Most | Some | Few |",
        "### {name}\n\n| Level | Points | Meaning |\n|-|-|-|\n| Gold | 4 | All |\n| Silver | 3 | Most |\n"
        "| Bronze | 2 | Some |\n| Tin | 1 | Few |",
        "<details><summary>{name}</summary>\n\n* 4: All\n* 3: Most\n* 2: Some\n* 1: Few\n\n</details>",
    ],
)
def test_a_name_over_its_levels(form):
    assert read(twice(form)) == FOUR


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "* Tests\n  * 0 points: No\n  * 1 point: Few\n  * 3 points: All\n"
            "* Deployment\n  * 0 points: No\n  * 2 points: Yes",
            TWO,
        ),
        ("Tests\n0 points: No\n1 point: Few\n3 points: All\nDeployment\n0 points: No\n2 points: Yes", TWO),
        (
            "• Tests\n• 0 points: No\n• 1 point: Few\n• 3 points: All\n• Deployment\n• 0 points: No\n• 2 points: Yes",
            TWO,
        ),
        ("Tests\n\n0 pts: No\n\n1 pt: Few\n\n3 pts: All\n\nDeployment\n\n0 pts: No\n\n2 pts: Yes", TWO),
        (
            "## Criteria\n* Tests\n  * 0 points: No\n  * 2 points: Unit\n  * 2 points: Or others\n* Habits\n"
            "  * [ ] A linter is used (1 point)\n  * [ ] There is CI (2 points)\n"
            "* Bonus points (not taught)\n  * [ ] It is in the cloud (2 points)",
            {"Tests": [0, 2], "A linter is used": [0, 1], "There is CI": [0, 2], "It is in the cloud": [0, 2]},
        ),
        (
            "* Storage (choose one)\n  * Files\n    * 0 points: No\n    * 2 points: Yes\n"
            "  * Tables\n    * 0 points: No\n    * 2 points: Yes",
            {"Storage (choose one)": [0, 2]},
        ),
        (
            "* Tests\n  * 0 points: No\n  * 1 point: Few\n  * 3 points: All\n* Deployment\n  * 2 points: It is live",
            TWO,
        ),
        ("## Grading\n- 10 pts: Tests\n- 5 pts: Style", PARTS),
        ("## Grading\n- Tests: 10\n- Style: 5\n- Total: 15", PARTS),
        ("## Tests (10 points)\nWrite some.\n## Style - 5 marks\nBe neat.", PARTS),
        ("___/10 Tests\n___/5 Style", PARTS),
        ("## Code (15 points)\n- Tests (10 points)\n- Style (5 points)", PARTS),
        ("## Rubric\n- [ ] It starts\n- [x] It stops", {"It starts": [0, 1], "It stops": [0, 1]}),
        (
            "## Rubric\n### Tests\n- They pass\n- They assert\n### Style\n- It is neat\n\n"
            "## Scale\n- 3: All\n- 2: Most\n- 0: None",
            {"Tests": [0, 2, 3], "Style": [0, 2, 3]},
        ),
        (
            "## Front\nCriteria\tSpecifications\nMake a page\n\nIt loads.\n\nIt is neat.\n\nMake a form\n\nIt posts.",
            {"Make a page": [0, 1], "Make a form": [0, 1]},
        ),
    ],
)
def test_lists_and_plain_text(text, expected):
    assert read(text, "pasted text") == expected


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Criteria,Excellent,Adequate,Poor\nA,c,b,a", [1, 2, 3]),
        ("Criteria,Missing,Partial,Complete\nA,a,b,c", [0, 1, 2]),
        ("Criteria,1,2,3,4,5,Weight\nA,a,b,c,d,e,x2", [2, 4, 6, 8, 10]),
        ("Criteria,Weight,1,2,3\nA,2,a,b,c", [2, 4, 6]),
        ("Criteria,Level 1,Level 2,Level 3,Level 4\nA,a,b,c,d", [1, 2, 3, 4]),
        ("Criteria,Weight,Good (2),Poor (0)\nA,30%,b,a", [0, 30]),
        ("Criteria,Weight,0,1,2,3\nA,10%,a,b,c,d", [0, 3.3333, 6.6667, 10]),
        ('Criteria;Max points;Poor;Good\nA;2,5;a;"b\nc"', [0, 2.5]),
        ("Criteria,Top,Middle,Bottom\nA,10 pts: c,b (5 points),0: a", [0, 5, 10]),
        ("Criteria,Good (2),Poor (0)\nA (30 points),b,a", [0, 30]),
        ("Criteria,Poor,Good\nA - 70%,a,b", [0, 70]),
        ('Criteria,Ratings,,,Pts\nA,"4 pts\nC",2 pts B,0 pts A,4 pts', [0, 2, 4]),
        ("Category,Criterion,0,1\nCode,A,a,b", [0, 1]),
        ("Criterion,Points,Best (100%),Good (80%),Poor (40%)\nA,20,c,b,a", [8, 16, 20]),
        ("Poor (0%),Good (80%),Points,Criterion\na,b,2.0E+01,A", [0, 16]),
        ("Criterion,Excellent,Good,Poor\nA,20,15,0", [0, 15, 20]),
        ("Criterion,9–10,5–8,0–4\nA,c,b,a", [4, 8, 10]),
        ("Criterion,Absent,Weak,Good\n,0,1,3\nA,a,b,c", [0, 1, 3]),
        ("Kriterium;Sehr gut (3 Punkte);Mangelhaft (1 Punkt)\nA;b;a", [1, 3]),
        ("Week 6,,\n,,\nCriterion,0,2\nA,a,b\nTotal,,2", [0, 2]),
        ("Criterion,Level,Points,Description\nA,Good,5,b\n,Fair,3,a\n,Poor,0,a", [0, 3, 5]),
        ("Criterion,Points,Description\nA,4,It works\nA,2,It partly works\nA,0,It does not", [0, 2, 4]),
        (
            "Rubric Name,Criteria Name,Criteria Description,Criteria Enable Range"
            + ",Rating Name,Rating Description,Rating Points" * 3
            + "\nLab,A,It works,false,Done,All,20,Begun,,13,Absent,None,0",
            [0, 13, 20],
        ),
    ],
)
def test_the_ways_in_which_a_table_values_its_levels(text, points):
    assert read(text, "week.csv") == {"A": points}


@pytest.mark.parametrize(
    "text",
    [
        "| | Tests | Style |\n|-|-|-|\n| **4: Exceptional** | a | a |\n| **3: Passing** | b | b |\n"
        "| **2: Below** | c | c |\n| **1: Failing** | d | d |",
        "| | Tests | Style |\n|-|-|-|\n| Exceptional | a | a |\n| Meets Expectations | b | b |\n"
        "| Below Expectations | c | c |\n| Well Below Expectations | d | d |",
        "Criterion\t4\t3\t2\t1\nTests\ta\tb\tc\td\nStyle\ta\tb\tc\td",
        "Criterion,4,3,2,1\nTests,a,b,c,d\nStyle,a,b,c,d",
        "<table><tr><th rowspan=2>Criterion<th colspan=4>Rating<tr><th>1<th>2<th>3<th>4"
        "<tr><td>Tests<td>a<td>b<td>c<td>d<tr><td>Style<td>a<td>b<td>c<td>d</table>",
    ],
)
def test_pasted_tables(text):
    assert read(text, "pasted text") == FOUR


def test_several_tables_add_up():
    table = "### {}\n\n| Points | Requirement |\n|-|-|\n{}\n"
    text = table.format("Idea", "| 5 | It suits |\n") + table.format(
        "Code", "| 20 | It is split |\n| 15 | It works |\n"
    )
    assert read(text) == {"It suits": [0, 5], "It is split": [0, 20], "It works": [0, 15]}


def test_a_summary_is_not_counted_twice():
    summary = "## Grading\n\n| Part | Points |\n|-|-|\n| Tests | 10 |\n| Style | 5 |\n\n"
    detail = "## Tests\n- 10 pts: All\n- 0 pts: None\n\n## Style\n- 5 pts: Neat\n- 0 pts: Not"
    assert read(summary + detail) == PARTS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|Task|Missing (0)|Meets (2)|Exceeds (3)|\n|-|-|-|-|\n|Tests|||n/a|\n|A logo|n/a|n/a||", {"Tests": [0, 2]}),
        (
            "|Rubric|Grades 0 - 2|Grades 3 - 4|Grades 5 - 6|\n|-|-|-|-|\n|Meaning|Missing|Fair|Good|\n|A|a|b|c|",
            {"A": [2, 4, 6]},
        ),
        ("|||Poor|Good|\n|-|-|-|-|\n||Weight|[0, 60)|[60, 100]|\n|A|10|a|b|", {"A": [6, 10]}),
        ("|Task|Points|\n|-|-|\n|**Code**|**15**|\n|Tests|10|\n|Style|5|\n|Total|15|\n|A logo|2|", PARTS),
        ("## Rubric\n- Tests 7 / 10 pts\n- Style 5 / 5 pts", PARTS),
        ("## Code (10 pts)\nEach item is worth 5 points.\n1. Tests\n2. Style", {"Tests": [0, 5], "Style": [0, 5]}),
        (
            "## Tests of it (10 pts)\nWrite some.\n## Style of it (5 pts)\nBe neat.\n"
            "## Summary\n|Part|Points|\n|-|-|\n|Tests|10|\n|Style|5|",
            {"Tests of it": [0, 10], "Style of it": [0, 5]},
        ),
    ],
)
def test_grids_groups_and_rules_for_every_item(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (
            "Code (15 points)\nTests (10 points)\nStyle (5 points)\nDocs (4 points)\nGuide (3 points)\nLog (1 point)",
            [[0, 10], [0, 5], [0, 3], [0, 1]],
        ),
        ("Tests (10 points)\nStyle (5 points)\nDocs (5 points)", [[0, 10], [0, 5], [0, 5]]),
        (
            "Storage (either files or tables)\nFiles\n0 points: No\n2 points: Yes\n"
            "Tables\n0 points: No\n2 points: Yes\nStorage tests\n0 points: No\n3 points: Yes",
            [[0, 2], [0, 3]],
        ),
        (
            "Tests\n0 points: No\n3 points: Yes\nStorage (either files or tables)\n"
            "Files\n0 points: No\n2 points: Yes\nTables\n0 points: No\n2 points: Yes",
            [[0, 3], [0, 2]],
        ),
        (
            "Tests (3 points)\n[ ] All (3 pts)\n[ ] None (0 pts)\nStyle (2 points)\n[ ] Neat (2 pts)\n[ ] Not (0 pts)",
            [[0, 3], [0, 2]],
        ),
        ("Marks\n\n\tPoor (0)\tGood (2)\nTests\ta\tb\nStyle\ta\tb\n\nGood luck.", [[0, 2], [0, 2]]),
        ("Tests (4 points)\n\nDo they pass?\n\nScore\tMeaning\n0\tNone\n1\tFew\n4\tAll", [[0, 1, 4]]),
    ],
)
def test_a_page_copied_from_a_browser_has_lost_its_headings_and_indents(text, points):
    assert list(read(text, "pasted text").values()) == points
