// The socket to the seat. It notices silence, connects again, and sends the keys that did not arrive.
const SILENCE = 3000; // milliseconds; the server speaks every second
const PATIENCE = 8000; // for a new connection
const ENDED = 1000, LOST = 4000; // codes of closing

export class Connection {
  #socket;
  #heard = 0;
  #isOpen = false;
  #unconfirmed = [];
  #confirmed = 0;
  #visit = 0;
  #writer = "";
  #wasSilent = false;

  // `listener` has size(), output(bytes), state(state), status(name), seat(isSame) and unsent(writer, keys).
  constructor(listener) {
    this.listener = listener;
    // Only a reload carries on. A closed tab that the next person opens again must not.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    this.token = (isReload && sessionStorage.seat) || "";
    this.watch = setInterval(() => this.#check(), 500);
    addEventListener("pagehide", () => this.#isOpen || this.#giveUp());
    this.#connect();
  }

  // Keys are kept while the network is away too, as a child who looks at the keyboard goes on typing.
  type(keys) {
    this.#unconfirmed.push(keys);
    if (this.#isOpen) this.send("stdin", keys);
  }

  send(kind, value) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify([kind, value]));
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
    if (kind === "state") this.#follow(value);
  }

  #begin({ token, received }) {
    const isSame = token === this.token;
    if (!isSame) {
      this.#giveUp();
      this.#visit = -1;
    }
    this.#confirm(received);
    this.token = sessionStorage.seat = token;
    this.listener.seat(isSame);
    this.send("resize", this.listener.size());
  }

  #follow(state) {
    if (!this.#isOpen) {
      if (state.visit !== this.#visit) this.#giveUp(); // they were for someone who has been signed out
      for (const keys of this.#unconfirmed) this.send("stdin", keys);
    }
    [this.#isOpen, this.#visit, this.#writer] = [true, state.visit, state.writer];
    this.listener.state(state);
  }

  #giveUp() {
    this.listener.unsent(this.#writer, this.#unconfirmed.splice(0));
  }

  #confirm(received) {
    this.#unconfirmed.splice(0, received - this.#confirmed);
    this.#confirmed = received;
  }

  // It looks twice, as a page that has been busy has messages waiting.
  #check() {
    const isSilent = performance.now() - this.#heard > (this.#isOpen ? SILENCE : PATIENCE);
    if (!this.#socket) this.#connect();
    else if (isSilent && this.#wasSilent) this.#lose();
    this.#wasSilent = isSilent;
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
    this.#giveUp();
    this.listener.status("closed");
  }
}
