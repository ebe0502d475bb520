// Suggestions and keys. Pages and forms are made by the server, and names are only ever set as text.

function offerSuggestions(input, number) {
  const list = Object.assign(document.createElement("ul"), { id: `names-${number}`, role: "listbox", hidden: true });
  Object.assign(input, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  const side = input.dataset.suggest;
  let names = [], chosen = -1, request;

  function mark(index) {
    chosen = index;
    [...list.children].forEach((option, n) => (option.ariaSelected = String(n === index)));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function show(found) {
    names = found;
    list.replaceChildren(...found.map((name, n) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${n}`, role: "option" });
      option.append(name.name, Object.assign(document.createElement("small"), { textContent: name.detail }));
      // A click would come after the field had lost the focus, and the list with it.
      option.onmousedown = (event) => { event.preventDefault(); take(name); };
      return option;
    }));
    list.hidden = !found.length;
    input.ariaExpanded = String(!list.hidden);
    mark(-1);
  }

  function close() { request?.abort(); show([]); }

  function take(name) {
    if (side) { input.value = name.value; close(); } else location.href = name.address;
  }

  input.addEventListener("input", async () => {
    request?.abort();
    request = new AbortController();
    try {
      const response = await fetch(`/suggestions?${new URLSearchParams({ item: input.value })}`, { signal: request.signal });
      show((await response.json()).filter((name) => !side || name.side === side));
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && names.length) mark(chosen < 0 && step < 0 ? names.length - 1 : (chosen + step + names.length) % names.length);
    else if (event.key === "Enter" && chosen >= 0) take(names[chosen]);
    else return;
    event.preventDefault();
  });
}

document.querySelectorAll("[data-suggest]").forEach(offerSuggestions);

// Blank fields stay out of the address, and a name typed as a filter gets its covariate.
for (const form of document.querySelectorAll(".filters form")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const query = new URLSearchParams();
    for (const field of form.elements) {
      if (field.name && field.value && (field.type !== "checkbox" || field.checked)) {
        query.append(field.name, (field.dataset.prefix ?? "") + field.value);
      }
    }
    location.href = `${form.getAttribute("action")}?${query}`;
  });
}

// A key that is pressed before the next note has come must not judge this one again.
let isLeaving = false;
document.addEventListener("submit", () => (isLeaving = true));
window.addEventListener("pageshow", () => (isLeaving = false));

document.addEventListener("keydown", (event) => {
  if (isLeaving) return;
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // A key that is held down must not judge note after note.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  target.focus();
  if (!target.matches("input")) target.click();
});
