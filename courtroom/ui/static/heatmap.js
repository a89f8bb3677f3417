// A Streamlit component: reports which cell of the heatmap beside it is clicked.
// Streamlit builds a chart anew whenever its figure changes, and Plotly's own selection loses any click meanwhile.
const DRAG_PIXELS = 8;

export default ({ data, parentElement, setStateValue }) => {
  const frame = parentElement.closest(".st-key-scrolling_heatmap");
  if (!frame) return;
  const measure = () => {
    const [cells, outer] = [frame.querySelector(".nsewdrag")?.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (cells?.height) frame.cells = new DOMRect(cells.x - outer.x, cells.y - outer.y, cells.width, cells.height);
  };
  const watcher = new MutationObserver(() => requestAnimationFrame(measure));
  watcher.observe(frame, { childList: true, subtree: true });

  frame.onpointerdown = (down) => {
    measure();
    if (!frame.cells || down.button) return;
    const outer = frame.getBoundingClientRect();
    const row = Math.floor((data.rows * (down.clientY - outer.y - frame.cells.y)) / frame.cells.height);
    const column = Math.floor((data.columns * (down.clientX - outer.x - frame.cells.x)) / frame.cells.width);
    if (row < 0 || column < 0) return;
    const ended = new AbortController();
    const release = (up) => {
      ended.abort();
      const moved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
      // A state, since a trigger lasts for one run only, and a timer may ask for the next before it is read.
      if (up.type === "pointerup" && moved <= DRAG_PIXELS) setStateValue("click", { row, column, at: Date.now() });
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: ended.signal, capture: true });
    }
  };
  return () => watcher.disconnect();
};
