// An entry's form can be many screens long, so a refusal is brought into view.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "house-form") target.querySelector(".fields .refusal")?.scrollIntoView({ block: "center" });
});
