declare namespace Codewords {
  type Colour = "red" | "blue" | "white" | "black";

  /** A card's index, or null for ending the turn. */
  type Choice = number | null;

  interface Card {
    word: string;
    revealed: boolean;
    colour: Colour | null;
  }

  interface Team {
    colour: Colour;
    master: number | null;
    guessers: number[];
    gone: number[];
    cards_left: number;
    points: number;
  }

  interface View {
    cards: Card[];
    columns: number;
    language: string;
    round: number;
    phase: "hint" | "guess" | "needs_master" | "needs_player" | "over";
    turn: number;
    teams: Team[];
    seen_solution: number[];
    hint: { word: string; count: number | null; guesses: number } | null;
    guesses_left: number | null;
    votes: { seat: number; index: Choice }[];
    votes_needed: number;
    leading: { index: Choice } | null;
    settle_at: number | null;
    last_turned: number | null;
    ending: { winner: number | null; reason: string } | null;
    meanings?: { team: number; word: string; count: number | null; cards: number[] }[];
  }

  /** What the viewer is at the table, and may do now. */
  interface Role {
    seat: number | null;
    team: number | null;
    isMaster: boolean;
    mayHint: boolean;
    mayVote: boolean;
    decidesAlone: boolean;
    mayTakeOver: boolean;
    mayRedeal: boolean;
  }
}
