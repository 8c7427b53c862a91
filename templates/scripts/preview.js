// Presses a form's preview button as one types, and shows the answer in place.
for (const form of document.querySelectorAll("form[data-previews]")) {
  const shown = form.querySelector("[data-live]");
  let timer;
  let latest = 0;
  const refresh = async () => {
    if ([...form.elements].some((box) => box.validity.valueMissing)) return shown.replaceChildren();
    const subjects = [...form.querySelectorAll("[name=test], [name=judge], [name=resist], [name=fear]")];
    if (form.elements.fear && subjects.every((box) => !box.value)) return shown.replaceChildren();
    const body = new URLSearchParams(new FormData(form));
    body.set("_preview", "1");
    const asked = ++latest;
    const answer = await (await fetch(location.href, { method: "POST", body })).text();
    if (asked !== latest) return;
    const page = new DOMParser().parseFromString(answer, "text/html");
    const refusal = page.querySelector(".refusal");
    if (refusal) {
      const said = document.createElement("p");
      said.textContent = refusal.textContent;
      shown.replaceChildren(said);
    } else shown.replaceChildren(...(page.querySelector("[data-live]")?.childNodes ?? []));
  };
  form.querySelector("[name=_preview]").hidden = true;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 300);
  });
  if (!form.querySelector(".refusal")) refresh();
}
