// A Streamlit component: hands the browser one file to save. It may be drawn again, and still saves only once.
export default ({ data }) => {
  if (document.lastSaved === data.token) return;
  document.lastSaved = data.token;
  const bytes = Uint8Array.from(atob(data.content), (letter) => letter.charCodeAt(0));
  const address = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
};
