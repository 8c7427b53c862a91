// A list that only chooses what the page shows needs no button.
for (const list of document.querySelectorAll("select[data-submits]")) {
  list.form.querySelector("button").hidden = true;
  list.addEventListener("change", () => list.form.submit());
}
