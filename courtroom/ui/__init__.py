"""What the pages share.

A page is one file, `pages/NN_Its_title.py`. The sidebar lists it by its number, under that title:

    with frame("Its title") as visit:    # Theme, sidebar, and CourtroomError as a message.
        its_view.show(visit)             # visit.store; visit.access goes to everything that clones.

Students', models' and rubrics' text must stay text. There are three ways to show it:

    markup.show("name.html", **values)   # A Jinja template, which escapes. Also "package/templates/name.html".
    export.escape.inline(text)           # For what Streamlit reads as Markdown: labels, captions, help, options.
    markup.chart_text(text)              # For Plotly's labels and hover text.

The parts, by module:

    markup           pressed_in (a template with buttons), heading, note, empty_state, announce (a toast), explained
    navigation       page_link and go_to, by a page's title: go_to("Verdict", hearing=hearing_id); open_tab
    sign_in          signed_in_name(): who is at this tab, or "" where there is no sign-in
    background       start(key, work), stop, is_running, failure; start_hearing
    dossier          load_dossier(store, hearing_id): a hearing's rubric, evidence, votes and verdict, cached
    bench_picker     pick_bench(key), and then .choose() when the button is pressed
    rubric_picker    pick_rubric(key)
    more             more_fields(label, key), for what a form seldom needs
    evidence_cards   evidence_cards(dossier, facts.facts_of(dossier, criterion_id))
    opinions         opinion_columns(dossier, criterion_id)
    settling         settle_form(dossier, criterion_id)
    review           review(dossier, criterion_id): opinions, steps and the form together; review_dialog
    heatmap          heatmap(grid, key, ...) draws any Grid of Cells, and returns the cell that was clicked
    charts           show_chart, for a Plotly figure in the dashboard's style
    colours          JUDGE_COLOURS, SCORE_COLOURS; static/*.css has the classes, templates/parts.html the macros

A fragment or a dialog reruns without its page, so wrap its body in `markup.explained()`.
"""
