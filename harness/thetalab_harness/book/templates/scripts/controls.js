// Keep each slider and its number field together, and redraw when either changes.
export const stopsOf = (field) =>
  field.previousElementSibling.dataset.stops.split(" ").map(Number);

// Not type=number: it has no Inf, steps by 1, and in Chromium reads 0,5 as 5.
function numberIn({ value }) {
  if (/^\s*(inf(inity)?|∞)\s*$/i.test(value)) return Infinity;
  if (/[1-9]\d*,\d{3}/.test(value)) return Number.NaN; // a thousand, or one?
  const parts = value.replaceAll(",", ".").split("/");
  const [above, below = 1] = parts.map((part) => (part.trim() ? Number(part) : NaN));
  return parts.length > 2 ? Number.NaN : above / below;
}

function put(field, value) {
  field.value = value === Infinity ? "Inf" : value;
}

function moveSlider(field) {
  const [slider, stops] = [field.previousElementSibling, stopsOf(field)];
  const above = stops.findIndex((stop) => stop >= numberIn(field));
  slider.value = above < 0 ? stops.length - 1 : above;
  slider.ariaValueText = field.value;
}

function complaint(field) {
  const [{ low, high }, value] = [field.dataset, numberIn(field)];
  const whole = field.inputMode === "numeric";
  const endless = stopsOf(field).includes(Infinity);
  const fits = value >= Number(low) && value <= Number(high) && !(whole && value % 1);
  if (fits || (endless && value === Infinity)) return "";
  const range = `from ${low} to ${high}${endless ? ", or Inf" : ""}`;
  return `${field.name} must be a ${whole ? "whole " : ""}number ${range}.`;
}

// figure(form, set) gives a function that draws some values, and returns their texts.
export function connect(form, figure) {
  const fields = [...form.querySelectorAll("[inputmode]")];

  const show = () => {
    for (const field of fields) field.setCustomValidity(complaint(field));
    const complaints = fields.map(complaint).join(" ").trim();
    form.querySelector(".complaint").textContent = complaints;
    if (complaints) return;
    fields.forEach(moveSlider);
    const values = Object.fromEntries(fields.map((f) => [f.name, numberIn(f)]));
    for (const [slot, text] of Object.entries(draw(values))) {
      form.querySelector(`[data-slot=${slot}]`).textContent = text;
    }
  };
  const set = (values) => {
    for (const field of fields) {
      if (field.name in values) put(field, values[field.name]);
    }
    show();
  };
  const draw = figure(form, set);

  form.addEventListener("input", ({ target }) => {
    const field = target.nextElementSibling;
    set(target.type === "range" ? { [field.name]: stopsOf(field)[target.value] } : {});
  });
  form.addEventListener("keydown", (event) => {
    const [field, way] = [event.target, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
    if (!way || !fields.includes(field)) return;
    const beyond = stopsOf(field).filter((stop) => way * stop > way * numberIn(field));
    if (beyond.length) set({ [field.name]: beyond.at(way > 0 ? 0 : -1) });
    event.preventDefault();
  });
  form.hidden = false;
  form.previousElementSibling.hidden = true; // the still picture
  addEventListener("resize", show);
  show();
}
