// Steps through the frames that Python worked out. It knows no rule of either puzzle: the picture
// is an animated SVG, and a frame names the second at which that shows its step.
// It follows view.js, in one script.
const frames = JSON.parse(byId("frames").textContent);
const last = frames.length - 1;
const picture = document.querySelector("#picture > svg");
const stamp = part("onward");
const marks = svgElement("g");
const cell = Number(byId("picture").dataset.cell);
const lookAt = cell ? camera(picture, cell, smallestFont()) : () => {};
const label = picture && !cell ? labeller(picture) : () => {};
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const LONGEST_STEP = 350; // milliseconds that a step by hand takes
const MOVING_SHARE = 0.7; // of a step's time, while playing

let at = 0;
let timer = null; // while playing
let glide = null; // while the picture is between two steps

const stepTime = () => 1000 / Number(byId("speed").value);

function smallestFont() {
  const scales = frames.flatMap((frame) => frame.marks.map(([, scale]) => scale));
  const counts = fontSize(stamp.querySelector("text")) * Math.min(...scales);
  return Math.min(counts, ...[...picture.querySelectorAll("text")].map(fontSize));
}

function copyOfStamp([place, scale, fill, text]) {
  const copy = stamp.cloneNode(true);
  copy.removeAttribute("display");
  copy.setAttribute("transform", `translate(${place}) scale(${scale})`);
  copy.setAttribute("fill", fill);
  copy.querySelector("text").textContent = text;
  return copy;
}

function listItem([text, standsOut], depth) {
  const item = document.createElement("li");
  item.textContent = text;
  item.classList.toggle("marked", standsOut);
  item.style.setProperty("--depth", depth);
  return item;
}

function showEntries(frame) {
  marks.replaceChildren(...frame.marks.map(copyOfStamp));
  byId("lines").replaceChildren(...frame.entries.map(listItem));
  const isEnding = frame === frames[last] && byId("ending").childElementCount > 0;
  byId("ending").hidden = !isEnding;
  byId("listing").hidden = isEnding && !frame.entries.length;
  // The innermost call comes last, and the fewest moves first.
  byId("words").scrollTop = cell || isEnding ? 0 : byId("words").scrollHeight;
  signHiddenEntries();
}

function showCaption(frame) {
  byId("caption").textContent = frame.caption;
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", frame.caption);
  picture?.setAttribute("aria-label", frame.position);
  // A button that was truly disabled would lose the focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === last);
}

function showPicture(from, frame, milliseconds) {
  cancelAnimationFrame(glide);
  // The counts that the knight chose from stay until it lands, so some are always there.
  if (milliseconds) showEntries(cell ? from : frame);
  const began = performance.now();
  const draw = () => {
    const share = milliseconds ? Math.min(1, (performance.now() - began) / milliseconds) : 1;
    const between = (start, end) => start * (1 - share) + end * share;
    picture?.setCurrentTime(between(from.second, frame.second));
    lookAt(frame.focus.map((end, axis) => between(from.focus[axis], end)));
    label(share < 1 && from.second > frame.second ? from.disk : frame.disk);
    glide = share < 1 ? requestAnimationFrame(draw) : null;
    if (glide === null) showEntries(frame);
  };
  draw();
}

function show(step, milliseconds = 0) {
  const from = at;
  at = clamp(step, 0, last);
  const glides = Math.abs(at - from) === 1 && !reducedMotion.matches;
  showCaption(frames[at]);
  showPicture(frames[from], frames[at], glides ? milliseconds : 0);
}

// A glide fits the picture to its room on every frame, and should not be cut short.
function refit() {
  if (glide === null) show(at);
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  timer = isPlaying ? setTimeout(advance, stepTime()) : null;
  const name = isPlaying ? "Pause" : "Play";
  byId("play").setAttribute("aria-label", name);
  byId("play").title = name;
  // A screen reader could not keep up, so it speaks again when the play stops.
  byId("caption").setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function advance() {
  setPlaying(at + 1 < last);
  show(at + 1, MOVING_SHARE * stepTime());
}

function goTo(step, milliseconds) {
  setPlaying(false);
  show(step, milliseconds);
}

const stepBy = (steps) => goTo(at + steps, Math.min(LONGEST_STEP, MOVING_SHARE * stepTime()));

function playOrPause() {
  if (timer !== null) {
    goTo(at);
  } else if (at < last) {
    advance();
  } else {
    show(0);
    setPlaying(last > 0);
  }
}

function toggleWhole() {
  const button = byId("whole");
  button.textContent = button.classList.toggle("chosen") ? "Follow knight" : "Whole board";
  show(at);
}

const actions = {
  first: () => goTo(0),
  back: () => stepBy(-1),
  play: playOrPause,
  forward: () => stepBy(1),
  last: () => goTo(last),
  whole: toggleWhole,
};

// A presenter's remote sends PageUp and PageDown.
const keys = {
  Home: "first",
  ArrowLeft: "back",
  PageUp: "back",
  " ": "play",
  ArrowRight: "forward",
  PageDown: "forward",
  End: "last",
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", action);
  // After a click with the mouse, the space bar should play, and not press that button again.
  byId(id).addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
    window.focus();
  });
}

document.addEventListener("keydown", (event) => {
  const isOwnKey = event.key === " " && event.target.closest("button");
  if (!keys[event.key] || isOwnKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("speed").addEventListener("change", () => setPlaying(timer !== null));

stamp?.replaceWith(marks);
picture?.pauseAnimations();
byId("play").setAttribute("aria-disabled", last === 0);
byId("slider").disabled = byId("speed").disabled = last === 0;
show(0);
// An SVG's clock starts only when its page has loaded, and a page may come back from the history.
addEventListener("pageshow", () => show(at));
new ResizeObserver(() => requestAnimationFrame(refit)).observe(byId("picture"));
byId("words").addEventListener("scroll", signHiddenEntries);
