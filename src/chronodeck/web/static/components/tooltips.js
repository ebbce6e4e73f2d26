// One tooltip for whatever has `data-tip`, under the pointer, the focus or a finger.

const GAP = 6;

const tooltip = document.getElementById("tooltip");
let owner = null;

function hide() {
  owner?.removeAttribute("aria-describedby");
  owner = null;
  if (tooltip.matches(":popover-open")) tooltip.hidePopover();
}

function show({ target }) {
  if (target === tooltip) return;
  hide();
  owner = target.closest?.("[data-tip]");
  if (!owner) return;
  owner.setAttribute("aria-describedby", tooltip.id);
  tooltip.textContent = owner.dataset.tip;
  tooltip.showPopover();
  const box = owner.getBoundingClientRect();
  const left = Math.min(box.left, innerWidth - tooltip.offsetWidth - GAP);
  const fitsBelow = box.bottom + tooltip.offsetHeight + 2 * GAP < innerHeight;
  tooltip.style.left = `${Math.max(GAP, left)}px`;
  tooltip.style.top = `${fitsBelow ? box.bottom + GAP : box.top - tooltip.offsetHeight - GAP}px`;
}

addEventListener("pointerover", show);
// A click moves the focus too, and must not take away what the pointer has just shown.
addEventListener("focusin", (event) => event.target.matches(":focus-visible") && show(event));
addEventListener("click", () => document.getElementById("dialog").open && hide());
addEventListener("touchmove", hide, { passive: true });
addEventListener("hashchange", hide);
addEventListener("dragstart", hide);
addEventListener("wheel", hide, { passive: true });
addEventListener("keydown", ({ key }) => key === "Escape" && hide());
