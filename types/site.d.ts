// Global, because the static files' hashing would rewrite an import inside a JSDoc comment.

type Json = Record<string, any>;

interface SeatInfo {
  name: string;
  team: number | null;
  rank: number | null;
  score: number | null;
  /** The level of a computer player. */
  bot: number | null;
  /** For `face` in site/faces.js. An uploaded record has none. */
  face?: string;
}

interface Move {
  number: number;
  seat: number | null;
  time: number;
  events: Json[];
}

interface Snapshot<View = Json> {
  id: string;
  game: string;
  /** An uploaded record has none. */
  rules_version?: number;
  mode: "online" | "keyboard" | "solo";
  version: number;
  status: "playing" | "finished" | "abandoned";
  my_seats: number[];
  /** Whose view this is. Null for a spectator. */
  seat: number | null;
  waiting_on: number[];
  rated: boolean;
  /** A moderator took the result back, so no seat has a rank. An uploaded record has none. */
  annulled?: boolean;
  seats: SeatInfo[];
  clock: {
    turn_seconds: number | null;
    overtime_seconds: number | null;
    slow: boolean;
    /** By seat, as the turn began. Below 0 in overtime. */
    banks: number[] | null;
    turn_started_at: number;
    deadline: number | null;
    paused_at: number | null;
  };
  warning: { seat: number; ends_at: number; votes: Record<string, string> } | null;
  view: View;
  last_move: Move | null;
}

interface PageData {
  snapshot: Snapshot;
  key: string;
  spectate: boolean;
  now: number;
  watch_url: string | null;
  /** For the replay of an uploaded file: its positions, each as a change to the one before. */
  frames_url?: string;
  review_url?: string;
}

/** What the page gives a board. */
interface Table {
  /** False in a replay and on the big screen, where `my_seats` is empty too. */
  isLive: boolean;
  /** Resolves once the move is stored. Rejects with a `Refusal`, which the board shows. */
  act(action: Json, seat?: number): Promise<void>;
  /** Outside a lobby: a new game with the same options, on this page. The board then renders it. */
  playAgain(): Promise<void>;
  name(seat: number): string;
  /** The server's time, in seconds since the epoch. */
  now(): number;
  /** Gives a player their seat and anyone else the spectator's view. Only players have it. */
  watchUrl: string | null;
}

/** What a board gives the page. */
interface Board<View = any> {
  /** Draw a position. Any may follow any other: a replay jumps, and so does a reconnection. */
  render(snapshot: Snapshot<View>): void;
  /** A line for the move list, which screen readers hear too. Null leaves the event out. */
  describe(event: Json): string | Node | null;
  /** The move list starts a new group whenever this changes. */
  heading?(event: Json): string | null;
  /** Replaces "Your turn", "Waiting for ..." or the result, unless it is null. */
  status?(snapshot: Snapshot<View>): string | null;
  /** Shown beside a player's name: a score, say. */
  badge?(snapshot: Snapshot<View>, seat: number): string | Node | null;
  isOut?(snapshot: Snapshot<View>, seat: number): boolean;
  /** False puts the chat box away. The server decides, by the kind's `may_chat`. */
  mayChat?(snapshot: Snapshot<View>): boolean;
  seatOrder?(snapshot: Snapshot<View>): number[];
  /** Kept in step with the move list, for a board that shows the moves in a form of its own. */
  sheet?: {
    add(number: number, event: Json, sentence: string): void;
    clear(): void;
    scrollToEnd(): void;
    mark(number: number): void;
  };
}

type Mount = (root: HTMLElement, table: Table) => Board;

/** What the replay page gives a review. */
interface Replay {
  board: Board;
  /** The final one. */
  snapshot: Snapshot;
  /** Show the position after that move, and bring the board into view. */
  goTo(version: number): void;
  /** Called now, and after each position is drawn. */
  onPosition(follow: (version: number) => void): void;
}

type MountReview = (root: HTMLElement, review: any, replay: Replay) => void;

/** Set by site/messages/LANGUAGE.js: each message's forms, singular first. */
declare var pluralForm: ((count: number) => number) | undefined;
declare var translations: Record<string, string[]> | undefined;
