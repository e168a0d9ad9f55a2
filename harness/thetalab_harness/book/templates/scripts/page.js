// Start everything that moves on the page.
import { ascentFigure } from "ascent-figure";
import { followReader } from "contents";
import { connect } from "controls";
import { offerCopy } from "copy";
import { posteriorFigure } from "posterior-figure";
import { riskFigure } from "risk-figure";
import { keepToOneLanguage } from "selection";

keepToOneLanguage();
followReader(document.querySelector("nav"));
document.querySelectorAll(".take button").forEach(offerCopy);

const figures = { posterior: posteriorFigure, risk: riskFigure, ascent: ascentFigure };
for (const [name, figure] of Object.entries(figures)) {
  const form = document.querySelector(`#explore-${name} form`);
  if (form) connect(form, figure);
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  for (const helper of document.querySelectorAll("details.helper")) helper.open = true;
});
