// Follows a campaign's stream, and passes its events on as `live:<name>` on the document.
//
// A browser allows six connections to one server, so tabs share a stream: the tab that opened one
// last holds it and relays to the others. A tab that finds it has missed something takes over.
(() => {
  const marker = document.getElementById("stream");
  if (!marker) return;

  const SILENCE = 50_000; // The server sends a beat every 20 seconds.
  const offline = document.getElementById("offline");
  const tabs = new BroadcastChannel(`${marker.dataset.url}:${marker.dataset.member}`);
  let cursor = Number(marker.dataset.cursor);
  let source, openedAt, timer, offlineTimer;
  let failures = 0;
  let hasOpened = false;

  function openIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(open, delay);
  }

  function close() {
    source?.close();
    source = null;
  }

  function open() {
    close();
    openedAt = Date.now() + Math.random();
    tabs.postMessage({ name: "claim", data: openedAt });
    const drawn = hasOpened ? "" : `&drawn=${marker.dataset.drawn}`;
    source = new EventSource(`${marker.dataset.url}?after=${cursor}${drawn}`);
    for (const name of ["card", "stale", "presence", "beat", "reload", "gone"]) {
      source.addEventListener(name, (event) => {
        const number = name === "card" ? Number(event.lastEventId) : cursor;
        relay({ name, data: JSON.parse(event.data), number, after: cursor });
      });
    }
    source.onopen = () => relay({ name: "up" });
    source.onerror = retry;
    openIn(SILENCE);
  }

  // EventSource's own retry gives up at a proxy's 502, and cannot tell that from a refusal.
  async function retry() {
    const refused = source.readyState === EventSource.CLOSED;
    close();
    relay({ name: "down" });
    openIn(Math.min(400 * 2 ** failures++, 8000) * (0.5 + Math.random()));
    if (!refused) return;
    const answer = await fetch(marker.dataset.url, { method: "OPTIONS", headers: { "HX-Request": "true" } }).catch(() => null);
    if (answer?.status === 404) relay({ name: "gone" });
    if (answer?.status === 401) offline.textContent = "You are signed out. Sign in in another tab to carry on.";
  }

  function relay(message) {
    tabs.postMessage(message);
    receive(message);
  }

  function receive({ name, data, number, after }) {
    if (name === "claim") {
      if (source && openedAt > data) return;
      close();
    } else if (name === "resign") {
      return source || openIn(200 + Math.random() * 600);
    } else if (after > cursor) {
      return open();
    } else if (name === "card") {
      if (number <= cursor) return;
      cursor = number;
    } else if (name === "stale") {
      page.refresh(data);
    } else if (name === "down") {
      offlineTimer ??= setTimeout(() => (offline.hidden = false), 1500);
    } else if (name === "up") {
      clearTimeout(offlineTimer);
      offlineTimer = null;
      offline.hidden = true;
      // Stale notices are not numbered, so any that were sent during a gap are gone. Only a
      // page's own first stream is told of those since the page was drawn.
      if (hasOpened || !source) page.refresh();
      hasOpened = true;
      failures = 0;
    } else if (name === "reload") {
      return location.reload();
    } else if (name === "gone") {
      return location.assign("/");
    }
    openIn(SILENCE + Math.random() * 2000);
    document.dispatchEvent(new CustomEvent(`live:${name}`, { detail: data }));
  }

  tabs.onmessage = ({ data }) => receive(data);
  addEventListener("pagehide", () => {
    if (source) tabs.postMessage({ name: "resign" });
    close();
  });
  addEventListener("pageshow", open);
  addEventListener("online", open);
  addEventListener("offline", () => receive({ name: "down" }));
  // A phone freezes a hidden tab, and its stream may have died unnoticed meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || open());
})();
