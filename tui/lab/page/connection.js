// The socket to the seat. It notices silence, connects again, and sends the keys that did not arrive.
const SILENCE = 3500; // milliseconds; the server speaks every second
const PATIENCE = 8000; // for a new connection
const ENDED = 1000, LOST = 4000; // codes of closing

export class Connection {
  #socket;
  #heard = 0;
  #isOpen = false;
  #unconfirmed = [];
  #confirmed = 0;

  // `listener` has size(), output(bytes), state(state), status(name) and seat(isSame).
  constructor(listener) {
    this.listener = listener;
    // Only a reload carries on. A closed tab that the next person opens again must not.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    this.token = (isReload && sessionStorage.seat) || "";
    this.watch = setInterval(() => this.#check(), 500);
    this.#connect();
  }

  type(keys) {
    if (!this.#isOpen) return;
    this.#unconfirmed.push(keys);
    this.send("stdin", keys);
  }

  send(kind, value) {
    if (this.#isOpen) this.#socket.send(JSON.stringify([kind, value]));
  }

  #connect() {
    const query = new URLSearchParams({ ...this.listener.size(), seat: this.token });
    this.#heard = performance.now();
    this.#socket = new WebSocket(`wss://${location.host}/ws?${query}`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = ({ code }) => (code === ENDED ? this.#end() : this.#lose());
  }

  #receive(data) {
    this.#heard = performance.now();
    if (typeof data !== "string") return this.listener.output(new Uint8Array(data));
    const [kind, value] = JSON.parse(data);
    if (kind === "seat") this.#begin(value);
    if (kind === "beat") this.#confirm(value);
    if (kind === "state") this.listener.state(value);
  }

  #begin({ token, received }) {
    const isSame = token === this.token;
    if (!isSame) this.#unconfirmed = [];
    this.#confirm(received);
    this.token = sessionStorage.seat = token;
    this.#isOpen = true;
    this.listener.seat(isSame);
    this.send("resize", this.listener.size());
    for (const keys of this.#unconfirmed) this.send("stdin", keys);
  }

  #confirm(received) {
    this.#unconfirmed.splice(0, received - this.#confirmed);
    this.#confirmed = received;
  }

  #check() {
    if (!this.#socket) this.#connect();
    else if (performance.now() - this.#heard > (this.#isOpen ? SILENCE : PATIENCE)) this.#lose();
  }

  #lose() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(LOST);
    this.#socket = null;
    this.#isOpen = false;
    this.listener.status("lost");
  }

  // The token is kept, as Firefox also ends the socket like this just before a reload.
  #end() {
    clearInterval(this.watch);
    this.#isOpen = false;
    this.#unconfirmed = [];
    this.listener.status("closed");
  }
}
