// Saves each field as it is typed, and moves between students by keys.

const PAUSE = 400; // milliseconds between two saves while a field is typed in

// Saves go one after the other, so that each knows what the one before it wrote.
let queue = Promise.resolve();

class Field {
  constructor(element) {
    this.element = element;
    this.input = element.querySelector("input, textarea");
    this.row = element.closest(".answer").dataset;
    this.saved = this.input.dataset.saved; // what the file holds
    this.settled = this.saved; // what it held before this spell of typing
    this.input.addEventListener("input", () => {
      this.say("Saving…");
      this.timer ??= setTimeout(() => this.save(), PAUSE);
    });
    this.input.addEventListener("change", () => this.saveAndSettle());
    const reused = element.querySelector("select");
    reused?.addEventListener("change", () => {
      this.input.value = `${this.input.value}\n${reused.value}`.trim();
      reused.value = "";
      this.input.focus();
      this.saveAndSettle();
    });
  }

  get text() {
    if (this.input.type !== "checkbox") return this.input.value;
    return this.input.checked ? "" : this.input.dataset.saved;
  }

  get isSaved() {
    return this.text === this.saved;
  }

  // `choices` are the words on the buttons, each with what it does.
  say(text, choices) {
    this.element.classList.toggle("unsaved", Boolean(choices));
    this.element.querySelector(".status span").textContent = text;
    const offered = Object.entries(choices ?? {});
    this.element.querySelectorAll(".status button").forEach((button, k) => {
      button.hidden = !offered[k];
      [button.textContent, button.onclick] = offered[k] ?? ["", null];
    });
  }

  save(confirmed = false) {
    clearTimeout(this.timer);
    this.timer = null;
    queue = queue.then(async () => {
      const refusal = this.isSaved ? null : await this.send(this.text, confirmed);
      if (refusal) await this.refuse(refusal);
      else if (this.isSaved && this.element.querySelector(".status span").textContent)
        this.say("Saved.");
    });
    return queue;
  }

  async saveAndSettle(confirmed = false) {
    await this.save(confirmed);
    this.settled = this.saved;
  }

  // Gives the reason if the text was not saved.
  async send(text, confirmed) {
    const { exercise, work, save } = this.row;
    const cell = { exercise, work, column: this.input.name, before: this.saved };
    const body = new URLSearchParams({ ...cell, text, confirmed });
    try {
      const response = await fetch(save, { method: "POST", body, keepalive: true });
      if (response.status === 409) return await response.json();
      if (!response.ok) return { reason: await response.text() };
      document.querySelector("#total").textContent = (await response.json()).total;
    } catch {
      return { reason: "The command has stopped, or cannot be reached." };
    }
    this.saved = text;
    if (this.input.name === "final")
      this.element.parentElement.querySelector(".outdated")?.remove();
    return null;
  }

  async refuse({ reason, in_file: inFile, is_question: isQuestion }) {
    let choices = { "Try again": () => this.saveAndSettle() };
    if (typeof inFile === "string") {
      const take = (text) => {
        this.saved = inFile;
        this.input.value = text;
        this.saveAndSettle();
      };
      choices = {
        "Keep theirs": () => take(inFile),
        "Use mine": () => take(this.text),
      };
    } else if (this.input.name === "final" && this.saved !== this.settled) {
      // The 1 of a refused 12 was never meant as a mark.
      await this.send(this.settled, true);
    }
    if (isQuestion) choices = { "Yes, save it": () => this.saveAndSettle(true) };
    this.say(`Not saved. ${reason}`, choices);
  }
}

const fields = [...document.querySelectorAll(".field")].map((each) => new Field(each));
const unsaved = () => fields.find((each) => each.input.isConnected && !each.isSaved);
let row = ""; // the number of the row that had the focus last

// The page is left only once all that was typed is in the file.
async function go(link) {
  await Promise.all(fields.map((each) => each.input.isConnected && each.save()));
  if (unsaved()) unsaved().input.focus();
  else location.href = link.id === "undecided" ? `${link.href}&row=${row}` : link.href;
}

addEventListener("beforeunload", (event) => {
  if (!unsaved()) return;
  unsaved().save();
  event.preventDefault();
});

addEventListener("focusin", (event) => {
  row = event.target.closest(".answer")?.dataset.row ?? row;
});

for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link);
  });
}

addEventListener("keydown", (event) => {
  let name;
  if (event.altKey) name = { ArrowDown: "next", ArrowUp: "previous" }[event.key];
  else if ((event.ctrlKey || event.metaKey) && event.key === "Enter")
    name = "undecided";
  if (!name) return;
  event.preventDefault();
  go(document.getElementById(name));
});

const first = document.getElementById(
  `row-${new URL(location).searchParams.get("row")}`,
);
first?.scrollIntoView();
first?.querySelector("[name=final]").focus({ preventScroll: true });

for (const place of document.querySelectorAll(".run")) {
  try {
    const response = await fetch(place.dataset.address);
    // The server has escaped all that the student's code printed.
    if (response.ok) place.innerHTML = await response.text();
    else place.textContent = `It could not be run. ${await response.text()}`;
  } catch {
    place.textContent = "It could not be run, as the command has stopped.";
  }
}
