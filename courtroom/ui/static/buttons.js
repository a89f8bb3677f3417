// A Streamlit component: shows a rendered template, and reports which of its data-press buttons is pressed.
export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector("div");
  if (root.shown !== data.html) root.innerHTML = root.shown = data.html;
  root.onclick = (event) => {
    const button = event.target.closest("[data-press]");
    if (button) setTriggerValue("pressed", button.dataset.press);
  };
};
