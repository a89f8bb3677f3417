// A Streamlit component: shows a rendered template, and reports which of its data-press buttons is pressed.
export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector("div");
  // On a cold load this can run before the stylesheet arrives, which is what sets the variable.
  root.style.visibility = "var(--once-styled, hidden)";
  root.wanted = data.html;
  const subjectOf = (button) => button.dataset.press.replace(/^\w+:/, "");
  const draw = () => {
    if (root.shown === root.wanted) return;
    root.innerHTML = root.shown = root.wanted;
    // The button that the keyboard pressed is gone, and its heir may be in another list.
    [...root.querySelectorAll("[data-press]")].find((one) => subjectOf(one) === document.pressedByKey)?.focus();
  };
  // Pressing a button commits the field that is left. Were the button then replaced, the click would be lost.
  if (root.matches(":active")) addEventListener("pointerup", () => setTimeout(draw), { once: true });
  else draw();
  root.onclick = (event) => {
    const button = event.target.closest("[data-press]");
    if (!button) return;
    document.pressedByKey = event.detail ? null : subjectOf(button);
    for (const movingOn of ["keydown", "pointerdown"]) {
      addEventListener(movingOn, () => (document.pressedByKey = null), { once: true });
    }
    setTriggerValue("pressed", button.dataset.press);
  };
};
