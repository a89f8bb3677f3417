from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, rubric_of
from tests.support.pages import SCRIPTS, run_page, text_of
from tests.support.programs import program
from tests.support.repositories import write_files


def test_earlier_work_is_added_on_the_page_and_dropped_again(store, tmp_path):
    write_files(tmp_path, {"ada/main.py": program(1), "last/kim/main.py": program(1)})
    record = graded_class(store, [entry("Ada", tmp_path / "ada")], rubric_of(SAFETY))
    app = run_page(next(script for script in SCRIPTS if "Docket" in script), tab="Similar code")
    app.session_state[f"earlier_{record.docket.id}_more_opened"] = True
    app.run().text_input[0].set_value(str(tmp_path / "last"))
    next(button for button in app.button if button.label == "Compare with these too").click().run()
    assert "<h2>kim (earlier)</h2>" in text_of(app)
    next(button for button in app.button if button.label == "Drop the earlier work").click().run()
    assert "Nothing could be compared" in text_of(app)
