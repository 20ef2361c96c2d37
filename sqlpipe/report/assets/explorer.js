// The word explorer. Text from the corpus only ever enters the page as text nodes.

const CLASS_NAMES = {n: 'noun', v: 'verb', j: 'adjective', r: 'adverb', i: 'preposition', p: 'pronoun', x: ''};
const HIGHEST_LOG_DICE = 14;
const byId = (id) => document.getElementById(id);
const thousands = (number) => number.toLocaleString('en');

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

const {spaces, words, sentences} = await unpack(byId('data').textContent);
const state = {word: null, preferred: [0, 1]};

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const span = (className, ...children) => element('span', {className}, ...children);

function matches() {
  const query = byId('search').value.trim().toLowerCase().normalize();
  const spellings = (word) => [word.lemma, ...word.usages.map((usage) => usage?.target.toLowerCase())];
  const rank = (word) => [
    spellings(word).includes(query),
    spellings(word).some((spelling) => spelling?.startsWith(query)),
    word.lemma.includes(query),
  ].indexOf(true);
  return words.filter((word) => rank(word) >= 0).sort((a, b) => rank(a) - rank(b));
}

function showList() {
  const buttons = matches().map((word) =>
    element('button', {ariaPressed: word === state.word, onclick: (event) => choose(word, event.currentTarget)},
      span('lemma', word.lemma), span('faint', CLASS_NAMES[word.wordClass])));
  const none = element('p', {className: 'faint'}, `Not among the ${thousands(words.length)} words of this page.`);
  byId('words').replaceChildren(...(buttons.length ? buttons : [none]));
  const chosen = byId('search').value ? null : byId('words').querySelector('[aria-pressed="true"]');
  byId('words').scrollTop = chosen ? chosen.offsetTop - 3 * chosen.offsetHeight : 0;
}

function press(container, button) {
  for (const other of container.querySelectorAll('[aria-pressed]')) other.ariaPressed = other === button;
}

function choose(word, button) {
  state.word = word;
  if (button) press(byId('words'), button);
  else showList();
  showWord();
}

// The reader's two spaces, or where one of them lacks the word, the next that has it.
function shownSpaces() {
  const having = [...spaces.keys()].filter((space) => state.word.usages[space]);
  const spare = having.filter((space) => !state.preferred.includes(space));
  return state.preferred
    .map((space) => (having.includes(space) ? space : spare.shift()))
    .filter((space) => space !== undefined);
}

function showWord() {
  const {word} = state;
  const shown = shownSpaces();
  byId('usages').replaceChildren(...shown.map((_, side) => usageColumn(shown, side)));
  const about = [CLASS_NAMES[word.wordClass], `frequency ${thousands(word.frequency)}`].filter(Boolean).join(' · ');
  byId('headword').replaceChildren(
    element('h3', {}, word.lemma), span('faint', about),
    span('key', span('bar-key', 'logDice'), byId('usages').querySelector('.shared') && span('shared', 'in both spaces')));
  const first = byId('usages').querySelector('.cell');
  showExamples(shown[0], word.usages[shown[0]].relations[0].cells[0], first);
}

function spacePicker(shown, side) {
  const options = spaces.map(({name, kind}, space) =>
    element('option', {value: space, selected: space === shown[side], disabled: !state.word.usages[space]},
      name === kind ? name : `${name} (${kind})`));
  function onchange(event) {
    const picked = Number(event.target.value);
    const other = picked === shown[1 - side] ? shown[side] : shown[1 - side];
    state.preferred = side ? [other, picked] : [picked, other];
    showWord();
    byId('usages').querySelectorAll('select')[side].focus();
  }
  return element('select', {ariaLabel: side ? 'Second space' : 'First space', onchange}, ...options);
}

function usageColumn(shown, side) {
  const space = shown[side];
  const usage = state.word.usages[space];
  const relations = usage.relations.map((relation) =>
    element('div', {className: 'relation'},
      element('h4', {}, relation.name.replace('^-1', '⁻¹') || 'contexts', span('faint', thousands(relation.events))),
      element('div', {}, ...relation.cells.map((cell) => cellButton(space, shown[1 - side], relation, cell)))));
  const isLong = usage.relations.some(({cells}) => cells.some(({context}) => context.includes('____')));
  return element('div', {className: 'usage'},
    element('div', {className: 'picker'},
      spacePicker(shown, side), element('code', {}, usage.target), span('faint', `${thousands(usage.events)} events`)),
    element('div', {className: `sketch ${relations.length === 1 && !isLong ? 'flat' : ''}`}, ...relations),
    element('h4', {}, 'nearest by PPMI cosine'),
    element('div', {className: 'neighbours'},
      ...usage.neighbours.map(([target, cosine]) => neighbour(space, target, cosine)),
      !usage.neighbours.length && span('faint', 'It shares no weighted context with another word.')));
}

function cellButton(space, other, relation, cell) {
  const elsewhere = cell.counts[other];
  const text = relation.name ? cell.context.slice(0, -relation.name.length - 1) : cell.context;
  const title = `${cell.context}: logDice ${cell.logDice}` +
    (elsewhere ? `; ${thousands(elsewhere)} in ${spaces[other].name}` : '');
  const button = element('button', {className: 'cell', title, ariaPressed: false},
    span(elsewhere ? 'name shared' : 'name', text), span('faint', thousands(cell.n)));
  button.style.setProperty('--weight', `${Math.max(0, (100 * cell.logDice) / HIGHEST_LOG_DICE)}%`);
  button.onclick = () => {
    showExamples(space, cell, button);
    byId('examples').scrollIntoView({block: 'nearest', behavior: 'smooth'});
  };
  return button;
}

function neighbour(space, target, cosine) {
  const word = words.find((candidate) => candidate.usages[space]?.target === target);
  const parts = [span('name', target), span('faint', cosine.toFixed(2))];
  return word ? element('button', {onclick: () => choose(word)}, ...parts) : element('span', {}, ...parts);
}

function showExamples(space, cell, button) {
  press(byId('usages'), button);
  const {name, kind, whyNoSentences} = spaces[space];
  const heading = element('p', {className: 'cell-heading'},
    element('mark', {className: 'target'}, state.word.usages[space].target), ' with ',
    element('mark', {className: 'context'}, cell.context),
    span('faint', ` ${thousands(cell.n)} ${cell.n === 1 ? 'event' : 'events'} in ${name} · logDice ${cell.logDice}`));
  const drawing = element('div', {className: 'arcs'});
  const lines = cell.examples.map((example) => sentenceButton(example, drawing, {markWay: kind !== 'window'}));
  const notice = element('p', {className: 'notice'}, whyNoSentences ?? 'No sentence was found for this cell.');
  byId('examples').replaceChildren(heading, ...(lines.length ? [...lines, drawing] : [notice]));
  lines[0]?.click();
}

function sentenceButton(example, drawing, options) {
  const sentence = sentences[example.id];
  const text = sentence.words.flatMap((word, place) => {
    const role = roleOf(place, example.words);
    const gap = place && !/^([.,;:!?)\]%]+|['’]s|n['’]t)$/.test(word) && !/^[([]$/.test(sentence.words[place - 1]);
    return [gap && ' ', role ? element('mark', {className: role}, word) : word];
  });
  const button = element('button', {className: 'sentence', ariaPressed: false},
    span('text', ...text), ' ', span('source', `${sentence.corpus}, sentence ${example.id}`));
  button.onclick = () => {
    press(byId('examples'), button);
    drawing.replaceChildren(...(sentence.arcs.length ? [drawArcs(sentence, example.vertices, options)] : []));
    const target = drawing.querySelector('.target rect');
    drawing.scrollLeft = target ? target.x.baseVal.value - drawing.clientWidth / 2 : 0;
  };
  return button;
}

byId('search').oninput = showList;
byId('search').onkeydown = (event) => {
  const [first] = matches();
  if (event.key === 'Enter' && first) choose(first);
};
choose(words.find((word) => word.usages[0] && word.usages[1]) ?? words[0]);
