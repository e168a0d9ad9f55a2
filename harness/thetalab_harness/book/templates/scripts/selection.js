// A selection that starts in one language keeps to it. code.css does the rest.
export function keepToOneLanguage() {
  addEventListener("pointerdown", ({ target }) => {
    document.body.dataset.selecting = target.closest(".side")?.classList[1] ?? "";
  });
}
