// Fits a film to the screen: a board too large to read is shown around the knight, small towers get
// larger text, and a list too long for its panel says how many entries are out of sight.
"use strict";

const byId = (id) => document.getElementById(id);
const part = (name) => document.querySelector(`[data-part=${name}]`);
const svgElement = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const fontSize = (text) => Number(text.getAttribute("font-size"));

const SMALLEST_TEXT = 10.1; // pixels, with a little to spare for rounding
const REACH = 2.6; // cells around the knight that stay in view
const RING = 11; // pixels, the least radius

// In pixels. It grows with the page's own text, as on a projector.
function comfortableText() {
  const own = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(SMALLEST_TEXT, 0.7 * own);
}

// Setting an attribute makes a browser lay out all that lies within, even if the value is the same.
function update(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function strip(box) {
  const shape = svgElement("rect");
  for (const [name, value] of Object.entries(box)) shape.setAttribute(name, value);
  shape.classList.add("strip");
  return shape;
}

// Lifts the labels above the board, on strips of paper, so that they can stay at the view's edges.
function liftedAxes(width, height) {
  const [axes, rows, columns] = ["axes", "rows", "columns"].map(part);
  const left = Number(rows.firstChild.getAttribute("x")) + 6;
  const top = Number(columns.firstChild.getAttribute("y")) - fontSize(columns.firstChild) - 1;
  const bottom = height - top;
  // Each reaches past the view's edge, or rounding would leave a sliver of the board.
  const [beside, below] = [{ x: -2, width: left + 2 }, { y: top, height: bottom + 2 }];
  const corner = strip({ ...beside, ...below });
  rows.prepend(strip({ ...beside, height }));
  columns.prepend(strip({ ...below, width }));
  axes.append(corner);
  axes.parentNode.append(axes);
  const moveTo = (x, y) => {
    update(rows, "transform", `translate(${x} 0)`);
    update(columns, "transform", `translate(0 ${y})`);
    update(corner, "transform", `translate(${x} ${y})`);
  };
  return { left, bottom, moveTo };
}

// Along one axis, where a view begins that shows the focus and moves as little as it can.
function viewFrom(before, length, whole, focus, [ahead, behind]) {
  if (length >= whole) return (whole - length) / 2;
  const [least, most] = [focus + behind - length, focus - ahead];
  const start = least < most ? clamp(before, least, most) : (least + most) / 2;
  return clamp(start, 0, whole - length);
}

// Gives a function that shows the board around a point, or the whole of it where that can be read.
function camera(picture, cell, smallestFont) {
  const { width, height } = picture.viewBox.baseVal;
  const button = byId("whole");
  const axes = liftedAxes(width, height);
  const drawing = part("axes").parentNode;
  const ring = svgElement("circle"); // around a knight that is too small to find
  ring.id = "ring";
  part("knight").prepend(ring);
  let view = { x: 0, y: 0 };

  return ([x, y]) => {
    const room = byId("picture").getBoundingClientRect();
    if (!room.width || !room.height) return; // in a notebook's hidden cell, say
    const fit = Math.min(room.width / width, room.height / height);
    button.hidden = fit * smallestFont >= SMALLEST_TEXT;
    const isPart = !button.hidden && !button.classList.contains("chosen");
    if (isPart) {
      const scale = comfortableText() / smallestFont;
      const [across, down, reach] = [room.width / scale, room.height / scale, REACH * cell];
      view = {
        x: viewFrom(view.x, across, width, x, [reach + axes.left, reach]),
        y: viewFrom(view.y, down, height, y, [reach, reach + axes.bottom]),
        width: across,
        height: down,
      };
    } else {
      view = { x: 0, y: 0, width, height };
    }
    update(picture, "viewBox", `0 0 ${view.width} ${view.height}`);
    update(drawing, "transform", `translate(${-view.x} ${-view.y})`);
    update(ring, "r", `${button.hidden || isPart ? 0 : Math.max(0.7 * cell, RING / fit)}`);
    picture.classList.toggle("part", isPart);
    axes.moveTo(Math.max(0, view.x), Math.min(0, view.y + view.height - height));
  };
}

// Gives a function that keeps the towers' names and the moving disk's number large enough to read.
// Another disk's number is left out where it would have to be larger than the disk.
function labeller(picture) {
  const { width, height } = picture.viewBox.baseVal;
  const texts = (name) => [...picture.querySelectorAll(`[data-part=${name}] text`)];
  const [names, numbers] = [texts("name"), texts("disk")];
  const spellings = names.map((name) => name.textContent);
  const [nameSize, numberSize] = [names[0], numbers[0]].map((text) => text && fontSize(text));
  const [first, second] = names.map((name) => Number(name.getAttribute("x")));
  const floor = Number(part("peg").getAttribute("y2")) + 7;
  const thickness = 1.1 * part("disk")?.firstChild.getAttribute("height");

  return (movingDisk) => {
    const room = byId("picture").getBoundingClientRect();
    const pixels = comfortableText();
    const scale = Math.min(
      room.width / width,
      room.height / height,
      (room.height - 1.6 * pixels) / floor, // so that a line of names fits below the floor
    );
    if (scale <= 0) return; // in a notebook's hidden cell, say
    const size = Math.max(nameSize, pixels / scale);
    const bottom = Math.max(height, floor + 1.6 * size);
    update(picture, "viewBox", `0 0 ${width} ${bottom}`);
    update(part("paper"), "height", `${bottom - 1}`);
    if (size !== fontSize(names[0])) {
      for (const name of names) resize(name, size, (floor + bottom) / 2);
      names.forEach((name, at) => shorten(name, spellings[at], 0.95 * (second - first)));
    }
    const least = Math.max(numberSize, SMALLEST_TEXT / scale);
    for (const number of numbers) {
      const standsOut = least > thickness && number.textContent === movingDisk;
      update(number, "class", standsOut ? "moving" : least > thickness ? "dropped" : "");
      if (standsOut) resize(number, 1.3 * size, -thickness / 2 - 0.6 * size); // above its disk
      else resize(number, least, 0);
    }
  };
}

function resize(text, size, middle) {
  update(text, "font-size", `${size}`);
  update(text, "y", `${middle + 0.36 * size}`);
}

// Writes as much of a word as fits a width, and at least its first letter.
function shorten(text, word, width) {
  const letters = [...word];
  text.textContent = word;
  while (letters.length > 1 && text.getComputedTextLength() > width) {
    letters.pop();
    text.textContent = `${letters.join("")}\u2026`;
  }
}

// An entry counts as out of sight unless all of it shows.
function signHiddenEntries() {
  const words = byId("words");
  const { top, bottom } = words.getBoundingClientRect();
  const boxes = [...words.querySelectorAll("li, p")].map((entry) => entry.getBoundingClientRect());
  const above = boxes.filter((box) => box.height && box.top < top - 1).length;
  const below = boxes.filter((box) => box.height && box.bottom > bottom + 1).length;
  words.tabIndex = above || below ? 0 : -1; // so that the keyboard can scroll it
  byId("above").textContent = above ? `\u2191 ${above} more` : "";
  byId("below").textContent = below ? `\u2193 ${below} more` : "";
}

