declare namespace FiveLetters {
  type Mark = "correct" | "misplaced" | "incorrect";

  interface Row {
    /** Null for a rival's, until the race is over. */
    word: string | null;
    marks: Mark[];
  }

  interface Player {
    rows: Row[];
    status: "playing" | "solved" | "failed" | "resigned" | "timed_out";
    seconds: number | null;
    /** Since version 2 of the rules: the words solved, and the guesses that those took. */
    solved?: number;
    guesses?: number;
    left?: boolean;
  }

  interface ReviewRow extends Row {
    word: string;
    /** How many answers fit once it has been marked. */
    left: number;
  }

  /** A guess judged over every answer that was possible before it. */
  interface Outlook extends ReviewRow {
    /** The length of the whole game, with the computer playing on. */
    mean: number;
    /** How many of those answers it then finds within the tries. */
    in_time: number;
  }

  interface ReviewedGuess extends Outlook {
    version: number;
    before: number;
    /** Null when there are too many to list. */
    words_left: string[] | null;
    better: Outlook | null;
  }

  interface Review {
    answers: number;
    computer: ReviewRow[];
    players: ReviewedGuess[][];
  }

  interface View {
    language: string;
    tries: number;
    hard_mode: boolean;
    rows: Row[];
    players: Player[];
    answer: string | null;
    spelling: string | null;
    day: string | null;
    /** Since version 2 of the rules. */
    round?: number;
    rounds?: number;
    clue?: string;
    host?: number | null;
    host_paced?: boolean;
    set_words?: boolean;
  }
}
