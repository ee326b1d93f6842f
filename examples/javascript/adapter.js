// Connects engine.js to ligretto-spec. It only translates: every rule is left to the engine.
const readline = require("node:readline");
const { COLOURS, HIGHEST, Round, Scoreboard, canPlace } = require("./engine.js");

// Cards are "G4", or "G4@1" in the centre. The protocol's lists are bottom first, the engine's top first.
function readCard(text, seat) {
  const [face, owner = seat] = text.split("@");
  return { colour: COLOURS["RGBY".indexOf(face[0])], value: Number(face.slice(1)), seat: Number(owner) };
}
const face = (card) => card.colour[0].toUpperCase() + card.value;
const owned = (card) => `${face(card)}@${card.seat}`;
const readPile = (cards, seat) => cards.map((text) => readCard(text, seat)).reverse();
const writePile = (cards, spell = face) => cards.map(spell).reverse();

function load({ players, centre, over }) {
  const round = new Round(players.length);
  round.players = players.map(({ stack, row, hand, discard }, seat) => ({
    stack: readPile(stack, seat), hand: readPile(hand, seat), waste: readPile(discard, seat),
    row: row.map(([text]) => (text ? readCard(text, seat) : null)),
  }));
  for (const pile of centre) (pile.length === HIGHEST ? round.finished : round.piles).push(readPile(pile));
  round.ended = over;
  return round;
}

const moves = {
  play(round, { player, card, onto }) {
    if (onto === null) return round.startPile(player, readCard(card, player));
    const index = round.piles.findIndex((pile) => pile.map(owned).includes(onto));
    return round.addToPile(player, readCard(card, player), index);
  },
  flip: (round, { player }) => round.draw(player),
  recycle: (round, { player }) => round.turnWaste(player),
  refill: (round, { player, slot }) => round.fillSlot(player, slot),
};
const move = (round, action) => moves[action.do](round, action);

const write = (round) => ({
  players: round.players.map(({ stack, row, hand, waste }) => ({
    stack: writePile(stack), hand: writePile(hand), discard: writePile(waste),
    row: row.map((card) => (card ? [face(card)] : [])),
  })),
  centre: [...round.piles, ...round.finished].map((pile) => writePile(pile, owned)),
  over: round.ended,
});

const ops = {
  fits: ({ card, top }) => ({ fits: canPlace(readCard(card), top && readCard(top)) }),
  deal: ({ players }) => ({ position: write(new Round(players)) }),
  play(request) {
    const round = load(request.position);
    for (const action of request.moves) move(round, action);
    return { position: write(round) };
  },
  score: ({ position }) => ({ scores: load(position).scores() }),
  winners({ rounds }) {
    const board = new Scoreboard();
    for (const scores of rounds) board.addRound(scores);
    return { winners: board.winners() };
  },
};

const hello = { protocol: 1, game: "ligretto", name: "example app", ops: Object.keys(ops), moves: Object.keys(moves) };

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  const answer = request.op === "hello" ? hello : (ops[request.op]?.(request) ?? { unsupported: request.op });
  console.log(JSON.stringify({ id: request.id, ...answer }));
});
