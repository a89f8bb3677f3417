// A Streamlit component: reports which cell of the heatmap beside it is clicked.
// Plotly reports a click only on a point that it knows to be hovered, and forgets that whenever it draws again.
const DRAG_PIXELS = 8;

export default ({ data, parentElement, setStateValue }) => {
  const frame = parentElement.closest(".st-key-scrolling_heatmap");
  if (!frame) return;
  // As a state, not a trigger: a trigger is lost when a timer asks for another run before it has been read.
  frame.report = (row, column) => setStateValue("click", { row, column, at: Date.now() });
  frame.onpointerdown = (down) => {
    const plot = frame.querySelector(".nsewdrag")?.getBoundingClientRect();
    if (!plot || down.button) return;
    const [across, along] = [(down.clientX - plot.left) / plot.width, (down.clientY - plot.top) / plot.height];
    if (!(across >= 0 && across < 1 && along >= 0 && along < 1)) return;
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true };
    addEventListener("pointercancel", () => ended.abort(), options);
    addEventListener("pointerup", (up) => {
      ended.abort();
      if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > DRAG_PIXELS) return;
      frame.report(Math.floor(along * data.rows), Math.floor(across * data.columns));
    }, options);
  };
};
