const study = document.getElementById("study");
const verdict = document.getElementById("verdict");

function applyFilters() {
  for (const check of document.querySelectorAll(".check")) {
    check.hidden = verdict.value !== "" && check.dataset.verdict !== verdict.value;
  }
  let shown = 0;
  for (const section of document.querySelectorAll("section")) {
    const chosen = study.value === "" || section.id === study.value;
    for (const claim of section.querySelectorAll("article")) {
      claim.hidden = !chosen || !claim.querySelector(".check:not([hidden])");
      if (!claim.hidden) shown += 1;
    }
    section.hidden = !section.querySelector("article:not([hidden])");
  }
  document.getElementById("shown").value = `${shown} claim${shown === 1 ? "" : "s"}`;
}

document.getElementById("filters").addEventListener("change", applyFilters);
applyFilters();

// Each figure is in the page once. A claim borrows it when it is opened.
for (const details of document.querySelectorAll("details[data-figure]")) {
  details.addEventListener("toggle", () => {
    const image = document.getElementById(details.dataset.figure).querySelector("img");
    details.querySelector("summary").after(image.cloneNode());
  }, { once: true });
}
