// The bar at the top says which section the reader is in.
export function followReader(nav) {
  const list = nav.querySelector("details");
  const links = [...nav.querySelectorAll("a")];
  const hasBegun = (link) =>
    document.getElementById(link.hash.slice(1)).getBoundingClientRect().top <
    innerHeight / 3;

  const mark = () => {
    const current = links.findLast(hasBegun);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    nav.querySelector("summary span").textContent = current?.textContent ?? "";
  };
  addEventListener("scroll", mark);
  mark();

  addEventListener("click", ({ target }) => {
    if (!target.closest("nav summary")) list.open = false;
  });
  addEventListener("focusin", ({ target }) => {
    if (!nav.contains(target)) list.open = false;
  });
  nav.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    list.open = false;
    nav.querySelector("summary").focus();
  });
}
