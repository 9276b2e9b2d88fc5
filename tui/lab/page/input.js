// Keys, the mouse and fingers, as a child expects them to work.
import { terminal } from "./terminal.js";

// Reports of the window's focus, and of a mouse that only moves. The seat has no use for them, and each costs the box.
const NOISE = /^\x1b\[(I|O|<35;\d+;\d+M)$/;
const ESCAPE = "\x1b[27u"; // unlike a bare Esc, it cannot join the next key
const WHEEL = { up: 64, down: 65, rows: 2 }; // Textual scrolls two rows for each notch
const field = terminal.textarea;
let hasOwnCopy = false; // what was last cut or copied is in the seat, and not on this computer's clipboard
let isComposing = false;
let emptying;

export function listen(type) {
  terminal.onData((keys) => NOISE.test(keys) || type(keys === "\x1b" ? ESCAPE : keys));
  terminal.attachCustomKeyEventHandler(isForSeat);
  addEventListener("blur", () => (hasOwnCopy = false));
  addEventListener("click", attend);
  terminal.element.addEventListener("contextmenu", (event) => event.preventDefault());
  keepFieldEmpty();
  scrollBySwiping(type);
  keepBackInside(() => type(ESCAPE));
}

export function attend() {
  if (!document.querySelector("dialog[open]") && document.body.dataset.connection === "open") terminal.focus();
}

// A tablet shows its keyboard only while there is somewhere to type.
export function expectTyping(isTyping) {
  const mode = isTyping ? "text" : "none";
  if (field.inputMode === mode) return;
  field.inputMode = mode;
  if (navigator.maxTouchPoints > 0) field.blur();
  attend();
}

export function forget() {
  field.value = "";
  hasOwnCopy = false;
}

function isForSeat(event) {
  const key = event.ctrlKey && !event.altKey ? event.key.toLowerCase() : "";
  if (key === "x" || key === "c") hasOwnCopy = true;
  return !(key === "v" && !hasOwnCopy) && event.key !== "F5";
}

// xterm.js leaves capitals, pasted text and all that a tablet's keyboard types in its hidden field.
function keepFieldEmpty() {
  const emptySoon = () => {
    clearTimeout(emptying);
    emptying = setTimeout(() => isComposing || (field.value = ""), 200);
  };
  field.autocomplete = "off";
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("compositionend", () => (isComposing = false));
  for (const name of ["keydown", "input", "compositionend"]) field.addEventListener(name, emptySoon, true);
}

function scrollBySwiping(type) {
  const area = terminal.element.querySelector(".xterm-screen");
  let place, lastY;
  area.addEventListener("touchstart", ({ touches: [touch] }) => {
    const { left, top, width, height } = area.getBoundingClientRect();
    const column = Math.ceil(((touch.clientX - left) / width) * terminal.cols);
    place = `${column};${Math.ceil(((touch.clientY - top) / height) * terminal.rows)}`;
    lastY = touch.clientY;
  }, { passive: true });
  area.addEventListener("touchmove", ({ touches }) => {
    const notch = (area.clientHeight / terminal.rows) * WHEEL.rows;
    const notches = Math.trunc((touches[0].clientY - lastY) / notch);
    if (touches.length > 1 || !notches) return;
    lastY += notches * notch;
    type(`\x1b[<${notches > 0 ? WHEEL.up : WHEEL.down};${place}M`.repeat(Math.abs(notches)));
  }, { passive: true });
}

// A Chromebook's Back key goes back a screen, and does not leave the page. Browsers allow that only after a key or click.
function keepBackInside(goBack) {
  const guard = () => history.state || history.pushState("seat", "");
  for (const name of ["keyup", "click"]) addEventListener(name, guard, true);
  addEventListener("popstate", () => {
    if (history.state) return;
    history.forward();
    goBack();
  });
}
