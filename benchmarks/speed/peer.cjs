// boardgame.io, playing the benchmark's rounds: six letters, a challenge and a concession.
const { Origins, Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const rounds = {
  name: "rounds",
  setup: ({ ctx }) => ({ round: 1, word: "", caller: null, lost: Array(ctx.numPlayers).fill(0) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    letter({ G }, added) {
      G.word = `${G.word}${added}`;
    },
    challenge({ G, ctx }) {
      G.caller = ctx.currentPlayer;
    },
    concede({ G, ctx }) {
      G.lost[ctx.currentPlayer] += 1;
      G.round += 1;
      G.word = "";
      G.caller = null;
    },
  },
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const server = Server({ games: [rounds], db, origins: [Origins.LOCALHOST] });
server.run({ host: "127.0.0.1", port: Number(process.env.PORT) });
