// Joins the terminal to its seat, and covers it whenever what it shows may be out of date.
import { Connection } from "./connection.js";
import * as files from "./files.js";
import * as input from "./input.js";
import { leaveScreen, restyle, takeOver, terminal } from "./terminal.js";
import * as unsent from "./unsent.js";

const restarted = document.getElementById("restarted"), reopen = document.getElementById("reopen");
const size = () => ({ width: terminal.cols, height: terminal.rows });
let visit = 0, isSignedIn = false;

function status(name) {
  document.body.dataset.connection = name;
  if (name === "closed") {
    leaveScreen();
    forget();
    reopen.focus();
  }
}

function forget() {
  input.forget();
  files.show(null);
  unsent.offer("");
}

function seat(isSame) {
  if (isSame) {
    if (terminal.buffer.active.type === "normal") takeOver();
    terminal.write("\x1b[2J"); // the seat draws it all again, and may have signed out meanwhile
    return;
  }
  if (isSignedIn) restarted.showModal();
  [visit, isSignedIn] = [0, false];
  terminal.reset();
  forget();
  status("opening");
}

function state(shown) {
  if (shown.visit !== visit) forget();
  [visit, isSignedIn] = [shown.visit, shown.is_signed_in];
  status("open");
  restyle(shown);
  files.show(shown.transfer);
  unsent.offer(shown.writer);
  input.expectTyping(shown.is_typing);
  input.attend();
}

const output = (bytes) => terminal.write(bytes), type = (keys) => connection.type(keys);
export const connection = new Connection({ size, status, seat, state, output, unsent: unsent.keep });
terminal.onResize(() => connection.send("resize", size()));
input.listen(type);
unsent.connect(type, input.attend);
files.connect(connection, input.attend);
restarted.onclose = input.attend;
reopen.onclick = () => location.reload();
// A page that the browser kept for its Forward button would show the last person's work.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace("/"));
