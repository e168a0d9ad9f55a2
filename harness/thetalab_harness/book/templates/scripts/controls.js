// Keep each slider and its number field together, and redraw when either changes.
export const stopsOf = (field) =>
  field.previousElementSibling.dataset.stops.split(" ").map(Number);

const numberIn = (field) => (field.value === "" ? Infinity : field.valueAsNumber);

function put(field, value) {
  field.value = value === Infinity ? "" : value;
}

function moveSlider(field) {
  const [slider, stops] = [field.previousElementSibling, stopsOf(field)];
  const above = stops.findIndex((stop) => stop >= numberIn(field));
  slider.value = above < 0 ? stops.length - 1 : above;
  slider.ariaValueText = field.value || "infinite";
}

function complaint(field) {
  const kind = field.step === "1" ? "a whole number" : "a number";
  return `${field.name} must be ${kind} from ${field.min} to ${field.max}.`;
}

// figure(form, set) gives a function that draws some values, and returns their texts.
export function connect(form, figure) {
  const fields = [...form.querySelectorAll("[type=number]")];

  const show = () => {
    const wrong = fields.find((field) => !field.validity.valid);
    form.querySelector(".complaint").textContent = wrong ? complaint(wrong) : "";
    if (wrong) return;
    fields.forEach(moveSlider);
    const values = Object.fromEntries(fields.map((f) => [f.name, numberIn(f)]));
    for (const [slot, text] of Object.entries(draw(values))) {
      form.querySelector(`[data-slot=${slot}]`).textContent = text;
    }
  };
  const draw = figure(form, (values) => {
    for (const field of fields) {
      if (field.name in values) put(field, values[field.name]);
    }
    show();
  });

  form.addEventListener("input", ({ target }) => {
    const field = target.nextElementSibling;
    if (target.type === "range") put(field, stopsOf(field)[target.value]);
    show();
  });
  form.hidden = false;
  form.previousElementSibling.hidden = true; // the still picture
  addEventListener("resize", show);
  show();
}
