type WheelResult = "right" | "wrong" | "opened" | "timeout" | "gave_up" | "left";

interface WheelTopic {
  slug: string;
  name: string;
  size: number;
  left: number;
  best: number;
}

interface WheelPlayer {
  total: number;
  peak: number;
  right: number;
  resigned: boolean;
  opened: number;
  result: WheelResult | null;
  answer: string | null;
  change: number;
}

interface WheelView {
  race: boolean;
  host: number | null;
  written_only: boolean;
  /** Since version 2 of the rules. */
  accents_count?: boolean;
  /** These four since version 3. */
  language?: string;
  scoring?: "classic" | "gentle";
  host_paced?: boolean;
  set_words?: boolean;
  topic: string | null;
  topics: WheelTopic[];
  exhausted: WheelTopic[];
  just_exhausted: string | null;
  round: number;
  rounds: number | null;
  round_topic: string | null;
  in_round: boolean;
  score: number;
  players: WheelPlayer[];
  clue: string | null;
  clue_credit: { name: string; licence: string; licence_url: string; urls: string[] } | null;
  tiles: (string | null)[];
  opened: number[];
  credit: number;
  result: WheelResult | null;
  word: string | null;
  definition: string | null;
}
