"""The dashboard. CONTRIBUTING.md says how to add a page.

Students', models' and rubrics' text must stay text. There are three ways to show it:

    markup.show("name.html", **values)   # A Jinja template, which escapes. Also "package/templates/name.html".
    export.escape.inline(text)           # For what Streamlit reads as Markdown: labels, captions, help, options.
    markup.chart_text(text)              # For Plotly's labels and hover text.

A fragment or a dialog reruns without its page, so wrap its body in `markup.explained()`.
"""
