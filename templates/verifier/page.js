// The form and its report.

const form = document.querySelector("form");
const report = document.getElementById("report");

function show(state, heading, sentences = []) {
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  report.className = state;
  report.replaceChildren(element("h2", heading), ...sentences.map((sentence) => element("p", sentence)));
}

function pinsIn(box) {
  return box.value.split(/[\s,]+/).filter(Boolean).map((link) => {
    const found = /(?:^|\/r\/)([a-z2-7]{26})(?![a-z0-9])/.exec(link.toLowerCase());
    if (!found) throw new Error(`“${link}” is not a Rollseal link, which ends in /r/ and 26 letters and digits.`);
    return found[1];
  });
}

function* findings({ receipt, parts, rolls, keys, found, erased }) {
  yield `The format, signatures, chain and dice of this ${receipt ? "receipt" : "export"} are sound. ` +
    `Entries: ${parts.size}. Rolls: ${rolls.latest.size}.`;
  for (const { pin, given } of keys) {
    if (given) yield `Signed by the key that you gave, ${pin}.`;
    else if (keys.some((key) => key.given)) yield `The first key, ${pin}, is vouched for by the later one that you gave.`;
    else yield `You gave no key, so ${pin} was taken on trust. Compare it with the key link that the GM posted.`;
  }
  for (const [pin, { kind, at, roll, faces, cut }] of found) {
    const origin = cut ? `Cut with “${cut}”` : "Host-rolled";
    const dice = faces ? ` ${origin}; faces drawn: ${faces.map((die) => die.join("→")).join(", ")}.` : "";
    yield `${pin} is ${roll ? `of roll ${roll}` : `a “${kind}” entry`}, signed ${at}.${dice}`;
  }
  const absent = [...parts.values()].flatMap((held) => [...held.values()]).filter((here) => !here).length;
  const notes = {
    "Rolls still waiting to be thrown": [...rolls.open.values()].map((each) => each.roll).join(", "),
    "Rolls cancelled": rolls.cancelled.join(", "),
    "Rolls whose dice are sealed, and so not checked": [...rolls.sealed].join(", "),
    "Sealed parts, not checked": absent - erased.size,
    "Erased parts": erased.size,
  };
  for (const note in notes) if (notes[note]) yield `${note}: ${notes[note]}.`;
  if (receipt) yield "A receipt cannot show that no later ruling exists. Only an export can.";
  yield "Game rules were not checked: pools, totals and verdicts need “rollseal verify”.";
}

function progress(done, total) {
  show("busy", `Checking entry ${done} of ${total}…`);
  return new Promise((resume) => setTimeout(resume));
}

form.addEventListener("input", () => report.replaceChildren());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { record, keys, links, controls } = form.elements;
  show("busy", "Checking…");
  controls.disabled = true;
  try {
    if (!crypto.subtle) throw new Error("Browsers do not check signatures over plain http. Save this page and open it from disk.");
    const log = await verify(await record.files[0].arrayBuffer(), pinsIn(keys), pinsIn(links), progress);
    show("good", "Verified", [...findings(log)]);
  } catch (error) {
    if (error instanceof Fault) {
      show("bad", error.entry === undefined ? "Not verified" : `Not verified at entry ${error.entry}`, [error.message]);
    } else {
      const old = error.name === "NotSupportedError";
      show("bad", "Could not check", [old ? "This browser cannot check Ed25519 signatures. Use a newer one." : error.message]);
    }
  }
  controls.disabled = false;
  report.scrollIntoView();
});
