// Draws a tree or a DMRS as labelled arcs over a row of words or predicates.

const LEVEL_HEIGHT = 19;
const WORD_FONT = '14px system-ui, sans-serif';
const LABEL_FONT = '10px system-ui, sans-serif';
const ruler = document.createElement('canvas').getContext('2d');

function textWidth(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function roleOf(place, marks) {
  return ['target', 'context'].find((role) => marks[role].includes(place)) ?? '';
}

// Short arcs first, each one level above the highest that it overlaps.
function stacked(links) {
  const arcs = links.map(([from, to, label]) => ({from, to, label, left: Math.min(from, to), right: Math.max(from, to)}));
  arcs.sort((a, b) => a.right - a.left - (b.right - b.left));
  arcs.forEach((arc, index) => {
    const below = arcs.slice(0, index).filter((other) => other.left < arc.right && arc.left < other.right);
    arc.level = 1 + Math.max(0, ...below.map((other) => other.level));
  });
  return arcs;
}

// Every arc meets its word at a point of its own, in an order in which they do not cross there.
function spreadEnds(arcs, place) {
  const leftward = arcs.filter((arc) => arc.right === place);
  const rightward = arcs.filter((arc) => arc.left === place).reverse();
  const middle = (leftward.length + rightward.length - 1) / 2;
  leftward.forEach((arc, index) => (arc.rightShift = 7 * (index - middle)));
  rightward.forEach((arc, index) => (arc.leftShift = 7 * (leftward.length + index - middle)));
}

// The middle of each word: clear of the one before, and far enough along for the labels of the arcs that end on it.
function centres(widths, arcs) {
  const xs = [];
  widths.forEach((width, place) => {
    const afterWord = place ? xs[place - 1] + widths[place - 1] / 2 + 8 + width / 2 : width / 2 + 8;
    const afterLabels = arcs
      .filter((arc) => arc.right === place)
      .map((arc) => xs[arc.left] + arc.leftShift - arc.rightShift + textWidth(arc.label, LABEL_FONT) + 16);
    xs.push(Math.max(afterWord, ...afterLabels));
  });
  return xs;
}

// The shortest ways from the target to each word of the context: through a preposition, say.
function joiningArcs(arcs, marks) {
  const ways = new Map(marks.target.map((place) => [place, []]));
  for (const [place, way] of ways) {
    for (const arc of arcs.filter(({from, to}) => from === place || to === place)) {
      const next = arc.from + arc.to - place;
      if (!ways.has(next)) ways.set(next, [...way, arc]);
    }
  }
  return marks.context.flatMap((place) => ways.get(place) ?? []);
}

function drawArcs(sentence, marks, {markWay}) {
  const names = sentence.nodes ?? sentence.words;
  const arcs = stacked(sentence.arcs.filter(([from, to, label]) => from !== to && label !== 'punct'));
  names.forEach((_, place) => spreadEnds(arcs, place));
  const widths = names.map((name) => textWidth(name, WORD_FONT) + 8);
  const xs = centres(widths, arcs);
  const floor = 14 + LEVEL_HEIGHT * Math.max(0, ...arcs.map((arc) => arc.level));
  const marked = markWay ? joiningArcs(arcs, marks) : [];

  const lines = arcs.map((arc) => {
    const [x1, x2, y] = [xs[arc.left] + arc.leftShift, xs[arc.right] + arc.rightShift, floor - LEVEL_HEIGHT * arc.level];
    const tip = arc.to === arc.right ? x2 : x1;
    return shape('g', {class: marked.includes(arc) ? 'arc marked' : 'arc'},
      shape('path', {d: `M${x1},${floor}V${y + 7}q0,-7 7,-7H${x2 - 7}q7,0 7,7V${floor}`}),
      shape('polygon', {points: `${tip - 3},${floor - 5} ${tip + 3},${floor - 5} ${tip},${floor + 2}`}),
      shape('text', {x: (x1 + x2) / 2, y: y - 3}, arc.label));
  });
  const vertices = names.map((name, place) =>
    shape('g', {class: `vertex ${roleOf(place, marks)}`},
      shape('rect', {x: xs[place] - widths[place] / 2, y: floor + 4, width: widths[place], height: 22, rx: 4}),
      shape('text', {x: xs[place], y: floor + 20}, name),
      ...(place === sentence.top ? [shape('text', {class: 'top', x: xs[place], y: floor + 37}, 'TOP')] : [])));
  const size = {width: xs.at(-1) + widths.at(-1) / 2 + 8, height: floor + (sentence.nodes ? 42 : 30)};
  const label = sentence.nodes ? 'DMRS' : 'Dependency tree';
  return shape('svg', {...size, role: 'img', 'aria-label': label}, ...lines, ...vertices);
}
