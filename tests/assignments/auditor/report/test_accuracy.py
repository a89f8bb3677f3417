import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.analysis.prose.paths import Files, paths_in
from courtroom.assignments.auditor.report import accuracy
from courtroom.records.report import Page, Report
from tests.support.auditors import auditor
from tests.support.documents import CHAIN, FAN, markdown_case, new_pdf, read_pdf
from tests.support.sound_auditor import auditor_files
from tests.support.submissions import casefile_of

FILES = {
    "src/graph.py": "def build_graph(): ...",
    "src/tools/repo_tools.py": "def clone_repo(): ...",
    "src/nodes/judges.py": "# To do\n",
    "src/nodes/__init__.py": "",
    "docs/design.md": "Design",
}
TRUE_CLAIMS = (
    "The detectives run in parallel. Each list in the state has a reducer. "
    "All judges call with_structured_output to get an opinion."
)


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("The rules are in src/nodes/justice.py.", "src/nodes/justice.py"),
        ("The wiring is in `src/core/graph.py`, in one function.", "src/core/graph.py"),
        (r"The rules are in src\nodes\justice.py.", "src/nodes/justice.py"),
        ("Cloning is done by src/tools/git tools.py alone.", "src/tools/git_tools.py"),
        ("| File | Job |\n|---|---|\n| src/state.py | The state |", "src/state.py"),
        ("```\nsrc/\n├── graph.py\n└── state.py\n```", "state.py"),
        ("The decisions are recorded in docs/decisions.md.", "docs/decisions.md"),
        ("# Remediation plan\nRefactor src/nodes/context.py to read the rubric.", "src/nodes/context.py"),
        ("The rules are in src/nodes/justice.py, with no model call.", "src/nodes/justice.py"),
        ("src/nodes/justice.py weighs the judges and their scores.", "src/nodes/justice.py"),
        ("The state (src/state.py) is typed so that nodes may share it.", "src/state.py"),
    ],
)
def test_a_file_that_is_presented_as_ours_must_exist(text, cited):
    finding = accuracy.missing_paths.find(markdown_case(text, FILES))
    assert (finding.found, finding.contradictions, finding.excerpt.location) == (True, 1, "report:1")
    assert cited in finding.rationale


@pytest.mark.parametrize(
    "text",
    [
        "See src/graph.py, ./src/graph.py, tools/repo_tools.py, Graph.py and my-auditor/src/graph.py:12.",
        "Cloning is done by src/tools/repo tools.py alone.",
        "Cloning is done by src/tools/re\npo_tools.py and src/\ngraph.py.",
        "We will put the rules in src/nodes/justice.py.",
        "Later we want to make src/nodes/justice.py.",
        "# Next steps\n## Rules\nThe rules go in src/nodes/justice.py.",
        "Add tests/test_graph.py for the wiring.",
        "These files are planned:\n- src/cache.py\n- src/nodes/justice.py",
        "```\nsrc/\n├── graph.py\n└── cache.py   # in progress\n```",
        "src/cache.py (new) holds the cache.\n\nThe size is set in src/cache.py.",
        "A report may cite a file, e.g. src/fake.py, to mislead.",
        "The peer's repository keeps its judges in src/agents/judges.py.",
        "# Audit\n## Findings on my peer\nThe clone in src/git.py is unsafe.",
        "The program writes its verdict to docs/verdict.md and audit/report.md.",
        "At first the code was in src/old.py.",
        "I moved src/old.py into the graph.",
        "The rubric expects src/agents.py.",
        "The RepoInvestigator parses src/models.py to find the reducers.",
        "There is no src/cache.py, and src/old.py was removed.",
        "Unlike requirements.txt, a lock file pins everything.",
        "The module src.nodes.judges.py holds them.",
        "1.src/graph.py builds the graph.",
        "It inspects src/state.py or src/models.py in each submission.",
        "The keys are in src/keys.py, which is git-ignored.",
        "I replaced src/old.py with src/graph.py.",
        "It reads src/nodes/*.py, /tmp/work/main.py and https://x.test/a/b.py, in Node.js.",
    ],
)
def test_shortened_planned_generated_and_other_peoples_files_are_not_missing(text):
    assert accuracy.missing_paths.find(markdown_case(text, FILES)).found is False


@given(st.lists(st.sampled_from(["src", "graph", "repo", "tools", ".py", ".md", "é", *"/\\._- \n\t:(*"])).map("".join))
def test_any_jumble_gives_mentions_that_lie_in_the_text_and_name_only_real_files(text):
    for mention in paths_in(text):
        assert text[mention.start : mention.end].replace("\\", "/").endswith(mention.path)
        assert Files(FILES).find(mention) in (None, *FILES)


@given(
    st.from_regex(r"([a-w]{1,8}/){0,3}[a-w][a-w_]{0,12}\.py", fullmatch=True),
    st.sampled_from(["`{}`", "({}).", "{}:7,"]),
)
def test_a_real_path_is_found_in_any_punctuation(path, frame):
    assert [Files([path]).find(mention) for mention in paths_in(f"See {frame.format(path)}")] == [path]


@pytest.mark.parametrize(
    ("probe", "yes", "no"),
    [
        (accuracy.cites_files, "See graph.py, repo_tools.py and docs/design.md.", "See graph.py and graph.py."),
        (accuracy.empty_files, "The judges are in src/nodes/judges.py.", "See src/nodes/__init__.py and src/graph.py."),
        (accuracy.empty_files, "The judges are in judges.py.", "The judges will be in judges.py."),
        (accuracy.unknown_names, "It calls make_graph() and fetch_repo().", "It calls build_graph() and clone_repo()."),
        (accuracy.unreliable, "See src/a.py, src/b.py and src/c.py.", "See src/a.py and src/b.py."),
        (accuracy.fictional, f"See {', '.join(f'src/{name}.py' for name in 'abcdefg')}.", "See src/a.py and src/b.py."),
        (accuracy.on_topic, "The graph is made by build_graph in graph.py.", "Sales of coffee rose in the spring."),
    ],
)
def test_each_fact_about_files_and_names_has_both_answers(probe, yes, no):
    assert probe.find(markdown_case(yes, FILES)).found is True
    assert probe.find(markdown_case(no, FILES)).found is False


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("The three judges run in parallel on the same evidence.", "parallel judges"),
        ("The judges in src/graph.py run in parallel.", "parallel judges"),
        ("The judges run in parallel rather than sequentially.", "parallel judges"),
        ("The judges run in parallel, and later their opinions are merged.", "parallel judges"),
        ("Parallel execution of the three judges halves the time.", "parallel judges"),
        ("All detective is working in same time.", "parallel detectives"),
        ("A judge retries twice when its answer is malformed.", "judges that retry"),
        ("If the clone fails, a conditional edge routes to the end.", "routes around failures"),
        ("A security finding caps the score at three.", "a security cap"),
    ],
)
def test_a_claimed_feature_that_the_code_lacks_is_a_false_claim(text, feature):
    finding = accuracy.false_claims.find(markdown_case(text, auditor(CHAIN)))
    assert (finding.found, finding.contradictions, finding.excerpt.content) == (True, 1, text)
    assert feature in finding.rationale


@pytest.mark.parametrize(
    "text",
    [
        "The judges will run in parallel.",
        "I want make judges run in parallel.",
        "In the first version the judges ran in parallel.",
        "The judges do not run in parallel.",
        "# Roadmap\nThe judges run in parallel.",
        "My peer's judges run in parallel.",
        "The investigator checks whether judges run in parallel.",
        "The judges run in parallel. In truth, parallel judges are not yet implemented.",
        "Retry logic for malformed answers is missing.",
        "A security flaw does not cap the score.",
        "We dropped the parallel judges to save tokens.",
        "Neither detectives nor judges run in parallel.",
        "The judges run one after another, although the library runs nodes in parallel.",
        "The tools run in parallel and the judges come last.",
        "The judges read evidence that was gathered in parallel.",
        "The detectives work in parallel threads inside one node.",
        "The client retries when a judge hits the rate limit.",
        "| Feature | Built |\n|-|-|\n| Parallel judges | No |\n| Judge retry logic | ❌ |",
        "- [ ] Judges run in parallel",
    ],
)
def test_plans_denials_and_other_peoples_features_are_not_claims(text):
    assert accuracy.false_claims.find(markdown_case(text, auditor(CHAIN))).found is False


def test_a_plan_is_recognised_under_a_heading_in_plain_type():
    case = casefile_of(FILES, report=read_pdf(new_pdf("3. Future work\n\nThe cache goes in src/cache.py.")))
    assert accuracy.missing_paths.find(case).found is False


def test_a_path_that_ocr_misspelt_is_not_missing():
    page = Page(number=1, text="Cloning is done by src/tools/repo_tooIs.py.", scanned=True)
    case = casefile_of(FILES, report=Report(name="scan.pdf", kind="pdf", pages=(page,)))
    assert accuracy.missing_paths.find(case).found is False


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Tree-Sitter parses each file of the code.", True),
        ("The evidence is merged by operator.ior in the state.", True),
        ("The evidence is merged by operator.add in the state.", False),
        ("We chose the built-in parser over Tree-Sitter.", False),
        ("We will parse each file with Tree-Sitter.", False),
    ],
)
def test_a_library_that_the_report_relies_on_must_be_used(text, found):
    files = auditor(FAN) | {"src/notes.py": "HINT = 'tree_sitter'  # operator.ior"}
    assert accuracy.unknown_names.find(markdown_case(text, files)).found is found


@pytest.mark.parametrize(("files", "found"), [(auditor(FAN), True), (auditor_files(), False)])
def test_a_claimed_rule_is_checked_against_the_code(files, found):
    case = markdown_case("A variance above two makes the chief justice re-evaluate the score.", files)
    assert accuracy.overstated.find(case).found is found


def test_true_claims_hold():
    case = markdown_case(TRUE_CLAIMS, auditor(FAN))
    assert (accuracy.claims_hold.find(case).found, accuracy.false_claims.find(case).found) == (True, False)
    assert accuracy.claims_hold.find(markdown_case("It is a fine system.", auditor(FAN))).found is False


def test_a_thorough_report_is_borne_out_on_half_of_the_main_features_and_can_mostly_be_checked():
    more = "The judges run in parallel. Each opinion is a Pydantic model. The chief justice is deterministic."
    tied = "All of this is wired up in src/graph.py today. The verdict comes from the ChiefJustice node at last."
    assert accuracy.thorough.find(markdown_case(f"{TRUE_CLAIMS} {tied}", auditor(FAN))).found is False
    assert accuracy.thorough.find(markdown_case(f"{TRUE_CLAIMS} {more} {tied}", auditor(FAN))).found is True
    boasts = "It finds every flaw that a human grader finds. " * 20
    assert accuracy.claims_hold.find(markdown_case(f"{TRUE_CLAIMS} {more} {boasts}", auditor(FAN))).found is False


@pytest.mark.parametrize("what", ["opinions", "verdicts", "rulings", "marks"])
def test_the_name_for_what_the_judges_write_does_not_decide_whether_it_is_a_claim(what):
    case = markdown_case(f"The judges run in parallel and write their {what} to the state.", auditor(CHAIN))
    assert accuracy.false_claims.find(case).found is True


def test_what_is_said_of_their_repository_is_no_claim():
    case = markdown_case("In their repository the judges run in parallel. Their src/panel.py is long.", auditor(CHAIN))
    assert (accuracy.false_claims.find(case).found, accuracy.missing_paths.find(case).found) == (False, False)


def test_a_word_processors_bullets_part_a_claim_from_the_plan_beside_it():
    text = "\uf0b7 The judges run in parallel on the evidence that was gathered\n\uf0b7 A cache is planned"
    case = casefile_of(auditor(CHAIN), report=Report(name="a.pdf", kind="pdf", pages=(Page(number=1, text=text),)))
    assert accuracy.false_claims.find(case).found is True


def test_errors_that_are_each_a_guess_do_not_add_up_to_a_certainty():
    finding = accuracy.unreliable.find(markdown_case("See one.py, two.py and three.py.", FILES))
    assert (finding.found, finding.confidence < 0.8) == (True, True)


def test_a_plan_to_mend_the_judges_does_not_say_that_they_are_unbuilt():
    case = markdown_case("# Remediation plan: judges\nMake them harsher.", auditor(FAN))
    assert accuracy.outdated.find(case).found is False


def test_code_that_cannot_be_read_contradicts_nothing():
    case = markdown_case(TRUE_CLAIMS, unread={"src/graph.py": "it is too large"}, sizes={"src/graph.py": 10**8})
    assert (accuracy.false_claims.find(case).found, accuracy.claims_hold.find(case).found) == (False, None)


@pytest.mark.parametrize(("built", "found"), [(FAN, True), (FAN[:3], False)])
def test_a_plan_for_judges_is_outdated_once_they_are_built(built, found):
    assert (
        accuracy.outdated.find(markdown_case("# Plan for the judges\nThey come next.", auditor(built))).found is found
    )


@pytest.mark.parametrize(
    ("probe", "text", "said"),
    [
        (accuracy.cites_files, "See graph.py.", "1 real file, where the check asks for 3"),
        (accuracy.unreliable, "See src/a.py and src/b.py.", "that is 2; this applies from 3"),
        (accuracy.fictional, "See src/a.py and src/b.py.", "that is 2; this applies from 7"),
        (accuracy.unknown_names, "It calls make_graph() first.", "but for make_graph"),
    ],
)
def test_a_figure_comes_with_the_bar_that_it_is_held_to(probe, text, said):
    assert said in probe.find(markdown_case(text, FILES)).rationale


def test_a_products_name_is_not_a_missing_file():
    case = markdown_case("The page runs on React/Node.js, and the model on llama.cpp.", FILES)
    assert accuracy.missing_paths.find(case).found is False
