// Pan and zoom for the star map. Without it, the map is drawn whole and subsectors have links.
(() => {
  const CLOSEST = 3.5; // Screen pixels to one of the map's units.
  const LEGIBLE = 1.05;
  const NAMED = 0.6; // A map with no hex numbers opens no smaller, since only names tell its stars apart.
  const pointers = new Map();
  let svg, whole, view, dragged;

  const numbers = (text) => text.split(" ").map(Number);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function draw() {
    const { width, height } = svg.getBoundingClientRect();
    const [left, top, across, down] = whole;
    view.scale = clamp(view.scale, Math.min(width / across, height / down), CLOSEST);
    const [w, h] = [width / view.scale, height / view.scale];
    const keep = (at, start, size, seen) => (seen >= size ? start + size / 2 : clamp(at, start + seen / 2, start + size - seen / 2));
    view.x = keep(view.x, left, across, w);
    view.y = keep(view.y, top, down, h);
    svg.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
    svg.classList.toggle("far", view.scale < 0.75);
    svg.classList.toggle("distant", view.scale < 0.45);
  }

  function opening() {
    if (!svg.dataset.focusOn) return { x: 0, y: 0, scale: 0 };
    const { width, height } = svg.getBoundingClientRect();
    const [left, top, right, bottom] = numbers(svg.dataset.focusOn);
    const fits = Math.min(width / (right - left + 100), height / (bottom - top + 100));
    const least = "named" in svg.dataset ? NAMED : 0;
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: clamp(fits, least, LEGIBLE) };
  }

  // The point under the pointer stays where it is.
  function zoom(factor, at) {
    const box = svg.getBoundingClientRect();
    const scale = Math.min(view.scale * factor, CLOSEST);
    if (at) {
      view.x += (at.x - box.x - box.width / 2) * (1 / view.scale - 1 / scale);
      view.y += (at.y - box.y - box.height / 2) * (1 / view.scale - 1 / scale);
    }
    view.scale = scale;
    draw();
  }

  function pan(across, down) {
    view.x += across / view.scale;
    view.y += down / view.scale;
    draw();
  }

  function move(event) {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const now = { x: event.clientX, y: event.clientY };
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) || 1;
    if (!dragged && apart(now, last) < 6) return;
    dragged = true;
    const other = [...pointers.values()].find((point) => point !== last);
    pointers.set(event.pointerId, now);
    if (other) zoom(apart(now, other) / apart(last, other), other);
    else pan(last.x - now.x, last.y - now.y);
  }

  function press(event) {
    const arrows = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };
    const zooms = { "+": 1.4, "=": 1.4, "-": 0.7 };
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in arrows) pan(...arrows[event.key]);
    else if (event.key in zooms) zoom(zooms[event.key]);
    else return;
    event.preventDefault();
  }

  // A map that reloads itself keeps its place.
  function adopt() {
    const found = document.querySelector("[data-pan] .atlas-map");
    if (!found || found === svg) return;
    svg = found;
    whole = numbers(svg.getAttribute("viewBox"));
    view ??= opening();
    draw();
    svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      dragged = pointers.size > 0;
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    svg.addEventListener("click", (event) => dragged && event.detail && event.preventDefault());
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      zoom(Math.exp(clamp(-event.deltaY, -100, 100) / 400), event);
    }, { passive: false });
    svg.parentElement.addEventListener("keydown", press);
    for (const button of svg.parentElement.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => zoom(1 / button.dataset.zoom));
    }
  }

  adopt();
  if (!svg) return;
  document.addEventListener("htmx:afterSwap", adopt);
  addEventListener("pointermove", move);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => pointers.delete(event.pointerId));
  addEventListener("resize", draw);
  addEventListener("beforeprint", () => svg.setAttribute("viewBox", whole.join(" ")));
  addEventListener("afterprint", draw);
})();
