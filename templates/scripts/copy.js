// Copy buttons, and a memory of which paste format this reader's forum takes.
for (const button of document.querySelectorAll("[data-copy]")) {
  const box = button.previousElementSibling;
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    box.select();
    // Pages served without HTTPS have no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}
for (const choice of document.querySelectorAll(".paste input")) {
  if (choice.value === localStorage.getItem("format")) choice.checked = true;
  choice.addEventListener("change", () => localStorage.setItem("format", choice.value));
}
