// No mathematics here: a slider only looks up a frame that the verified twin made.
for (const figure of document.querySelectorAll(".explorer")) {
  const { slots, labels, strings, frames } = JSON.parse(figure.querySelector("script").text);
  const sliders = [...figure.querySelectorAll("input")];

  const show = () => {
    let row = 0;
    sliders.forEach((slider, k) => {
      const label = labels[k][slider.value];
      slider.nextElementSibling.value = label;
      slider.setAttribute("aria-valuetext", label);
      row = row * labels[k].length + slider.valueAsNumber;
    });
    slots.forEach((slot, k) => {
      const element = figure.querySelector(`[data-slot="${slot}"]`);
      const content = strings[frames[row][k]];
      if (element.tagName === "path") element.setAttribute("d", content);
      else element.textContent = content;
    });
  };

  for (const slider of sliders) slider.disabled = false;
  figure.addEventListener("input", show);
  show();
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
