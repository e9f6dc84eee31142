// Makes and changes elements. A string always becomes text, and never markup.

export const byId = (id) => document.getElementById(id);

/** An element such as `make("p.remark", "Some text", anotherElement)`. Empty children are left out. */
export function make(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

/** A link that does something within the page. */
export function actionLink(text, action) {
  const link = make("a.link", text);
  link.href = "#";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
  return link;
}

/** A copy of what a <template> holds. */
export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Gives the marks of evidence within an element their colours. */
export function colourMarks(element) {
  for (const badge of element.querySelectorAll("[data-colour]"))
    badge.style.background = badge.dataset.colour;
}

/** Changes a text only if it differs, since each change makes the browser lay the page out. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives a canvas a size in CSS pixels, and returns its context, cleared and scaled to those. */
export function blankCanvas(canvas, width, height) {
  const density = pixelDensity();
  const columns = Math.round(width * density);
  const rows = Math.round(height * density);
  if (canvas.width !== columns || canvas.height !== rows) {
    canvas.width = columns;
    canvas.height = rows;
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
  }
  const context = canvas.getContext("2d");
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  return context;
}

/** Canvas pixels to a CSS pixel. More than two cost much, and hardly show. */
export const pixelDensity = () => Math.min(devicePixelRatio, 2);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
