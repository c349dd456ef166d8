// "/" or Ctrl+K opens the search, and the arrow keys move between its box and its results.
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, select");
  const asked = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
  const button = document.querySelector(".search-button");
  if (asked && button) {
    const box = document.querySelector("main .finder input, dialog[open] .finder input");
    // Another dialog may hold something half typed.
    if (!box && document.querySelector("dialog[open]")) return;
    event.preventDefault();
    box ? box.select() : button.click();
  }

  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const finder = event.target.closest(".finder");
  if (step && finder) {
    const stops = [...finder.querySelectorAll("input, .findings a")];
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  }
});
