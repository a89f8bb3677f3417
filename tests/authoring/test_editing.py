import pytest

from courtroom.authoring.editing import (
    add_check,
    add_criterion,
    blank,
    examined,
    is_flaw,
    move_criterion,
    remove_check,
    take_suggestion,
)


def test_removing_a_definition_leaves_it_with_the_check_that_still_uses_it():
    document = blank("Mine")
    first, second = add_criterion(document, "One"), add_criterion(document, "Two")
    check_id = add_check(document, first, "Has a licence", "file", value="LICENSE", weight=3)["id"]
    second["checks"] = [{"id": check_id}]
    remove_check(document, first, check_id)
    move_criterion(document, second, -1)
    (heir,) = examined(document)[0].dimensions[0].checks
    assert (heir.value, heir.weight) == ("LICENSE", 1)


def test_a_ready_made_check_of_a_flaw_starts_out_wanting_it_absent():
    flaws = ["general.syntax_errors", "history.single_upload", "history.bulk_upload", "integrity.hidden_text"]
    assert list(filter(is_flaw, [*flaws, "general.readme", "general.tests_pass", "routes"])) == flaws


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "subprocess.run"),
        ("subprocess.runn", "subprocess.run"),
        (["os.system", "subprocess.runn", "my.own"], ["os.system", "subprocess.run", "my.own"]),
        (["my.own", ""], ["my.own", "subprocess.run"]),
    ],
)
def test_a_suggestion_mends_one_value_and_keeps_the_others(before, after):
    check = {"value": before}
    take_suggestion(check, "subprocess.run")
    assert check["value"] == after
