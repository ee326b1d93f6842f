// The game logic of a small Ligretto app. A card is { colour, value, seat }, and every pile keeps its top at index 0.

const COLOURS = ["red", "green", "blue", "yellow"];
const HIGHEST = 10;
const STACK_SIZE = 10;
const ROW_SIZE = 3;
const FLIP_SIZE = 3;
const TARGET = 99;

function shuffledDeck(seat) {
  const deck = [];
  for (const colour of COLOURS) {
    for (let value = 1; value <= HIGHEST; value++) deck.push({ colour, value, seat });
  }
  for (let i = deck.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}

// With no top card, this asks whether the card may start a pile.
function canPlace(card, top) {
  if (!top) return card.value === 1;
  return card.colour === top.colour && card.value === top.value + 1;
}

// Each action returns whether it was allowed. One that was not changes nothing.
class Round {
  constructor(playerCount) {
    this.players = Array.from({ length: playerCount }, (_, seat) => {
      const deck = shuffledDeck(seat);
      return { stack: deck.splice(0, STACK_SIZE), row: deck.splice(0, ROW_SIZE), hand: deck, waste: [] };
    });
    this.piles = [];
    this.finished = [];
    this.ended = false;
  }

  startPile(seat, card) {
    if (this.ended || !canPlace(card) || !this.pickUp(seat, card)) return false;
    this.piles.push([card]);
    this.endIfOut(seat);
    return true;
  }

  addToPile(seat, card, index) {
    const pile = this.piles[index];
    if (this.ended || !pile || !canPlace(card, pile[0]) || !this.pickUp(seat, card)) return false;
    pile.unshift(card);
    if (card.value === HIGHEST) this.finished.push(...this.piles.splice(index, 1));
    this.endIfOut(seat);
    return true;
  }

  fillSlot(seat, slot) {
    const { stack, row } = this.players[seat];
    if (this.ended || row[slot] !== null || stack.length === 0) return false;
    row[slot] = stack.shift();
    this.endIfOut(seat);
    return true;
  }

  draw(seat) {
    const { hand, waste } = this.players[seat];
    if (this.ended || hand.length === 0) return false;
    for (const card of hand.splice(0, FLIP_SIZE)) waste.unshift(card);
    return true;
  }

  turnWaste(seat) {
    const player = this.players[seat];
    if (this.ended || player.hand.length > 0 || player.waste.length === 0) return false;
    player.hand = player.waste.reverse();
    player.waste = [];
    return true;
  }

  scores() {
    const points = this.players.map((player) => -2 * player.stack.length);
    for (const card of [...this.piles, ...this.finished].flat()) points[card.seat] += 1;
    return points;
  }

  pickUp(seat, card) {
    const { stack, row, waste } = this.players[seat];
    const isIt = (other) => other?.colour === card.colour && other.value === card.value;
    if (isIt(stack[0])) stack.shift();
    else if (isIt(waste[0])) waste.shift();
    else if (row.some(isIt)) row[row.findIndex(isIt)] = null;
    else return false;
    return true;
  }

  endIfOut(seat) {
    if (this.players[seat].stack.length === 0) this.ended = true;
  }
}

class Scoreboard {
  constructor() {
    this.totals = [];
  }

  addRound(scores) {
    this.totals = scores.map((score, seat) => (this.totals[seat] ?? 0) + score);
  }

  winners() {
    if (this.totals.every((total) => total < TARGET)) return [];
    const winning = this.totals.find((total) => total >= TARGET);
    return [...this.totals.keys()].filter((seat) => this.totals[seat] === winning);
  }
}

module.exports = { COLOURS, HIGHEST, Round, Scoreboard, canPlace };
