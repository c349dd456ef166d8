// The table page: who is present, and the way around a long sheet.
(() => {
  document.addEventListener("live:presence", ({ detail: present }) => {
    for (const person of document.querySelectorAll("[data-presence]")) {
      person.classList.toggle("present", present.includes(Number(person.dataset.presence)));
    }
  });

  const pane = document.querySelector(".pane-sheet");
  const sectionOf = (tab) => document.getElementById(tab.hash.slice(1));

  // Following the link itself would leave a step in the browser's history for every tap.
  pane.addEventListener("click", (event) => {
    const section = event.target.matches(".section-tabs a") && sectionOf(event.target);
    if (!section) return;
    event.preventDefault();
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });

  function markSection() {
    const bar = pane.querySelector(".section-tabs");
    if (!bar) return;
    const edge = bar.getBoundingClientRect().bottom + 30;
    const tabs = [...bar.children];
    const current = tabs.findLast((tab) => sectionOf(tab)?.getBoundingClientRect().top <= edge);
    if (current?.ariaCurrent) return;
    for (const tab of tabs) tab.ariaCurrent = tab === current ? "true" : null;
    if (current) bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
  }

  pane.addEventListener("scroll", markSection, { passive: true });
  pane.addEventListener("htmx:afterSettle", markSection);
})();
