// A Streamlit component: shows a rendered template, and reports which of its data-press buttons is pressed.
export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector("div");
  // On a cold load this can run before the stylesheet arrives, which is what sets the variable.
  root.style.visibility = "var(--once-styled, hidden)";
  if (root.shown !== data.html) root.innerHTML = root.shown = data.html;
  root.onclick = (event) => {
    const button = event.target.closest("[data-press]");
    if (button) setTriggerValue("pressed", button.dataset.press);
  };
};
