// A two-dice race on boardgame.io, about as long as a game of Goose. It stores in PostgreSQL if given an address.
const { Server, Origins } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const GOAL = 105;
const race = {
  name: "race",
  setup: () => ({ squares: [0, 0], dice: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll({ G, ctx, random }) {
      G.dice = random.D6(2);
      G.squares[ctx.currentPlayer] += G.dice[0] + G.dice[1];
    },
  },
  endIf: ({ G, ctx }) => G.squares[ctx.currentPlayer] >= GOAL && { winner: ctx.currentPlayer },
};

const [port, address] = process.argv.slice(2);
const db = address && new PostgresStore(address, { logging: false });
const server = Server({ games: [race], origins: [Origins.LOCALHOST], ...(db && { db }) });
// run() has no way to name a host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
process.on("SIGUSR2", () => global.gc());
server.run(Number(port));
