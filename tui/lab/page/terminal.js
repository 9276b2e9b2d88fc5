// The terminal, and how it fits the window.
const { Terminal, FitAddon, CanvasAddon, Unicode11Addon } = window.xterm;

const FONT = '"Roboto Mono"';
const CELL = { width: 0.61, height: 1.35 }; // of the font's size, with room for rounding
const USUAL = { pixels: 18, columns: 80, rows: 24 };
const LEAST = { columns: 64, rows: 18, rowsOverKeyboard: 12 };
const STEP = 1.2;
// Textual sets these when it starts, which a reloaded page has missed: its own screen, no cursor or wrapping, the
// mouse and bracketed paste.
const MODES = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h";

await document.fonts.load(`${USUAL.pixels}px ${FONT}`).catch(() => {});
export const terminal = new Terminal({ allowProposedApi: true, scrollback: 0, fontFamily: `${FONT}, monospace` });
const fitter = new FitAddon();
for (const addon of [fitter, new CanvasAddon(), new Unicode11Addon()]) terminal.loadAddon(addon);
terminal.unicode.activeVersion = "11";
terminal.open(document.getElementById("terminal"));

let textSize = 0;

function fit() {
  const height = visualViewport.height * visualViewport.scale; // less any keyboard on the screen
  const largest = (columns, rows) => Math.min(innerWidth / columns / CELL.width, height / rows / CELL.height);
  const hasKeyboard = navigator.maxTouchPoints > 0 && terminal.textarea.inputMode === "text";
  const rows = (wanted) => (hasKeyboard && height < screen.availHeight * 0.6 ? LEAST.rowsOverKeyboard : wanted);
  const usual = Math.min(USUAL.pixels, largest(USUAL.columns, rows(USUAL.rows)));
  const pixels = Math.min(usual * STEP ** textSize, largest(LEAST.columns, rows(LEAST.rows)));
  document.documentElement.style.setProperty("--height", `${height}px`);
  terminal.options.fontSize = Math.max(7, Math.floor(pixels));
  fitter.fit();
}

export function restyle({ colours, text_size }) {
  for (const [role, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${role}`, colour);
  if (colours.paper !== terminal.options.theme.background) {
    terminal.options.theme = { background: colours.paper, foreground: colours.ink };
  }
  if (text_size !== textSize) {
    textSize = text_size;
    fit();
  }
}

export const takeOver = () => terminal.write(MODES);
export const leaveScreen = () => terminal.write("\x1b[?1049l");

restyle({ colours: { paper: "#ffffff", ink: "#1b2430" }, text_size: 0 });
fit();
addEventListener("resize", fit);
visualViewport.addEventListener("resize", fit);
