interface CrosswordEquipment {
  layout: string[];
  values: Record<string, number>;
  rack_size: number;
  bingo_bonus: number;
}

interface CrosswordView extends CrosswordEquipment {
  board: string[];
  rack: string[] | null;
  racks: string[][] | null;
  scores: number[];
  bag_count: number;
  unseen: Record<string, number>;
  order: number[];
  turn: number;
  turn_number: number;
  resigned: number[];
  last_play: number[][];
  unlisted: number[][];
  challengeable: string[] | null;
  challenge_rule: "double" | "single" | "five_points";
  going_out: boolean;
  scoreless_left: number;
  ending: string | null;
  seed_chosen: boolean;
}

type BoardPlace = { zone: "board"; row: number; col: number };
/** Where a tile of one's own can be. A rack place without a slot is the tile's own slot. */
type TilePlace = BoardPlace | { zone: "rack"; slot?: number } | { zone: "exchange" };

interface DraftTile {
  /** A capital, or ? for a blank. */
  face: string;
  /** What it reads as: a blank has a letter only on the board. */
  letter: string;
  place: TilePlace;
}

type TryPlay = (tiles: ReturnType<CrosswordDraft["play"]>) => Promise<void>;

interface CrosswordBoard extends Board<CrosswordView> {
  /** Lend the mover's rack to the viewer, whose plays then go to `tryPlay`. Null takes it back. */
  practise(tryPlay: TryPlay | null): void;
}

type CrosswordDraft = import("../games/static/games/crossword/draft.js").Draft;
type CrosswordGrid = import("../games/static/games/crossword/grid.js").Grid;
type CrosswordHand = import("../games/static/games/crossword/hand.js").Hand;

interface CrosswordPlay {
  word: string;
  position: string;
  score: number;
  /** A review that an earlier release made lacks these three. */
  kept?: string;
  equity?: number;
  rank?: number;
  tiles: [row: number, col: number, face: string][];
}

interface CrosswordReviewedTurn {
  /** The position from which it was taken. */
  version: number;
  seat: number;
  rack: string;
  did: "play" | "withdrawn" | "exchange" | "pass";
  /** Why a turn passed, if not by choice. */
  cause?: "challenge" | "timeout" | null;
  played: CrosswordPlay | null;
  /** False if the play made a word that is not in the list. Older uploads lack it. */
  is_listed?: boolean;
  score: number;
  best: CrosswordPlay[];
  missed: number;
  /** Before the turn. A review that an earlier release made lacks this and the next four. */
  scores?: number[];
  exchange?: { letters: string; equity: number } | null;
  missed_bingos?: CrosswordPlay[];
  play_count?: number;
  is_endgame?: boolean;
  is_rack_whole: boolean;
  is_search_whole: boolean;
}
