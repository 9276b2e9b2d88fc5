// textual-serve's script reads these settings once the page has loaded.
const terminal = document.getElementById("terminal");
terminal.dataset.sessionWebsocketUrl = `wss://${location.host}/ws`;
// Large type, but never so large that the screens' 80 by 24 would not fit.
terminal.dataset.fontSize = Math.max(8, Math.floor(Math.min(18, innerWidth / 52, innerHeight / 34)));

let wasUsed = false;
terminal.addEventListener("keydown", () => (wasUsed = true), true);

// The keyboard always goes to the seat; and once that has closed, Enter opens another.
function attend() {
  const isClosed = document.body.classList.contains("-closed");
  if (isClosed && wasUsed) terminal.remove(); // or a student's work would stay on the screen for the next
  document.querySelector(isClosed ? "#closed a" : "#terminal textarea")?.focus();
}
new MutationObserver(attend).observe(document.body, { attributeFilter: ["class"] });
addEventListener("click", attend);
