// frame.py calls this on each page switch, and it sets itself up only once.
function frame(css) {
  if (document.getElementById("courtroom-style")) return;
  document.head.append(Object.assign(document.createElement("style"), { id: "courtroom-style", textContent: css }));

  // Streamlit sets the colour scheme on the app, and puts dialogs outside it.
  const app = document.querySelector(".stApp");
  const followTheme = () => (document.body.style.colorScheme = getComputedStyle(app).colorScheme);
  new MutationObserver(followTheme).observe(app, { attributeFilter: ["class"] });
  followTheme();

  // A template's link to another page goes there as the Back button would: at once, and in the same session.
  document.addEventListener("click", (event) => {
    const link = event.target.closest(".court a[href]:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
  });
}
