// frame.py calls this on each page switch, and it sets itself up only once.
function frame(css) {
  if (document.getElementById("courtroom-style")) return;
  document.head.append(Object.assign(document.createElement("style"), { id: "courtroom-style", textContent: css }));

  // Streamlit sets the colour scheme on the app, and puts dialogs outside it.
  const app = document.querySelector(".stApp");
  const followTheme = () => (document.body.style.colorScheme = getComputedStyle(app).colorScheme);
  new MutationObserver(followTheme).observe(app, { attributeFilter: ["class"] });
  followTheme();

  // The server hangs up on a tab whose sign-in has ended. The work must then leave the screen too.
  // The tab that signs out is on its way to the provider, and a reload would cut that short.
  let signingOut = false;
  document.addEventListener("submit", ({ target }) => (signingOut ||= target.matches(".account")));
  new MutationObserver(async () => {
    if (app.dataset.testConnectionState === "CONNECTED") return;
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (!signingOut && [401, 403].includes(answer?.status)) location.reload();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });

  // A double click's second half would land on whatever has taken the button's place: the next student, say.
  const onceOnly = ":is([data-press], .stButton button, .stFormSubmitButton button):not([class*=st-key-repeatable] *)";
  document.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest(onceOnly)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // A digit picks a level. One that is held down, or pressed twice, must not pick for the next student.
  window.addEventListener("keydown", (event) => {
    if (!/^\d$/.test(event.key) || event.target.matches("input, textarea")) return;
    const isUnseen = document.querySelector("[class*=st-key-levels_]")?.getAnimations().length;
    if (event.repeat || isUnseen) event.stopImmediatePropagation();
  }, true);

  // Streamlit sends a text area only when it is left. In a "card_live" container, a pause in the typing will do.
  let pause;
  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[class*=st-key-card_live] textarea")) return;
    const send = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true, cancelable: true });
    clearTimeout(pause);
    pause = setTimeout(() => target.dispatchEvent(send), 800);
  });

  // A template's link to another page goes there as the Back button would: at once, and in the same session.
  document.addEventListener("click", (event) => {
    const link = event.target.closest(".court a[href]:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
  });
}
