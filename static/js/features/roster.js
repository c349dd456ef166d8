// Going back shows the page as it was, and its spent key would bring up the same NPC again.
addEventListener("pageshow", () => {
  for (const key of document.querySelectorAll("[action*='/npcs/'] [name=key]")) {
    key.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
