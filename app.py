"""`streamlit run` imports this file for its `app`, which then runs the same file as the first page."""

import streamlit as st

if __name__ == "__main__":
    from courtroom.ui.frame import frame
    from courtroom.ui.views import new_hearing

    with frame("New hearing") as visit:
        new_hearing.show(visit)
else:
    from courtroom.ui import server

    app = st.App(__file__, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
