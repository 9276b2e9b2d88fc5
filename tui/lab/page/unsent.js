// Words typed in an editor that never reached the seat. This tab offers them when their writer is next in one.
const dialog = document.getElementById("unsent"), shown = document.getElementById("words");
const WAYS_OUT = ["\x1b[27u", "\x11"]; // Esc and Ctrl+Q, after which a PIN could have been typed
let offeredTo = "";

export function keep(writer, keys) {
  if (!writer) return;
  let words = [];
  for (const key of keys) {
    if (WAYS_OUT.includes(key)) break;
    if (key === "\x7f") words.pop();
    else if (key >= " " || key === "\r") words = [...words, ...key];
  }
  if (words.join("").trim()) sessionStorage[writer] = (sessionStorage[writer] ?? "") + words.join("");
}

// With no writer, it hides the words and keeps them.
export function offer(writer) {
  if (writer === offeredTo) return;
  offeredTo = writer;
  shown.textContent = (writer && sessionStorage[writer]?.replaceAll("\r", "\n")) || "";
  if (shown.textContent) dialog.showModal();
  else dialog.close();
}

export function connect(type, attend) {
  dialog.onclose = attend;
  dialog.querySelector("form").onsubmit = ({ submitter }) => {
    if (submitter.id === "retype") type(sessionStorage[offeredTo]);
    sessionStorage.removeItem(offeredTo);
    shown.textContent = "";
  };
}
