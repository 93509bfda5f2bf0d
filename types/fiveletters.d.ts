declare namespace FiveLetters {
  type Language = "en" | "es" | "de" | "fr";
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
  }

  interface View {
    language: Language;
    tries: number;
    hard_mode: boolean;
    rows: Row[];
    players: Player[];
    answer: string | null;
    spelling: string | null;
    day: string | null;
  }
}
