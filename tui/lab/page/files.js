// Uploading, downloading and printing, while the seat asks for it.
const part = (id) => document.getElementById(id);
const dialog = part("transfer");
let transfer = null, connection, hasDelivered, link, aborter;

export function connect(to, whenClosed) {
  connection = to;
  part("choose").onclick = () => part("file").click();
  part("file").onchange = () => attempt(upload, part("file").files[0]);
  part("save").onclick = () => attempt(download);
  part("print").onclick = () => attempt(print);
  dialog.onclose = () => {
    if (transfer && !dialog.open) connection.send("transferred", hasDelivered);
    whenClosed();
  };
}

export function show(wanted) {
  if (JSON.stringify(wanted) === JSON.stringify(transfer) && dialog.open === Boolean(wanted)) return;
  transfer = wanted;
  clear();
  if (!transfer) return dialog.close();
  const isUpload = transfer.type === "upload", pages = transfer.pages ?? [];
  part("note").textContent = transfer.title ?? transfer.note;
  part("name").textContent = transfer.file ?? "";
  part("file").accept = transfer.suffixes?.join(",") ?? "";
  part("pages").append(...pages.map((page) => new Option(page.replace(/^[^/]*\/|\.html$/g, ""), page)));
  part("upload").hidden = !isUpload;
  part("download").hidden = isUpload;
  part("printing").hidden = pages.length === 0;
  part("pages").hidden = pages.length < 2;
  dialog.showModal();
}

function clear() {
  aborter?.abort();
  aborter = new AbortController();
  hasDelivered = false;
  URL.revokeObjectURL(link);
  document.querySelector("iframe")?.remove();
  for (const id of ["note", "name", "pages", "progress"]) part(id).replaceChildren();
  part("file").value = "";
}

async function attempt(work, file) {
  const { signal } = aborter;
  let outcome;
  part("progress").textContent = "Please wait...";
  try {
    outcome = await work(file);
  } catch (error) {
    outcome = error instanceof TypeError ? "That did not get through. Check the network, and try again." : error.message;
  }
  if (!signal.aborted) part("progress").textContent = outcome;
  part("file").value = "";
}

async function request(name, options) {
  const headers = { "Precis-Seat": connection.token };
  const response = await fetch(`/file?${new URLSearchParams({ name })}`, { headers, signal: aborter.signal, ...options });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function upload(file) {
  // The server refuses it too, but a browser that is still sending cannot hear why.
  if (file.size > transfer.most_bytes) return `That file is too large. The most is ${Math.floor(transfer.most_bytes / 1e6)} MB.`;
  await request(file.name, { method: "PUT", body: file });
  return "";
}

async function download() {
  const name = transfer.file, content = await (await request(name)).blob();
  URL.revokeObjectURL(link);
  link = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href: link, download: name }).click();
  hasDelivered = true;
  return "It is with this computer's downloads. If others use this computer, move it or delete it afterwards.";
}

async function print() {
  const page = await (await request(part("pages").value)).text();
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-same-origin allow-modals", srcdoc: page });
  frame.onload = () => frame.contentWindow.print();
  document.querySelector("iframe")?.remove();
  dialog.append(frame);
  hasDelivered = true;
  return "";
}
