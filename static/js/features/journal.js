// Time spent at the table counts as looking, so the chronicle does not tell it all again.
(() => {
  const form = document.getElementById("journal-looking");
  if (!form) return;

  // Someone who only passes through on the way to the chronicle has read nothing.
  const STAY = 15_000;
  let newest = Number(form.elements.number.value);
  let reported = 0;
  let stayed = false;
  let timer;

  function report() {
    if (!stayed || newest <= reported) return;
    form.elements.number.value = reported = newest;
    navigator.sendBeacon(form.action, new FormData(form));
  }

  function watch() {
    report();
    stayed = false;
    clearInterval(timer);
    if (document.hidden) return;
    timer = setInterval(() => {
      stayed = true;
      report();
    }, STAY);
  }

  document.addEventListener("live:card", ({ detail: html }) => {
    newest = Math.max(newest, Number(html.match(/data-place="(\d+)"/)?.[1] ?? 0));
  });
  document.addEventListener("visibilitychange", watch);
  addEventListener("pagehide", report);
  watch();
})();
