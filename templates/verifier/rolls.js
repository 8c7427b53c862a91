// Roll numbers, cuts and dice.

const SEALED = Symbol("sealed");

function field({ entry, parts }, name) {
  if (name in parts) return parts[name].value;
  return name in entry.parts ? SEALED : entry.body[name];
}

function checkThrow(plan) {
  need(
    hasJust(plan, "dice explode reroll") &&
      Object.values(plan).every((list) => isListOf(list, Number.isInteger)) &&
      plan.dice.every((sides) => sides >= 2 && sides <= 256),
    "Its “throw” has the wrong shape.",
  );
  for (const sides of new Set(plan.dice)) {
    const exploding = new Set(plan.explode.filter((face) => face >= 1 && face <= sides));
    need(exploding.size < sides, "Every face explodes, so this throw would never end.");
  }
}

async function throwDice(plan, seed, id, cut) {
  const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const waiting = [];
  let block = 0;
  async function draw(sides) {
    for (;;) {
      if (!waiting.length) {
        waiting.push(...new Uint8Array(await crypto.subtle.sign("HMAC", key, utf8(`${id}:${cut ?? ""}:${block++}`))));
      }
      const byte = waiting.shift();
      if (byte < 256 - (256 % sides)) return (byte % sides) + 1;
    }
  }
  const faces = [];
  for (const sides of plan.dice) {
    const die = [await draw(sides)];
    if (plan.reroll.includes(die[0])) die.push(await draw(sides));
    while (plan.explode.includes(die.at(-1))) die.push(await draw(sides));
    faces.push(die);
  }
  return faces;
}

class Rolls {
  open = new Map();
  // For each roll number, the n of its latest `roll` entry.
  latest = new Map();
  highest = 0;
  cancelled = [];
  sealed = new Set();

  constructor(receipt) {
    this.receipt = receipt;
  }

  declare(line, id) {
    const { roll, commit, cutter, after = null } = line.entry.body;
    need(
      isCount(roll) && roll > 0 && isHex(commit, 32) && (cutter === null || isString(cutter)),
      "A declaration needs a roll number, a commit and a cutter.",
    );
    if (after === null) {
      const inTurn = this.receipt ? roll > this.highest : roll === this.highest + 1;
      need(inTurn, `This is roll ${roll} where roll ${this.highest + 1} should come: one is missing or repeated.`);
      this.highest = roll;
    } else {
      need(isCount(after) && after === this.latest.get(roll), `This does not follow the latest throw of roll ${roll}.`);
    }
    const plan = field(line, "throw");
    if (plan !== SEALED) checkThrow(plan);
    need(field(line, "terms") !== undefined, "This declaration has no terms.");
    if (after === null) this.latest.set(roll, null);
    this.open.set(line.entry.n, { roll, commit, cutter, plan, id });
    return { roll };
  }

  close({ entry: { body } }) {
    const declared = this.open.get(body.of);
    need(declared, "What this closes is not an open declaration.");
    need([undefined, declared.roll].includes(body.roll), "This names another roll number than its declaration.");
    this.open.delete(body.of);
    return declared;
  }

  cancel(line) {
    const { roll } = this.close(line);
    this.cancelled.push(roll);
    return { roll };
  }

  async roll(line) {
    const { roll, commit, cutter, plan, id } = this.close(line);
    const { cut } = line.entry.body;
    this.latest.set(roll, line.entry.n);
    need(cutter === null ? cut === null : isHex(cut, 32), "A roll has a cut exactly when it names a cutter.");
    const text = field(line, "text");
    if (cut && text !== SEALED) {
      need(isString(text?.cut) && /^[a-z]{20,}$/.test(text.cut), "A cut needs 20 or more letters from a to z.");
      need((await sha256(utf8(text.cut))) === cut, "The cut is not the hash of the letters.");
    }
    const result = field(line, "result");
    if (result !== SEALED) {
      need(isHex(result?.seed, 32) && "faces" in result && "outcome" in result, "Its “result” has the wrong shape.");
      need((await sha256(fromHex(result.seed))) === commit, "The seed is not the one that was committed to.");
    }
    if (result === SEALED || plan === SEALED) {
      this.sealed.add(roll);
      return { roll };
    }
    const faces = await throwDice(plan, fromHex(result.seed), id, cut);
    need(canonical(faces) === canonical(result.faces), "The faces do not follow from the seed.");
    return { roll, faces, cut: cut && (text.cut ?? "words since erased") };
  }
}
