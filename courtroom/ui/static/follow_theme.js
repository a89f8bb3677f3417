// Streamlit sets the colour scheme on the app, and puts dialogs outside it. This passes it on to them.
(() => {
  const app = document.querySelector(".stApp");
  const follow = () => (document.body.style.colorScheme = getComputedStyle(app).colorScheme);
  window.themeFollower ??= new MutationObserver(follow);
  window.themeFollower.observe(app, { attributeFilter: ["class"] });
  follow();
})();
