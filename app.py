"""`streamlit run` imports this file for its `app`, which then runs the same file as the first page."""

import streamlit as st

if __name__ == "__main__":
    from courtroom.ui.hearing import new_hearing
    from courtroom.ui.shell.frame import frame

    with frame("New hearing") as visit:
        new_hearing.show(visit)
else:
    from courtroom.ui.serving import server

    app = st.App(__file__, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
