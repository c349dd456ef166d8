// The log and its composer, at the table and beside a fight.
(() => {
  const log = document.getElementById("log");
  const logTab = document.getElementById("log-tab");
  const placeOf = (card) => Number(card.dataset.place);

  document.addEventListener("live:card", ({ detail: html }) => {
    const card = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    if (card.classList.contains(log.dataset.omits)) return;
    const old = log.querySelector(`[data-number="${card.dataset.number}"]`);
    const cards = [...log.querySelectorAll(".card")];
    if (!old && log.querySelector(".earlier") && placeOf(card) < placeOf(cards[0])) return;
    if (old?.querySelector("details[open]")) card.querySelector("details")?.setAttribute("open", "");
    log.insertBefore(card, cards.find((other) => placeOf(other) > placeOf(card)) ?? null);
    old?.remove();
    page.showLocalTimes(card);
    htmx.process(card);
    if (old) return;
    card.classList.add("fresh");
    if (!log.offsetParent) logTab.dataset.unread = Number(logTab.dataset.unread ?? 0) + 1;
  });

  // A card that was revealed or carried on has moved, so an earlier page may hold it once more.
  log.addEventListener("htmx:afterSwap", () => {
    const seen = new Set();
    for (const card of [...log.querySelectorAll(".card")].reverse()) {
      if (seen.has(card.dataset.number)) card.remove();
      seen.add(card.dataset.number);
    }
  });

  logTab.addEventListener("click", () => delete logTab.dataset.unread);

  const composer = document.getElementById("composer");
  if (!composer) return;
  const { text, faces } = composer.elements;
  let sent;

  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });

  composer.addEventListener("htmx:beforeRequest", () => (sent = text.value));
  composer.addEventListener("done", () => {
    // Whatever was typed while the message was on its way stays.
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
    if (faces) faces.value = "";
    document.getElementById("composer-refusal").replaceChildren();
    log.parentElement.scrollTop = 0;
  });
})();
