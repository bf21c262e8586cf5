// Steps through the frames that Python worked out. It knows no rule of either puzzle: the picture
// is an animated SVG, and a frame names the second at which that shows its step.
"use strict";

const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent);
const last = frames.length - 1;
const picture = document.querySelector("#picture > svg");
const stamp = document.querySelector("[data-part=onward]");
const marks = document.createElementNS("http://www.w3.org/2000/svg", "g");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const LONGEST_STEP = 350; // milliseconds that a step by hand takes
const MOVING_SHARE = 0.7; // of a step's time, while playing

let at = 0;
let timer = null; // while playing
let glide = null; // while the picture is between two steps

const stepTime = () => 1000 / Number(byId("speed").value);

function copyOfStamp([transform, fill, text]) {
  const copy = stamp.cloneNode(true);
  copy.removeAttribute("display");
  copy.setAttribute("transform", transform);
  copy.setAttribute("fill", fill);
  copy.querySelector("text").textContent = text;
  return copy;
}

function listItem(text, depth) {
  const item = document.createElement("li");
  item.textContent = text;
  item.style.setProperty("--depth", depth);
  return item;
}

function showWords(frame) {
  byId("caption").textContent = frame.caption;
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", frame.caption);
  byId("lines")?.replaceChildren(...frame.lines.map(listItem));
  document.querySelector(".nested")?.scrollTo(0, 1e6); // to the innermost
  byId("ending").classList.toggle("waiting", at < last);
  picture?.setAttribute("aria-label", frame.position);
  // A button that was truly disabled would lose the focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === last);
}

function showPicture(from, frame, milliseconds) {
  cancelAnimationFrame(glide);
  marks.replaceChildren();
  const began = performance.now();
  const draw = () => {
    const share = milliseconds ? (performance.now() - began) / milliseconds : 1;
    if (share < 1) {
      picture.setCurrentTime(from.second + share * (frame.second - from.second));
      glide = requestAnimationFrame(draw);
    } else {
      picture.setCurrentTime(frame.second);
      marks.replaceChildren(...frame.marks.map(copyOfStamp));
    }
  };
  draw();
}

function show(step, milliseconds = 0) {
  const from = at;
  at = Math.max(0, Math.min(last, step));
  const glides = Math.abs(at - from) === 1 && !reducedMotion.matches;
  showWords(frames[at]);
  if (picture) showPicture(frames[from], frames[at], glides ? milliseconds : 0);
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

const actions = {
  first: () => goTo(0),
  back: () => stepBy(-1),
  play: playOrPause,
  forward: () => stepBy(1),
  last: () => goTo(last),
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
  const isOwnKey = event.key === " " && event.target.closest("button, select");
  if (!keys[event.key] || isOwnKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
byId("speed").addEventListener("change", () => setPlaying(timer !== null));

stamp?.replaceWith(marks);
picture?.pauseAnimations();
show(0);
// An SVG's clock starts only when its page has loaded.
addEventListener("load", () => show(at));
