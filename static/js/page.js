// What every page has: the dialog, notices, local times, and live parts that reload themselves.
const page = (() => {
  const dialog = document.getElementById("dialog");
  const dialogBody = document.getElementById("dialog-body");
  const toasts = document.getElementById("toasts");

  function fade(toast) {
    toast.addEventListener("click", () => toast.remove());
    setTimeout(() => toast.remove(), 4000 + toast.textContent.length * 50);
  }

  function notify(message, level = "success") {
    const toast = Object.assign(document.createElement("p"), { className: `toast ${level}`, textContent: message });
    // An open dialog covers everything that is not inside it.
    (dialog.open ? dialog : document.body).append(toasts);
    toasts.append(toast);
    // Quick work would bury a phone's screen. Errors stay for their full time.
    for (const old of [...toasts.querySelectorAll(".success")].slice(0, -2)) old.remove();
    fade(toast);
  }

  function showLocalTimes(root) {
    for (const time of root.querySelectorAll("time[datetime]")) {
      const at = new Date(time.dateTime);
      const now = new Date();
      const day = at.toDateString() === now.toDateString() ? {} : { day: "numeric", month: "short" };
      const year = at.getFullYear() === now.getFullYear() ? {} : { year: "numeric" };
      time.textContent = at.toLocaleString([], { ...day, ...year, hour: "numeric", minute: "2-digit" });
    }
  }

  // A live part waits while anything in it is being edited or sent, and reloads afterwards.
  const isBusy = (part) =>
    part.querySelector("[data-editing], .htmx-request, :is(input:not([readonly]), textarea, select):focus");

  function refresh(topics) {
    for (const part of document.querySelectorAll("[data-live]")) {
      if (!topics || part.dataset.live.split(" ").some((topic) => topics.includes(topic))) {
        stale.add(part.id);
      }
    }
    reloadStale();
  }

  const stale = new Set();
  let reloadTimer;
  function reloadStale() {
    clearTimeout(reloadTimer);
    reloadTimer = setTimeout(() => {
      for (const id of stale) {
        const part = document.getElementById(id);
        if (part && (isBusy(part) || part.matches(".htmx-request"))) continue;
        stale.delete(id);
        if (part) htmx.trigger(part, "refresh");
      }
    }, 40);
  }

  // htmx gives the focus back only to an element with an id. Any other would drop it to the top of
  // the page, so it goes to the same control in the new part, or else to the start of that part.
  const CONTROLS = "a[href], button:enabled, input:enabled:not([type=hidden]), select, textarea, summary";
  const likeness = (control) =>
    [control.tagName, control.name, control.getAttribute("href"), control.matches("button, [type=radio]") && control.value + control.textContent].join();

  function keepFocus(xhr, target) {
    const sought = likeness(document.activeElement);
    const { parentElement: parent, previousElementSibling: before } = target;
    xhr.addEventListener("loadend", () => {
      if (document.activeElement !== document.body) return;
      const part = target.isConnected ? target : (before ? before.nextElementSibling : parent.firstElementChild) ?? parent;
      const same = [...part.querySelectorAll(CONTROLS)].find((each) => likeness(each) === sought && each.offsetParent);
      if (!same) part.tabIndex = -1;
      (same ?? part).focus({ preventScroll: true });
    });
  }

  let unfolded = [];
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, target, requestConfig } = detail;
    const isRefresh = requestConfig.triggeringEvent?.type === "refresh";
    if (xhr.status >= 400 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
      detail.shouldSwap = false;
      if (!isRefresh) notify(xhr.responseText, "error");
      else if (xhr.status === 404) location.reload();
    } else if (detail.isError) {
      if (!isRefresh) notify("The server could not be reached. Nothing was lost; try again.", "error");
    } else if (isRefresh && isBusy(target)) {
      detail.shouldSwap = false;
      stale.add(target.id);
    }
    unfolded = [...target.querySelectorAll("details[id][open]")].map((fold) => fold.id);
    if (target.contains(document.activeElement)) keepFocus(xhr, target);
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    showLocalTimes(target.parentElement ?? target);
    if (target === dialogBody) {
      if (!dialog.open) dialog.showModal();
      dialog.scrollTop = 0;
    }
    target.querySelector("[data-focus]")?.focus({ preventScroll: true });
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail }) => {
      if (detail.requestConfig?.triggeringEvent?.type === "refresh") return;
      notify("The server did not answer. Nothing was lost; try again.", "error");
    });
  }

  document.addEventListener("htmx:afterRequest", reloadStale);
  document.addEventListener("htmx:afterSettle", reloadStale);
  document.addEventListener("focusout", reloadStale);
  document.addEventListener("saved", () => refresh());
  document.addEventListener("done", ({ detail }) => {
    dialog.close();
    if (detail.message) notify(detail.message);
    if (detail.elt.id !== "composer") refresh();
  });

  let openedBy;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dialog]");
    if (link && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      if (!dialog.open) openedBy = link.href;
      htmx.ajax("GET", link.href, { target: dialogBody, source: dialogBody });
    }
    if (event.target === dialog) dialog.close();
    if (event.target.closest("[data-print]")) print();
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(event.target)) menu.open = false;
    }
  });
  dialog.addEventListener("close", () => {
    document.body.append(toasts);
    // The link that opened it may have been redrawn meanwhile.
    if (document.activeElement !== document.body && !dialog.contains(document.activeElement)) return;
    const links = [...document.querySelectorAll("main a[data-dialog]")];
    links.find((link) => link.href === openedBy && link.offsetParent)?.focus({ preventScroll: true });
  });

  toasts.querySelectorAll(".toast").forEach(fade);
  showLocalTimes(document);
  document.querySelector(".masthead [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

  return { notify, refresh, showLocalTimes };
})();
