// Small comforts for forms. Each form also works without them.
{
  function renewKey(form) {
    const key = form?.querySelector("input[name=key]");
    if (key) key.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
  }

  // A key stands for one submission: a retry keeps it, and new words or a success replace it.
  // The wait lets the second half of a double click go out under the old key.
  document.addEventListener("input", ({ target }) => renewKey(target.form));
  document.addEventListener("done", ({ detail }) => {
    const form = detail.elt.form ?? detail.elt;
    if (form.id !== "composer") setTimeout(() => renewKey(form), 500);
  });

  // The back button brings a page back with keys that have been spent.
  addEventListener("pageshow", () => [...document.forms].forEach(renewKey));

  function step(button) {
    const input = button.parentElement.querySelector("input");
    const by = Number(button.dataset.step);
    if (input.value === "") input.value = Math.max(Number(input.min), 0);
    else if (input.placeholder && by < 0 && input.value === input.min) input.value = "";
    else input.stepUp(by);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function copy(button) {
    const source = button.parentElement.firstElementChild;
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(source.value ?? source.textContent);
    } else {
      // Browsers offer the clipboard only over HTTPS and on localhost, not on a home network.
      source.select ? source.select() : getSelection().selectAllChildren(source);
      document.execCommand("copy");
    }
    page.notify("Copied.");
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.dataset.step) step(button);
    if ("copy" in button.dataset) copy(button);
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("input", ({ target }) => {
    if (!target.dataset.filter) return;
    const words = target.value.toLowerCase().split(/\s+/);
    for (const item of document.querySelectorAll(target.dataset.filter)) {
      item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
      if (!item.hidden) item.closest("details")?.toggleAttribute("open", target.value !== "");
    }
  });

  // Enter in a filter would otherwise press the form's first button, and choose that option.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.dataset.filter) event.preventDefault();
  });
}
